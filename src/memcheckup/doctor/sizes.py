"""One user with many memories: is the listing cut short, and is K honoured?"""

from dataclasses import dataclass
from datetime import timedelta

from memcheckup.context import is_retired
from memcheckup.contract import Memory
from memcheckup.doctor import indexing, isolation, probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import PROBE_K, Examination

_ENOUGH = 112
# Facts beyond `_ENOUGH` are written only this soon after the first.
_SECONDS_FOR_MORE = 4
_LARGEST_SESSION = 40
_LARGEST_USUAL_LIMIT = 100
_SEARCHES_AFTER = 12
_SECONDS_FOR_LISTING = 3
_MORE_TIME = "Allow more time with --seconds."


@dataclass(frozen=True)
class LargeUser:
    facts: list[str]
    whole: bool
    """Whether there was time to write enough, and for it to be indexed."""


def write(visit: Examination) -> LargeUser:
    """As many facts as time allows, in sessions that grow while they stay quick."""
    user, facts = visit.hoarder, probes.many()
    # Where a memory holds several facts, only many sessions make many memories.
    lumps = any(sum(p.is_in(m.text) for p in visit.main.probes) > 2 for m in visit.seen(visit.main))
    reserve = 1 + _SEARCHES_AFTER * visit.pace("search") + 1.5 * (visit.lag + (visit.waited or 0))
    reserve += 3 * visit.pace("memories")
    # The quickest, since any other may have loaded a model.
    least = min(visit.seconds["add"])
    size = max(turns for turns, _ in visit.writes)
    each = min(seconds for turns, seconds in visit.writes if turns == size) / size
    started, count = visit.clock.now(), 0
    while count < len(facts) and (spare := visit.left - reserve) > 1.2 * least:
        quick = visit.clock.now() - started + each * size < _SECONDS_FOR_MORE
        wanted = (len(facts) if quick else _ENOUGH) - count
        fits = int(0.8 * spare / max(each, 1e-6))
        if (size := min(1 if lumps else 2 * size, _LARGEST_SESSION, wanted, fits)) < 1:
            break
        time = probes.SECOND + timedelta(minutes=user.sessions)
        visit.add(user, probes.session(user.sessions + 1, time, facts[count : count + size]))
        count, each = count + size, visit.seconds["add"][-1] / size
    written = facts[:count]
    if not written:
        return LargeUser(written, whole=False)
    if visit.lag:
        indexing.flush(visit, user)

    def is_there() -> bool:
        if not visit.lag:
            return True
        last = {name for fact in written[-7:] for name in probes.names_in(fact)}
        found = [m for fact in written[-2:] for m in visit.search(user, fact, PROBE_K)]
        return any(probes.names_in(m.text) & last or visit.opaque(visit.main) for m in found)

    return LargeUser(written, indexing.settle(visit, user, is_there) and count >= _ENOUGH)


def judge_listing(visit: Examination, hoard: LargeUser) -> Finding:
    """A cut is shown by a memory that a search gives and the listing does not."""
    user, facts = visit.hoarder, hoard.facts
    if not facts:
        return Finding("inconclusive", "There was no time to fill a long list.", _MORE_TIME)
    if visit.can("search"):
        # A cut may keep the first or the last, and may skip a page between.
        places = [len(facts) - 1, 0, *range(len(facts) - 2, 0, -max(1, len(facts) // 16))]
        for at in visit.some(places, 3):
            visit.search(user, facts[at], PROBE_K)
    listed = visit.listing(user)
    steady_since = visit.clock.now()
    while (missing := _unlisted(visit, listed)) and visit.left > 1 + visit.pace("memories"):
        # The listing may only be behind the index.
        if visit.clock.now() - steady_since >= _SECONDS_FOR_LISTING:
            break
        visit.rest(0.5)
        earlier, listed = listed, visit.listing(user)
        steady_since = steady_since if len(listed) == len(earlier) else visit.clock.now()
    count = len(listed)
    if missing:
        return Finding(
            "fail",
            f"The list is cut at {count}: it lacks {visit.quote(missing[0].text)}, which a search "
            f"finds. {len(facts)} facts were written.",
            "Read every page in memories(user), or raise the client's default limit.",
        )
    named = {name for memory in listed for name in probes.names_in(memory.text)}
    round_ = count >= 10 and (count % 10 == 0 or count in (16, 25, 32, 64, 128, 256))
    if round_ and count < len(facts) and len(named) < len(facts) and _stops(facts, named):
        return Finding(
            "inconclusive",
            f"The list stops at {count} of {len(facts)} facts, and no search shows more.",
            f"If the store is not meant to hold only {count}, remove that limit from the listing "
            "and from search.",
        )
    text = f"All {count} memories, from {len(facts)} facts, were listed."
    if count > _LARGEST_USUAL_LIMIT or (hoard.whole and len(named) == len(facts)):
        return Finding("pass", text)
    if hoard.whole:
        return Finding("not_measured", f"{text} It keeps too few for a higher cut to show.")
    return Finding("inconclusive", f"{text} A cut above that was not checked.", _MORE_TIME)


def _unlisted(visit: Examination, listed: list[Memory]) -> list[Memory]:
    ids, texts = {memory.id for memory in listed}, {memory.text for memory in listed}
    named = {name for text in texts for name in probes.names_in(text)}
    found = [memory for memory in visit.seen(visit.hoarder, "search") if memory.text not in texts]
    if by_name := [memory for memory in found if probes.names_in(memory.text) - named]:
        return by_name
    # Without names, only ids that the two are seen to share can tell. One odd result is a summary.
    by_id = [memory for memory in found if memory.id not in ids]
    shared = any(memory.id in ids for memory in visit.seen(visit.hoarder, "search"))
    return by_id if shared and not named and len(by_id) > 2 else []


def _stops(facts: list[str], named: set[str]) -> bool:
    """Whether all of the first or of the last facts are missing. A selective store drops some
    throughout."""
    span = min(14, len(facts) - len(named))
    ends = (facts[:span], facts[-span:])
    return bool(named) and any(not named & probes.names_in(" ".join(end)) for end in ends)


def judge_k(visit: Examination, hoard: LargeUser) -> Finding:
    user = visit.hoarder if hoard.facts else visit.main
    k = visit.settings.k
    large = max(15, k + 5)
    counts = {}
    for word in probes.RELATIONS if hoard.facts else ():
        for query in (f"my {word}", f"What do you know about my {word}?", word):
            if found := visit.search(user, query, large):
                counts[query, word] = len(found)
                break
    # The query that gives the most shows best what a smaller K does.
    sightings = [it for it in visit.sightings if it.user is user and it.via == "search"]
    widest = max(sightings, key=lambda it: len(it.memories), default=None)
    if widest is None or not widest.memories:
        sightings = [it for it in visit.sightings if it.user is visit.main and it.via == "search"]
        widest = max(sightings, key=lambda it: len(it.memories), default=None)
    if widest is None or not (most := len(widest.memories)):
        return Finding("inconclusive", "No search gave a result.", "Mend the search first.")
    smaller = visit.some(list(dict.fromkeys([1, k, 3])), 2)
    given = {n: len(visit.search(widest.user, widest.query, n)) for n in smaller}
    leaking = bool(isolation.leaks(visit))
    for it in (it for it in visit.sightings if it.via == "search"):
        # What leaks in from other users is a fault of another name.
        n = sum(not leaking or visit.is_theirs(it.user, memory.text) for memory in it.memories)
        if n > it.k:
            return Finding(
                "fail",
                f"K is ignored: a search for {it.k} gave {n} results.",
                "Pass k to the store under the name that it reads, such as limit or top_k.",
            )
    held = [memory for memory in visit.seen(user) if not is_retired(memory)]
    matching = [
        sum(word in m.text.lower() for m in {m.text: m for m in held}.values())
        for _, word in counts
    ]
    if len(counts) > 2 and set(counts.values()) == {most} and most < min(large, max(matching)):
        return Finding(
            "fail",
            f"K is ignored: results stop at {most}, though {large} were asked for and more match.",
            "Pass k to the store in place of its fixed limit, and fetch at least k candidates.",
        )
    short = {n: got for n, got in given.items() if got < min(n, most)}
    if most > max(given) and len(short) >= max(2, len(given) - 1):
        n = max(short)
        return Finding(
            "fail",
            f"K is not honoured: a search for {n} gave {short[n]}, though {most} match.",
            "Apply filters before the cut at k, and not after it.",
        )
    if most <= k and not hoard.whole:
        text = f"No search gave too many, but none had more than {most} to give."
        return Finding("inconclusive", text, _MORE_TIME)
    if most == 1:
        return Finding("not_measured", "No search has more than one result, so K cannot show.")
    text = f"No search gave more than K. The most that one gave was {most}, of {widest.k} asked."
    answers = {tuple(m.text for m in it.memories[:3]) for it in sightings}
    if len(answers) == 1 and len({it.query for it in sightings}) > 2 and len(held) > most:
        return Finding(
            "pass",
            f"{text} But every query gave the same results.",
            "If the search is meant to rank, give the store an index or an embedder.",
        )
    return Finding("pass", text)
