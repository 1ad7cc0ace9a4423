"""Two users say the very same things. Does each of them keep their own copy?"""

from memcheckup.context import is_retired
from memcheckup.doctor import indexing, probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.probes import Probe
from memcheckup.doctor.visit import PROBE_K, Examination, User, Via, refusable

_Held = set[tuple[Via, Probe]]
# An agent's answers are slow, so it is asked for fewer.
_ASKED = probes.NEIGHBOUR[:2]


def write(visit: Examination, user: User) -> None:
    """The neighbour's whole session, since a hash may be taken of a fact, a turn or a session."""
    visit.add(user, probes.NEIGHBOURS_SESSION)


def judge(visit: Examination) -> Finding:
    """An LLM may skip a fact by chance, so a loss is believed only if a third user shows it too."""
    users = [visit.neighbour, visit.twin]
    if not _lost(visit, users):
        if not (visit.seen(visit.twin) or _held(visit, visit.twin)):
            return Finding("inconclusive", "Neither user kept a fact.", "Mend any fault above.")
        return Finding("pass", "Two users who said the same things each have them.")
    users.append(visit.join(probes.NEIGHBOUR))
    write(visit, users[-1])
    if not (lost := _lost(visit, users)):
        return Finding("pass", "Users who said the same things each have them, with some misses.")
    return Finding(
        "fail",
        f"Deduplication is shared between users: three said {visit.quote(lost.text)}, and only "
        "one of them has it.",
        "Look for duplicates only among that user's memories, and put the user in any hash or id "
        "that is made from the text.",
    )


def _lost(visit: Examination, users: list[User]) -> Probe | None:
    """A fact that one user alone has, where that is so of most facts. It may be the first to say
    it, or the last, whose write took the record over."""
    lost: Probe | None = None

    def is_whole() -> bool:
        nonlocal lost
        held, lost = [_held(visit, user) for user in users], None
        for via in ("listing", "search", "answer"):
            holders = {p: sum((via, p) in it for it in held) for p in probes.NEIGHBOUR}
            alone = [probe for probe, count in holders.items() if count == 1]
            if 2 * len(alone) > sum(map(bool, holders.values())):
                lost = alone[0]
        return lost is None

    indexing.wait_for(visit, users[-1], is_whole)
    return lost


def _held(visit: Examination, user: User) -> _Held:
    """By each way of reading, since only the index may be shared."""
    if not visit.shows_memories:
        return {("answer", probe) for probe in _ASKED if visit.knows(user, probe)}
    held: _Held = set()
    opaque = visit.opaque(visit.main)

    def note(via: Via, texts: list[str]) -> None:
        held.update((via, p) for p in user.probes for text in texts if opaque or p.is_in(text))

    # A user of whom nothing was stored may be refused.
    with refusable():
        if visit.can("memories"):
            note("listing", [m.text for m in visit.listing(user) if not is_retired(m)])
    with refusable():
        for probe in visit.some(user.probes, 1) if visit.can("search") else ():
            for query in probe.queries:
                if ("search", probe) not in held:
                    note("search", [m.text for m in visit.search(user, query, PROBE_K)])
    return held
