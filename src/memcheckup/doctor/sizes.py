"""Checks, on one user with many memories, that the listing is complete and K is honoured."""

from dataclasses import dataclass
from datetime import timedelta

from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.doctor import indexing, isolation, probes
from memcheckup.doctor.examination import PROBE_K, Examination
from memcheckup.doctor.findings import CheckResult

_ENOUGH = 112
# Facts beyond `_ENOUGH` are written only this soon after the first.
_SECONDS_FOR_MORE = 4
_LARGEST_SESSION = 40
_LARGEST_USUAL_LIMIT = 100
_SEARCHES_AFTER = 12
_SECONDS_FOR_LISTING = 3
_MORE_TIME = "Allow more time with --seconds."


@dataclass(frozen=True)
class LargeWrite:
    """The facts that were written for the user with many memories."""

    facts: list[str]
    whole: bool
    """Whether there was time to write enough, and for it to be indexed."""


def write(exam: Examination) -> LargeWrite:
    """Write as many facts as time allows. Sessions get larger while writing them stays quick."""
    user, facts = exam.large_user, probes.many()
    # Where a memory holds several facts, only many sessions make many memories.
    lumps = any(sum(p.is_in(m.text) for p in exam.main.probes) > 2 for m in exam.seen(exam.main))
    reserve = (
        1 + _SEARCHES_AFTER * exam.median_seconds("search") + 1.5 * (exam.lag + (exam.waited or 0))
    )
    reserve += 3 * exam.median_seconds("memories")
    # The quickest, since any other may have loaded a model.
    least = min(exam.seconds["add"])
    size = max(turns for turns, _ in exam.writes)
    each = min(seconds for turns, seconds in exam.writes if turns == size) / size
    started, count = exam.clock.now(), 0
    while count < len(facts) and (spare := exam.seconds_left - reserve) > 1.2 * least:
        quick = exam.clock.now() - started + each * size < _SECONDS_FOR_MORE
        wanted = (len(facts) if quick else _ENOUGH) - count
        fits = int(0.8 * spare / max(each, 1e-6))
        if (size := min(1 if lumps else 2 * size, _LARGEST_SESSION, wanted, fits)) < 1:
            break
        time = probes.SECOND + timedelta(minutes=user.sessions)
        exam.add(user, probes.session(user.sessions + 1, time, facts[count : count + size]))
        count, each = count + size, exam.seconds["add"][-1] / size
    written = facts[:count]
    if not written:
        return LargeWrite(written, whole=False)
    if exam.lag:
        indexing.flush(exam, user)

    def is_there() -> bool:
        if not exam.lag:
            return True
        last = {name for fact in written[-7:] for name in probes.names_in(fact)}
        found = [m for fact in written[-2:] for m in exam.search(user, fact, PROBE_K)]
        return any(probes.names_in(m.text) & last or exam.opaque(exam.main) for m in found)

    return LargeWrite(written, indexing.settle(exam, user, is_there) and count >= _ENOUGH)


def judge_listing(exam: Examination, large_write: LargeWrite) -> CheckResult:
    """Check that the listing is complete: it must hold every memory that a search gives."""
    user, facts = exam.large_user, large_write.facts
    if not facts:
        return CheckResult("inconclusive", "There was no time to fill a long list.", _MORE_TIME)
    if exam.can("search"):
        # A cut may keep the first or the last, and may skip a page between.
        places = [len(facts) - 1, 0, *range(len(facts) - 2, 0, -max(1, len(facts) // 16))]
        for at in exam.some(places, 3):
            exam.search(user, facts[at], PROBE_K)
    listed = exam.listing(user)
    steady_since = exam.clock.now()
    while (missing := _unlisted(exam, listed)) and exam.seconds_left > 1 + exam.median_seconds(
        "memories"
    ):
        # The listing may only be behind the index.
        if exam.clock.now() - steady_since >= _SECONDS_FOR_LISTING:
            break
        exam.rest(0.5)
        earlier, listed = listed, exam.listing(user)
        steady_since = steady_since if len(listed) == len(earlier) else exam.clock.now()
    count = len(listed)
    if missing:
        return CheckResult(
            "fail",
            f"The list is cut at {count}: it lacks {exam.quote(missing[0].text)}, which a search "
            f"finds. {len(facts)} facts were written.",
            "Read every page in memories(user), or raise the client's default limit.",
        )
    named = {name for memory in listed for name in probes.names_in(memory.text)}
    round_ = count >= 10 and (count % 10 == 0 or count in (16, 25, 32, 64, 128, 256))
    if round_ and count < len(facts) and len(named) < len(facts) and _stops(facts, named):
        return CheckResult(
            "inconclusive",
            f"The list stops at {count} of {len(facts)} facts, and no search shows more.",
            f"If the store is not meant to hold only {count}, remove that limit from the listing "
            "and from search.",
        )
    text = f"All {count} memories, from {len(facts)} facts, were listed."
    if count > _LARGEST_USUAL_LIMIT or (large_write.whole and len(named) == len(facts)):
        return CheckResult("pass", text)
    if large_write.whole:
        return CheckResult("not_measured", f"{text} It keeps too few for a higher cut to show.")
    return CheckResult("inconclusive", f"{text} A cut above that was not checked.", _MORE_TIME)


def _unlisted(exam: Examination, listed: list[Memory]) -> list[Memory]:
    ids, texts = {memory.id for memory in listed}, {memory.text for memory in listed}
    named = {name for text in texts for name in probes.names_in(text)}
    found = [memory for memory in exam.seen(exam.large_user, "search") if memory.text not in texts]
    if by_name := [memory for memory in found if probes.names_in(memory.text) - named]:
        return by_name
    # Without names, only ids that the two are seen to share can tell. One odd result is a summary.
    by_id = [memory for memory in found if memory.id not in ids]
    shared = any(memory.id in ids for memory in exam.seen(exam.large_user, "search"))
    return by_id if shared and not named and len(by_id) > 2 else []


def _stops(facts: list[str], named: set[str]) -> bool:
    """Whether all of the first or of the last facts are missing. A selective store drops some
    throughout."""
    span = min(14, len(facts) - len(named))
    ends = (facts[:span], facts[-span:])
    return bool(named) and any(not named & probes.names_in(" ".join(end)) for end in ends)


def judge_k(exam: Examination, large_write: LargeWrite) -> CheckResult:
    """Check that a search gives at most K results, and gives K when enough memories match."""
    user = exam.large_user if large_write.facts else exam.main
    k = exam.settings.k
    large = max(15, k + 5)
    counts = {}
    for word in probes.RELATIONS if large_write.facts else ():
        for query in (f"my {word}", f"What do you know about my {word}?", word):
            if found := exam.search(user, query, large):
                counts[query, word] = len(found)
                break
    # The query that gives the most shows best what a smaller K does.
    observations = [it for it in exam.observations if it.user is user and it.via == "search"]
    widest = max(observations, key=lambda it: len(it.memories), default=None)
    if widest is None or not widest.memories:
        observations = [
            it for it in exam.observations if it.user is exam.main and it.via == "search"
        ]
        widest = max(observations, key=lambda it: len(it.memories), default=None)
    if widest is None or not (most := len(widest.memories)):
        return CheckResult("inconclusive", "No search gave a result.", "Mend the search first.")
    smaller = exam.some(list(dict.fromkeys([1, k, 3])), 2)
    given = {n: len(exam.search(widest.user, widest.query, n)) for n in smaller}
    leaking = bool(isolation.leaks(exam))
    for it in (it for it in exam.observations if it.via == "search"):
        # What leaks in from other users is a fault of another name.
        n = sum(not leaking or exam.is_theirs(it.user, memory.text) for memory in it.memories)
        if n > it.k:
            return CheckResult(
                "fail",
                f"K is ignored: a search for {it.k} gave {n} results.",
                "Pass k to the store under the name that it reads, such as limit or top_k.",
            )
    held = [memory for memory in exam.seen(user) if not is_retired(memory)]
    matching = [
        sum(word in m.text.lower() for m in {m.text: m for m in held}.values())
        for _, word in counts
    ]
    if len(counts) > 2 and set(counts.values()) == {most} and most < min(large, max(matching)):
        return CheckResult(
            "fail",
            f"K is ignored: results stop at {most}, though {large} were asked for and more match.",
            "Pass k to the store in place of its fixed limit, and fetch at least k candidates.",
        )
    short = {n: got for n, got in given.items() if got < min(n, most)}
    if most > max(given) and len(short) >= max(2, len(given) - 1):
        n = max(short)
        return CheckResult(
            "fail",
            f"K is not honoured: a search for {n} gave {short[n]}, though {most} match.",
            "Apply filters before the cut at k, and not after it.",
        )
    if most <= k and not large_write.whole:
        text = f"No search gave too many, but none had more than {most} to give."
        return CheckResult("inconclusive", text, _MORE_TIME)
    if most == 1:
        return CheckResult("not_measured", "No search has more than one result, so K cannot show.")
    text = f"No search gave more than K. The most that one gave was {most}, of {widest.k} asked."
    answers = {tuple(m.text for m in it.memories[:3]) for it in observations}
    if len(answers) == 1 and len({it.query for it in observations}) > 2 and len(held) > most:
        return CheckResult(
            "pass",
            f"{text} But every query gave the same results.",
            "If the search is meant to rank, give the store an index or an embedder.",
        )
    return CheckResult("pass", text)
