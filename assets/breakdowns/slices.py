"""The main metrics over slices of a suite, each by the measure that gives its whole figure."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

import polars as pl

from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import Measure, OfflineMetric, Tables
from memcheckup.schema.breakdowns import Dimension, Portion, Slices
from memcheckup.schema.rows import Dependency

MOST_TAGS = 50
_TYPES = ("fact", "preference", "constraint", "event", "mixed")
_ORDER = (*_TYPES, *get_args(Dependency))


def slices(tables: Tables) -> tuple[dict[Dimension, Slices], int]:
    """Every dimension that tells cases apart, and the number of tags that were left out.
    `tables` has any of "facts", "queries" and "tasks"."""
    found: dict[Dimension, Slices] = {}
    left_out = 0
    for dimension in get_args(Dimension):
        metrics = _sliced_by(dimension)
        wanted = {metric.measure.table for metric in metrics} & tables.keys()
        places = {table: _places(dimension, table, tables[table]) for table in wanted}
        names = _names(dimension, places, tables)
        if dimension == "tag":
            names, left_out = names[:MOST_TAGS], max(0, len(names) - MOST_TAGS)
        elif len(names) < 2:
            continue
        for name in names:
            rows = {table: tables[table][at[name]] for table, at in places.items() if name in at}
            figures = {metric.id: portion(metric.measure, rows) for metric in metrics}
            if measured := {metric: figure for metric, figure in figures.items() if figure}:
                found.setdefault(dimension, {})[name] = measured
    return found, left_out


def _sliced_by(dimension: Dimension) -> list[OfflineMetric]:
    """Those that only stand in for another metric come last."""
    sliced = {m: m.breakdown for m in OFFLINE if m.breakdown and dimension in m.breakdown.by}
    return sorted(sliced, key=lambda metric: sliced[metric].instead_of is not None)


def portion(measure: Measure, tables: Tables) -> Portion | None:
    """None where there is no such case."""
    if measure.table not in tables:
        return None
    figure = measure.figure(tables)
    return None if figure.missing == "data" else Portion.of(figure, figure.errors, figure.reason)


def _places(dimension: Dimension, table: str, rows: pl.DataFrame) -> dict[str, list[int]]:
    """The rows of each slice. Only tags can put a row in two."""
    names: list[list[str]]
    if dimension == "tag":
        names = rows["tags"].to_list()
    elif dimension == "memory_type":
        # A fact's one tag is its type.
        types = rows["tags" if table == "facts" else "memory_types"].to_list()
        names = [each if len(each) < 2 else ["mixed"] for each in types]
    else:
        names = [[name] for name in rows[dimension].to_list()]
    places: dict[str, list[int]] = {}
    for at, each in enumerate(names):
        for name in dict.fromkeys(each):
            if name and name.strip():
                places.setdefault(name, []).append(at)
    return places


def _names(
    dimension: Dimension, places: Mapping[str, Mapping[str, list[int]]], tables: Tables
) -> list[str]:
    """Tags come with the most common first, and a task's repeats do not make it more common."""
    cases = Counter[str]()
    for table, by_name in places.items():
        rows = tables[table]
        first = (rows["repeat"] == 0).to_list() if table == "tasks" else [True] * len(rows)
        cases.update({name: sum(first[row] for row in at) for name, at in by_name.items()})
    if dimension == "tag":
        return sorted(cases, key=lambda name: (-cases[name], name))
    return sorted(cases, key=lambda name: ((*_ORDER, name).index(name), name))
