"""The axes on which versions are compared, their weighted score, and how sure a lead in it is.

Each axis has a fixed scale, so adding a version moves no other version. An axis that some version
did not measure is left out for all. A version with over 5% of errors or a failed judge on a
weighted axis has a score, but no rank.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from memcheckup.lang import N_
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import SCORED, OfflineMetric, Quantile
from memcheckup.stats import paired, special
from memcheckup.stats.clusters import Numbers
from memcheckup.stats.records import Estimate

BEST, WORST = 20, 2000
"""The milliseconds or tokens that score 1 and 0. Between them the scale is logarithmic."""
_RESAMPLES = 1000
# All the timings of a run share the machine's state, which resampling users cannot see. Two runs
# of one system are each taken to be off by a factor of this size.
_RUN_TO_RUN = 1.25


@dataclass(frozen=True)
class Axis:
    label: str
    metric: OfflineMetric

    def scaled(self, value: ArrayLike) -> Numbers:
        """From 0 to 1, where 1 is best. The scale owes nothing to the versions on show."""
        values = np.asarray(value, dtype=float)
        if self.metric.unit in ("ms", "tokens"):
            values = np.log(np.clip(values, BEST, WORST) / BEST) / math.log(WORST / BEST)
        return 1 - values if self.metric.better == "lower" else values

    def estimate(self, figure: Estimate) -> Estimate:
        """A figure with no interval could be anywhere."""
        known = figure.low is not None and figure.high is not None
        low, high = sorted(self.scaled([figure.low or 0, figure.high or 0])) if known else (0, 1)
        return Estimate(value=float(self.scaled(figure.value or 0)), low=low, high=high, n=figure.n)

    def cases(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """The cases behind the figure, from its step's rows. A task's repeats are one case."""
        measure = self.metric.measure
        kept = rows.filter(measure.where, SCORED)
        scores = kept.select("cluster", "user", "case", score=measure.of.cast(pl.Float64))
        return scores.drop_nulls().group_by("cluster", "user", "case", maintain_order=True).mean()


_LABELS = {
    "tasks": N_("Tasks"),
    "retention": N_("Retention"),
    "recall": N_("Recall"),
    "ranking": N_("Ranking"),
    "up_to_date": N_("Up to date"),
    "speed": N_("Speed"),
    "economy": N_("Economy"),
}
_SCORED_BY = {metric.compare_axis: metric for metric in OFFLINE}
AXES = {name: Axis(label, _SCORED_BY[name]) for name, label in _LABELS.items()}


@dataclass(frozen=True)
class Lead:
    gap: Estimate
    clear: bool
    """Significant, allowing for the number of pairs."""


def score(axes: Mapping[str, Estimate], weights: Mapping[str, float], users: int) -> Estimate:
    """Its interval adds up the axes' own, as if all erred together, so it is on the wide side."""
    value, low, high = (
        min(1.0, math.fsum(weight * getattr(axes[axis], end) for axis, weight in weights.items()))
        for end in ("value", "low", "high")
    )
    return Estimate(value=value, low=low, high=high, n=users)


def leads(
    scores: Mapping[str, float],
    cases: Mapping[str, Mapping[str, pl.DataFrame]],
    weights: Mapping[str, float],
) -> dict[tuple[str, str], Lead]:
    """Each version's lead over each later one, from a bootstrap that draws the same users for all.

    `cases` has each version's `Axis.cases`, for the axes in `weights`.
    """
    tables = [rows for found in cases.values() for rows in found.values()]
    clusters = np.array(sorted({cluster for rows in tables for cluster in rows["cluster"]}))
    users = len(clusters)
    draws = np.random.default_rng(0).multinomial(users, [1 / users] * users, _RESAMPLES)
    weight = np.array(list(weights.values()))
    drawn = {
        name: np.array([_resampled(AXES[axis], found[axis], clusters, draws) for axis in weights])
        for name, found in cases.items()
    }
    sizes = {
        name: np.array([(found[axis]["cluster"].n_unique(), len(found[axis])) for axis in weights])
        for name, found in cases.items()
    }
    drift = math.sqrt(2) * math.log(_RUN_TO_RUN) / math.log(WORST / BEST)
    drifts = np.array([drift * (axis == "speed") for axis in weights])
    gaps, p_values = {}, []
    for one, other in combinations(scores, 2):
        groups, counts = np.minimum(sizes[one], sizes[other]).T
        changes = weight[:, None] * (drawn[one] - drawn[other])
        # On each axis one made-up user who differs by a half keeps the error from zero.
        unseen = weight**2 * (np.maximum(0.5 / groups, 1 / counts) ** 2 + drifts**2)
        error = math.sqrt(changes.sum(axis=0).var() * users / max(1, users - 1) + unseen.sum())
        # An axis that few users bear on costs degrees of freedom as far as it matters (Welch).
        parts = changes.var(axis=1) + unseen
        freedom = parts.sum() ** 2 / (parts**2 / np.maximum(1, groups - 1)).sum()
        freedom = min(freedom, max(1, users - 1))
        gap, reach = scores[one] - scores[other], error * float(special.stdtrit(freedom, 0.975))
        low, high = max(-1.0, gap - reach), min(1.0, gap + reach)
        gaps[one, other] = Estimate(value=gap, low=low, high=high, n=users)
        p_values.append(2 * float(special.stdtr(freedom, -abs(gap) / error)))
    adjusted = zip(gaps.items(), paired.holm(p_values), strict=True)
    return {pair: Lead(gap, p_value < paired.SIGNIFICANCE) for (pair, gap), p_value in adjusted}


def _resampled(axis: Axis, rows: pl.DataFrame, clusters: ArrayLike, draws: ArrayLike) -> Numbers:
    """The axis in each resample. `draws` says how often each resample has each cluster."""
    times, measure = np.asarray(draws, dtype=float), axis.metric.measure
    member = np.searchsorted(clusters, np.array(rows["cluster"].to_list()))
    values, users = rows["score"].to_numpy(), times.shape[1]
    counts = times @ np.bincount(member, minlength=users)
    if isinstance(measure, Quantile):
        slowest = np.argsort(-values)[: max(300, len(values) // 4)]
        above = times[:, member[slowest]].cumsum(axis=1) <= (1 - measure.level) * counts[:, None]
        found = values[slowest][np.minimum(above.sum(axis=1), len(slowest) - 1)]
        whole = np.quantile(values, measure.level)
    else:
        found = times @ np.bincount(member, values, users) / np.maximum(counts, 1)
        whole = values.mean()
    return axis.scaled(np.where(counts > 0, found, whole))
