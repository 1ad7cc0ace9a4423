"""Checks that two users who say exactly the same things each keep their own copy."""

from memcheckup.context import is_retired
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.examination import PROBE_K, Examination, ProbeUser, Via, ignore_refusal
from memcheckup.doctor.findings import CheckResult
from memcheckup.doctor.probes import Probe

_Held = set[tuple[Via, Probe]]
# An agent's answers are slow, so it is asked for fewer.
_ASKED = probes.NEIGHBOUR[:2]


def write(exam: Examination, user: ProbeUser) -> None:
    """Give the user the neighbour's whole session.

    A system may deduplicate by a hash of the fact, the turn or the session, so all three must be
    equal.
    """
    exam.add(user, probes.NEIGHBOURS_SESSION)


def judge(exam: Examination) -> CheckResult:
    """Compare the neighbour's memories with the twin's.

    An LLM may skip a fact by chance, so a loss counts only if a third user shows it too.
    """
    users = [exam.neighbour, exam.twin]
    if not _lost(exam, users):
        if not (exam.seen(exam.twin) or _held(exam, exam.twin)):
            return CheckResult("inconclusive", "Neither user kept a fact.", "Mend any fault above.")
        return CheckResult("pass", "Two users who said the same things each have them.")
    users.append(exam.join(probes.NEIGHBOUR))
    write(exam, users[-1])
    if not (lost := _lost(exam, users)):
        return CheckResult(
            "pass", "Users who said the same things each have them, with some misses."
        )
    return CheckResult(
        "fail",
        f"Deduplication is shared between users: three said {exam.quote(lost.text)}, and only "
        "one of them has it.",
        "Look for duplicates only among that user's memories, and put the user in any hash or id "
        "that is made from the text.",
    )


def _lost(exam: Examination, users: list[ProbeUser]) -> Probe | None:
    """A fact that only one of the users has, if that is so for most facts.

    That user may be the first to say it, or the last, whose write took over the record.
    """
    lost: Probe | None = None

    def is_whole() -> bool:
        nonlocal lost
        held, lost = [_held(exam, user) for user in users], None
        for via in ("listing", "search", "answer"):
            holders = {p: sum((via, p) in it for it in held) for p in probes.NEIGHBOUR}
            alone = [probe for probe, count in holders.items() if count == 1]
            if 2 * len(alone) > sum(map(bool, holders.values())):
                lost = alone[0]
        return lost is None

    indexing.wait_for(exam, users[-1], is_whole)
    return lost


def _held(exam: Examination, user: ProbeUser) -> _Held:
    """The facts that the user has, for each way of reading. Only the index may be shared."""
    if not exam.shows_memories:
        return {("answer", probe) for probe in _ASKED if exam.knows(user, probe)}
    held: _Held = set()
    opaque = exam.opaque(exam.main)

    def note(via: Via, texts: list[str]) -> None:
        held.update((via, p) for p in user.probes for text in texts if opaque or p.is_in(text))

    # A user of whom nothing was stored may be refused.
    with ignore_refusal():
        if exam.can("memories"):
            note("listing", [m.text for m in exam.listing(user) if not is_retired(m)])
    with ignore_refusal():
        for probe in exam.some(user.probes, 1) if exam.can("search") else ():
            for query in probe.queries:
                if ("search", probe) not in held:
                    note("search", [m.text for m in exam.search(user, query, PROBE_K)])
    return held
