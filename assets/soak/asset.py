"""The soak: a long simulated timeline, probed at checkpoints."""

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.execution import executing
from memcheckup.assets.names import STAMPED, Names
from memcheckup.assets.soak import journal
from memcheckup.assets.soak.results import result
from memcheckup.assets.soak.run import run as run_soak
from memcheckup.resources.systems.spec import is_replay


class Length(dg.Config):
    turns: int | None = None
    """By default `soak.turns` in the settings, or that of the soak which is resumed."""


def assets(names: Names) -> list[dg.AssetsDefinition]:
    @dg.asset(
        **names.asset("soak", uses=STAMPED, deps=["memory_system"]), partitions_def=names.versions
    )
    def soak(context: dg.AssetExecutionContext, config: Length) -> dg.MaterializeResult:
        """Does the memory hold up as it ages? The timeline is simulated."""
        with executing(context, names) as run:
            project, version = run.project, run.version
            if metadata.only_logged(project, version) or is_replay(project.settings, version):
                return metadata.not_applicable()
            kept = journal.choose(project, version, config.turns, run.options.resume)
            begun = run.begin({"soak": run.start(soak=kept.asked)})["soak"]
            attempt = begun.finish(*run_soak(project, version, kept))
            found = result(project, version)
        assert found is not None
        about = {"verdict": found.report.verdict, "simulated": True, "turns": kept.plan.turns}
        tables = metadata.of_tables(attempt.tables, attempt.folder)
        return dg.MaterializeResult(metadata=about | metadata.of_readings(found.readings) | tables)

    return [soak]
