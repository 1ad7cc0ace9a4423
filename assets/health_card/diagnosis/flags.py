"""Faults that no pass line catches.

A flag needs the whole 95% interval of its share beyond the tolerance, so chance raises none.

A step raises none if over 5% of its cases ended in errors, or if people's labels show that its
judges miss right cases. Filling all K places with the user's other memories is not padding, because
nobody outside the system can tell that from returning the K best matches. A fault that stays inside
both its line and its flag's tolerance, such as one fact in ten dropped, raises no alarm by design.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from memcheckup.assets.offline import causes
from memcheckup.assets.offline import failing_cases as cases
from memcheckup.assets.offline.evidence import Evidence, Row, case_of, states_nothing, surely, ways
from memcheckup.lang import N_, Message, plural
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import FailingCase, Flag
from memcheckup.stats import intervals
from memcheckup.stats.records import FEWEST_CASES, Estimate
from memcheckup.steps import Layer
from memcheckup.text.numerals import to_digits

JUDGE_ERROR = 0.10
"""A judge is trusted at 90% agreement, so this much of a judged share may be its own error."""
FALSE_ACCEPTS = 0.05
"""For a fault that needs a judge to say yes, or no judge at all."""
_LANGUAGES = {"en": N_("in English"), "zh": N_("in Chinese")}


@dataclass(frozen=True)
class RaisedFlag:
    flag: Flag
    remedy: str
    cases: Sequence[FailingCase]


@dataclass(frozen=True)
class FlagRule:
    id: str
    layer: Layer
    label: str
    claim: Message
    """Its argument `share` is set to the share that is found."""
    remedy: str
    tolerance: float = JUDGE_ERROR

    def over(
        self,
        rows: Sequence[Row],
        faulty: Callable[[Row], float],
        case: Callable[[Row], FailingCase],
        out_of: Callable[[Row], float] = lambda _: 1,
    ) -> Iterator[RaisedFlag]:
        def least(row: Row) -> float:
            """An unsure case counts by its best outcome."""
            return min(map(faulty, ways(row)))

        found = share(rows, least, out_of)
        if len(set(map(case_of, rows))) >= FEWEST_CASES and (found.low or 0) > self.tolerance:
            worst = sorted(filter(least, rows), key=least, reverse=True)
            yield self.raised(found, [case(row) for row in worst])

    def raised(self, found: Estimate, shown: Sequence[FailingCase]) -> RaisedFlag:
        text = self.claim.format(share=found.value)
        flag = Flag(**dict(found), id=self.id, layer=self.layer, label=self.label, text=text)
        return RaisedFlag(flag, self.remedy, shown)


def share(
    rows: Sequence[Row], part: Callable[[Row], float], whole: Callable[[Row], float] = lambda _: 1
) -> Estimate:
    """A task's repeats are one case, which scores their mean."""
    repeats: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        repeats[case_of(row)].append(row)
    parts, wholes = ([fmean(map(f, each)) for each in repeats.values()] for f in (part, whole))
    return intervals.share(parts, wholes, [each[0]["cluster"] for each in repeats.values()])


_JUNK = FlagRule(
    "junk",
    "write",
    N_("Junk"),
    N_("{share:.0%} of active memories state nothing worth keeping"),
    METRICS["store_precision"].remedy,
)
_DUPLICATES = FlagRule(
    "duplicates",
    "write",
    N_("Duplicates"),
    N_("{share:.0%} of active memories repeat another"),
    METRICS["duplicate_rate"].remedy,
    FALSE_ACCEPTS,
)


def of_write(evidence: Evidence) -> Iterator[RaisedFlag]:
    yield from _conflicting_merges(evidence)
    losses = causes.Losses(evidence.memories)
    yield from _wrongly_retired(evidence, losses)
    # A fact that was retired or garbled was extracted, so it has another remedy.
    yield from _uneven_retention(
        [fact for fact in evidence.facts if fact["held_by"] or not losses.of(*case_of(fact)).memory]
    )
    # A false memory is no small talk, and has its own remedy.
    yield from junk([m for m in evidence.active if not causes.is_surely_unsupported(m)])
    yield from _DUPLICATES.over(
        evidence.active,
        lambda memory: memory["repeats"] is not None,
        lambda memory: cases.of_memory(memory, N_("It repeats an earlier memory.")),
    )


def junk(active: Sequence[Row]) -> Iterator[RaisedFlag]:
    return _JUNK.over(
        [memory for memory in active if memory["complete_gold"]],
        states_nothing,
        lambda memory: cases.of_memory(memory, N_("It states no gold fact.")),
    )


def _conflicting_merges(evidence: Evidence) -> Iterator[RaisedFlag]:
    """One is enough if the system calls it a merge or a person rejected it. The others rest on
    the judge alone, which may misread "moved from Leeds to York"."""
    merges = [*filter(surely(lambda m: m["conflicting"] and not m["approved"]), evidence.merges)]
    sure = any(row["merged_from"] or row["approved"] is False for row in merges)
    if sure or len(merges) > FALSE_ACCEPTS * max(len(evidence.changes), FEWEST_CASES):
        flag = Flag(
            id="conflicting_merges",
            layer="write",
            label=N_("Conflicting merges"),
            text=plural(
                "{n:,} memory joins facts that cannot all be true, with no person's approval",
                "{n:,} memories join facts that cannot all be true, with no person's approval",
                n=len(merges),
            ),
            n=len(merges),
        )
        remedy = N_("Merge only memories that agree. Where two disagree, retire the earlier one.")
        yield RaisedFlag(
            flag, remedy, [cases.of_memory(m, N_("It joins facts that conflict.")) for m in merges]
        )


def _wrongly_retired(evidence: Evidence, losses: causes.Losses) -> Iterator[RaisedFlag]:
    """A few may be the judge's error, where it misses the fact in the memory that came after."""
    lost = filter(surely(lambda fact: not fact["held_by"]), evidence.facts)
    retired = [fact for fact in lost if losses.of(*case_of(fact)).cause is causes.RETIRED]
    if len(retired) > FALSE_ACCEPTS * max(len(evidence.changes), FEWEST_CASES):
        flag = Flag(
            id="wrongly_retired",
            layer="write",
            label=N_("Wrongly retired"),
            text=N_("{n:,} facts that are still true were retired", n=len(retired)),
            n=len(retired),
        )
        shown = [cases.of_lost_fact(fact, losses) for fact in retired]
        yield RaisedFlag(flag, causes.RETIRED.remedy, shown)


def _uneven_retention(facts: Sequence[Row]) -> Iterator[RaisedFlag]:
    """The kind of fact that is lost most, if it is lost clearly more often than the others."""

    def lost(fact: Row) -> bool:
        return not fact["held_by"]

    if not any(map(lost, facts)):
        return
    groups: dict[Message, set[int]] = defaultdict(set)
    for at, fact in enumerate(facts):
        language = fact["language"]
        kinds = [_LANGUAGES.get(language) or N_("in {language}", language=language)]
        kinds += [N_("of the type {tag}", tag=tag) for tag in fact["tags"]]
        kinds += [N_("with a number")] if re.search(r"\d", to_digits(fact["asked"])) else []
        for kind in kinds:
            groups[kind].add(at)
    found: list[RaisedFlag] = []
    for kind, members in groups.items():
        rest = share([fact for at, fact in enumerate(facts) if at not in members], lost)
        if rest.value is None or rest.high is None:
            continue
        remedy = N_(
            "Check how facts {kind} are extracted, and that they are copied exactly.", kind=kind
        )
        claim = N_(
            "{share:.0%} of facts {kind} are lost or altered, against {rest:.0%} of the others",
            kind=kind,
            share=0,
            rest=rest.value,
        )
        tolerance = max(JUDGE_ERROR, rest.high)
        check = FlagRule(
            "uneven_retention", "write", N_("Uneven retention"), claim, remedy, tolerance
        )
        found += check.over([facts[at] for at in sorted(members)], lost, cases.of_fact)
    yield from sorted(found, key=lambda raised: -(raised.flag.low or 0))[:1]
