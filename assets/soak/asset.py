"""The soak: a long simulated timeline, probed at checkpoints."""

import dagster as dg

from memcheckup.assets import metadata, partitions
from memcheckup.assets.soak import journal, run
from memcheckup.assets.soak.results import result
from memcheckup.assets.workbench import Workbench


class Length(dg.Config):
    turns: int | None = None
    """By default `soak.turns` in the settings, or that of the soak which is resumed."""


@dg.asset(partitions_def=partitions.VERSIONS, group_name="memcheckup", kinds={"parquet"})
def soak(
    context: dg.AssetExecutionContext, config: Length, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """Does the memory hold up as it ages? The timeline is simulated."""
    project = checkup.project
    version, _ = partitions.parse(context.partition_key)
    kept = journal.choose(project, version, config.turns, checkup.options.resume)
    attempt = checkup.study("soak", version, kept.asked, lambda: run.run(project, version, kept))
    found = result(project, version)
    assert found is not None
    about = {"verdict": found.report.verdict, "simulated": True, "turns": kept.plan.turns}
    tables = metadata.of_tables(attempt.tables, attempt.folder)
    return dg.MaterializeResult(metadata=about | metadata.of_readings(found.readings) | tables)
