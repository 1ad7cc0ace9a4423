"""Do other users' memories push a user's own out of a search?

They do where the best matches of the whole store are taken first and filtered by user after. A
small store hides that, so a crowd of users is given memories that match one query very well.
"""

from dataclasses import dataclass, field
from itertools import product

from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import PROBE_K, Examination, User, refusable

_FACT = probes.EARLIER[0]
_TIMES_K = 4
_FACTS_EACH = 20
# A system that is quick gets a larger crowd, which also fills a fixed pool of candidates.
_MOST, _MOST_USERS, _SECONDS_FOR_MORE = 1200, 120, 3


@dataclass(frozen=True)
class _Search:
    """One that worked before the crowd came."""

    query: str
    k: int
    results: int


@dataclass
class Crowd:
    mains: list[_Search]
    facts: dict[User, list[str]] = field(default_factory=dict)
    firsts: list[_Search] = field(default_factory=list)
    """The searches of the crowd's first user, which its last should be served alike."""
    each: int = 0
    """How many memories a user keeps. Some systems take each fact for a change of the last."""

    @property
    def users(self) -> list[User]:
        return list(self.facts)

    @property
    def size(self) -> int:
        return self.each * len(self.users)


def begin(visit: Examination) -> Crowd:
    """Note what the main user is given, and write the crowd's first user."""
    crowd = Crowd(_working(visit, visit.main, (probes.CROWD.text, _FACT.question)))
    _add_user(visit, crowd)
    return crowd


def write(visit: Examination, crowd: Crowd) -> None:
    first = crowd.users[0]
    if not indexing.wait_for(visit, first, lambda: _is_indexed(visit, crowd, first)):
        return
    crowd.firsts = _working(visit, first, (probes.CROWD.keyword,))
    held = visit.listing(first) if visit.can("memories") else []
    held = held or visit.search(first, probes.CROWD.keyword, _FACTS_EACH)
    crowd.each = max(1, sum(not is_retired(m) and _is_about(visit, first, m) for m in held))
    started = visit.clock.now()
    while visit.left > 2 * visit.pace("add") + 8 * visit.pace("search") + visit.lag:
        quick = visit.clock.now() - started + visit.seconds["add"][-1] < _SECONDS_FOR_MORE
        more = quick and crowd.size < _MOST and len(crowd.users) < _MOST_USERS
        # With nothing of the main user's to push out, the crowd needs a second user of its own.
        if not (more or crowd.size < _needed(visit) or len(crowd.users) + len(crowd.mains) < 2):
            break
        _add_user(visit, crowd)


def judge(visit: Examination, crowd: Crowd) -> Finding:
    first, last = crowd.users[0], crowd.users[-1]
    if not crowd.each or not (crowd.mains or crowd.firsts):
        if not visit.main.found:
            return Finding("inconclusive", "No search gave a result.", "Mend the search first.")
        return Finding("not_measured", "No search finds the facts that a crowd is made of.")
    indexed = indexing.wait_for(visit, last, lambda: _is_indexed(visit, crowd, last))
    # Where matches tie, a store favours either its oldest or its newest.
    tried = [(visit.main, search) for search in crowd.mains]
    if last is not first:
        tried += product((first, last) if indexed else (first,), crowd.firsts)
    for user, search in tried:
        if _is_crowded_out(visit, user, search):
            return Finding(
                "fail",
                f"A user is crowded out: a search for {search.k} no longer gives their own memory "
                f"once other users hold {crowd.size} like it.",
                "Filter by user inside the store's search, before it takes its best matches. To "
                "fetch more and filter after only works until there are more users.",
            )
    if not indexed or crowd.size < _needed(visit) or not tried:
        text = f"Other users held too few similar memories in time. It takes {_needed(visit)}."
        return Finding("inconclusive", text, "Allow more time with --seconds.")
    return Finding("pass", f"A user's memory is still found among {crowd.size} like it of others.")


def _needed(visit: Examination) -> int:
    return _TIMES_K * visit.settings.k


def _add_user(visit: Examination, crowd: Crowd) -> None:
    user = visit.join((probes.CROWD,))
    # Where a user keeps only one memory, more facts would only cost time.
    first, count = len(crowd.facts) * _FACTS_EACH, 1 if crowd.each == 1 else _FACTS_EACH
    facts = [probes.crowd_fact(first + at) for at in range(count)]
    visit.add(user, probes.session(1, probes.SECOND, facts))
    crowd.facts[user] = facts


def _is_indexed(visit: Examination, crowd: Crowd, user: User) -> bool:
    """No other user's memory matches a user's own sentence better."""
    facts = crowd.facts[user]
    with refusable():
        given = (m for fact in (facts[-1], facts[0]) for m in visit.search(user, fact, PROBE_K))
        return any(_is_about(visit, user, memory) for memory in given)
    return False


def _working(visit: Examination, user: User, queries: tuple[str, ...]) -> list[_Search]:
    """A K of 1 goes first: whatever multiple of K is fetched, it is the soonest filled."""
    working = []
    for query, k in product(queries, dict.fromkeys((1, visit.settings.k))):
        found = visit.search(user, query, k)
        if any(_is_about(visit, user, memory) for memory in found):
            working.append(_Search(query, k, len(found)))
        if working and not visit.is_brisk:
            break
    return working


def _is_crowded_out(visit: Examination, user: User, search: _Search) -> bool:
    """Fewer results as well, since a sound ranking may shift with the words of the whole store."""
    for _ in range(2):
        found = visit.search(user, search.query, search.k)
        if len(found) >= search.results or any(_is_about(visit, user, m) for m in found):
            return False
    return True


def _is_about(visit: Examination, user: User, memory: Memory) -> bool:
    fact = _FACT if user is visit.main else probes.CROWD
    return fact.is_in(memory.text) or visit.opaque(visit.main)
