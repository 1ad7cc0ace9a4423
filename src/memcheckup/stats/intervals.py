"""95% intervals for one sample, clustered. None of them collapses at a rate of 0 or 1."""

import math

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.metrics.figure import Estimate
from memcheckup.stats.clusters import design


def wilson(rate: float, n: float, critical: float) -> tuple[float, float]:
    pull = critical**2 / n
    centre = (rate + pull / 2) / (1 + pull)
    half = critical * math.sqrt(rate * (1 - rate) / n + pull / (4 * n)) / (1 + pull)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))


def share(parts: ArrayLike, wholes: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Σ parts ÷ Σ wholes, for a figure between 0 and 1.

    Wilson's interval on the effective sample size. For independent yes-or-no cases it is exactly
    Wilson's. `n` is Σ wholes.
    """
    part, whole = np.asarray(parts, dtype=float), np.asarray(wholes, dtype=float)
    total = float(whole.sum())
    if total == 0:
        return Estimate()
    rate = math.fsum(part) / total
    residuals = part - rate * whole
    plan = design(residuals, whole, clusters)
    # Scores vary less than yes-or-no outcomes, and pooled counts more. One made-up case of the
    # greatest variance keeps the ratio from zero.
    dispersion = (float(residuals @ residuals) + 0.25) / (total * rate * (1 - rate) + 0.25)
    low, high = wilson(rate, total / (plan.effect * dispersion), plan.critical)
    return Estimate(value=rate, low=low, high=high, n=round(total))


def ratio(tops: ArrayLike, bottoms: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Σ tops ÷ Σ bottoms for counts with no upper limit. `n` is the number of cases."""
    top, bottom = np.asarray(tops, dtype=float), np.asarray(bottoms, dtype=float)
    cases, total = len(top), float(bottom.sum())
    if total == 0:
        return Estimate()
    value = math.fsum(top) / total
    if cases == 1:
        return Estimate(value=value, n=1)
    residuals = top - value * bottom
    plan = design(residuals, bottom, clusters)
    # One made-up case that is off by one keeps equal counts from claiming certainty.
    variance = (float(residuals @ residuals) + 1) * cases / (cases - 1) / total**2
    half = plan.critical * math.sqrt(variance * plan.effect)
    return Estimate(value=value, low=max(0.0, value - half), high=value + half, n=cases)


def mean(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean of counts."""
    return ratio(values, np.ones(len(np.asarray(values))), clusters)


def quantile(values: ArrayLike, level: float, clusters: ArrayLike) -> Estimate:
    """Woodruff's interval: the interval of the share of cases below, read back as values."""
    sample = np.asarray(values, dtype=float)
    if not len(sample):
        return Estimate()
    value = float(np.quantile(sample, level))
    below = (sample <= value).astype(float)
    plan = design(below - below.mean(), np.ones(len(sample)), clusters)
    least, most = wilson(level, len(sample) / plan.effect, plan.critical)
    # The level's interval is mirrored, as it is the sample's share that is uncertain.
    reach = max(level - least, most - level)
    low = float(np.quantile(sample, max(0.0, level - reach), method="lower"))
    high = float(np.quantile(sample, min(1.0, level + reach), method="higher"))
    return Estimate(value=value, low=low, high=high, n=len(sample))
