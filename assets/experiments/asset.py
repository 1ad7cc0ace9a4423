"""The experiments: K, the token budget and the memories' place, each against the configured one."""

import dagster as dg

from memcheckup.assets import metadata, partitions
from memcheckup.assets.experiments import design, run
from memcheckup.assets.experiments.results import conclusions
from memcheckup.assets.suite.asset import suite
from memcheckup.assets.workbench import Workbench


class Values(dg.Config):
    """With none of them, those of `[experiments]`."""

    k: list[int] | None = None
    budget: list[int] | None = None
    place: list[str] | None = None


@dg.asset(
    deps=[suite], partitions_def=partitions.VERSIONS, group_name="memcheckup", kinds={"parquet"}
)
def experiments(
    context: dg.AssetExecutionContext, config: Values, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """Would another K, token budget or place in the prompt do as well, or better?"""
    project = checkup.project
    version, _ = partitions.parse(context.partition_key)
    project.check([version])
    asked = design.asked(project.settings, config.k, config.budget, config.place)
    attempt = checkup.study(
        "experiments",
        version,
        {str(setting): values for setting, values in asked.items()},
        lambda: run.run(project, version, asked, checkup.options.workers),
    )
    about = {name: text for name, text in conclusions(project, version).items() if name in asked}
    return dg.MaterializeResult(metadata=about | metadata.of_tables(attempt.tables, attempt.folder))
