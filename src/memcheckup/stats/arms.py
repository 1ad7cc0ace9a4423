"""Compares the canary with the control, which have different users.

One user's cases are not independent. A small canary also often lacks the heavy users that would
show how much its figure can vary. So an arm's variance is the larger of two estimates: its own
leave-one-user-out jackknife, and what its users' sizes imply given the within-user correlation of
both arms together. The arms' bounds are then combined by the method of variance estimates recovery
(MOVER).
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.stats import special
from memcheckup.stats.clusters import Numbers
from memcheckup.stats.records import Estimate

ALPHA = 0.05
LEAST_BASE = 0.01
"""When a change is given as a share of the control, a smaller control counts as this much."""
_MISMATCH_ALPHA = 0.001
_ROUNDING = 1e-13
"""What rounding can leave of a variance of zero, as a share of the squared mean."""


@dataclass(frozen=True)
class Arm:
    """One arm's totals for each user: the number of cases, their sum, and their sum of squares."""

    sizes: Numbers
    sums: Numbers
    squares: Numbers

    @classmethod
    def of(cls, values: ArrayLike, users: ArrayLike) -> "Arm":
        """Build an arm from each case's value and user."""
        cases = np.asarray(values, dtype=np.float64)
        index = np.unique(np.asarray(users), return_inverse=True)[1]
        columns = [np.bincount(index, weights) for weights in (cases * 0 + 1, cases, cases**2)]
        return cls.of_totals(*columns)

    @classmethod
    def of_totals(cls, *totals: ArrayLike) -> "Arm":
        """Build an arm from the users' sizes, sums and sums of squares."""
        columns = [np.asarray(column, dtype=np.float64) for column in totals]
        # In an order that owes nothing to the users' names, so that rounding does not either.
        order = np.lexsort(columns)
        return cls(*(column[order] for column in columns))

    @property
    def users(self) -> int:
        return len(self.sizes)

    @property
    def n(self) -> int:
        return int(self.sizes.sum())

    @property
    def mean(self) -> float:
        return float(self.sums.sum()) / self.n

    @property
    def spread(self) -> float:
        """The variance of one case."""
        return max(float(self.squares.sum()) / self.n - self.mean**2, 0.0)


def bounds(arm: Arm, other: Arm | None, binary: bool, alpha: float) -> tuple[float, float]:
    """The two-sided interval for the arm's mean. `other` helps to estimate its variance."""
    arms = [arm, other] if other else [arm]
    size, own = _effective_size(arm, arms), _jackknife(arm)
    t = float(special.stdtrit(max(arm.users - 1, 1), 1 - alpha / 2))
    if binary:
        if own > 0:
            size = min(size, arm.spread / own)
        size *= (float(special.ndtri(1 - alpha / 2)) / t) ** 2
        return _jeffreys(arm.mean, size, alpha)
    # Even where every case is alike, one more user might have differed by the whole mean.
    centre = max(arm.mean, LEAST_BASE)
    relative = max(each.spread / max(each.mean, LEAST_BASE) ** 2 for each in arms)
    error = math.sqrt(max(own / centre**2, relative / size, 1 / arm.users**2))
    factor = math.exp(min(t * error, 10))
    return arm.mean / factor, centre * factor


def relative_change(canary: Arm, control: Arm, binary: bool, alpha: float) -> Estimate:
    """(canary − control) ÷ control, with its two-sided interval at `alpha`."""
    new, old = canary.mean, control.mean
    new_low, new_high = bounds(canary, control, binary, alpha)
    old_low, old_high = bounds(control, canary, binary, alpha)
    if old < LEAST_BASE:
        change = new - old
        return Estimate(
            value=change / LEAST_BASE,
            low=(change - math.hypot(new - new_low, old_high - old)) / LEAST_BASE,
            high=(change + math.hypot(new_high - new, old - old_low)) / LEAST_BASE,
            n=canary.n,
        )
    inverse = _least_ratio(old, old_low, new, new_high)
    return Estimate(
        value=new / old - 1,
        low=_least_ratio(new, new_low, old, old_high) - 1,
        high=1 / inverse - 1 if inverse > 1e-6 else None,
        n=canary.n,
    )


def number_bounds(arm: Arm, other: Arm | None, alpha: float) -> tuple[float, float]:
    """As `bounds`, for numbers on any scale, whose zero means nothing."""
    arms = [arm, other] if other else [arm]
    # Where every case is alike, the next user may still differ.
    spread = max(_spreads(arm, other), default=1)
    error = math.sqrt(max(_jackknife(arm), spread / _effective_size(arm, arms)))
    reach = float(special.stdtrit(max(arm.users - 1, 1), 1 - alpha / 2)) * error
    return arm.mean - reach, arm.mean + reach


def deviation(arm: Arm, other: Arm | None) -> float:
    """The standard deviation of one case, for numbers between 0 and 1. It is 1 if none varies.

    It is the smaller of the arms', so that a few wild values in one cannot widen a margin.
    """
    return math.sqrt(min(_spreads(arm, other), default=1))


def _spreads(*arms: Arm | None) -> list[float]:
    return [arm.spread for arm in arms if arm and arm.spread > _ROUNDING * arm.mean**2]


def standard_change(canary: Arm, control: Arm, alpha: float) -> Estimate:
    """(canary − control) ÷ `deviation`, with its two-sided interval at `alpha`."""
    pairs = ((canary, control), (control, canary))
    reach = math.hypot(*(number_bounds(arm, other, alpha)[1] - arm.mean for arm, other in pairs))
    change, unit = canary.mean - control.mean, deviation(canary, control)
    return Estimate(
        value=change / unit, low=(change - reach) / unit, high=(change + reach) / unit, n=canary.n
    )


def spent(look: int) -> float:
    """The share of the error rate that the nth weekly look may use (alpha spending).

    The shares of all looks add up to 1. That bounds the total error however the looks depend on
    each other, as they do when users come back.
    """
    return 3 / ((look + 2) * (look + 3))


def mismatched(users: int, everyone: int, share: float) -> bool:
    """Whether an arm with `users` of `everyone` is too unlikely under its intended `share`.

    This is a sample ratio mismatch, found by an exact binomial test.
    """
    if not everyone:
        return False
    at_most = special.bdtr(users, everyone, share)
    at_least = special.bdtrc(users - 1, everyone, share) if users else 1.0
    return bool(2 * min(at_most, at_least) < _MISMATCH_ALPHA)


def as_few(showing: int, users: int, others_showing: int, others: int) -> float:
    """The chance that at most `showing` of an arm's `users` show something, given how many of the
    others do. Users are assigned at random, so this is Fisher's exact test, one-sided."""

    def log_ways(of: int, take: ArrayLike) -> Numbers:
        taken = np.asarray(take)
        ways = (
            special.gammaln(of + 1) - special.gammaln(taken + 1) - special.gammaln(of - taken + 1)
        )
        return np.asarray(ways)

    total = showing + others_showing
    own = np.arange(max(total - others, 0), showing + 1)
    ways = log_ways(users, own) + log_ways(others, total - own)
    return float(np.exp(ways - log_ways(users + others, total)).sum())


def _effective_size(arm: Arm, arms: list[Arm]) -> float:
    """How many independent cases the arm's cases are worth."""
    typical_size = float((arm.sizes**2).sum()) / arm.n
    return arm.n / (1 + (typical_size - 1) * _correlation(arms))


def _correlation(arms: list[Arm]) -> float:
    """The intraclass correlation: how alike two cases of one user are, from 0 to 1."""
    together = weight = evidence = 0.0
    for arm in arms:
        several = arm.sizes > 1
        sizes, sums = arm.sizes[several], arm.sums[several]
        residual = sums - sizes * arm.mean
        squared = arm.squares[several] - 2 * arm.mean * sums + sizes * arm.mean**2
        together += float(((residual**2 - squared) / (sizes - 1)).sum())
        weight += float(sizes.sum()) * arm.spread
        evidence += arm.n * arm.spread
    if weight <= 0:
        return 1.0
    # With hardly any events the estimate says little, so it leans to the cautious end.
    return (evidence * min(max(together / weight, 0.0), 1.0) + 1) / (evidence + 1)


def _jackknife(arm: Arm) -> float:
    if arm.users < 2:
        return 0.0
    without = (arm.sums.sum() - arm.sums) / (arm.n - arm.sizes)
    return float(((without - arm.mean) ** 2).sum()) * (arm.users - 1) / arm.users


def _jeffreys(rate: float, size: float, alpha: float) -> tuple[float, float]:
    yes, no = rate * size + 0.5, (1 - rate) * size + 0.5
    # At a rate of 0 or 1 Jeffreys' bound is too short, and the exact one is taken.
    edge = (alpha / 2) ** (1 / size)
    low = min(float(special.betaincinv(yes, no, alpha / 2)), edge, rate)
    high = max(float(special.betaincinv(yes, no, 1 - alpha / 2)), 1 - edge, rate)
    return low, high


def _least_ratio(top: float, top_low: float, bottom: float, bottom_high: float) -> float:
    """The ratio r at which the MOVER lower bound of top − r × bottom is zero."""
    constant = top_low * (2 * top - top_low)
    if constant <= 0:
        return 0.0
    square = bottom_high * (2 * bottom - bottom_high)
    return constant / (top * bottom + math.sqrt(max((top * bottom) ** 2 - square * constant, 0)))
