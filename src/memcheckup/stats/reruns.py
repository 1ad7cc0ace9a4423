"""Tells a real regression from a stochastic system's noise, by how much its own runs differ.

A suite is a fixed test. So the question is not whether other users would get worse results too, but
whether these users would get them again.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.stats import paired, special
from memcheckup.stats.clusters import Numbers

Verdict = Literal["pass", "fail", "inconclusive"]
Events = Sequence[AbstractSet[Hashable]]
"""For each run, the cases on which something happened."""

FEWEST_RUNS = 3
"""A fair coin looks like a steady loss 1 time in 16 with two runs each, and 1 in 64 with three."""
_RUNS_AMID_NOISE = 5
# At each look, for all metrics together. benchmarks/gate.py measures what the looks add up to.
_BY_CHANCE = 0.02
_ERRORS_BY_CHANCE = 0.005
# A loss this large and this widespread is not worth another run.
_LARGE, _OVERWHELMING = 0.25, 0.001
_ROUNDING = 1e-9


class RegressionResult(NamedTuple):
    """The verdict on one kind of regression."""

    verdict: Verdict
    rerun: bool = False
    """Another run of each version could change the verdict."""
    p_value: float = 1.0
    """Across users, and adjusted for the number of metrics."""
    doubt: Literal["noise", "judge", "drift"] | None = None
    """Why a loss is inconclusive. Drift: the older version no longer gives its stored result."""


@dataclass(frozen=True)
class Scores:
    """One metric's scores for two versions, on the same cases. Higher is better."""

    old: Numbers
    """A row for each run, and a column for each case."""
    new: Numbers
    changes: Numbers
    """Each case's mean change, as far as the judge is sure of it."""
    clusters: ArrayLike
    feared: float = 0.0
    """The loss if the judge's guesses about the older version are right."""

    @cached_property
    def loss(self) -> float:
        """How far the mean score fell. It is negative for a gain."""
        return -float(self.changes.mean())

    @cached_property
    def p_value(self) -> float:
        return paired.p_value(self.changes, np.zeros(len(self.changes)), self.clusters)

    @cached_property
    def by_cluster(self) -> tuple[Numbers, Numbers]:
        """What each cluster adds to the figure of each run."""
        _, member = np.unique(np.asarray(self.clusters), return_inverse=True)
        old, new = (
            np.array([np.bincount(member, run) for run in side]) / len(member)
            for side in (self.old, self.new)
        )
        return old, new


def losses(
    metrics: Mapping[str, Scores], limit: float, most_runs: int
) -> dict[str, RegressionResult]:
    """Judge the loss in each metric.

    A net loss of `limit` fails if it repeats across runs. A loss of half that fails if it is also
    widespread, which means significant across users.
    """
    # A metric on which no case moved cannot raise a false alarm, so it costs the others no power.
    raw = {name: scores.p_value for name, scores in metrics.items() if scores.changes.any()}
    adjusted = dict(zip(raw, paired.holm(list(raw.values())), strict=True))
    level = _BY_CHANCE / max(2, len(raw))
    return {
        name: _loss(scores, adjusted.get(name, 1.0), limit - _ROUNDING, level, most_runs)
        for name, scores in metrics.items()
    }


def _loss(
    scores: Scores, p_value: float, limit: float, level: float, most_runs: int
) -> RegressionResult:
    old, new = scores.by_cluster
    runs, loss = len(new), scores.loss
    error = standard_error(old, new)
    by_chance = chance(loss, error, 2 * runs - 2) if runs >= FEWEST_RUNS else 1.0
    widespread = loss >= limit / 2 and p_value < paired.SIGNIFICANCE
    if (
        (by_chance < level and (loss >= limit or widespread))
        or (widespread and most_runs == 1)
        or (loss >= max(limit, _LARGE) and p_value < _OVERWHELMING)
    ):
        return RegressionResult("fail", p_value=p_value)
    drift = _drift(old, new, limit)
    if runs > 1 and error < _ROUNDING:
        open_ = loss >= limit or widespread
    else:
        # Noise can hide a loss as well as make one, so a smaller one gets another look too.
        near = 2 * runs < most_runs and loss >= limit / 2 and loss + 2 * error >= limit
        hidden = runs < FEWEST_RUNS and (scores.changes < 0).any() and loss + error >= limit
        open_ = max(loss, scores.feared) >= limit or near or widespread or bool(hidden)
    rerun = runs < most_runs and (open_ or level <= drift < paired.SIGNIFICANCE)
    if drift < level:
        return RegressionResult("inconclusive", rerun, p_value, "drift")
    # Nor is a smaller loss cleared if it is real and may be as large as the limit.
    if loss >= limit or (by_chance < level and loss + 2 * error >= limit):
        return RegressionResult("inconclusive", rerun, p_value, "noise")
    if scores.feared >= limit:
        return RegressionResult("inconclusive", rerun, p_value, "judge")
    return RegressionResult("pass", rerun, p_value)


def _drift(old: Numbers, new: Numbers, limit: float) -> float:
    """The chance that the older version's first run is this far above its later runs.

    Its name may by now point to the new code, as a URL can. Its reruns would then hide a real loss.
    """
    first, later = old[:1], old[1:]
    if len(old) < FEWEST_RUNS or first.sum() - new.sum(axis=1).mean() < limit:
        return 1.0
    error = math.sqrt(_variance(later, new) * (1 + 1 / len(later)))
    return chance(first.sum() - later.sum(axis=1).mean(), error, len(later) + len(new) - 2)


def standard_error(old: Numbers, new: Numbers) -> float:
    """The standard error of the difference between two versions' mean totals.

    A row is a run, and a column is a cluster. One run of each version shows nothing of the noise,
    so every change between them is then treated as noise.
    """
    if len(old) == len(new) == 1:
        return float(np.linalg.norm(new - old))
    return math.sqrt(_variance(old, new) * (1 / len(old) + 1 / len(new)))


def _variance(*versions: Numbers) -> float:
    """The variance of one run's total, estimated from the clusters and from the totals.

    The larger estimate is taken. A few totals can agree by luck while their clusters do not, and
    noise that a whole run shares shows only in the totals.
    """
    residuals = np.vstack([runs - runs.mean(axis=0) for runs in versions])
    squares = max((residuals**2).sum(), (residuals.sum(axis=1) ** 2).sum())
    return float(squares) / (len(residuals) - len(versions))


def chance(gap: float, error: float, freedom: int) -> float:
    """The chance that noise alone gives this gap or more, by a one-sided t-test."""
    if gap < _ROUNDING:
        return 1.0
    return float(special.stdtr(freedom, -gap / error)) if error else 0.0


def new_errors(old: Events, new: Events, notable: float, most_runs: int) -> RegressionResult:
    """Judge the errors that the new version adds. They fail if they repeat, on any cases.

    If the older version also has random errors, `notable` more errors in a run call for a rerun.
    """
    runs, known = len(new), set(old[0]).intersection(*old)
    old, new = ([run - known for run in side] for side in (old, new))
    if not any(old):
        erring = sum(map(bool, new))
        fails = erring == runs >= FEWEST_RUNS or erring > FEWEST_RUNS
        open_ = erring >= min(2, runs)
    else:
        # The older version's reruns may have such an error by chance, or by now serve the new code.
        lasting = set(new[0]).intersection(*new).difference(old[0])
        before, after = (np.array([[len(run)] for run in side], float) for side in (old, new))
        more = float(after.mean() - before.mean())
        # Counts of chance events vary by at least their mean.
        least = math.sqrt((after.mean() + before.mean()) / runs)
        error = max(standard_error(before, after), least)
        fails = runs >= FEWEST_RUNS and chance(more, error, 2 * runs - 2) < _ERRORS_BY_CHANCE
        # Each run in which the older version shared the error cancels one in which it did not.
        shared = (sum(case in run for run in old) for case in lasting)
        fails |= any(runs - 2 * count >= _RUNS_AMID_NOISE for count in shared)
        open_ = bool(lasting) or more >= notable
    if fails:
        return RegressionResult("fail")
    return RegressionResult("inconclusive", runs < most_runs) if open_ else RegressionResult("pass")


def new_leaks(old: Events, new: Events, most_runs: int) -> RegressionResult:
    """Judge the leaks that the new version adds.

    One is enough to fail, unless the older version also leaks, and may have leaked on other cases
    only by chance.
    """
    if not set[Hashable]().union(*new).difference(*old):
        return RegressionResult("pass")
    if not any(old) or new_errors(old, new, 0, most_runs).verdict == "fail":
        return RegressionResult("fail")
    return RegressionResult("inconclusive", len(new) < most_runs)
