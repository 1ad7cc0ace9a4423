"""Compares a judge with people's labels: agreement, threshold fitting and corrected rates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from memcheckup.stats.clusters import NORMAL
from memcheckup.stats.records import Agreement, Estimate

_FOLDS = 10


def agreement(verdicts: Sequence[bool | None], labels: Sequence[bool]) -> Agreement:
    """Agreement, Cohen's κ and both error rates. A verdict of None counts under `errors`."""
    pairs = [pair for pair in zip(verdicts, labels, strict=True) if pair[0] is not None]
    n, ones = len(pairs), sum(label for _, label in pairs)
    accepted, rejected = pairs.count((True, False)), pairs.count((False, True))
    said_yes, right = ones + accepted - rejected, n - accepted - rejected
    by_chance = said_yes * ones + (n - said_yes) * (n - ones)
    return Agreement(
        n=n,
        agreement=_ratio(right, n),
        kappa=_ratio(n * right - by_chance, n * n - by_chance),
        false_accept=_ratio(accepted, n - ones),
        false_reject=_ratio(rejected, ones),
        labelled_1=ones,
        labelled_0=n - ones,
        errors=len(labels) - n,
    )


def _ratio(top: int, bottom: int) -> float | None:
    return top / bottom if bottom else None


def wilson(rate: float, n: float) -> tuple[float, float]:
    """The 95% interval of a rate among `n` independent cases, which need not be a whole number."""
    pull = NORMAL**2 / n
    half = NORMAL * math.sqrt(rate * (1 - rate) / n + pull / (4 * n))
    return (rate + pull / 2 - half) / (1 + pull), (rate + pull / 2 + half) / (1 + pull)


def fit_threshold(margins: ArrayLike, labels: ArrayLike) -> float:
    """The threshold that agrees with most labels, and of several the nearest to 0."""
    margin, label = np.asarray(margins, dtype=float), np.asarray(labels, dtype=bool)
    seen = np.unique(margin[np.isfinite(margin)])
    cuts = np.concatenate([[0.0], (seen[1:] + seen[:-1]) / 2, seen[:1] - 0.5, seen[-1:] + 0.5])
    cuts = cuts[np.argsort(np.abs(cuts), kind="stable")]
    ones_lost, zeros_kept_out = (
        np.searchsorted(np.sort(margin[side]), cuts, side="right") for side in (label, ~label)
    )
    return float(cuts[np.argmax(zeros_kept_out - ones_lost)])


def held_out(margins: ArrayLike, labels: ArrayLike) -> list[bool]:
    """Each case's verdict under a threshold that was fitted without it, in ten stratified folds."""
    margin, label = np.asarray(margins, dtype=float), np.asarray(labels, dtype=bool)
    fold = np.argsort(np.argsort(label, kind="stable")) % _FOLDS
    cuts = np.array([fit_threshold(margin[fold != at], label[fold != at]) for at in range(_FOLDS)])
    return [bool(verdict) for verdict in margin > cuts[fold]]


@dataclass(frozen=True)
class Stratum:
    """A group of `size` cases that was sampled separately."""

    size: int
    labels: Sequence[bool | None]
    """The labels of a simple random sample of the group. None for a case that was left blank."""


def corrected(strata: Sequence[Stratum], effective: float) -> Estimate:
    """The share of all cases that people would label 1. Every stratum needs a label.

    The interval joins, as Zou and Donner's MOVER does, each stratum's Wilson interval and that of
    the cases themselves, which are worth `effective` independent ones. A blank counts as 0 toward
    the lower bound and as 1 toward the upper, since people skip the doubtful cases.
    """
    total = sum(stratum.size for stratum in strata)
    value = 0.0
    blanks, squares = [0.0, 0.0], [0.0, 0.0]
    for stratum in strata:
        weight, drawn = stratum.size / total, len(stratum.labels)
        ones, blank = stratum.labels.count(True), stratum.labels.count(None)
        rate = ones / (drawn - blank)
        value += weight * rate
        unseen = (stratum.size - drawn) / max(1, stratum.size - 1)
        for side, extreme in enumerate((ones / drawn, (ones + blank) / drawn)):
            blanks[side] += weight * abs(extreme - rate)
            bound = wilson(extreme, drawn / unseen)[side] if unseen else extreme
            squares[side] += (weight * (bound - extreme)) ** 2
    value = min(1.0, value)
    below, above = (
        blanks[side] + math.sqrt(squares[side] + (bound - value) ** 2)
        for side, bound in enumerate(wilson(value, effective))
    )
    labelled = sum(label is not None for stratum in strata for label in stratum.labels)
    return Estimate(
        value=value, low=max(0.0, value - below), high=min(1.0, value + above), n=labelled
    )


def effective_size(share: Estimate) -> float:
    """The number of independent cases at which Wilson's interval would be as wide as this one."""
    assert share.value is not None and share.low is not None and share.high is not None
    bound = share.low if share.value >= 0.5 else share.high
    return max(1.0, NORMAL**2 * bound * (1 - bound) / (share.value - bound) ** 2)
