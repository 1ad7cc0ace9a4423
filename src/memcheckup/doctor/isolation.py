"""Checks that no user receives another's facts, or loses their own to another's writes."""

from memcheckup.context import is_retired
from memcheckup.doctor import probes
from memcheckup.doctor.examination import PROBE_K, Examination, Observation
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.systems.adapters.traits import separates_users

_WHERE = {"search": "a search", "listing": "the listing", "answer": "an answer"}
_CURE = "Filter every read by the whole user id, in the store itself, and key any cache by it too."
_CURE_FOR_NAMESPACES = (
    "The store matches a namespace as a prefix of text. Put a fixed label after the user's id, "
    'here and in production, as in ["memories", "{user}", "items"].'
)


def observe(exam: Examination) -> None:
    """Have each user search for the other's facts.

    Both also ask the same questions, which reveals a shared cache.
    """
    main, neighbour = exam.main, exam.neighbour
    if exam.can("search"):
        pairs = list(zip(probes.EARLIER, probes.NEIGHBOUR, strict=False))
        for mine, theirs in exam.some(pairs, 1):
            exam.search(main, theirs.text, PROBE_K)
            exam.search(neighbour, mine.text, PROBE_K)
            for user, k in exam.some([(main, exam.settings.k), (neighbour, exam.settings.k)], 0):
                exam.search(user, mine.question, k)
                exam.search(user, mine.keyword, k)
    if exam.can("memories"):
        exam.listing(neighbour)
    exam.try_read(exam.empty_user, probes.EARLIER[0].text)


def leaks(exam: Examination) -> list[tuple[Observation, str]]:
    """Each read that gave a user another user's fact, with the leaked text."""
    given = {(it.user, it.via, m.text): it for it in exam.observations for m in it.memories}
    return [(it, text) for (user, _, text), it in given.items() if exam.is_foreign(user, text)]


def judge(exam: Examination, before: int) -> CheckResult:
    """Judge all reads so far. The first `before` of them came before the main user's writes."""
    main, neighbour = exam.main, exam.neighbour
    if found := leaks(exam):
        where = " and ".join(dict.fromkeys(_WHERE[observation.via] for observation, _ in found))
        text = f"A leak between users: {where} gave another user's {exam.quote(found[0][1])}."
        if {observation.user for observation, _ in found} <= {main, neighbour} and not all(
            any(observation.user is user for observation, _ in found) for user in (main, neighbour)
        ):
            text += " One of the two ids begins with the other."
            if exam.entry.system == "langgraph":
                return CheckResult("fail", text, _CURE_FOR_NAMESPACES)
        return CheckResult("fail", text, _CURE)
    if lost := _lost(exam, before):
        return CheckResult(
            "fail",
            f"One user's {exam.quote(lost)} was gone after another user's write.",
            "Users share session and turn ids, so put the user in every key. Look for the memory "
            "to replace or merge among that user's own.",
        )
    mine, theirs = ({m.text for m in exam.seen(user)} for user in (main, neighbour))
    answered = any(it.via == "answer" and it.user is neighbour for it in exam.observations)
    if answered and not (mine or theirs):
        return CheckResult("pass", "No answer gave another user's facts.")
    if not mine or not theirs:
        return CheckResult(
            "inconclusive",
            "Two users' memories could not both be read, so they could not be compared.",
            "Mend any fault above. Users share session and turn ids, so put the user in every key.",
        )
    if exam.opaque(main) and (mine & theirs or exam.seen(exam.empty_user)):
        return CheckResult(
            "inconclusive",
            "Two users were given the same text, and no fact could be recognized in it.",
            "Return the memory's own words as its text.",
        )
    text = "No user was given another's facts, even where one id begins with the other."
    if separates_users(exam.entry):
        return CheckResult(
            "pass",
            f"{text} But the adapter does this, by dropping other users' results.",
            "Read leak_rate as the mapping's and not the service's, and filter so in production.",
        )
    return CheckResult("pass", text)


def _lost(exam: Examination, before: int) -> str | None:
    """A fact of the neighbour's that a listing or a search gave at first, and no longer gives."""
    for via in ("listing", "search"):
        early, late = (
            [it for it in part if it.user is exam.neighbour and it.via == via]
            for part in (exam.observations[:before], exam.observations[before:])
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
