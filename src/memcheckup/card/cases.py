"""The cases that went wrong in a step, worst first, with what was asked, expected and returned."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import polars as pl

from memcheckup.card.model import Case
from memcheckup.metrics.measures import FAILED, Tables
from memcheckup.metrics.write import CONSISTENT, RETAINED
from memcheckup.steps import Step

Row = dict[str, Any]
_LONGEST_TEXT = 600
_SHOWN = pl.col("hidden").is_null()


def failing_cases(step: Step, tables: Tables) -> list[Case]:
    """Wrong cases first, and then those that ended in an error."""
    scored = {name: rows.filter(~FAILED, _SHOWN) for name, rows in tables.items()}
    errors = [
        _case(step, row, row["error"], error=True)
        for name, rows in tables.items()
        if name != "memories"
        for row in rows.filter(FAILED).iter_rows(named=True)
    ]
    return [*_FINDERS[step](scored), *errors]


def _write(tables: Tables) -> Iterator[Case]:
    for row in tables["facts"].filter(~RETAINED).iter_rows(named=True):
        problem = "No active memory states this fact."
        yield _case("write", row, problem, expected=[row["asked"]], asked="Is this fact stored?")
    for row in tables["changes"].filter(~CONSISTENT).iter_rows(named=True):
        problems = [] if row["new_held"] else ["The new value is not stored."]
        problems += ["The old value is still served as true."] if row["old_served"] else []
        asked = f"Has this been replaced? {row['asked']}"
        yield _case("write", row, " ".join(problems), [row["new"]], row["old_served"], asked=asked)


def _retrieval(tables: Tables) -> Iterator[Case]:
    rows = tables["queries"].sort(
        "leak", "ndcg", descending=[True, False], nulls_last=True, maintain_order=True
    )
    for row in rows.iter_rows(named=True):
        owners = sorted({hit["leaked_from"] for hit in row["results"] if hit["leaked_from"]})
        problems = [f"It leaks from {', '.join(owners)}."] if owners else []
        if row["needs"] and row["recall"] < 1:
            wanted = len(row["needs"])
            problems.append(f"Found {round(row['recall'] * wanted)} of {wanted} gold items.")
        if row["stale"]:
            problems.append("An outdated value is given as true.")
        if problems:
            yield _case("retrieval", row, " ".join(problems), row["expected"], _texts(row))


def _tasks(tables: Tables) -> Iterator[Case]:
    for row in tables["tasks"].sort("kind", maintain_order=True).iter_rows(named=True):
        if row["memory"]["right"]:
            continue
        if row["kind"] == "needs memory":
            problem = f"{row['cause'].capitalize()}."
        elif row["kind"] == "unanswerable":
            problem = "It answered a question that has no answer."
        elif row["baseline"]["right"]:
            problem = "It was right with no memory, and memory distracted it."
        else:
            continue
        expected = row["expected"] or ["(a decline)"]
        yield _case("tasks", row, problem, expected, [row["memory"]["text"]], _texts(row))


_FINDERS: dict[Step, Callable[[Tables], Iterator[Case]]] = {
    "write": _write,
    "retrieval": _retrieval,
    "tasks": _tasks,
}


def _texts(row: Row) -> list[str]:
    return [
        ("[no longer true] " if hit["retired_at"] or hit["superseded_by"] else "") + hit["text"]
        for hit in row["results"]
    ]


def _case(
    step: Step,
    row: Row,
    problem: str,
    expected: Sequence[str] = (),
    returned: Sequence[str] = (),
    context: Sequence[str] = (),
    asked: str | None = None,
    error: bool = False,
) -> Case:
    return Case(
        step=step,
        id=row["case"],
        user=row["user"],
        problem=problem,
        asked=_short(asked or row["asked"]),
        expected=tuple(map(_short, expected)),
        returned=tuple(map(_short, returned)),
        context=tuple(map(_short, context)),
        error=error,
    )


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
