"""The stored tables of cases that a team's expectations can be about, and their flat form."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from memcheckup.schema import audit_rows, rows, soak_rows, structure_rows
from memcheckup.steps import Step


def _columns(kind: type[rows.CaseRow]) -> pl.Schema:
    return rows.frame(kind, [], str).schema


def _online(**columns: Any) -> pl.Schema:
    ids: dict[str, Any] = dict.fromkeys(("event_key", "user_id", "session_id"), pl.String)
    return pl.Schema({**ids, "timestamp": pl.Datetime("us", "UTC"), "day": pl.Int8, **columns})


CASE_TABLES: dict[Step, dict[str, pl.Schema]] = {
    "write": {
        "facts": _columns(rows.FactRow),
        "changes": _columns(rows.ChangeRow),
        "memories": _columns(rows.MemoryRow),
        "merges": _columns(rows.MergeRow),
        "edges": _columns(structure_rows.EdgeRow),
        "summaries": _columns(structure_rows.SummaryRow),
        "writes": _columns(rows.WriteRow),
    },
    "retrieval": {"queries": _columns(rows.QueryRow)},
    "tasks": {"tasks": _columns(rows.TaskRow)},
    "online": {
        "turns": _online(
            **dict.fromkeys(("answered", "unordered", "in_words", "in_words_unsure"), pl.Boolean),
            **dict.fromkeys(("correction", "correction_unsure"), pl.Boolean),
            **dict.fromkeys(("repeat", "repeat_unsure"), pl.Boolean),
            **dict.fromkeys(("correction_judge", "repeat_judge", "repeat_of"), pl.String),
            thumb=pl.Int8,
        ),
        "sessions": _online(turns=pl.UInt32, turns_to_completion=pl.UInt32, completed=pl.Boolean),
        "lookups": _online(
            hit=pl.Boolean, conflict=pl.Boolean, conflict_judge=pl.String, stale=pl.Boolean
        ),
        "preferences": _online(kept=pl.Boolean, stated_in=pl.String, judge=pl.String),
    },
    "soak": {
        "checkpoints": _columns(soak_rows.CheckpointRow),
        "probes": _columns(soak_rows.ProbeRow),
        "memories": _columns(soak_rows.SampledRow),
        "topics": _columns(soak_rows.TopicRow),
    },
    "audit": {"memories": _columns(audit_rows.AuditRow)},
}
"""Each step's tables, with the columns that are stored."""


def flat(table: pl.LazyFrame) -> pl.LazyFrame:
    """The table with one plain value in each cell, which is what expectations work on.

    A record's fields become columns, as in `memory_right`. A list gives its length, as in
    `results_count`. A list of strings is also joined with commas, under its own name.
    """
    schema = table.collect_schema()
    return table.select(
        column for name, dtype in schema.items() for column in _flat(pl.col(name), name, dtype)
    )


def _flat(column: pl.Expr, name: str, dtype: Any) -> Iterator[pl.Expr]:
    if isinstance(dtype, pl.Struct):
        for field in dtype.fields:
            yield from _flat(column.struct.field(field.name), f"{name}_{field.name}", field.dtype)
    elif isinstance(dtype, pl.List):
        if dtype.inner == pl.String:
            yield column.list.join(", ").alias(name)
        yield column.list.len().cast(pl.Int64).alias(f"{name}_count")
    else:
        # Great Expectations compares narrower integers one row at a time.
        yield (column.cast(pl.Int64) if dtype.is_integer() else column).alias(name)


def each_way(table: pl.LazyFrame) -> Iterator[pl.LazyFrame]:
    """The table by the judges' best guess, and then with their unsure verdicts the other ways."""
    yield table
    schema = table.collect_schema()
    if "otherwise" in schema:
        others = pl.col("otherwise").list
        fields = [field.name for field in schema["otherwise"].inner.fields]  # type: ignore[attr-defined]
        for at in range(table.select(others.len().max()).collect().item() or 0):
            # A row with fewer ways keeps its last one.
            other = others.get(
                pl.min_horizontal(others.len().cast(pl.Int64) - 1, at), null_on_oob=True
            )
            yield table.with_columns(
                pl.when(others.len() > 0).then(other.struct.field(name)).otherwise(name).alias(name)
                for name in fields
            )
    elif unsure := [n for n in schema if schema[n] == pl.Boolean and f"{n}_unsure" in schema]:
        for verdict in (False, True):
            yield table.with_columns(
                pl.when(f"{name}_unsure").then(verdict).otherwise(name).alias(name)
                for name in unsure
            )
