"""Comparing two versions case by case. Only cases that both scored are compared."""

from collections.abc import Mapping

import polars as pl

from memcheckup.card.model import Change, Comparison, Flip, Status, Verdict
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import OfflineMetric, Tables, by_case, each_way
from memcheckup.metrics.offline import tally
from memcheckup.stats import paired
from memcheckup.stats.records import FEWEST_CASES
from memcheckup.steps import Step

# A drop this large that still is not significant shows a suite too small to clear the change.
_LARGE_DROP = 0.25
_UNSURE_DROP = (
    "There is a large drop, and the judge is sure of too few cases to confirm it. "
    "Label the others with `memcheckup review`."
)


def compare(old_name: str, old: Mapping[Step, Tables], new: Mapping[Step, Tables]) -> Comparison:
    """`old` and `new` hold the same steps, measured on the same suite with the same judges."""
    pairs, lost = {}, []
    for metric in OFFLINE:
        if metric.gated and metric.step in new:
            before, after = (_scores(metric, side[metric.step]) for side in (old, new))
            if len(both := _paired(before, after)):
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
    """Each case's `score`, and the `least` and the `most` that its unsure verdicts allow."""
    rows, score = metric.measure.scored(tables), metric.measure.score
    ways = each_way(rows).select("_row", way=score).group_by("_row", maintain_order=True)
    ends = ways.agg(least=pl.min("way"), most=pl.max("way")).drop("_row")
    scored = by_case(rows.hstack(ends), score=score, least=pl.col("least"), most=pl.col("most"))
    return scored.select("user", "case", "cluster", "asked", "score", "least", "most")


def _paired(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """The cases of both. One has moved only as far as it has however its unsure verdicts fall.
    `guessed` is its change by the judge's best guess."""
    old = before.select("user", "case", before="score", old_least="least", old_most="most")
    score, least, most = pl.col("score"), pl.col("least"), pl.col("most")
    old_least, old_most = pl.col("old_least"), pl.col("old_most")
    nearest = pl.col("before").clip(least, most).clip(old_least, old_most)
    return after.join(old, on=["user", "case"]).with_columns(
        before=nearest,
        score=nearest.clip(least, most),
        guessed=score - pl.col("before"),
        unsure=(least < most) | (old_least < old_most),
    )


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
    elif max(drop, _worsening(metric, rows["guessed"].sum() / len(rows))) >= _LARGE_DROP:
        status = "inconclusive"
    elif len(rows) < FEWEST_CASES:
        status = "info"
    before, after = rows.select(pl.col("before", "score").mean()).row(0)
    unsure = int(rows["unsure"].sum())
    return Change(
        **dict(estimate), before=before, after=after, p_value=p_value, unsure=unsure, status=status
    )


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
    if any(change.status == "inconclusive" and change.unsure for change in changes.values()):
        return "inconclusive", _UNSURE_DROP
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
