"""95% intervals for one clustered sample. None has zero width at a rate of 0 or 1."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.stats.clusters import NORMAL, Numbers, design_effect
from memcheckup.stats.records import Estimate

# With this much squared deviation, about ten failures, a sample's own design weighs as much as the
# assumed one.
_HALF_TRUST = 10.0
_HALVINGS = 36


def score_interval(
    value: float,
    residuals: Numbers,
    weights: Numbers,
    clusters: ArrayLike,
    variance: Callable[[float], float],
    limits: tuple[float, float],
) -> tuple[float, float]:
    """The true values within `limits` that a score test of `value` would not reject.

    `variance` gives the variance of one yes-or-no outcome under a true value. It is scaled to the
    variance that the sample shows. A true value with more variance implies outcomes that the sample
    did not show. As far as the sample is too small to say otherwise, those are assumed to be
    all-or-nothing and to come in clusters.
    """
    design, total = design_effect(residuals, weights, clusters), float(weights.sum())
    spread, at_value = float(residuals @ residuals), variance(value)
    # Scores vary less than yes-or-no outcomes, and pooled counts more. One made-up case of the
    # greatest variance keeps the ratio from zero.
    seen = design.stretch * (spread + 0.25) / (total * at_value + 0.25)
    doubt = _HALF_TRUST / (_HALF_TRUST + spread * (len(weights) / total) ** 2)
    unseen = seen + doubt * max(0.0, design.critical**2 * design.assumed - seen)

    def holds(truth: float) -> bool:
        more = variance(truth) - at_value
        return total * (truth - value) ** 2 <= seen * at_value + more * (
            unseen if more > 0 else seen
        )

    def bound(outside: float) -> float:
        inside = outside if holds(outside) else value
        for _ in range(_HALVINGS):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if holds(middle) else (inside, middle)
        return inside

    return bound(limits[0]), bound(limits[1])


def share(parts: ArrayLike, wholes: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Σ parts ÷ Σ wholes, for a figure between 0 and 1. `n` is Σ wholes.

    For independent yes-or-no cases the interval is exactly Wilson's.
    """
    part, whole = np.asarray(parts, dtype=float), np.asarray(wholes, dtype=float)
    total = float(whole.sum())
    if total == 0:
        return Estimate()
    rate = math.fsum(part.tolist()) / total
    low, high = score_interval(
        rate, part - rate * whole, whole, clusters, lambda truth: truth * (1 - truth), (0.0, 1.0)
    )
    return Estimate(value=rate, low=min(low, rate), high=max(high, rate), n=round(total))


def ratio(tops: ArrayLike, bottoms: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Σ tops ÷ Σ bottoms for counts with no upper limit. `n` is the number of cases."""
    top, bottom = np.asarray(tops, dtype=float), np.asarray(bottoms, dtype=float)
    cases, total = len(top), float(bottom.sum())
    if total == 0:
        return Estimate()
    value = math.fsum(top.tolist()) / total
    if cases == 1:
        return Estimate(value=value, n=1)
    both_ways = 4 * float(np.maximum(top - bottom, 0).sum() * np.maximum(bottom - top, 0).sum())

    def variance(truth: float) -> float:
        # Binomial while no top passes its bottom. For large counts it goes with the square.
        return truth * math.sqrt((truth - 1) ** 2 + both_ways / total**2)

    limits = 0.0, 2 * float(top.max()) + 1
    low, high = score_interval(value, top - value * bottom, bottom, clusters, variance, limits)
    return Estimate(value=value, low=low, high=high, n=cases)


def mean(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean of counts, with its interval."""
    return ratio(values, np.ones(len(np.asarray(values))), clusters)


def number(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean of numbers on any scale, taken as scores between the least and the most of them."""
    sample = np.asarray(values, dtype=float)
    least, span = float(sample.min()), float(np.ptp(sample))
    score = share((sample - least) / (span or 1), np.ones(len(sample)), clusters)
    value, low, high = (least + span * (x or 0) for x in (score.value, score.low, score.high))
    return Estimate(value=value, low=low, high=high, n=len(sample))


def quantile(values: ArrayLike, level: float, clusters: ArrayLike) -> Estimate:
    """A quantile with Woodruff's interval.

    That takes the interval for the share of cases below the true quantile, and reads its ends back
    as values.
    """
    sample = np.asarray(values, dtype=float)
    cases = len(sample)
    if not cases:
        return Estimate()
    ordered, ranks = np.sort(sample), np.arange(cases)
    value = float(np.interp(level * (cases - 1), ranks, ordered))
    # The few cases beyond a high quantile say little about clustering, so the top eighth helps.
    splits = {value, min(value, float(ordered[(cases - 1) * 7 // 8]))}
    below = [(sample <= split).astype(float) for split in splits]
    stretch = max(
        design_effect(one - one.mean(), np.ones(cases), clusters).stretch for one in below
    )
    effective = cases * NORMAL**2 / stretch
    reach = NORMAL * math.sqrt(level * (1 - level) / effective)
    skew = (NORMAL**2 - 1) * (1 - 2 * level) / (6 * effective)
    shares = level + np.array([-reach + min(skew, reach), reach + max(skew, -reach)])
    low, high = np.interp(shares * cases - 0.5, ranks, ordered)
    # In a small sample even the largest case lies under a high quantile too often to be its bound.
    short = (1 - 0.025 ** (1 / effective)) / (1 - level)
    if short > 1:
        high = ordered[-1] * short ** _tail_index(ordered)
    return Estimate(value=value, low=min(value, float(low)), high=max(value, float(high)), n=cases)


def _tail_index(ordered: Numbers) -> float:
    """Hill's estimate of how heavy the upper tail is, from the top quarter."""
    top = np.log(ordered[ordered > 0][-max(2, len(ordered) // 4) - 1 :])
    return min(1.0, float(top[1:].mean() - top[0])) if len(top) > 1 else 1.0


def difference(first: Estimate, second: Estimate) -> Estimate:
    """First − second for independent samples, from their intervals by MOVER. `n` is not set."""
    a, a_low, a_high = (number or 0.0 for number in (first.value, first.low, first.high))
    b, b_low, b_high = (number or 0.0 for number in (second.value, second.low, second.high))
    return Estimate(
        value=a - b,
        low=a - b - math.hypot(a - a_low, b_high - b),
        high=a - b + math.hypot(a_high - a, b - b_low),
    )
