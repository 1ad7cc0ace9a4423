"""What an asset shows in Dagster: its metrics, row counts and schema."""

from collections.abc import Mapping
from typing import Any

import dagster as dg
import polars as pl

from memcheckup.assets.project import Project
from memcheckup.expectations.verdicts import verdict
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.card import MetricResult
from memcheckup.steps import Step

Shape = tuple[pl.Schema, int]


def of_tables(tables: Mapping[str, pl.DataFrame], path: StorePath) -> dict[str, Any]:
    return of_shapes({name: (table.schema, len(table)) for name, table in tables.items()}, path)


def of_shapes(tables: Mapping[str, Shape], path: StorePath) -> dict[str, Any]:
    """For each table, its schema and its number of rows."""
    columns = [
        dg.TableColumn(f"{name}.{column}" if len(tables) > 1 else column, str(dtype))
        for name, (schema, _) in tables.items()
        for column, dtype in schema.items()
    ]
    return {
        "dagster/row_count": sum(rows for _, rows in tables.values()),
        "dagster/column_schema": dg.TableSchema(columns),
        "path": dg.MetadataValue.path(str(path)),
        **{f"rows/{name}": rows for name, (_, rows) in tables.items()},
    }


def of_readings(readings: Mapping[str, MetricResult]) -> dict[str, Any]:
    return {name: r.value for name, r in readings.items() if r.value is not None}


def of_attempt(project: Project, step: Step, attempt: Attempt) -> dict[str, Any]:
    readings = project.readings(step, attempt)
    shapes = {}
    for name, count in attempt.end.tables.items() if attempt.end else ():
        with attempt.scanned(name) as rows:
            shapes[name] = rows.collect_schema(), count
    stamps = {"fingerprint": attempt.start.fingerprint}
    stamps |= {"suite_hash": attempt.basis.suite_hash} if attempt.basis else {}
    return {
        "verdict": verdict(readings.values(), project.expectations(step, attempt)),
        **of_readings(readings),
        **of_shapes(shapes, attempt.folder),
        **{name: value for name, value in stamps.items() if value},
    }


def only_logged(project: Project, version: str) -> bool:
    """Whether a version is known from its logs or results alone, so that it cannot be run."""
    return version not in project.settings.versions and version in project.versions()


def not_applicable(key: dg.AssetKey | None = None) -> dg.MaterializeResult:
    """For a partition that holds nothing, so that a backfill over a grid goes on to the card."""
    return dg.MaterializeResult(asset_key=key, metadata={"dagster/row_count": 0})
