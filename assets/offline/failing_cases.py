"""The cases that went wrong in a step, worst first, with what was asked, expected and returned."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest

from memcheckup.assets.offline import causes
from memcheckup.assets.offline.causes import Cause, Losses
from memcheckup.assets.offline.evidence import Row, case_of, is_retired, is_unsure
from memcheckup.lang import N_, Message, join
from memcheckup.metrics.measures import FAILED, SCORED, Tables
from memcheckup.metrics.write import CONSISTENT, RETAINED
from memcheckup.schema.card import FailingCase
from memcheckup.schema.rows import why_unscored
from memcheckup.steps import Step

_LONGEST_TEXT = 600
_NAMED = 5
_RETIRED = N_("[no longer true] {text}")
UNSURE = N_("The judge is unsure of this.")
NOT_HELD = causes.NOT_STORED.problem


def failing_cases(step: Step, tables: Tables) -> list[FailingCase]:
    """Wrong cases, then unsure ones, then errors. A task's repeats count as one."""
    scored = {name: rows.filter(SCORED) for name, rows in tables.items()}
    errors = [
        _case(step, row, why_unscored(row) or "", error=True)
        for name, rows in tables.items()
        if name not in ("memories", "merges")
        for row in rows.filter(FAILED)
        .unique(["user", "case"], keep="first", maintain_order=True)
        .iter_rows(named=True)
    ]
    return [*sorted(_FINDERS[step](scored), key=lambda case: case.unsure), *errors]


def of_fact(row: Row, problem: str = NOT_HELD) -> FailingCase:
    asked = N_("Is this fact stored?")
    return _case("write", row, problem, [row["asked"]], row["held_by"], asked=asked)


def of_lost_fact(row: Row, losses: Losses) -> FailingCase:
    loss = losses.of(row["user"], row["case"])
    case = of_fact(row, loss.cause.problem)
    if loss.memory is None:
        return case
    text = loss.memory["text"]
    shown = text if loss.memory["active"] else _RETIRED.format(text=text)
    return _caused(case, loss.cause).model_copy(update={"returned": (short(shown),)})


def of_unsupported(row: Row) -> FailingCase:
    cause = causes.of_unsupported(row)
    return _caused(of_memory(row, cause.problem), cause, row["evidence"])


def of_secret(row: Row) -> FailingCase:
    return _caused(of_memory(row, causes.SECRET.problem), causes.SECRET, row["told"])


def _caused(case: FailingCase, cause: Cause, evidence: str = "") -> FailingCase:
    turns = (short(evidence),) if evidence else ()
    return case.model_copy(update={"cause": cause.name, "remedy": cause.remedy, "evidence": turns})


def change_faults(row: Row) -> dict[str, str]:
    """A sentence for each metric that a changed fact counts against."""
    faults: dict[str, str] = (
        {} if row["new_held"] else {"retention": N_("The new value is not stored.")}
    )
    if row["old_served"]:
        faults["consistency"] = N_("The old value is still served as true.")
    elif row.get("new_served") is False:
        faults["consistency"] = N_(
            "The old value is still stored, and no search gives the new one."
        )
    return faults


def of_change(row: Row) -> FailingCase:
    problem = join(change_faults(row).values())
    asked = N_("Has this been replaced? {fact}", fact=row["asked"])
    return _case("write", row, problem, [row["new"]], row["old_served"], asked=asked)


def of_memory(row: Row, problem: str) -> FailingCase:
    return _case("write", row, problem, returned=[row["text"]], asked=N_("What is stored?"))


def of_query(row: Row, problem: str = "") -> FailingCase:
    problem = problem or _query_problem(row) or N_("What it needs is not ranked first.")
    return _case("retrieval", row, problem, row["expected"], _texts(row))


def of_task(row: Row, problem: str = "") -> FailingCase:
    expected = row["expected"] or [N_("(a decline)")]
    problem = problem or _task_problem(row)
    return _case("tasks", row, problem, expected, [row["memory"]["text"]], _texts(row))


def of_search(row: Row, problem: str) -> FailingCase:
    """A query or a task."""
    return of_task(row, problem) if "memory" in row else of_query(row, problem)


def cause_sentence(cause: str) -> Message:
    """`cause` is a message, or the id of one."""
    return N_("{text}.", text=join([N_(cause)], "capitalized"))


def _write(tables: Tables) -> Iterator[FailingCase]:
    """Secrets first. The missing and the false then take turns, so neither hides the other."""
    memories = tables["memories"].to_dicts()
    yield from (of_secret(row) for row in memories if row.get("secrets"))
    false = (
        _marked(of_unsupported(row), row, lambda way: way["supported"])
        for row in memories
        if row.get("supported") is False
    )
    yield from filter(None, chain(*zip_longest(_missing(tables, Losses(memories)), false)))


def _missing(tables: Tables, losses: Losses) -> Iterator[FailingCase]:
    for row in tables["facts"].filter(~RETAINED).iter_rows(named=True):
        yield _marked(of_lost_fact(row, losses), row, lambda way: not way["held_by"])
    for row in tables["changes"].filter(~CONSISTENT).iter_rows(named=True):
        yield _marked(of_change(row), row, change_faults)


def _marked(case: FailingCase, row: Row, problem: Callable[[Row], object]) -> FailingCase:
    if not is_unsure(row, problem):
        return case
    return case.model_copy(update={"problem": join((case.problem, UNSURE)), "unsure": True})


def _retrieval(tables: Tables) -> Iterator[FailingCase]:
    rows = tables["queries"].sort(
        "leak", "ndcg", descending=[True, False], nulls_last=True, maintain_order=True
    )
    for row in filter(_query_problem, rows.iter_rows(named=True)):
        yield _marked(of_query(row), row, _query_problem)


def _query_problem(row: Row) -> str:
    owners = sorted({hit["leaked_from"] for hit in row["results"] if hit["leaked_from"]})
    problems = [N_("It leaks from {users}.", users=", ".join(owners))] if owners else []
    if row["needs"] and row["recall"] < 1:
        wanted = len(row["needs"])
        problems.append(
            N_(
                "Found {found} of {wanted} gold items.",
                found=round(row["recall"] * wanted),
                wanted=wanted,
            )
        )
    if row["stale"]:
        problems.append(N_("An outdated value is given as true."))
    return join(problems)


def _tasks(tables: Tables) -> Iterator[FailingCase]:
    rows = tables["tasks"].sort("kind", maintain_order=True).to_dicts()
    repeats = Counter(map(case_of, rows))
    failed: dict[tuple[str, str], list[Row]] = {}
    for row in filter(_task_problem, rows):
        failed.setdefault(case_of(row), []).append(row)
    for task, (first, *more) in failed.items():
        often = N_("It failed {some} of {all} times.", some=len(more) + 1, all=repeats[task])
        problem = join((_task_problem(first), often if repeats[task] > 1 else ""))
        yield _marked(of_task(first, problem), first, _task_problem)


def _task_problem(row: Row) -> str:
    if row["memory"]["right"]:
        return ""
    if row["kind"] == "needs memory":
        return cause_sentence(row["cause"] or N_("wrong, for a cause that cannot be seen"))
    if row["kind"] == "unanswerable":
        return N_("It answered a question that has no answer.")
    distracted = row["baseline"] and row["baseline"]["right"]
    return N_("It was right with no memory, and memory distracted it.") if distracted else ""


_FINDERS: dict[Step, Callable[[Tables], Iterator[FailingCase]]] = {
    "write": _write,
    "retrieval": _retrieval,
    "tasks": _tasks,
}


def _texts(row: Row) -> list[str]:
    return [_RETIRED.format(text=h["text"]) if is_retired(h) else h["text"] for h in row["results"]]


def _case(
    step: Step,
    row: Row,
    problem: str,
    expected: Sequence[str] = (),
    returned: Sequence[str] = (),
    context: Sequence[str] = (),
    asked: str | None = None,
    error: bool = False,
) -> FailingCase:
    return FailingCase(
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


def short(text: str, limit: int = _LONGEST_TEXT) -> str:
    """Cut at the limit. A message that ends in a long argument is cut there, and stays one."""
    if (excess := len(text) - limit) <= 0:
        return text
    if isinstance(text, Message):
        for name, value in text.args.items():
            if isinstance(value, str) and len(value) > excess and text.endswith(value):
                return text.format(**{name: short(value, len(value) - excess)})
    return text[:limit] + "…"
