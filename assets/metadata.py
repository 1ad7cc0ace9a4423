"""What an asset shows in Dagster: its metrics, row counts and schema."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import dagster as dg
import polars as pl

from memcheckup.card.model import Reading
from memcheckup.expectations.readings import verdict
from memcheckup.resources.project import Project
from memcheckup.resources.store import Attempt
from memcheckup.steps import Step


def of_tables(tables: Mapping[str, pl.DataFrame], path: Path) -> dict[str, Any]:
    columns = [
        dg.TableColumn(f"{name}.{column}" if len(tables) > 1 else column, str(dtype))
        for name, table in tables.items()
        for column, dtype in table.schema.items()
    ]
    return {
        "dagster/row_count": sum(map(len, tables.values())),
        "dagster/column_schema": dg.TableSchema(columns),
        "path": dg.MetadataValue.path(path),
        **{f"rows/{name}": len(table) for name, table in tables.items()},
    }


def of_readings(readings: Mapping[str, Reading]) -> dict[str, Any]:
    return {name: r.value for name, r in readings.items() if r.value is not None}


def of_attempt(project: Project, step: Step, attempt: Attempt) -> dict[str, Any]:
    readings = project.readings(step, attempt)
    stamps = {"fingerprint": attempt.start.fingerprint}
    stamps |= {"suite_hash": attempt.basis.suite_hash} if attempt.basis else {}
    return {
        "verdict": verdict(readings.values()),
        **of_readings(readings),
        **of_tables(attempt.tables, attempt.folder),
        **{name: value for name, value in stamps.items() if value},
    }
