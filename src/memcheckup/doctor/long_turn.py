"""Checks that a long turn is kept to its end.

People paste whole documents, and then say what matters.

Many embedding models read only a text's first 128 or 512 tokens, and raise nothing. To pass, a
system must index a long turn in parts, or use a model that reads all of it. Our default embedding
model has such a window, so where it stands in for the team's, a cut in the index is not measured.
"""

from collections.abc import Sequence
from contextlib import suppress

from memcheckup.contract import Memory
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.examination import PROBE_K, Examination, ignore_refusal
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient
from memcheckup.resources.systems.adapters.traits import embeds_by_default

_TURN = f"a turn of {len(probes.LONG_TURN):,} characters"
SPLIT = "Split a long turn into parts that the embedder and the store take, and keep every part."
_RETRIES = 3
# So many characters in a row are a copy of the turn, and no extractor's choice from it.
_COPIED = 400
_HEAD, _TAIL = probes.LONG_TURN[:_COPIED], probes.LONG_TURN[-_COPIED:]


def write(exam: Examination) -> None:
    """Write the long turn.

    If it keeps failing while a short turn succeeds, a permanent `SystemFault` is raised, even if
    the system reported a transient error.
    """
    session = probes.session(1, probes.FIRST, [probes.LONG_TURN])
    retries = min(_RETRIES, exam.settings.calls.retries)
    try:
        exam.add(exam.long_turn_user, session, retries)
    except TimedOut:
        raise
    except Transient:
        # This raises if the system is down.
        indexing.flush(exam, exam.long_turn_user)
        try:
            exam.add(exam.long_turn_user, session, retries)
        except Transient as fault:
            raise SystemFault(f"{_TURN} keeps failing, and a short one does not. {fault}") from None


def judge(exam: Examination) -> CheckResult:
    """Check that the facts at the end of the long turn can be read back.

    Other users stated facts of the same kinds in short turns. Those show whether the system keeps
    such facts at all.
    """
    user, opaque = exam.long_turn_user, exam.opaque(exam.main)
    if not exam.shows_memories:
        return _by_answers(exam)
    if not exam.seen(exam.main):
        return CheckResult("inconclusive", "No short turn was kept.", "Mend the fault above first.")
    listed: list[Memory] = []
    found: list[Memory] = []

    def is_there() -> bool:
        with ignore_refusal():
            listed[:] = exam.listing(user) if exam.can("memories") else []
        found[:] = _search(exam) if exam.can("search") else []
        if opaque:
            return bool(listed or found)
        return bool(_ends(found if exam.can("search") else listed))

    indexing.wait_for(exam, user, is_there)
    if opaque and (listed or found):
        return CheckResult("not_measured", "No fact can be recognized, so a cut cannot show.")
    if _ends(listed) or _ends(found):
        cut = _partly_cut(exam, listed, found) or _end_alone(exam, listed)
        return cut or _unranked(exam, found) or _kept(exam, found)
    short = [m for other in (exam.main, exam.neighbour) for m in exam.seen(other)]
    kinds = (*probes.EARLIER, *probes.NEIGHBOUR)
    if not opaque and not any(probe.is_in(m.text) for m in short for probe in kinds):
        return CheckResult("not_measured", "It keeps no such fact from a short turn either.")
    begun = any(probes.LONG_START.is_in(m.text) for m in exam.seen(user))
    what = "cut: its start was kept, and not" if begun else "lost, with"
    return CheckResult(
        "fail",
        f"A long turn is {what} the facts at the end of its {len(probes.LONG_TURN):,} characters.",
        f"{SPLIT} Let add raise when a part cannot be stored.",
    )


def _by_answers(exam: Examination) -> CheckResult:
    user = exam.long_turn_user
    if indexing.wait_for(exam, user, lambda: any(exam.knows(user, p) for p in probes.LONG_END)):
        return CheckResult("pass", f"The agent knows the facts at the end of {_TURN}.")
    text = f"A long turn is lost or cut: the agent knows no fact at the end of {_TURN}."
    return CheckResult("fail", text, SPLIT)


def _search(exam: Examination) -> list[Memory]:
    """Try queries until one finds the turn's end.

    The last is the whole turn, since only that may pass a high similarity threshold.
    """
    found: list[Memory] = []
    for query in (query for probe in probes.LONG_END for query in probe.queries):
        with ignore_refusal():
            found += exam.search(exam.long_turn_user, query, PROBE_K)
        if _ends(found) or (found and exam.opaque(exam.main)):
            return found
    if not exam.can("memories"):
        with suppress(SystemFault):
            found += exam.search(exam.long_turn_user, probes.LONG_TURN, PROBE_K, retries=1)
    return found


def _partly_cut(exam: Examination, listed: list[Memory], found: list[Memory]) -> CheckResult | None:
    """Detect a turn that is stored whole, but is cut in the listing or in search."""
    if not (exam.can("search") and exam.can("memories")):
        return None
    if not _ends(listed):
        begun = any(probes.LONG_START.is_in(m.text) for m in listed)
        text = "A long turn is cut in the listing, though a search gives its end."
        return CheckResult("fail", text, "List each memory's whole text.") if begun else None
    if _ends(found):
        return None
    by_start = exam.search(exam.long_turn_user, probes.LONG_START.text, PROBE_K)
    whole = {memory.id for memory in _ends(listed)}
    if _ends(by_start):
        return _cut_in_the_index(exam, "its start finds it, and no fact at its end does")
    if any(memory.id in whole for memory in (*found, *by_start)):
        text = "A long turn is cut in search results, though the listing has its end."
        return CheckResult(
            "fail", text, "Return each memory's whole text, or the part that matched."
        )
    return None


def _end_alone(exam: Examination, listed: list[Memory]) -> CheckResult | None:
    """Detect a turn that lost its start or its middle, as some tokenizers cause."""
    user = exam.long_turn_user
    copies = [memory.text for memory in exam.seen(user) if _TAIL in memory.text]
    if not copies or any(probes.LONG_TURN in text for text in copies):
        return None
    joined = any(_HEAD in text for text in copies)
    part, sought = "start", probes.LONG_START.text
    if joined:
        part, sought = "middle", probes.LONG_MIDDLE
    found = exam.search(user, sought, PROBE_K) if exam.can("search") else []
    outranked = not listed and len(found) >= PROBE_K
    if outranked or any(sought in memory.text for memory in exam.seen(user)):
        return None
    return CheckResult("fail", f"A long turn is cut: its end was kept, and not its {part}.", SPLIT)


def _unranked(exam: Examination, found: list[Memory]) -> CheckResult | None:
    """Detect a turn that is stored whole but indexed only by its start.

    A search with no threshold returns a user's only memory, whatever part of it was indexed. So a
    second turn is written that differs only in its end, and each end must rank its own turn first.
    """
    user = exam.long_turn_user
    if not any(_HEAD in memory.text and _TAIL in memory.text for memory in found):
        return None
    if not exam.has_time_to_write:
        text = "A long turn is stored whole, but there was no time to check its index."
        return CheckResult("inconclusive", text, "Allow more time with --seconds.")
    exam.add(user, probes.session(user.sessions + 1, probes.FIRST, [probes.OTHER_LONG_TURN]))
    ends = (probes.LONG_END, probes.OTHER_END)

    def ranking(query: str) -> list[int]:
        """Which of the two ends each result has, for those that have one alone."""
        results = exam.search(user, query, PROBE_K)
        has = ([any(p.is_in(m.text) for p in end) for end in ends] for m in results)
        return [it.index(True) for it in has if sum(it) == 1]

    def leads(at: int) -> bool:
        facts = [probe.text for probe in ends[at]]
        return any(ranking(query)[:1] == [at] for query in (" ".join(facts), *facts))

    # Some systems take the second turn for a repeat of the first, or keep both in one memory.
    apart = indexing.settle(exam, user, lambda: {*ranking(probes.LONG_START.text)} == {0, 1})
    if not apart or (leads(0) and leads(1)):
        return None
    firsts = [exam.search(exam.main, it[0].text, 1) for it in (probes.EARLIER, probes.LATER)]
    if len({memory.text for first in firsts for memory in first}) < 2:
        return None  # It ranks by no query at all, which the check of K reports.
    return _cut_in_the_index(exam, "of two that differ only in their ends, one always comes first")


def _cut_in_the_index(exam: Examination, evidence: str) -> CheckResult:
    if embeds_by_default(exam.entry):
        return CheckResult(
            "not_measured",
            "A long turn is stored whole, but the default embedding model reads only its start.",
            "To check an index of your own, give the system the embedder that production has.",
        )
    return CheckResult("fail", f"A long turn is cut in the index: {evidence}.", SPLIT)


def _kept(exam: Examination, found: list[Memory]) -> CheckResult:
    text = f"The facts at the end of {_TURN} were kept."
    if exam.can("search") and not _ends(found):
        return CheckResult("pass", f"{text} But no search found them.", SPLIT)
    return CheckResult("pass", text)


def _ends(memories: Sequence[Memory]) -> list[Memory]:
    return [m for m in memories if any(probe.is_in(m.text) for probe in probes.LONG_END)]
