"""Comparing two versions case by case. Only cases that both scored are compared."""

from collections.abc import Mapping

import polars as pl

from memcheckup.card.model import Change, Comparison, Flip, Status, Verdict
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import OfflineMetric, Tables, by_case
from memcheckup.metrics.offline import tally
from memcheckup.stats import paired
from memcheckup.stats.records import FEWEST_CASES
from memcheckup.steps import Step

# A drop this large that still is not significant shows a suite too small to clear the change.
_LARGE_DROP = 0.25


def compare(old_name: str, old: Mapping[Step, Tables], new: Mapping[Step, Tables]) -> Comparison:
    """`old` and `new` hold the same steps, measured on the same suite with the same judges."""
    pairs, lost = {}, []
    for metric in OFFLINE:
        if metric.gated and metric.step in new:
            before, after = (_scores(metric, side[metric.step]) for side in (old, new))
            both = after.join(before.select("user", "case", before="score"), on=["user", "case"])
            if len(both):
                pairs[metric] = both.sort("user", "case")
            elif len(before):
                lost.append(metric.id)
    erring = {step for step in new if tally(old[step]).doubts or tally(new[step]).doubts}
    # A metric on which no case moved cannot raise a false alarm, so it costs the others no power.
    moved = [m for m, rows in pairs.items() if (rows["score"] != rows["before"]).any()]
    raw = [
        paired.p_value(pairs[m]["score"], pairs[m]["before"], pairs[m]["cluster"]) for m in moved
    ]
    adjusted = dict(zip(moved, paired.holm(raw), strict=True))
    changes = {
        metric.id: _change(metric, rows, adjusted.get(metric, 1.0), metric.step in erring)
        for metric, rows in pairs.items()
    }
    verdict, reason = _verdict(changes, bool(erring), lost)
    flipped = [flip for metric in moved for flip in _flips(metric, pairs[metric])]
    flipped.sort(key=lambda flip: (not flip.worse, changes[flip.metric].status != "fail"))
    return Comparison(
        version=old_name, verdict=verdict, reason=reason, metrics=changes, flipped=tuple(flipped)
    )


def _scores(metric: OfflineMetric, tables: Tables) -> pl.DataFrame:
    scored = by_case(metric.measure.scored(tables), score=metric.measure.of)
    return scored.select("user", "case", "cluster", "asked", "score")


def _worsening(metric: OfflineMetric, change: float) -> float:
    return -change if metric.better == "higher" else change


def _change(metric: OfflineMetric, rows: pl.DataFrame, p_value: float, erring: bool) -> Change:
    estimate = paired.difference(rows["score"], rows["before"], rows["cluster"])
    drop = _worsening(metric, estimate.value or 0.0)
    status: Status = "pass"
    if erring:
        status = "inconclusive"
    elif drop > 0 and p_value < paired.SIGNIFICANCE:
        status = "fail"
    elif drop >= _LARGE_DROP:
        status = "inconclusive"
    elif len(rows) < FEWEST_CASES:
        status = "info"
    before, after = rows.select(pl.col("before", "score").mean()).row(0)
    return Change(**dict(estimate), before=before, after=after, p_value=p_value, status=status)


def _verdict(
    changes: Mapping[str, Change], erring: bool, lost: list[str]
) -> tuple[Verdict, str | None]:
    statuses = {change.status for change in changes.values()}
    if "fail" in statuses:
        return "fail", None
    if erring:
        return "inconclusive", "Too many cases of one version or the other ended in an error."
    if lost:
        return "inconclusive", f"This version no longer shows {', '.join(lost)}."
    if "inconclusive" in statuses:
        return "inconclusive", "There is a large drop, and too few users or cases to confirm it."
    if "pass" not in statuses:
        return "inconclusive", f"No metric has the {FEWEST_CASES} paired cases that a test needs."
    return "pass", None


def _flips(metric: OfflineMetric, rows: pl.DataFrame) -> list[Flip]:
    change = pl.col("score") - pl.col("before")
    moved = rows.filter(change != 0).sort(change.abs(), descending=True, maintain_order=True)
    return [
        Flip(
            metric=metric.id,
            id=row["case"],
            user=row["user"],
            asked=row["asked"],
            before=row["before"],
            after=row["score"],
            worse=_worsening(metric, row["score"] - row["before"]) > 0,
        )
        for row in moved.iter_rows(named=True)
    ]
