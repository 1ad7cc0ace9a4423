"""The audit of a version's real store, by week."""

from datetime import UTC, datetime

import dagster as dg

from memcheckup import weeks
from memcheckup.assets import metadata, provenance
from memcheckup.assets.audit.results import result
from memcheckup.assets.audit.run import run_audit
from memcheckup.assets.execution import executing
from memcheckup.assets.names import Names
from memcheckup.resources.store.attempts import Attempt
from memcheckup.settings.audit import AuditSource


class Source(dg.Config):
    """By default, the version's table under `[audit.sources]`."""

    export: str | None = None
    users: str | None = None
    logs: list[str] = []


def assets(names: Names) -> list[dg.AssetsDefinition]:
    @dg.asset(
        **names.asset("audit", uses=["store", "models", "judges", "system"]),
        partitions_def=names.version_weeks,
    )
    def audit(context: dg.AssetExecutionContext, config: Source) -> dg.MaterializeResult:
        """What is wrong in the real store? Only this week can be audited: the past one is gone."""
        with executing(context, names) as run:
            project, version, week = run.project, run.version, run.week
            source = project.settings.audit.sources.get(version)
            if config.export or config.users or config.logs:
                source = AuditSource(**config.model_dump())
            now = weeks.week_of(datetime.now(UTC), project.settings.online.timezone)
            stored = project.store.current("audit", version, week)

            def begin() -> Attempt:
                start = run.start(offline=False, judges=provenance.audit_judges(project))
                return run.begin({"audit": start}, week)["audit"]

            if source and week == now and not (run.backfill and stored and stored.done):
                run_audit(project, version, week, source, begin)
            found = result(project, version, week)
        if found is None or not found.attempt.done:
            return metadata.not_applicable()
        tables = metadata.of_tables(found.attempt.tables, found.attempt.folder)
        about = {"verdict": found.report.verdict, **metadata.of_readings(found.readings)}
        return dg.MaterializeResult(
            metadata=about | tables, data_version=dg.DataVersion(found.attempt.identity)
        )

    return [audit]
