"""Intervals and tests for the difference between two scores, from 0 to 1, of the same cases."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.stats import special
from memcheckup.stats.clusters import Numbers, design_effect
from memcheckup.stats.intervals import score_interval
from memcheckup.stats.records import Estimate

SIGNIFICANCE = 0.05


def difference(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Mean of first − second. For independent yes-or-no cases the interval is exactly Tango's."""
    changes = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    cases = len(changes)
    if not cases:
        return Estimate()
    value = math.fsum(changes.tolist()) / cases
    lost = -float(np.minimum(changes, 0).sum()) / cases

    def variance(truth: float) -> float:
        # The share of losses that is likeliest under this truth solves a quadratic (Tango 1998).
        slope = (2 - value) * truth - value - 2 * lost
        root = math.sqrt(max(0.0, slope**2 + 8 * lost * truth * (1 - truth)))
        return max(0.0, (root - slope) / 2 + truth * (1 - truth))

    low, high = score_interval(value, changes - value, np.ones(cases), clusters, variance, (-1, 1))
    return Estimate(value=value, low=low, high=high, n=cases)


def p_value(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> float:
    """The two-sided p-value of a clustered t-test, or of the sign test if that is larger."""
    changes = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    cases = len(changes)
    if cases < 2 or not changes.any():
        return 1.0
    value = math.fsum(changes.tolist()) / cases
    residuals = changes - value
    design = design_effect(residuals, np.ones(cases), clusters)
    # One made-up case that changes by a half keeps the error from zero.
    variance = (float(residuals @ residuals) + 0.25) / (cases * (cases - 1)) * max(1, design.effect)
    by_t = 2 * float(
        special.stdtr(min(design.freedom, cases - 1), -abs(value) / math.sqrt(variance))
    )
    return min(1.0, max(by_t, _sign_test(changes)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values for the number of tests by Holm's method, keeping their order."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[at]))
        adjusted[at] = highest
    return adjusted


def _sign_test(changes: Numbers) -> float:
    """McNemar's exact test. Changes of unequal size count as fewer of equal size."""
    sizes = np.abs(changes) / np.abs(changes).max()
    step = float(sizes @ sizes / sizes.sum())
    fewer, more = sorted(float(sizes[side].sum()) / step for side in (changes > 0, changes < 0))
    return 2 * float(special.betainc(more, fewer + 1, 0.5))
