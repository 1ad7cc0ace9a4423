"""Comparing two versions case by case, over every run of each. `stats.reruns` has the rules."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import polars as pl

from memcheckup.assets.offline.evidence import case_of
from memcheckup.assets.offline.failing_cases import named
from memcheckup.lang import N_, Message, join
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.harms import has_these_checks
from memcheckup.metrics.measures import (
    FAILED,
    UNJUDGED,
    Measure,
    OfflineMetric,
    Tables,
    added,
    by_case,
    each_way,
    of_results,
)
from memcheckup.metrics.offline import Tally, tally
from memcheckup.metrics.own_functions import OwnMeasure
from memcheckup.schema.card import Change, Comparison, Fault, Flip, Verdict, worst
from memcheckup.schema.rows import sentence
from memcheckup.settings.gate import GateSettings
from memcheckup.stats import paired, reruns
from memcheckup.stats.reruns import RegressionResult
from memcheckup.steps import Step

_Events = dict[tuple[str, ...], tuple[str, str]]
"""What happened in one run, each with the user and the case that show it."""
_DEFAULTS = GateSettings()
_KEY = ["user", "case"]
# Unsure cases are no regression, but a drop this large that rests on them is no pass either.
_LARGE_GUESS = 0.25
_ERRING = N_("Too many cases of one version or the other ended in an error.")
_UNSURE_DROP = N_(
    "There is a large drop, and the judge is sure of too few cases to confirm it. "
    "Label the others with `memcheckup review`."
)
_NOISY_DROP = N_(
    "There is a drop, and the runs so far cannot show whether it reaches `gate.loss`. Raise "
    "`gate.runs`, or add cases."
)
_RECORDED_DROP = N_(
    "There is a drop, and a recording cannot be run again to show whether it repeats. "
    "Compare the live systems, or add cases."
)
_DRIFTED = N_(
    "The older version no longer gives its stored result. Check that its settings still lead to "
    "the old code, and run it again."
)
_DOUBTS = {"noise": _NOISY_DROP, "judge": _UNSURE_DROP, "drift": _DRIFTED}
_FAULTS = {
    ("error", "fail"): N_("New errors repeat, in {cases}."),
    ("error", "inconclusive"): N_("There are new errors, which may be chance, in {cases}."),
    ("leak", "fail"): N_("Another user's data newly leaks, in {cases}."),
    ("leak", "inconclusive"): N_("Both versions leak, and only this one did in {cases}."),
    ("secret", "fail"): N_("A secret is newly stored, in {cases}."),
    ("secret", "inconclusive"): N_(
        "Both versions store secrets, and only this one did in {cases}."
    ),
}


class Runs(NamedTuple):
    """One step's rows, from as many runs of one version as of the other."""

    old: Sequence[Tables]
    new: Sequence[Tables]


def compare(
    old_name: str,
    old: Mapping[Step, Tables],
    new: Mapping[Step, Tables],
    rules: GateSettings = _DEFAULTS,
    again: Mapping[Step, Runs] | None = None,
    recorded: bool = False,
    secrets: bool = True,
) -> Comparison:
    """`old` and `new` hold the same steps, measured on the same suite with the same judges.
    `again` holds their reruns. With `recorded`, one of the two cannot be run again. With
    `secrets`, to store a new one is a fault."""
    steps = {}
    for step in new:
        more = (again or {}).get(step, Runs((), ()))
        steps[step] = Runs([old[step], *more.old], [new[step], *more.new])
    pairs, lost = _pairs(steps)
    erring = {step for step, runs in steps.items() if any(map(_errs, runs))}
    scores = {
        metric.id: _scores(metric, rows, steps[metric.step]) for metric, rows in pairs.items()
    }
    outcomes = reruns.losses(scores, rules.loss, rules.runs)
    found = [fault for step, runs in steps.items() for fault in _faults(step, runs, rules)]
    found = [pair for pair in found if secrets or pair[0].kind != "secret"]
    faults = tuple(fault for fault, _ in found)
    rerun = {fault.step for fault, outcome in found if outcome.rerun}
    verdicts = [fault.status for fault in faults]
    changes, reasons = {}, list[str]([_ERRING] if erring else [])
    reasons += [N_("This version no longer shows {ids}.", ids=", ".join(lost))] if lost else []
    for metric, rows in pairs.items():
        outcome = outcomes[metric.id]
        status, reason = _status(metric, rows, outcome, recorded)
        if metric.step in erring:
            status, reason = "inconclusive", None
        elif outcome.rerun:
            rerun.add(metric.step)
        if metric.id == "leak_rate":
            leaks = [f.status for f in faults if (f.kind, f.step) == ("leak", metric.step)]
            status = worst([status, *leaks])
        any_scale = _is_on_any_scale(metric, steps[metric.step])
        changes[metric.id] = _change(rows, outcome.p_value, status, any_scale)
        verdicts.append(status)
        reasons += [reason] if reason else []
    if not (pairs or reasons):
        reasons.append(N_("The two versions scored no case in common."))
    verdict = worst([*verdicts, "inconclusive" if reasons else "pass"])
    flipped = [flip for metric, rows in pairs.items() for flip in _flips(metric, rows)]
    flipped.sort(key=lambda flip: (not flip.worse, changes[flip.metric].status != "fail"))
    return Comparison(
        version=old_name,
        verdict=verdict,
        reason=join(dict.fromkeys(reasons)) if reasons and verdict != "fail" else None,
        metrics=changes,
        flipped=tuple(flipped),
        faults=faults,
        loss=rules.loss,
        runs={step: len(runs.new) for step, runs in steps.items()},
        rerun=tuple(step for step in steps if step in rerun),
    )


def _errs(runs: Sequence[Tables]) -> bool:
    counts = [(it.cases, it.errors, it.apart) for it in map(tally, runs)]
    return bool(Tally(*map(sum, zip(*counts, strict=True))).doubts)


def _pairs(steps: Mapping[Step, Runs]) -> tuple[dict[OfflineMetric, pl.DataFrame], list[str]]:
    """Each gated metric's paired cases, and the metrics that the new version stopped showing."""
    pairs, lost = {}, []
    for metric in METRICS.values():
        if isinstance(metric, OfflineMetric) and metric.gated and metric.step in steps:
            runs, measure = steps[metric.step], metric.gate_measure or metric.measure
            before, after = (_cases(measure, side) for side in runs)
            if len(both := _paired(before, after)):
                pairs[metric] = both.sort(_KEY)
            hidden = measure.cases(runs.new[0]).filter(pl.col("hidden").is_not_null())
            if len(before) and (both.is_empty() or len(before.join(hidden, on=_KEY, how="semi"))):
                lost.append(metric.id)
    return pairs, lost


def _cases(measure: Measure, runs: Sequence[Tables]) -> pl.DataFrame:
    """Each case's mean `score`, the `least` and the `most` that its unsure verdicts allow, and
    its score in each of the `runs`. Its mean stands in for a run that did not score it."""
    found = []
    for number, tables in enumerate(runs):
        rows, score = measure.scored(tables), measure.score
        ways = each_way(rows).select("_row", way=score).group_by("_row", maintain_order=True)
        ends = ways.agg(least=pl.min("way"), most=pl.max("way")).drop("_row")
        scored = by_case(rows.hstack(ends), score=score, least=pl.col("least"), most=pl.col("most"))
        found.append(scored.select(*_KEY, "cluster", "asked", "score", "least", "most", run=number))
    score = pl.col("score")
    each = [
        score.filter(pl.col("run") == at).first().fill_null(score.mean()) for at in range(len(runs))
    ]
    # Rounded, so that the same scores in another order are no change.
    means = pl.col("score", "least", "most").mean().round(12)
    cases = pl.concat(found).group_by(_KEY, maintain_order=True)
    return cases.agg(pl.first("cluster", "asked"), means, runs=pl.concat_list(each))


def _paired(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """The cases of both. One has moved only as far as it has however its unsure verdicts fall.
    `guessed` is its change by the judge's best guess, and `feared` that with only the older
    version's verdicts guessed."""
    old = before.select(*_KEY, before="score", old_least="least", old_most="most", old_runs="runs")
    score, least, most = pl.col("score"), pl.col("least"), pl.col("most")
    old_least, old_most = pl.col("old_least"), pl.col("old_most")
    nearest = pl.col("before").clip(least, most).clip(old_least, old_most)
    return after.join(old, on=_KEY).with_columns(
        before=nearest,
        score=nearest.clip(least, most),
        guessed=score - pl.col("before"),
        feared=pl.col("before").clip(least, most) - pl.col("before"),
        unsure=(least < most) | (old_least < old_most),
    )


def _is_on_any_scale(metric: OfflineMetric, runs: Runs) -> bool:
    measure = metric.measure
    sides = (*runs.old, *runs.new)
    return isinstance(measure, OwnMeasure) and not all(map(measure.is_yes_or_no, sides))


def _sign(metric: OfflineMetric) -> int:
    return 1 if metric.better == "higher" else -1


def _scores(metric: OfflineMetric, rows: pl.DataFrame, runs: Runs) -> reruns.Scores:
    span = metric.measure.span(runs.old[0]) if isinstance(metric.measure, OwnMeasure) else 1
    sign = _sign(metric) / span
    old, new = (sign * np.array(rows[name].to_list()).T for name in ("old_runs", "runs"))
    changes = sign * (rows["score"] - rows["before"]).to_numpy()
    feared = -sign * float(rows["feared"].to_numpy().mean())
    return reruns.Scores(old, new, changes, rows["cluster"], feared)


def _status(
    metric: OfflineMetric, rows: pl.DataFrame, outcome: RegressionResult, recorded: bool
) -> tuple[Verdict, str | None]:
    if outcome.doubt == "noise" and recorded:
        return "inconclusive", _RECORDED_DROP
    if outcome.doubt:
        return "inconclusive", _DOUBTS[outcome.doubt]
    guessed = -_sign(metric) * rows["guessed"].sum() / len(rows)
    if outcome.verdict == "pass" and guessed >= _LARGE_GUESS and rows["unsure"].any():
        return "inconclusive", _UNSURE_DROP
    return outcome.verdict, None


def _change(rows: pl.DataFrame, p_value: float, status: Verdict, any_scale: bool) -> Change:
    # The interval is for changes of at most 1, and a team's own metric may be on any scale.
    changes = (rows["score"] - rows["before"]).to_numpy()
    size = float(np.abs(changes).max()) if any_scale else 1
    unit = paired.difference(changes / (size or 1), 0, rows["cluster"])
    ends = {name: size * (getattr(unit, name) or 0) for name in ("value", "low", "high")}
    estimate = unit.model_copy(update=ends)
    before, after = rows.select(pl.col("before", "score").mean()).row(0)
    unsure = int(rows["unsure"].sum())
    return Change(
        **dict(estimate), before=before, after=after, p_value=p_value, unsure=unsure, status=status
    )


def _faults(
    step: Step, runs: Runs, rules: GateSettings
) -> Iterator[tuple[Fault, RegressionResult]]:
    finders = (_erred, _leaked, _stored_secrets)
    errors, leaks, secrets = ([list(map(find, side)) for side in runs] for find in finders)
    notable = rules.loss / 2 * tally(runs.new[0]).cases
    erred, leaked, told = (
        [list(map(set, side)) for side in sides] for sides in (errors, leaks, secrets)
    )
    found: dict[
        Literal["error", "leak", "secret"], tuple[RegressionResult, list[list[_Events]]]
    ] = {
        "error": (reruns.new_errors(erred[0], erred[1], notable, rules.runs), errors),
        "leak": (reruns.new_leaks(leaked[0], leaked[1], rules.runs), leaks),
        "secret": (reruns.new_leaks(told[0], told[1], rules.runs), secrets),
    }
    for kind, (outcome, (old, new)) in found.items():
        if outcome.verdict != "pass":
            every = ChainMap(*new)
            events = sorted(set(every).difference(*old) or set(every).difference(old[0]) or every)
            events.sort(key=lambda event: -sum(event in run for run in new))
            fresh = [every[event] for event in events]
            text = _FAULTS[kind, outcome.verdict].format(cases=named(fresh))
            cases = tuple(f"{user}/{case}" for user, case in fresh)
            yield (
                Fault(step=step, kind=kind, status=outcome.verdict, text=text, cases=cases),
                outcome,
            )


def _erred(tables: Tables) -> _Events:
    """A judge's own failure is not the system's."""
    failed = (row for rows in tables.values() for row in rows.filter(FAILED).to_dicts())
    errors = ((case_of(row), sentence(row, "error")) for row in failed)
    return {
        case: case
        for case, error in errors
        if not (isinstance(error, Message) and error.id == UNJUDGED.id)
    }


def _leaked(tables: Tables) -> _Events:
    leak = of_results("leaked_from").list.drop_nulls().list.len() > 0
    searches = (tables[name] for name in ("queries", "tasks") if name in tables)
    found = _on_cases(rows.filter(leak) for rows in searches)
    if "memories" in tables:
        # A memory's place and wording can change from run to run. Whose data it is does not.
        owned = tables["memories"].with_columns(owner=added("leaked_from", pl.lit(None)))
        for user, case, owner in owned.select(*_KEY, "owner").drop_nulls("owner").rows():
            found.setdefault((user, "listed", owner), (user, case))
    return found


def _stored_secrets(tables: Tables) -> _Events:
    """By user and kind, since a memory's place and wording can change from run to run."""
    rows = tables["memories"].select(*_KEY, "secrets").rows() if has_these_checks(tables) else ()
    return {(user, kind): (user, case) for user, case, kinds in rows for kind in kinds}


def _on_cases(found: Iterable[pl.DataFrame]) -> _Events:
    return {case: case for rows in found for case in rows.select(_KEY).rows()}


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
            worse=_sign(metric) * (row["score"] - row["before"]) < 0,
        )
        for row in moved.iter_rows(named=True)
    ]
