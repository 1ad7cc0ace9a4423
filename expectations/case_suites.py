"""Reading a team's own expectations over a step's cases, and refusing those that cannot work."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from memcheckup.expectations import gx
from memcheckup.expectations.suites import Expectation, file_name, read_suite, team_files
from memcheckup.expectations.tables import CASE_TABLES, flat
from memcheckup.resources.store.cache import Cache
from memcheckup.settings import Settings
from memcheckup.steps import Step

_BOUNDS = ("min_value", "max_value", "quantile_ranges")
_NOT_ARGUMENTS = ("result_format", "catch_exceptions", "batch_id", "severity", "meta")


@dataclass(frozen=True)
class CaseSuite:
    """One file: the expectations over one table. Each has a name and a description."""

    step: Step
    table: str
    expectations: tuple[Expectation, ...]


def load_case_suites(settings: Settings) -> list[CaseSuite]:
    """The files named `<asset>.<table>.json` in `lines.folder`."""
    found = team_files(settings)
    return [
        _read(path, step, table)
        for step, tables in CASE_TABLES.items()
        for table in tables
        if (path := found.get(file_name(step, table)))
    ]


def require_runnable(suites: Sequence[CaseSuite], cache: Cache) -> None:
    """Raise unless Great Expectations can run every expectation. This is asked before any work."""
    for suite in suites:
        key = "runnable", suite.step, suite.table, gx.content(suite.expectations)
        cache.derived(bool, key, None, partial(_try_out, suite))


def _read(path: Path, step: Step, table: str) -> CaseSuite:
    named: dict[str, Expectation] = {}
    for expectation in read_suite(path):
        _refuse_if_always_met(expectation)
        name = _name(expectation, table)
        if name in named and expectation.name:
            raise expectation.error(f"the name '{expectation.name}' is taken. Choose another.")
        while name in named:
            name = f"{name}_{expectation.number}"
        arguments = json.dumps(expectation.kwargs, ensure_ascii=False)
        description = expectation.description or f"{expectation.type} {arguments}"
        named[name] = replace(expectation, name=name, description=description)
    return CaseSuite(step, table, tuple(named.values()))


def _name(expectation: Expectation, table: str) -> str:
    """Two underscores keep it apart from the check of any metric."""
    if not re.fullmatch(r"\w*", expectation.name, re.ASCII):
        raise expectation.error("meta.name names a check. Use only A to Z, digits and _ in it.")
    kind = re.sub("^expect_(column_)?", "", expectation.type)
    name = expectation.name or "_".join((*expectation.columns, kind))
    return f"{table}__{re.sub('[^A-Za-z0-9_]', '_', name)}"


def _refuse_if_always_met(expectation: Expectation) -> None:
    arguments = expectation.kwargs
    for key in arguments.keys() & _NOT_ARGUMENTS:
        raise expectation.error(f"'{key}' cannot be set under \"kwargs\". Take it out.")
    if expectation.type.endswith("_between") and all(arguments.get(b) is None for b in _BOUNDS):
        raise expectation.error(
            "it has no bound, so anything would pass. Add min_value or max_value."
        )
    if arguments.get("mostly") == 0:
        raise expectation.error("with mostly at 0 anything would pass. Write 0.95 for 95%.")
    if "_set" in expectation.type and arguments.get("value_set", True) is None:
        raise expectation.error("it has no value_set, so anything would pass. List the values.")
    try:
        json.dumps(arguments, allow_nan=False)
    except ValueError:
        raise expectation.error("NaN and Infinity bound nothing. Write a number.") from None


def _try_out(suite: CaseSuite) -> bool:
    """Run the suite on a few rows of the table's types, since no case exists yet.

    Only errors count here: a wrong type, argument, column or row condition.
    """
    schema = flat(CASE_TABLES[suite.step][suite.table].to_frame().lazy()).collect_schema()
    example = pl.select(
        pl.int_range(1, 4).cast(dtype).alias(name) for name, dtype in schema.items()
    )
    batch, unconditional = gx.Batch(example), []
    for expectation in suite.expectations:
        batch.selected(expectation)
        arguments = expectation.kwargs.items()
        kept = {k: v for k, v in arguments if k not in ("row_condition", "condition_parser")}
        unconditional.append(replace(expectation, kwargs=kept))
    gx.validate(example, unconditional)
    return True
