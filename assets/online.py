"""Step 4: log files into the store, each version's week out of it, and that week's metrics."""

from dataclasses import asdict
from datetime import date
from pathlib import Path

import dagster as dg
import polars as pl

from memcheckup import weeks
from memcheckup.assets import metadata, partitions
from memcheckup.errors import InputError
from memcheckup.expectations.events import check_events
from memcheckup.logs.schema import EVENTS
from memcheckup.resources.log_store import IngestReport, find_logs
from memcheckup.resources.workbench import Workbench


class LogFiles(dg.Config):
    paths: list[str] = []
    """Empty for those that `logs.paths` finds."""


@dg.asset(group_name="online", kinds={"parquet"})
def log_files(
    context: dg.AssetExecutionContext, config: LogFiles, checkup: dg.ResourceParam[Workbench]
) -> dg.Output[IngestReport]:
    """Log rows, checked and pseudonymized. Each is stored once, however often it is read."""
    project, settings = checkup.project, checkup.project.settings
    files = list(map(Path, config.paths)) or find_logs(settings.logs.paths, settings.file.parent)
    if not files:
        raise InputError.at(settings.file, None, "there are no logs to read. Set logs.paths.")
    report = project.logs.ingest(files, check_events)
    logged = project.log_weeks()
    partitions.register(context.instance, logged, {w for found in logged.values() for w in found})
    totals = pl.DataFrame(map(asdict, report.files)).drop("path").sum().row(0, named=True)
    stored = metadata.of_tables({"events": EVENTS.to_frame()}, project.store.root / "logs")
    counts = {"files": len(files), **totals, "dagster/row_count": totals["new"]}
    return dg.Output(
        report, metadata={"dagster/column_schema": stored["dagster/column_schema"]} | counts
    )


@dg.asset(
    deps=[log_files],
    partitions_def=partitions.VERSION_WEEKS,
    group_name="online",
    kinds={"parquet"},
)
def online_events(
    context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """One week of one version's canary, beside the control's."""
    project, rules = checkup.project, checkup.project.settings.online
    version, week = _version_and_week(context)
    events = project.logs.events(*weeks.bounds(week, rules.timezone))
    arms = {"canary": version, "control": rules.control}
    counts = {f"rows/{arm}": int((events["version"] == name).sum()) for arm, name in arms.items()}
    events = events.filter(pl.col("version").is_in(list(arms.values())))
    table = metadata.of_tables({"events": events}, project.store.root / "logs")
    return dg.MaterializeResult(metadata=table | counts | {"users": events["user_id"].n_unique()})


@dg.asset(
    deps=[online_events],
    partitions_def=partitions.VERSION_WEEKS,
    group_name="online",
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
