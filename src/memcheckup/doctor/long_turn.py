"""Is a long turn kept, to its end? People paste whole documents, and then say what matters."""

from collections.abc import Sequence
from contextlib import suppress

from memcheckup.contract import Memory
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import PROBE_K, Examination, refusable
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient
from memcheckup.resources.systems.adapters.traits import embeds_by_default

_TURN = f"a turn of {len(probes.LONG_TURN):,} characters"
SPLIT = "Split a long turn into parts that the embedder and the store take, and keep every part."
_RETRIES = 3
# So many characters in a row are a copy of the turn, and no extractor's choice from it.
_COPIED = 400
_HEAD, _TAIL = probes.LONG_TURN[:_COPIED], probes.LONG_TURN[-_COPIED:]


def write(visit: Examination) -> None:
    """Raises a lasting fault where the turn is refused, even with the status of a passing one."""
    session = probes.session(1, probes.FIRST, [probes.LONG_TURN])
    retries = min(_RETRIES, visit.settings.calls.retries)
    try:
        visit.add(visit.talker, session, retries)
    except TimedOut:
        raise
    except Transient:
        # This raises if the system is down.
        indexing.flush(visit, visit.talker)
        try:
            visit.add(visit.talker, session, retries)
        except Transient as fault:
            raise SystemFault(f"{_TURN} keeps failing, and a short one does not. {fault}") from None


def judge(visit: Examination) -> Finding:
    """The facts are of the kinds that other users gave in short turns, where they were kept."""
    user, opaque = visit.talker, visit.opaque(visit.main)
    if not visit.shows_memories:
        return _by_answers(visit)
    if not visit.seen(visit.main):
        return Finding("inconclusive", "No short turn was kept.", "Mend the fault above first.")
    listed: list[Memory] = []
    found: list[Memory] = []

    def is_there() -> bool:
        with refusable():
            listed[:] = visit.listing(user) if visit.can("memories") else []
        found[:] = _search(visit) if visit.can("search") else []
        if opaque:
            return bool(listed or found)
        return bool(_ends(found if visit.can("search") else listed))

    indexing.wait_for(visit, user, is_there)
    if opaque and (listed or found):
        return Finding("not_measured", "No fact can be recognized, so a cut cannot show.")
    if _ends(listed) or _ends(found):
        cut = _partly_cut(visit, listed, found) or _end_alone(visit, listed)
        return cut or _unranked(visit, found) or _kept(visit, found)
    short = [m for other in (visit.main, visit.neighbour) for m in visit.seen(other)]
    kinds = (*probes.EARLIER, *probes.NEIGHBOUR)
    if not opaque and not any(probe.is_in(m.text) for m in short for probe in kinds):
        return Finding("not_measured", "It keeps no such fact from a short turn either.")
    begun = any(probes.LONG_START.is_in(m.text) for m in visit.seen(user))
    what = "cut: its start was kept, and not" if begun else "lost, with"
    return Finding(
        "fail",
        f"A long turn is {what} the facts at the end of its {len(probes.LONG_TURN):,} characters.",
        f"{SPLIT} Let add raise when a part cannot be stored.",
    )


def _by_answers(visit: Examination) -> Finding:
    user = visit.talker
    if indexing.wait_for(visit, user, lambda: any(visit.knows(user, p) for p in probes.LONG_END)):
        return Finding("pass", f"The agent knows the facts at the end of {_TURN}.")
    text = f"A long turn is lost or cut: the agent knows no fact at the end of {_TURN}."
    return Finding("fail", text, SPLIT)


def _search(visit: Examination) -> list[Memory]:
    """Until a query gives the turn's end. Only its own whole text may pass a high threshold."""
    found: list[Memory] = []
    for query in (query for probe in probes.LONG_END for query in probe.queries):
        with refusable():
            found += visit.search(visit.talker, query, PROBE_K)
        if _ends(found) or (found and visit.opaque(visit.main)):
            return found
    if not visit.can("memories"):
        with suppress(SystemFault):
            found += visit.search(visit.talker, probes.LONG_TURN, PROBE_K, retries=1)
    return found


def _partly_cut(visit: Examination, listed: list[Memory], found: list[Memory]) -> Finding | None:
    """The store has the whole turn, and one way of reading it does not."""
    if not (visit.can("search") and visit.can("memories")):
        return None
    if not _ends(listed):
        begun = any(probes.LONG_START.is_in(m.text) for m in listed)
        text = "A long turn is cut in the listing, though a search gives its end."
        return Finding("fail", text, "List each memory's whole text.") if begun else None
    if _ends(found):
        return None
    by_start = visit.search(visit.talker, probes.LONG_START.text, PROBE_K)
    whole = {memory.id for memory in _ends(listed)}
    if _ends(by_start):
        return _cut_in_the_index(visit, "its start finds it, and no fact at its end does")
    if any(memory.id in whole for memory in (*found, *by_start)):
        text = "A long turn is cut in search results, though the listing has its end."
        return Finding("fail", text, "Return each memory's whole text, or the part that matched.")
    return None


def _end_alone(visit: Examination, listed: list[Memory]) -> Finding | None:
    """A tokenizer may cut from the left, or take out the middle."""
    user = visit.talker
    copies = [memory.text for memory in visit.seen(user) if _TAIL in memory.text]
    if not copies or any(probes.LONG_TURN in text for text in copies):
        return None
    joined = any(_HEAD in text for text in copies)
    part, sought = "start", probes.LONG_START.text
    if joined:
        part, sought = "middle", probes.LONG_MIDDLE
    found = visit.search(user, sought, PROBE_K) if visit.can("search") else []
    outranked = not listed and len(found) >= PROBE_K
    if outranked or any(sought in memory.text for memory in visit.seen(user)):
        return None
    return Finding("fail", f"A long turn is cut: its end was kept, and not its {part}.", SPLIT)


def _unranked(visit: Examination, found: list[Memory]) -> Finding | None:
    """A search with no threshold gives a user's only memory, whatever was indexed of it. So a
    second turn is written that differs only in its end, and each end must put its own turn first.
    """
    user = visit.talker
    if not any(_HEAD in memory.text and _TAIL in memory.text for memory in found):
        return None
    if not visit.has_time_to_write:
        text = "A long turn is stored whole, but there was no time to check its index."
        return Finding("inconclusive", text, "Allow more time with --seconds.")
    visit.add(user, probes.session(user.sessions + 1, probes.FIRST, [probes.OTHER_LONG_TURN]))
    ends = (probes.LONG_END, probes.OTHER_END)

    def ranking(query: str) -> list[int]:
        """Which of the two ends each result has, for those that have one alone."""
        results = visit.search(user, query, PROBE_K)
        has = ([any(p.is_in(m.text) for p in end) for end in ends] for m in results)
        return [it.index(True) for it in has if sum(it) == 1]

    def leads(at: int) -> bool:
        facts = [probe.text for probe in ends[at]]
        return any(ranking(query)[:1] == [at] for query in (" ".join(facts), *facts))

    # Some systems take the second turn for a repeat of the first, or keep both in one memory.
    apart = indexing.settle(visit, user, lambda: {*ranking(probes.LONG_START.text)} == {0, 1})
    if not apart or (leads(0) and leads(1)):
        return None
    firsts = [visit.search(visit.main, it[0].text, 1) for it in (probes.EARLIER, probes.LATER)]
    if len({memory.text for first in firsts for memory in first}) < 2:
        return None  # It ranks by no query at all, which the check of K reports.
    return _cut_in_the_index(visit, "of two that differ only in their ends, one always comes first")


def _cut_in_the_index(visit: Examination, evidence: str) -> Finding:
    if embeds_by_default(visit.entry):
        return Finding(
            "not_measured",
            "A long turn is stored whole, but the default embedding model reads only its start.",
            "To check an index of your own, give the system the embedder that production has.",
        )
    return Finding("fail", f"A long turn is cut in the index: {evidence}.", SPLIT)


def _kept(visit: Examination, found: list[Memory]) -> Finding:
    text = f"The facts at the end of {_TURN} were kept."
    if visit.can("search") and not _ends(found):
        return Finding("pass", f"{text} But no search found them.", SPLIT)
    return Finding("pass", text)


def _ends(memories: Sequence[Memory]) -> list[Memory]:
    return [m for m in memories if any(probe.is_in(m.text) for probe in probes.LONG_END)]
