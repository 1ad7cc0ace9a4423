"""Checks that other users' memories do not push a user's own out of the search results.

That happens when a system takes the best matches of the whole store first, and filters them by user
afterwards. A small store hides the fault, so a crowd of users is given memories that match one
query very well.
"""

from dataclasses import dataclass, field
from itertools import product

from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.examination import PROBE_K, Examination, ProbeUser, ignore_refusal
from memcheckup.doctor.findings import CheckResult

_FACT = probes.EARLIER[0]
_TIMES_K = 4
_FACTS_EACH = 20
# A system that is quick gets a larger crowd, which also fills a fixed pool of candidates.
_MOST, _MOST_USERS, _SECONDS_FOR_MORE = 1200, 120, 3


@dataclass(frozen=True)
class _Search:
    """A search that found the user's memory before the crowd was written."""

    query: str
    k: int
    results: int


@dataclass
class Crowd:
    """The users who hold similar memories, and the searches that must still work among them."""

    mains: list[_Search]
    """The main user's searches."""
    facts: dict[ProbeUser, list[str]] = field(default_factory=dict)
    firsts: list[_Search] = field(default_factory=list)
    """The searches of the crowd's first user. They should work for its last user too."""
    each: int = 0
    """How many memories a user keeps. Some systems treat each fact as an update of the last."""

    @property
    def users(self) -> list[ProbeUser]:
        return list(self.facts)

    @property
    def size(self) -> int:
        """How many memories the crowd holds in all."""
        return self.each * len(self.users)


def begin(exam: Examination) -> Crowd:
    """Record which of the main user's searches work, and write the crowd's first user."""
    crowd = Crowd(_working(exam, exam.main, (probes.CROWD.text, _FACT.question)))
    _add_user(exam, crowd)
    return crowd


def write(exam: Examination, crowd: Crowd) -> None:
    """Add users to the crowd until it is large enough, or time runs short."""
    first = crowd.users[0]
    if not indexing.wait_for(exam, first, lambda: _is_indexed(exam, crowd, first)):
        return
    crowd.firsts = _working(exam, first, (probes.CROWD.keyword,))
    held = exam.listing(first) if exam.can("memories") else []
    held = held or exam.search(first, probes.CROWD.keyword, _FACTS_EACH)
    crowd.each = max(1, sum(not is_retired(m) and _is_about(exam, first, m) for m in held))
    started = exam.clock.now()
    while (
        exam.seconds_left
        > 2 * exam.median_seconds("add") + 8 * exam.median_seconds("search") + exam.lag
    ):
        quick = exam.clock.now() - started + exam.seconds["add"][-1] < _SECONDS_FOR_MORE
        more = quick and crowd.size < _MOST and len(crowd.users) < _MOST_USERS
        # With nothing of the main user's to push out, the crowd needs a second user of its own.
        if not (more or crowd.size < _needed(exam) or len(crowd.users) + len(crowd.mains) < 2):
            break
        _add_user(exam, crowd)


def judge(exam: Examination, crowd: Crowd) -> CheckResult:
    """Repeat the searches that worked before the crowd was written."""
    first, last = crowd.users[0], crowd.users[-1]
    if not crowd.each or not (crowd.mains or crowd.firsts):
        if not exam.main.found:
            return CheckResult("inconclusive", "No search gave a result.", "Mend the search first.")
        return CheckResult("not_measured", "No search finds the facts that a crowd is made of.")
    indexed = indexing.wait_for(exam, last, lambda: _is_indexed(exam, crowd, last))
    # Where matches tie, a store favours either its oldest or its newest.
    tried = [(exam.main, search) for search in crowd.mains]
    if last is not first:
        tried += product((first, last) if indexed else (first,), crowd.firsts)
    for user, search in tried:
        if _is_crowded_out(exam, user, search):
            return CheckResult(
                "fail",
                f"A user is crowded out: a search for {search.k} no longer gives their own memory "
                f"once other users hold {crowd.size} like it.",
                "Filter by user inside the store's search, before it takes its best matches. To "
                "fetch more and filter after only works until there are more users.",
            )
    if not indexed or crowd.size < _needed(exam) or not tried:
        text = f"Other users held too few similar memories in time. It takes {_needed(exam)}."
        return CheckResult("inconclusive", text, "Allow more time with --seconds.")
    return CheckResult(
        "pass", f"A user's memory is still found among {crowd.size} like it of others."
    )


def _needed(exam: Examination) -> int:
    return _TIMES_K * exam.settings.k


def _add_user(exam: Examination, crowd: Crowd) -> None:
    user = exam.join((probes.CROWD,))
    # Where a user keeps only one memory, more facts would only cost time.
    first, count = len(crowd.facts) * _FACTS_EACH, 1 if crowd.each == 1 else _FACTS_EACH
    facts = [probes.crowd_fact(first + at) for at in range(count)]
    exam.add(user, probes.session(1, probes.SECOND, facts))
    crowd.facts[user] = facts


def _is_indexed(exam: Examination, crowd: Crowd, user: ProbeUser) -> bool:
    """Whether the user's facts can be found.

    It searches by their exact text, which no other user's memory matches better.
    """
    facts = crowd.facts[user]
    with ignore_refusal():
        given = (m for fact in (facts[-1], facts[0]) for m in exam.search(user, fact, PROBE_K))
        return any(_is_about(exam, user, memory) for memory in given)
    return False


def _working(exam: Examination, user: ProbeUser, queries: tuple[str, ...]) -> list[_Search]:
    """The searches that find the user's fact.

    K = 1 comes first: if the system fetches a multiple of K before it filters, that is the first
    search to be crowded out.
    """
    working = []
    for query, k in product(queries, dict.fromkeys((1, exam.settings.k))):
        found = exam.search(user, query, k)
        if any(_is_about(exam, user, memory) for memory in found):
            working.append(_Search(query, k, len(found)))
        if working and not exam.searches_are_fast:
            break
    return working


def _is_crowded_out(exam: Examination, user: ProbeUser, search: _Search) -> bool:
    """Whether the search now misses the user's memory and also gives fewer results.

    A miss alone proves nothing: a correct ranking may depend on the words of the whole store.
    """
    for _ in range(2):
        found = exam.search(user, search.query, search.k)
        if len(found) >= search.results or any(_is_about(exam, user, m) for m in found):
            return False
    return True


def _is_about(exam: Examination, user: ProbeUser, memory: Memory) -> bool:
    fact = _FACT if user is exam.main else probes.CROWD
    return fact.is_in(memory.text) or exam.opaque(exam.main)
