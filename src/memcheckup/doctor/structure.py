"""Whether a system's links and summaries can be read, and are the user's own."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from memcheckup.context import is_retired
from memcheckup.contract import Edge, Memory
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import Examination, User
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError


class Entry(NamedTuple):
    kind: str
    text: str
    retired: bool


def shown(visit: Examination) -> bool:
    """Whether a call was made that did not show the system to lack both."""
    return any(name in visit.seconds or name in visit.broken for name in ("edges", "summaries"))


def judge(visit: Examination) -> Finding | None:
    """None for a system that has neither."""
    user, edges, summaries, counts = visit.main, list[Edge](), list[Memory](), []
    with suppress(UnsupportedError):
        if visit.can("edges"):
            edges = visit.call("edges", partial(visit.driver.edges, user.id))
            counts.append(f"links: {len(edges):,}")
    with suppress(UnsupportedError):
        if visit.can("summaries"):
            summaries = visit.call("summaries", partial(visit.driver.summaries, user.id))
            counts.append(f"summaries: {len(summaries):,}")
    if not counts:
        return None
    links = list(map(_words, edges))
    for text in (*links, *(summary.text for summary in summaries)):
        if visit.is_foreign(user, text):
            finding = f"A user was given another's: {visit.quote(text)}."
            return Finding("fail", finding, "Filter links and summaries by the user.")
    advice = None
    if links and not any(visit.is_theirs(user, text) for text in links):
        advice = "No link names what the user spoke of. Give each end as a name, and not an id."
    elif any(not summary.sources and not summary.merged_from for summary in summaries):
        advice = "A summary has no `sources` or `merged_from`, so it cannot be traced."
    return Finding("pass", f"One user has {', '.join(counts)}.", advice)


def held(visit: Examination, user: User) -> set[Entry]:
    """For a user who may not exist, whom a sound system may refuse."""
    found: set[Entry] = set()
    with suppress(SystemFault):
        if visit.can("edges"):
            edges = visit.call("edges", partial(visit.driver.edges, user.id), retries=3)
            found |= {Entry("links", _words(it), it.retired_at is not None) for it in edges}
    with suppress(SystemFault):
        if visit.can("summaries"):
            given = visit.call("summaries", partial(visit.driver.summaries, user.id), retries=3)
            found |= {Entry("summaries", it.text, is_retired(it)) for it in given}
    return found


def _words(edge: Edge) -> str:
    return f"{edge.source} {edge.relation} {edge.target}".replace("_", " ")
