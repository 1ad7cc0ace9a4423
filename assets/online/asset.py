"""Step 4: log files into the store, each version's week out of it, and that week's metrics."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import dagster as dg

from memcheckup import weeks
from memcheckup.assets import inputs, metadata, provenance, staleness
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.execution import executing
from memcheckup.assets.names import Names, parse_week
from memcheckup.assets.online import snapshot
from memcheckup.assets.online.cases import Canary
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.online.measure import measure_week
from memcheckup.assets.online.sources import due_weeks
from memcheckup.assets.online.sources.reading import Reading
from memcheckup.assets.online.watched import affected
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.expectations.events import check_events
from memcheckup.schema.events import EVENTS

WEEKS_READ = "weeks"
"""The key, in the metadata of `log_files`, of the weeks that are to be measured next."""
_COUNTS = ("rows", "new", "duplicates", "quarantined", "skipped")


class LogFiles(dg.Config):
    paths: list[str] = []
    """Files or URLs. Dagster stores this, so put a URL that has a secret in `logs.paths`."""
    weeks: list[str] = []
    """Mondays of weeks to read from `[logs.sql]`. With no paths and no weeks, all that is new is
    read from both."""
    all_or_none: bool = False
    """Otherwise the sound files go in, even if others cannot be read."""
    weekly: bool = False
    """The week just ended is due, and an alert goes out if it has no rows."""


def assets(names: Names) -> list[dg.AssetsDefinition]:
    @dg.asset(
        **names.asset(
            "log_files",
            uses=["store", "models", "judges", "notifier"],
            deps=map(_dependency, names.upstream),
        )
    )
    def log_files(context: dg.AssetExecutionContext, config: LogFiles) -> Iterator[dg.Output]:
        """Log rows, checked and pseudonymized. Each is stored once, however often it is read."""
        with executing(context, names) as run:
            project = run.project
            reading = _read(project, config)
            read = set(reading.report.weeks)
            if config.weekly:
                read.add(weeks.last_ended(project.settings.online.timezone))
            names.register(context.instance, project.log_weeks(), project.logs.weeks())
            inputs.observe(project, names, context.instance, affected(project, read))
            if reading.reached_all and not run.backfill:
                Notifier(project).logs(config.weekly)
            yield dg.Output(reading.report, metadata=_described(project, reading.report, read))
            if reading.error:
                raise reading.error

    def fetch_lacking(context: dg.AssetExecutionContext, project: Project, week: date) -> None:
        reading = Reading(project, check_events)
        reading.weeks(due_weeks.lacking(project, [week]))
        if read := reading.report.weeks:
            names.register(context.instance, project.log_weeks(), project.logs.weeks())
            inputs.observe(project, names, context.instance, affected(project, read))
        if reading.error:
            raise reading.error

    @dg.asset(
        **names.asset("online_events", uses=["store"], deps=["logged_week"]),
        partitions_def=names.version_weeks,
    )
    def online_events(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """One week's users in a version's canary and in control, and the files of their rows."""
        with executing(context, names) as run:
            project, version, week = run.project, run.version, run.week
            # Someone chose this partition in the UI. Commands and sensors read their logs first.
            if "dagster/backfill" in context.run.tags or week not in project.logs.weeks():
                fetch_lacking(context, project, week)
            if week not in project.log_weeks().get(version, ()):
                return metadata.not_applicable()
            taken, users = snapshot.write(project, version, week)
        arms = {"canary": version, "control": project.settings.online.control}
        rows = {
            f"messages/{a}": int(users.filter(version=v)["rows"].sum()) for a, v in arms.items()
        }
        table = metadata.of_tables({"users": users}, snapshot.folder(project, version, week))
        return dg.MaterializeResult(
            metadata=table | rows, data_version=dg.DataVersion(taken.inputs)
        )

    @dg.asset(
        **names.asset(
            "online_metrics",
            uses=["store", "models", "judges"],
            deps=["online_events", "logged_week"],
        ),
        partitions_def=names.version_weeks,
        code_version=provenance.code_version("online"),
    )
    def online_metrics(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """Is the canary any worse than control?"""
        with executing(context, names) as run:
            project, version, week = run.project, run.version, run.week
            if week not in project.log_weeks().get(version, ()):
                return metadata.not_applicable()
            attempt = project.store.current("online", version, week)
            if not (attempt and run.backfill) or staleness.week_due(project, version, week):
                begun = run.begin({"online": run.start(offline=False)}, week)["online"]
                attempt = measure_week(
                    project, Canary(version, week, project.settings.online), begun
                )
                project.store.prune(version, week)
            assert attempt is not None
            return dg.MaterializeResult(
                metadata=metadata.of_attempt(project, "online", attempt),
                data_version=dg.DataVersion(attempt.identity),
            )

    return [log_files, online_events, online_metrics]


def _read(project: Project, config: LogFiles) -> Reading:
    reading, asked = Reading(project, check_events), [*map(parse_week, config.weeks)]
    if asked and not project.settings.logs.sql:
        raise InputError("`weeks` are read from a database. Add [logs.sql], or name files.")
    if config.paths and config.all_or_none:
        reading.all_or_none(config.paths)
    elif config.paths or not asked:
        reading.files(config.paths)
    reading.weeks(asked if asked or config.paths else due_weeks.by_default(project))
    return reading


def _dependency(asset: Any) -> Any:
    """A team's key as text is its own, and takes no prefix."""
    return dg.AssetKey.from_user_string(asset) if isinstance(asset, str) else asset


def _described(project: Project, report: IngestReport, read: set[date]) -> dict:
    files = report.files
    totals = {name: sum(getattr(file, name) for file in files) for name in _COUNTS}
    stored = metadata.of_shapes({"events": (EVENTS, totals["new"])}, project.logs.folder)
    return stored | totals | {"files": len(files), WEEKS_READ: sorted(map(str, read))}
