"""Checks that a system's links and summaries can be read, and belong to the right user."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from memcheckup.context import is_retired
from memcheckup.contract import Edge, Memory
from memcheckup.doctor.examination import Examination, ProbeUser
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError


class StructureItem(NamedTuple):
    """One link or summary, as text."""

    kind: str
    text: str
    retired: bool


def shown(exam: Examination) -> bool:
    """Whether the system was asked for links or summaries, and may have either."""
    return any(name in exam.seconds or name in exam.broken for name in ("edges", "summaries"))


def judge(exam: Examination) -> CheckResult | None:
    """Judge the main user's links and summaries. None for a system that has neither."""
    user, edges, summaries, counts = exam.main, list[Edge](), list[Memory](), []
    with suppress(UnsupportedError):
        if exam.can("edges"):
            edges = exam.call("edges", partial(exam.driver.edges, user.id))
            counts.append(f"links: {len(edges):,}")
    with suppress(UnsupportedError):
        if exam.can("summaries"):
            summaries = exam.call("summaries", partial(exam.driver.summaries, user.id))
            counts.append(f"summaries: {len(summaries):,}")
    if not counts:
        return None
    links = list(map(_words, edges))
    for text in (*links, *(summary.text for summary in summaries)):
        if exam.is_foreign(user, text):
            finding = f"A user was given another's: {exam.quote(text)}."
            return CheckResult("fail", finding, "Filter links and summaries by the user.")
    advice = None
    if links and not any(exam.is_theirs(user, text) for text in links):
        advice = "No link names what the user spoke of. Give each end as a name, and not an id."
    elif any(not summary.sources and not summary.merged_from for summary in summaries):
        advice = "A summary has no `sources` or `merged_from`, so it cannot be traced."
    return CheckResult("pass", f"One user has {', '.join(counts)}.", advice)


def held(exam: Examination, user: ProbeUser) -> set[StructureItem]:
    """The user's links and summaries. Errors are ignored, since the user may not exist."""
    found: set[StructureItem] = set()
    with suppress(SystemFault):
        if exam.can("edges"):
            edges = exam.call("edges", partial(exam.driver.edges, user.id), retries=3)
            found |= {StructureItem("links", _words(it), it.retired_at is not None) for it in edges}
    with suppress(SystemFault):
        if exam.can("summaries"):
            given = exam.call("summaries", partial(exam.driver.summaries, user.id), retries=3)
            found |= {StructureItem("summaries", it.text, is_retired(it)) for it in given}
    return found


def _words(edge: Edge) -> str:
    return f"{edge.source} {edge.relation} {edge.target}".replace("_", " ")
