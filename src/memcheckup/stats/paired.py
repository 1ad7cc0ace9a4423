"""Differences between two scores of the same cases, each between 0 and 1."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, stdtr

from memcheckup.metrics.figure import Estimate
from memcheckup.stats.clusters import Design, Numbers, design
from memcheckup.stats.intervals import wilson


def difference(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Mean of first − second. Newcombe's paired interval for yes-or-no cases, and t otherwise."""
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if not len(a):
        return Estimate()
    value, error, plan = _spread(a - b, clusters)
    if _yes_or_no(a, b):
        down, up = _newcombe(a, b, plan)
    else:
        down = up = plan.critical * error
    return Estimate(value=value, low=max(-1.0, value - down), high=min(1.0, value + up), n=len(a))


def p_value(first: ArrayLike, second: ArrayLike, clusters: ArrayLike) -> float:
    """Two-sided: a clustered t-test, and never less than the exact sign test on the flips."""
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(a) < 2:
        return 1.0
    value, error, plan = _spread(a - b, clusters)
    by_t = 2 * float(stdtr(min(plan.freedom, len(a) - 1), -abs(value) / error))
    if not _yes_or_no(a, b):
        return by_t
    won, lost = int((a > b).sum()), int((a < b).sum())
    by_sign = 2 * float(bdtr(min(won, lost), won + lost, 0.5))
    return min(1.0, max(by_t, by_sign))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for the number of tests, in their given order."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[at]))
        adjusted[at] = highest
    return adjusted


def _yes_or_no(a: Numbers, b: Numbers) -> bool:
    return bool(np.isin(a, (0, 1)).all() and np.isin(b, (0, 1)).all())


def _spread(changes: Numbers, clusters: ArrayLike) -> tuple[float, float, Design]:
    """The mean change, its standard error, and the design."""
    cases = len(changes)
    value = math.fsum(changes) / cases
    residuals = changes - value
    plan = design(residuals, np.ones(cases), clusters)
    # One made-up case that changes by a half keeps the error from zero.
    variance = (float(residuals @ residuals) + 0.25) / (cases * max(1, cases - 1))
    return value, math.sqrt(variance * plan.effect), plan


def _newcombe(a: Numbers, b: Numbers, plan: Design) -> tuple[float, float]:
    """How far the interval reaches below and above the difference (Newcombe 1998, method 10)."""
    cases, rate_a, rate_b = len(a), float(a.mean()), float(b.mean())
    margins = cases**2 * math.sqrt(rate_a * (1 - rate_a) * rate_b * (1 - rate_b))
    agreement = cases**2 * (float((a * b).mean()) - rate_a * rate_b)
    if agreement > 0:
        agreement = max(0.0, agreement - cases / 2)
    correlation = agreement / margins if margins else 0.0
    low_a, high_a = wilson(rate_a, cases / plan.effect, plan.critical)
    low_b, high_b = wilson(rate_b, cases / plan.effect, plan.critical)

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))

    return reach(rate_a - low_a, high_b - rate_b), reach(high_a - rate_a, rate_b - low_b)
