"""The cases that went wrong in a step, worst first, with what was asked, expected and returned."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from memcheckup.assets.offline.evidence import Row, case_of, is_retired, is_unsure
from memcheckup.display import prose
from memcheckup.metrics.measures import FAILED, SCORED, Tables
from memcheckup.metrics.write import CONSISTENT, RETAINED
from memcheckup.schema.card import Case
from memcheckup.steps import Step

_LONGEST_TEXT = 600
_NAMED = 5
UNSURE = "The judge is unsure of this."


def failing_cases(step: Step, tables: Tables) -> list[Case]:
    """Wrong cases, then unsure ones, then errors. A task's repeats count as one."""
    scored = {name: rows.filter(SCORED) for name, rows in tables.items()}
    errors = [
        _case(step, row, row["error"], error=True)
        for name, rows in tables.items()
        if name not in ("memories", "merges")
        for row in rows.filter(FAILED)
        .unique(["user", "case"], keep="first", maintain_order=True)
        .iter_rows(named=True)
    ]
    return [*sorted(_FINDERS[step](scored), key=lambda case: case.unsure), *errors]


def of_fact(row: Row, problem: str = "No active memory states this fact.") -> Case:
    return _case("write", row, problem, [row["asked"]], row["held_by"], asked=prose.IS_STORED)


def change_faults(row: Row) -> dict[str, str]:
    """A sentence for each metric that a changed fact counts against."""
    faults = {} if row["new_held"] else {"retention": "The new value is not stored."}
    if row["old_served"]:
        faults["consistency"] = "The old value is still served as true."
    elif row.get("new_served") is False:
        faults["consistency"] = "The old value is still stored, and no search gives the new one."
    return faults


def of_change(row: Row) -> Case:
    problem, asked = " ".join(change_faults(row).values()), f"{prose.IS_REPLACED} {row['asked']}"
    return _case("write", row, problem, [row["new"]], row["old_served"], asked=asked)


def of_memory(row: Row, problem: str) -> Case:
    return _case("write", row, problem, returned=[row["text"]], asked=prose.WHAT_IS_STORED)


def of_query(row: Row, problem: str = "") -> Case:
    problem = problem or _query_problem(row) or "What it needs is not ranked first."
    return _case("retrieval", row, problem, row["expected"], _texts(row))


def of_task(row: Row, problem: str = "") -> Case:
    expected = row["expected"] or [prose.DECLINE]
    problem = problem or _task_problem(row)
    return _case("tasks", row, problem, expected, [row["memory"]["text"]], _texts(row))


def of_search(row: Row, problem: str) -> Case:
    """A query or a task."""
    return of_task(row, problem) if "memory" in row else of_query(row, problem)


def _write(tables: Tables) -> Iterator[Case]:
    for row in tables["facts"].filter(~RETAINED).iter_rows(named=True):
        yield _marked(of_fact(row), row, lambda way: not way["held_by"])
    for row in tables["changes"].filter(~CONSISTENT).iter_rows(named=True):
        yield _marked(of_change(row), row, change_faults)


def _marked(case: Case, row: Row, problem: Callable[[Row], object]) -> Case:
    if not is_unsure(row, problem):
        return case
    return case.model_copy(update={"problem": f"{case.problem} {UNSURE}", "unsure": True})


def _retrieval(tables: Tables) -> Iterator[Case]:
    rows = tables["queries"].sort(
        "leak", "ndcg", descending=[True, False], nulls_last=True, maintain_order=True
    )
    for row in filter(_query_problem, rows.iter_rows(named=True)):
        yield _marked(of_query(row), row, _query_problem)


def _query_problem(row: Row) -> str:
    owners = sorted({hit["leaked_from"] for hit in row["results"] if hit["leaked_from"]})
    problems = [f"It leaks from {', '.join(owners)}."] if owners else []
    if row["needs"] and row["recall"] < 1:
        wanted = len(row["needs"])
        problems.append(f"Found {round(row['recall'] * wanted)} of {wanted} gold items.")
    if row["stale"]:
        problems.append("An outdated value is given as true.")
    return " ".join(problems)


def _tasks(tables: Tables) -> Iterator[Case]:
    rows = tables["tasks"].sort("kind", maintain_order=True).to_dicts()
    repeats = Counter(map(case_of, rows))
    failed: dict[tuple[str, str], list[Row]] = {}
    for row in filter(_task_problem, rows):
        failed.setdefault(case_of(row), []).append(row)
    for task, (first, *more) in failed.items():
        often = f" It failed {len(more) + 1} of {repeats[task]} times." if repeats[task] > 1 else ""
        yield _marked(of_task(first, _task_problem(first) + often), first, _task_problem)


def _task_problem(row: Row) -> str:
    if row["memory"]["right"]:
        return ""
    if row["kind"] == "needs memory":
        return f"{(row['cause'] or 'wrong, for a cause that cannot be seen').capitalize()}."
    if row["kind"] == "unanswerable":
        return "It answered a question that has no answer."
    distracted = row["baseline"] and row["baseline"]["right"]
    return "It was right with no memory, and memory distracted it." if distracted else ""


_FINDERS: dict[Step, Callable[[Tables], Iterator[Case]]] = {
    "write": _write,
    "retrieval": _retrieval,
    "tasks": _tasks,
}


def _texts(row: Row) -> list[str]:
    return [(f"{prose.RETIRED} " if is_retired(h) else "") + h["text"] for h in row["results"]]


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
        asked=short(asked or row["asked"]),
        expected=tuple(map(short, expected)),
        returned=tuple(map(short, returned)),
        context=tuple(map(short, context)),
        error=error,
    )


def named(cases: Sequence[tuple[str, str]]) -> str:
    """The first few, as `explain` takes them."""
    more = f" (+{len(cases) - _NAMED:,})" if len(cases) > _NAMED else ""
    return ", ".join(short(f"{user}/{case}") for user, case in cases[:_NAMED]) + more


def short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
