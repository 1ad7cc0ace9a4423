"""Step 4: log files into the store, each version's week out of it, and that week's metrics."""

from datetime import date
from pathlib import Path

import dagster as dg
import polars as pl

from memcheckup import weeks
from memcheckup.assets import metadata, partitions
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.online.watched import unread_files
from memcheckup.assets.workbench import Workbench
from memcheckup.expectations.events import check_events
from memcheckup.schema.events import EVENTS

_COUNTS = ("rows", "new", "duplicates", "quarantined", "skipped")


class LogFiles(dg.Config):
    paths: list[str] = []
    """Empty for those under `logs.paths` that have not been read."""


@dg.asset(group_name="memcheckup", kinds={"parquet"})
def log_files(
    context: dg.AssetExecutionContext, config: LogFiles, checkup: dg.ResourceParam[Workbench]
) -> dg.Output[IngestReport]:
    """Log rows, checked and pseudonymized. Each is stored once, however often it is read."""
    project = checkup.project
    files = list(map(Path, config.paths)) or unread_files(project)
    report = project.logs.ingest(files, check_events)
    partitions.register(context.instance, project.log_weeks(), project.logs.weeks())
    totals = {name: sum(getattr(file, name) for file in report.files) for name in _COUNTS}
    stored = metadata.of_tables({"events": EVENTS.to_frame()}, project.logs.folder)
    counts = {"files": len(files), "dagster/row_count": totals["new"], "rows/events": totals["new"]}
    return dg.Output(report, metadata=stored | totals | counts)


@dg.asset(
    deps=[log_files],
    partitions_def=partitions.VERSION_WEEKS,
    group_name="memcheckup",
    kinds={"parquet"},
)
def online_events(
    context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """One week of one version's canary, beside the control's."""
    project, rules = checkup.project, checkup.project.settings.online
    version, week = _version_and_week(context)
    arms = {"canary": version, "control": rules.control}
    census = project.logs.census(*weeks.bounds(week, rules.timezone))
    census = census.filter(pl.col("version").is_in(list(arms.values())))
    counts = {f"rows/{arm}": int(census.filter(version=v)["rows"].sum()) for arm, v in arms.items()}
    table = metadata.of_shapes({"events": (EVENTS, sum(counts.values()))}, project.logs.folder)
    return dg.MaterializeResult(metadata=table | counts | {"users": census["user_id"].n_unique()})


@dg.asset(
    deps=[online_events],
    partitions_def=partitions.VERSION_WEEKS,
    group_name="memcheckup",
    kinds={"parquet"},
)
def online_metrics(
    context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """Is the canary any worse than control?"""
    project = checkup.project
    version, week = _version_and_week(context)
    # A backfill over a grid meets weeks in which a version was not deployed.
    if week not in project.log_weeks().get(version, ()):
        return dg.MaterializeResult(metadata={"dagster/row_count": 0})
    attempt = checkup.online_week(version, week)
    return dg.MaterializeResult(metadata=metadata.of_attempt(project, "online", attempt))


def _version_and_week(context: dg.AssetExecutionContext) -> tuple[str, date]:
    version, week = partitions.parse(context.partition_key)
    assert week is not None
    return version, week
