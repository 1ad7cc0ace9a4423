"""Scoring a case again with its unsure verdicts counted each way, for a row's `otherwise`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import compress, product
from typing import Any, TypeVar

from memcheckup.schema.rows import Hit

Verdict = TypeVar("Verdict")
Judged = TypeVar("Judged", bound=Any)
Outcome = TypeVar("Outcome", bound=Any)

_MOST_COMBINED = 5


def choices(unsure: Iterable[Verdict], harms: Callable[[Verdict], bool]) -> list[set[Verdict]]:
    """The sets of unsure verdicts to count as yes. Where there are too many to combine, those
    that harm the case move together, and so do the rest. That still gives the best and the worst
    of any score that rises or falls with each."""
    groups = [{verdict} for verdict in dict.fromkeys(unsure)]
    if len(groups) > _MOST_COMBINED:
        every = set().union(*groups)
        groups = [harmful := set(filter(harms, every)), every - harmful]
    picks = product((False, True), repeat=len(groups))
    return [set().union(*compress(groups, pick)) for pick in picks]


def settled(judged: Judged, yes: Collection[str]) -> Judged:
    """A memory or a result that states, of its `unsure` facts, only those in `yes`."""
    if not judged.unsure:
        return judged
    sure = set(judged.states).difference(judged.unsure)
    return replace(judged, states=sorted(sure | {fact for fact in judged.unsure if fact in yes}))


def settled_hit(hit: Hit, yes: Collection[str], outdated: Collection[str]) -> Hit:
    hit = settled(hit, yes)
    return replace(hit, stale=any(fact in outdated for fact in hit.states))


def result_choices(
    results: Sequence[Any], needs: Collection[str], outdated: Collection[str]
) -> Iterator[list[set[str]]]:
    """For each choice, the unsure facts that each result is taken to state."""
    pairs = [
        (at, fact)
        for at, result in enumerate(results)
        for fact in result.unsure
        if fact in needs or fact in outdated
    ]
    for yes in choices(pairs, lambda pair: pair[1] in outdated) if pairs else ():
        yield [{fact for place, fact in yes if place == at} for at in range(len(results))]


def otherwise(kind: type[Outcome], row: Outcome, variants: Iterable[Outcome]) -> list[Outcome]:
    """The outcomes of the variants that differ from the row's own, each once."""
    found: list[Outcome] = []
    for each in (row, *variants):
        outcome = kind(**{field.name: getattr(each, field.name) for field in fields(kind)})
        if outcome not in found:
            found.append(outcome)
    return found[1:]
