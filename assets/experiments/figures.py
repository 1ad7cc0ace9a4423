"""An experiment's figures: each value of a setting against the configured one, case by case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from memcheckup.lang import N_
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import SCORED, OfflineMetric, Tables, of_results
from memcheckup.metrics.offline import Tally
from memcheckup.schema.experiments import Effect, Level, Outcome, Shift
from memcheckup.schema.rows import sentence
from memcheckup.stats import intervals, paired
from memcheckup.stats.records import FEWEST_CASES, Estimate

LEVELS = pl.Schema(
    {
        "setting": pl.String,
        "value": pl.String,
        "configured": pl.Boolean,
        "untried": pl.String,
        "tasks_unseen": pl.String,
        "note": pl.String,
    }
)
_ROLES = ("deciding", "quality", "cost")
COMPARED = {
    metric.id: metric
    for role in _ROLES
    for metric in sorted(OFFLINE, key=lambda metric: metric.step != "tasks")
    if metric.in_experiments == role
}
DECIDING = tuple(name for name, it in COMPARED.items() if it.in_experiments == "deciding")
"""A value is no worse only if each of these that was measured is."""
QUALITY = tuple(name for name, it in COMPARED.items() if it.in_experiments != "cost")
_ERRING = N_("Too many cases ended in an error for anything to be concluded from them.")


@dataclass(frozen=True)
class _Scores:
    """One metric at one value."""

    cases: dict[tuple[str, str, str], float]
    """By cluster, user and case. A task's repeats are one case."""
    errors: int = 0
    erring: bool = False
    reason: str | None = None


def levels(
    tables: Tables, setting: str, margin: float, doubts: Mapping[str, str]
) -> tuple[Level, ...]:
    """`doubts` holds, for a metric, why its judge is not to be relied on."""
    own = {name: rows.filter(pl.col("setting") == setting) for name, rows in tables.items()}
    listed = own.pop("levels").to_dicts()
    base = next(row["value"] for row in listed if row["configured"])
    values = [row["value"] for row in listed if not row["untried"]]
    scores = {
        name: _scores(metric, own, values, sentence(listed[0], "tasks_unseen"))
        for name, metric in COMPARED.items()
        if setting != "place" or metric.step == "tasks"
    }
    tests = {
        (name, value): test
        for name, by_value in scores.items()
        for value in values
        if value != base and (test := _test(by_value[value], by_value[base]))
    }
    # A test in which no case moved cannot raise a false alarm, so it costs the others no power.
    moved = [key for key, test in tests.items() if test.moved]
    adjusted = dict(zip(moved, paired.holm([tests[key].p_value for key in moved]), strict=True))

    def effect(name: str, value: str) -> Effect:
        metric, found, test = COMPARED[name], scores[name][value], tests.get((name, value))
        doubt = _ERRING if found.erring or scores[name][base].erring else doubts.get(name)
        if test:
            test = test.model_copy(update={"p_value": adjusted.get((name, value), 1.0)})
            outcome = "unclear" if doubt else _outcome(metric, test, margin)
            test = test.model_copy(update={"outcome": outcome})
        about = dict(_estimate(metric, found))
        return Effect(**about, errors=found.errors, reason=found.reason or doubt, change=test)

    changed = {} if setting == "place" else _contexts_changed(own, base)
    return tuple(
        Level(
            value=value if setting == "place" else int(value),
            metrics={} if untried else {name: effect(name, value) for name in scores},
            reason=untried,
            contexts_changed=changed.get(value),
        )
        for value, untried in ((row["value"], sentence(row, "untried")) for row in listed)
    )


def no_worse(level: Level) -> bool:
    found = {name: level.metrics[name] for name in QUALITY if name in level.metrics}
    # A figure that errors wiped out was not shown to hold. One that nothing calls for is no bar.
    due = [it for name, it in found.items() if name in DECIDING and (it.n or it.errors)]
    held = all(it.change and it.change.outcome in ("better", "no worse") for it in due)
    lost = any(it.change and it.change.outcome == "worse" for it in found.values())
    return bool(due) and held and not lost


def smaller(found: Sequence[Level], configured: int | str | None) -> list[Level]:
    """The levels below the configured one, nearest first. Places have no order."""
    at = [level.value for level in found].index(configured) if isinstance(configured, int) else 0
    return list(reversed(found[:at]))


def smallest(found: Sequence[Level], configured: int | str) -> int | None:
    """Stepping down stops at the first value that fails, so that many tries make no false claim."""
    least = None
    for level in smaller(found, configured):
        if not no_worse(level):
            break
        least = int(level.value)
    return least


def _scores(
    metric: OfflineMetric, tables: Tables, values: Sequence[str], tasks_unseen: str | None
) -> dict[str, _Scores]:
    measure = metric.measure
    if measure.table not in tables or (tasks_unseen and metric.step == "tasks"):
        return dict.fromkeys(values, _Scores({}, reason=tasks_unseen or measure.if_none))
    counted = measure.cases(tables).select("value", "error").group_by("value")
    counts = counted.agg(pl.len(), pl.col("error").count()).rows_by_key("value", unique=True)
    score = measure.of.cast(pl.Float64)
    scored = measure.scored(tables).select("value", "cluster", "user", "case", score=score)
    means = scored.group_by("value", "cluster", "user", "case", maintain_order=True).mean()
    cases: dict[str, dict[tuple[str, str, str], float]] = {value: {} for value in values}
    for value, cluster, user, case, mean in means.iter_rows():
        cases[value][cluster, user, case] = mean
    found = {}
    for value in values:
        tally, reason = Tally(*counts.get(value, (0, 0))), None
        if not cases[value]:
            rows = tables[measure.table].filter(pl.col("value") == value)
            reason = measure.figure({measure.table: rows}).reason
        found[value] = _Scores(cases[value], tally.errors, bool(tally.doubts), reason)
    return found


def _estimate(metric: OfflineMetric, scores: _Scores) -> Estimate:
    values, clusters = list(scores.cases.values()), [case[0] for case in scores.cases]
    if metric.unit == "tokens":
        return intervals.mean(values, clusters)
    return intervals.share(values, np.ones(len(values)), clusters)


def _test(varied: _Scores, base: _Scores) -> Shift | None:
    """With its p-value not yet adjusted."""
    both = [case for case in varied.cases if case in base.cases]
    if not both:
        return None
    after, before = (np.array([side.cases[case] for case in both]) for side in (varied, base))
    # The paired methods take scores up to 1, so tokens count as shares of the longest context.
    scale = max(1.0, float(after.max()), float(before.max()))
    sample = after / scale, before / scale, [case[0] for case in both]
    found = paired.difference(*sample)
    value, low, high = (scale * (end or 0.0) for end in (found.value, found.low, found.high))
    return Shift(
        value=value,
        low=low,
        high=high,
        n=found.n,
        p_value=paired.p_value(*sample),
        moved=int((after != before).sum()),
        outcome="unclear",
    )


def _outcome(metric: OfflineMetric, shift: Shift, margin: float) -> Outcome:
    sign = 1 if metric.better == "higher" else -1
    worst, best = sorted(sign * (end or 0.0) for end in (shift.low, shift.high))
    # The test and the interval are different methods, and a word must not contradict either.
    if shift.p_value < paired.SIGNIFICANCE and (worst > 0 or best < 0):
        return "better" if worst > 0 else "worse"
    within = metric.id in QUALITY and shift.n >= FEWEST_CASES and worst > -margin
    return "no worse" if within else "unclear"


def _contexts_changed(tables: Tables, base: str) -> dict[str, int]:
    """For each value that every case was seen under."""
    text = of_results("text").list.join("\0")
    contexts: dict[str, list[str | None]] = {}
    for rows in tables.values():
        # Every value has the same cases, in the same order.
        for value, context in rows.select("value", pl.when(SCORED).then(text)).iter_rows():
            contexts.setdefault(value, []).append(context)
    return {
        value: sum(one != other for one, other in zip(found, contexts[base], strict=True))
        for value, found in contexts.items()
        if value != base and None not in found and None not in contexts[base]
    }
