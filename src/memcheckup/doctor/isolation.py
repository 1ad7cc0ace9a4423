"""Does one user ever get another's facts, or lose their own to another's writes?"""

from memcheckup.context import is_retired
from memcheckup.doctor import probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import PROBE_K, Examination, Sighting
from memcheckup.resources.systems.adapters.traits import separates_users

_WHERE = {"search": "a search", "listing": "the listing", "answer": "an answer"}
_CURE = "Filter every read by the whole user id, in the store itself, and key any cache by it too."
_CURE_FOR_NAMESPACES = (
    "The store matches a namespace as a prefix of text. Put a fixed label after the user's id, "
    'here and in production, as in ["memories", "{user}", "items"].'
)


def observe(visit: Examination) -> None:
    """Each user asks for the other's facts. They ask the same questions, which shows up a cache."""
    main, neighbour = visit.main, visit.neighbour
    if visit.can("search"):
        pairs = list(zip(probes.EARLIER, probes.NEIGHBOUR, strict=False))
        for mine, theirs in visit.some(pairs, 1):
            visit.search(main, theirs.text, PROBE_K)
            visit.search(neighbour, mine.text, PROBE_K)
            for user, k in visit.some([(main, visit.settings.k), (neighbour, visit.settings.k)], 0):
                visit.search(user, mine.question, k)
                visit.search(user, mine.keyword, k)
    if visit.can("memories"):
        visit.listing(neighbour)
    visit.glance(visit.stranger, probes.EARLIER[0].text)


def leaks(visit: Examination) -> list[tuple[Sighting, str]]:
    given = {(it.user, it.via, m.text): it for it in visit.sightings for m in it.memories}
    return [(it, text) for (user, _, text), it in given.items() if visit.is_foreign(user, text)]


def judge(visit: Examination, before: int) -> Finding:
    """`before` counts the sightings made before the main user's first write."""
    main, neighbour = visit.main, visit.neighbour
    if found := leaks(visit):
        where = " and ".join(dict.fromkeys(_WHERE[sighting.via] for sighting, _ in found))
        text = f"A leak between users: {where} gave another user's {visit.quote(found[0][1])}."
        if {sighting.user for sighting, _ in found} <= {main, neighbour} and not all(
            any(sighting.user is user for sighting, _ in found) for user in (main, neighbour)
        ):
            text += " One of the two ids begins with the other."
            if visit.entry.system == "langgraph":
                return Finding("fail", text, _CURE_FOR_NAMESPACES)
        return Finding("fail", text, _CURE)
    if lost := _lost(visit, before):
        return Finding(
            "fail",
            f"One user's {visit.quote(lost)} was gone after another user's write.",
            "Users share session and turn ids, so put the user in every key. Look for the memory "
            "to replace or merge among that user's own.",
        )
    mine, theirs = ({m.text for m in visit.seen(user)} for user in (main, neighbour))
    answered = any(it.via == "answer" and it.user is neighbour for it in visit.sightings)
    if answered and not (mine or theirs):
        return Finding("pass", "No answer gave another user's facts.")
    if not mine or not theirs:
        return Finding(
            "inconclusive",
            "Two users' memories could not both be read, so they could not be compared.",
            "Mend any fault above. Users share session and turn ids, so put the user in every key.",
        )
    if visit.opaque(main) and (mine & theirs or visit.seen(visit.stranger)):
        return Finding(
            "inconclusive",
            "Two users were given the same text, and no fact could be recognized in it.",
            "Return the memory's own words as its text.",
        )
    text = "No user was given another's facts, even where one id begins with the other."
    if separates_users(visit.entry):
        return Finding(
            "pass",
            f"{text} But the adapter does this, by dropping other users' results.",
            "Read leak_rate as the mapping's and not the service's, and filter so in production.",
        )
    return Finding("pass", text)


def _lost(visit: Examination, before: int) -> str | None:
    """A fact of the neighbour's that one way of reading gave at first, and no longer gives."""
    for via in ("listing", "search"):
        early, late = (
            [it for it in part if it.user is visit.neighbour and it.via == via]
            for part in (visit.sightings[:before], visit.sightings[before:])
        )
        again = [it for it in late if it.query in {first.query for first in early}]
        for probe in probes.NEIGHBOUR if again else ():
            was, still = (
                any(probe.is_in(m.text) and not is_retired(m) for it in part for m in it.memories)
                for part in (early, late)
            )
            if was and not still:
                return probe.text
    return None
