"""Recall by distance, and whether what is lost was forgotten or crowded out.

The case here is one fact that one query needs, at that fact's own distance. A query that needs a
near fact and a far one would otherwise blur the very edge that the curve is there to show.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from memcheckup.lang import N_
from memcheckup.metrics.measures import ALL_ERRORS, of_results
from memcheckup.schema.breakdowns import Decay, DecayFinding, Portion, Stretch
from memcheckup.stats import intervals
from memcheckup.stats.records import Estimate

Mask = NDArray[np.bool_]
_FEWEST_IN_A_GROUP = 10
_UNSEEN = N_(
    "It needs a system that lists what it stores, and with a set of evidence turns, step 1."
)


@dataclass(frozen=True)
class _Needs:
    """One entry for each fact that each query needs."""

    turns: NDArray[np.int64]
    days: NDArray[np.float64]
    cluster: NDArray[np.int64]
    interfered: Mask
    essential: Mask
    """It has its query's highest grade. Merely helpful facts are harder to find at any distance,
    so searches are compared without them."""
    scored: Mask
    returned: Mask
    seen: Mask
    """It was scored, and its user's store was seen."""
    gone: Mask

    @property
    def findable(self) -> Mask:
        return self.essential & self.scored & ~self.gone

    def share(self, of: Mask, among: Mask) -> Estimate:
        return intervals.share(of[among], np.ones(among.sum()), self.cluster[among])

    def recall(self, among: Mask) -> Portion:
        found = self.share(self.returned, among & self.scored)
        return Portion.of(found, int((among & ~self.scored).sum()), ALL_ERRORS)

    def of_store(self, of: Mask, among: Mask) -> Portion:
        if not self.seen.any():
            return Portion(reason=_UNSEEN if self.scored.any() else ALL_ERRORS)
        found = self.share(of, among & self.seen)
        return Portion.of(found, int((among & ~self.seen).sum()), ALL_ERRORS)


def decay(queries: pl.DataFrame) -> Decay | None:
    """None where no query needs a fact, or the system cannot be searched."""
    needs = _needs(queries)
    if needs is None:
        return None
    edges = _edges(int(needs.turns.max()))
    bins = np.searchsorted(edges, needs.turns)
    everything = np.ones(len(bins), dtype=bool)
    # All three have the same cases, so that they add up.
    counted = needs.of_store if needs.seen.any() else lambda _, among: needs.recall(among)
    found = (
        _by_distance(needs, ~needs.gone, needs.seen, edges, "store"),
        _by_distance(needs, needs.returned, needs.findable & ~needs.interfered, edges, "distance"),
        _by_interference(needs, bins),
    )
    return Decay(
        curve=tuple(
            _stretch(needs, bins == at, edges[at - 1] + 1 if at else 1, edges[at])
            for at in np.unique(bins)
        ),
        fates={
            "returned": counted(needs.returned, everything),
            "outranked": needs.of_store(~needs.returned & ~needs.gone, everything),
            "not_stored": needs.of_store(needs.gone, everything),
        },
        findings=tuple(filter(None, found)),
    )


def _needs(queries: pl.DataFrame) -> _Needs | None:
    if queries["hidden"].is_not_null().any():
        return None
    states = of_results("states")
    rows = queries.select("cluster", "error", "needs", "grades", "needed", "missing", states)
    entries = [
        (
            need["distance_turns"],
            need["distance_days"],
            cluster,
            need["interfered"],
            grades[facts.index(need["fact"])] == max(grades),
            error is None,
            any(need["fact"] in stated for stated in results),
            error is None and missing is not None,
            need["fact"] in (missing or ()),
        )
        for cluster, error, facts, grades, needed, missing, results in rows.iter_rows()
        for need in needed
    ]
    if not entries:
        return None
    turns, days, clusters, *masks = map(np.array, zip(*entries, strict=True))
    return _Needs(turns, days, np.unique(clusters, return_inverse=True)[1], *masks)


def _edges(farthest: int) -> list[int]:
    """Where the stretches end. They are fixed, so that versions and suites line up, and they are
    the round numbers at which people set a window."""

    def every() -> Iterator[int]:
        yield from (10, 20, 30, 40, 50)
        yield from (step * 10**power for power in count(2) for step in (1, 2, 5))

    edges = []
    for edge in every():
        edges.append(edge)
        if edge >= farthest:
            break
    return edges


def _stretch(needs: _Needs, here: Mask, first: int, last: int) -> Stretch:
    whole = needs.recall(here)

    def part(among: Mask) -> Portion | None:
        if not among.any():
            return None
        return whole if among.sum() == here.sum() else needs.recall(among)

    return Stretch(
        from_turns=first,
        to_turns=last,
        median_days=float(np.median(needs.days[here])),
        recall=whole,
        clear=part(here & ~needs.interfered),
        interfered=part(here & needs.interfered),
        stored=needs.of_store(~needs.gone, here),
    )


def _by_distance(
    needs: _Needs, kept: Mask, among: Mask, edges: list[int], by: Literal["store", "distance"]
) -> DecayFinding | None:
    """The cut at which `kept` falls most plainly, if the intervals on its two sides do not meet.

    That is far stricter than a 5% test, which pays for having tried several cuts.
    """
    if not (among & kept).any():
        return None

    def plainness(cut: int) -> float:
        near, far = kept[among & (needs.turns <= cut)], kept[among & (needs.turns > cut)]
        if min(len(near), len(far)) < _FEWEST_IN_A_GROUP:
            return 0.0
        return float((near.mean() - far.mean()) / np.sqrt(1 / len(near) + 1 / len(far)))

    # A window need not be a round number. It ends at the farthest fact that is kept.
    cut = max([*edges, int(needs.turns[among & kept].max())], key=plainness)
    if plainness(cut) <= 0:
        return None
    near, far = (
        needs.share(kept, among & side) for side in (needs.turns <= cut, needs.turns > cut)
    )
    if not _apart(near, far):
        return None
    return DecayFinding(cause="forgotten", by=by, turns=cut, better=near, worse=far)


def _by_interference(needs: _Needs, bins: NDArray[np.intp]) -> DecayFinding | None:
    """Recall without interference and with it, of the facts that are not known to be gone.

    Each stretch weighs the same on both sides, or else a system that loses old facts would seem to
    suffer from interference wherever a suite's old facts have more of it.
    """
    sides = needs.findable & ~needs.interfered, needs.findable & needs.interfered
    sizes = [np.bincount(bins[side], minlength=bins.max() + 1) for side in sides]
    matched = np.minimum(*sizes)
    if matched.sum() < _FEWEST_IN_A_GROUP:
        return None
    found = []
    for side, size in zip(sides, sizes, strict=True):
        among = side & (matched[bins] > 0)
        weights = matched[bins[among]] / size[bins[among]]
        share = intervals.share(needs.returned[among] * weights, weights, needs.cluster[among])
        found.append(share.model_copy(update={"n": len(weights)}))
    if not _apart(*found):
        return None
    return DecayFinding(cause="crowded out", by="interference", better=found[0], worse=found[1])


def _apart(higher: Estimate, lower: Estimate) -> bool:
    return higher.low is not None and lower.high is not None and higher.low > lower.high
