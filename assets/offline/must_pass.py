"""The cases that a suite marks `must_pass`. One failure in any run fails the version."""

from collections.abc import Callable, Sequence

from memcheckup.assets.offline.evidence import Row, case_of, ways
from memcheckup.assets.offline.failing_cases import named
from memcheckup.lang import N_
from memcheckup.metrics.measures import Tables, added
from memcheckup.schema.card import Fault
from memcheckup.steps import Step

_MARKED = added("must_pass", False)
_FAILED = N_("What must pass has failed, in {cases}.")
_OPEN = N_("What must pass ended in an error, or could not be judged for sure, in {cases}.")


def any_marked(step: Step, tables: Tables) -> bool:
    return step in _PASSES and not tables[_PASSES[step][0]].filter(_MARKED).is_empty()


def check(step: Step, runs: Sequence[Tables], trusted: bool = True) -> Fault | None:
    """None where all passed. A judge that is not `trusted` settles nothing."""
    table, passes = _PASSES[step]
    failed, undecided = dict[tuple[str, str], None](), dict[tuple[str, str], None]()
    for tables in runs:
        for row in tables[table].filter(_MARKED).iter_rows(named=True):
            scored = not (row["error"] or row["hidden"])
            outcomes = set(map(passes, ways(row))) if scored and trusted else set()
            if outcomes == {False} or any(hit["leaked_from"] for hit in row["results"]):
                failed[case_of(row)] = None
            elif outcomes != {True}:
                undecided[case_of(row)] = None
    if not (cases := list(failed or undecided)):
        return None
    return Fault(
        step=step,
        kind="must_pass",
        status="fail" if failed else "inconclusive",
        text=(_FAILED if failed else _OPEN).format(cases=named(cases)),
        cases=tuple(f"{user}/{case}" for user, case in cases),
    )


def _query_passes(row: Row) -> bool:
    """It gives every essential fact and nothing outdated, or nothing where nothing is right."""
    if not row["needs"]:
        return not (row["stale"] if row["about_withdrawal"] else row["results"])
    return not row["stale"] and bool(row["essentials_found"])


def _task_passes(row: Row) -> bool:
    return bool(row["memory"]["right"])


_PASSES: dict[Step, tuple[str, Callable[[Row], bool]]] = {
    "retrieval": ("queries", _query_passes),
    "tasks": ("tasks", _task_passes),
}
