"""The experiments: K, the token budget and the memories' place, each against the configured one."""

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.execution import executing
from memcheckup.assets.experiments import design
from memcheckup.assets.experiments.results import conclusions
from memcheckup.assets.experiments.run import run as run_experiments
from memcheckup.assets.names import STAMPED, Names
from memcheckup.resources.systems.spec import is_replay


class Values(dg.Config):
    """With none of them, those of `[experiments]`."""

    k: list[int] | None = None
    budget: list[int] | None = None
    place: list[str] | None = None


def assets(names: Names) -> list[dg.AssetsDefinition]:
    inputs = ["suite", "memory_system", "test_settings", "agent"]

    @dg.asset(
        **names.asset("experiments", uses=STAMPED, deps=inputs), partitions_def=names.versions
    )
    def experiments(context: dg.AssetExecutionContext, config: Values) -> dg.MaterializeResult:
        """Would another K, token budget or place in the prompt do as well, or better?"""
        with executing(context, names) as run:
            project, version = run.project, run.version
            if metadata.only_logged(project, version) or is_replay(project.settings, version):
                return metadata.not_applicable()
            project.check([version])
            asked = design.asked(project.settings, config.k, config.budget, config.place)
            begun = run.begin({"experiments": run.start(experiments=dict(asked))})["experiments"]
            attempt = begun.finish(*run_experiments(project, version, asked, run.options.workers))
            found = conclusions(project, version)
        about = {name: text for name, text in found.items() if name in asked}
        return dg.MaterializeResult(
            metadata=about | metadata.of_tables(attempt.tables, attempt.folder)
        )

    return [experiments]
