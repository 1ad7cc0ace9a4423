"""Applying pass lines to figures. Great Expectations makes every comparison with a line."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from memcheckup.expectations import figure_table, gx
from memcheckup.expectations.figure_table import Meets, each_way
from memcheckup.expectations.lines import PassLines
from memcheckup.lang import N_, join, plural
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.shortfall import shortfall, within_reach
from memcheckup.metrics.write import FEW_RESTATEMENTS
from memcheckup.schema.card import MetricResult, PassLine, Verdict
from memcheckup.schema.expectations import Expectations
from memcheckup.schema.figure import Figure, too_few
from memcheckup.settings.model import LineSettings
from memcheckup.stats import sample_size
from memcheckup.stats.records import FEWEST_CASES, Estimate

_BOUNDED = ("share", "score")
_MORE_CASES = plural(
    "One more case, from a new user, would probably settle it.",
    "About {n:,} more cases, from new users, would probably settle it.",
)
_UNSURE = N_("The judge is unsure of {unsure:,} of its cases, which could turn this line.")
_SETTLE = N_(
    "Label them with `memcheckup review`, or send them to an LLM with "
    '`use = "openai"` and `cases = "unsure"` under [judge].'
)
_SETTLE_AUDIT = N_("Label them with `memcheckup review --kind audit`, and audit again.")
_ASK_AN_LLM = N_('Send them to an LLM with `use = "openai"` and `cases = "unsure"` under [judge].')
_UNSURE_ONLINE = N_(
    "The turns on which the judge is unsure could turn this line. Wait for more users, or label "
    "some with `memcheckup review --kind repeat,correction` and run `memcheckup calibrate --fit`."
)
_ANYWAY = N_("That cannot explain a failure of this size.")
_BOTS = N_(
    "The line is met only without a few users who are far busier than all others. If they are "
    "bots, leave them out of the export."
)


def read(
    figures: Mapping[str, Figure],
    lines: PassLines,
    rules: LineSettings,
    validate: gx.Validate = gx.validate,
) -> dict[str, MetricResult]:
    """Each figure with its status against its line, and the reason where that is not plain."""
    figures = {name: _finite(figure) for name, figure in figures.items()}
    fitted = {n: _fit(METRICS[n], lines[n], figure) for n, figure in figures.items() if n in lines}
    meets = figure_table.validate(figures, fitted, lines, validate)
    readings = {}
    for name, figure in figures.items():
        line = fitted.get(name)
        if line is None:
            outcome = _unlined(figure, name in lines)
            # Doubts about a line say nothing of a figure that has none, unless it lost cases.
            outcome |= {} if figure.errors else {"doubts": ()}
        elif figure.missing:
            waived = name in rules.waive or METRICS[name].waived_with in rules.waive
            blocking = figure.missing == "system" and not waived and not line.warning
            outcome = {"status": "not_measured", "blocking": blocking}
        elif _fails_anyway(figure, line, meets[name]):
            worse = "worse" if line.relative else None
            outcome = {
                "status": "fail",
                "outcome": worse,
                "reason": join((*figure.doubts, _ANYWAY)),
            }
        elif figure.doubts or figure.value is None:
            outcome = _undecided(join(figure.doubts) or figure.reason)
        elif line.relative:
            outcome = _against_control(figure, line, meets[name])
        else:
            outcome = _against_line(METRICS[name], figure, line, meets[name], rules.strict)
        with_bots = figure.with_bots
        if (
            line
            and outcome["status"] == "pass"
            and not (with_bots is None or meets[name](with_bots))
        ):
            outcome = _undecided(_BOTS)
        more, advice = None, None
        decided = outcome["status"] in ("pass", "fail")
        if line and decided and (why := _unsure(METRICS[name], figure, line, meets[name], rules)):
            outcome = _undecided(why) | {"unsettled": True}
        elif line and METRICS[name].step not in ("online", "soak", "audit"):
            more, advice = _advice(METRICS[name], figure, line, meets[name], rules.strict)
        if line and line.warning and outcome["status"] in ("fail", "inconclusive"):
            why = outcome.get("reason") or N_("It misses its line.")
            outcome |= {"status": "info", "reason": join((why, N_("That line is only a warning.")))}
        if advice:
            reason = join((outcome.get("reason"), advice))
            outcome |= {"more_cases": more, "reason": reason}
        if figure.value is not None and figure.bounds is None:
            outcome |= {"bounds": (figure.value, figure.value)}
        readings[name] = MetricResult(**{**dict(figure), "line": line, **outcome})
    return readings


def verdict(readings: Iterable[MetricResult], expectations: Expectations = ()) -> Verdict:
    """Fail if any line fails. Pass only if some line passes and none is left open.

    One of the team's `expectations` can fail it or leave it open too, unless it is a warning.
    """
    readings = list(readings)
    statuses = {reading.status for reading in readings}
    statuses |= {each.status for each in expectations if not each.warning} - {"pass"}
    if "fail" in statuses:
        return "fail"
    open_lines = "inconclusive" in statuses or any(reading.blocking for reading in readings)
    return "pass" if "pass" in statuses and not open_lines else "inconclusive"


def _finite(figure: Figure) -> Figure:
    """Great Expectations lets NaN through any line, and infinity through a lower bound."""
    if all(math.isfinite(n) for n in (*_numbers(figure), *_numbers(figure.worsening))):
        return figure
    return Figure(n=figure.n, errors=figure.errors, reason=N_("The figure is not a finite number."))


def _numbers(estimate: Estimate | None) -> list[float]:
    numbers = (estimate.value, estimate.low, estimate.high) if estimate else ()
    return [number for number in numbers if number is not None]


def _fails_anyway(figure: Figure, line: PassLine, meets: Meets) -> bool:
    """A doubt blocks a pass, but must not hide a failure that it cannot explain."""
    if figure.at_best is None:
        return False
    if line.relative:
        return figure.at_best > 0
    return not meets(figure.at_best) and not meets(figure.value)


def _unsure(
    metric: Metric, figure: Figure, line: PassLine, meets: Meets, rules: LineSettings
) -> str | None:
    """Why the unsure cases leave the line open, where they could turn it."""
    guess, *ends = each_way(figure, line)
    if not ends:
        return None
    if line.relative:
        # Counting a guess as yes in both arms adds noise, so significance is not asked of that.
        if _is_worse(guess):
            stands = _is_worse(ends[0]) and (ends[1].value or 0) > 0
        else:
            stands = not any(_is_worse(end) or (end.value and not meets(end.value)) for end in ends)
        return None if stands else _UNSURE_ONLINE
    statuses = {
        _against_line(metric, each, line, meets, rules.strict)["status"] for each in (guess, *ends)
    }
    low, high = figure.bounds or (0, 0)
    spans_band = statuses == {"fail"} and line.min is not None and low < line.min < high
    if len(statuses) == 1 and not spans_band:
        return None
    settle = _SETTLE if metric.on_review_sheets else _ASK_AN_LLM
    settle = _SETTLE_AUDIT if metric.step == "audit" else settle
    return join((_UNSURE.format(unsure=figure.unsure), settle))


def withheld(readings: dict[str, MetricResult], reason: str) -> dict[str, MetricResult]:
    """The same figures, with every line left undecided."""
    undecided = {"status": "inconclusive", "reason": reason, "marginal": False, "outcome": None}
    undecided["more_cases"] = None
    return {
        name: reading.model_copy(update=undecided)
        if reading.status in ("pass", "fail")
        else reading
        for name, reading in readings.items()
    }


def _fit(metric: Metric, line: PassLine, figure: Figure) -> PassLine | None:
    """The part of a band that the suite can exercise."""
    if metric.line_rule != "band" or figure.ceiling is None:
        return line
    ceiling = round(figure.ceiling, 12)
    if line.min is not None and ceiling < line.min:
        return None
    if line.min is not None and line.max is not None and ceiling > line.max:
        return line.model_copy(update={"max": None})
    return line


def _unlined(figure: Figure, had_line: bool) -> dict[str, Any]:
    if figure.value is None:
        return {"status": "not_measured"}
    if had_line:
        unmeasured = Figure(missing="data", reason=FEW_RESTATEMENTS, ceiling=figure.ceiling)
        return {**dict(unmeasured), "status": "not_measured"}
    return {"status": "info"}


def _undecided(reason: str | None) -> dict[str, Any]:
    return {"status": "inconclusive", "reason": reason or N_("There is no figure to judge.")}


def _against_line(
    metric: Metric, figure: Estimate, line: PassLine, meets: Meets, strict: bool
) -> dict[str, Any]:
    low, high = meets(figure.low), meets(figure.high)
    if not meets(figure.value):
        spans = (
            figure.low is not None
            and figure.high is not None
            and line.min is not None
            and figure.low < line.min <= figure.high
        )
        return {"status": "fail", "marginal": low or high or spans}
    marginal = not (low and high) and not _at_the_end(metric, line)
    if metric.line_rule == "gain" and (figure.low is None or figure.low <= 0):
        outcome = _undecided(N_("The line is met, but the interval includes no gain at all."))
    elif marginal and strict:
        outcome = _undecided(N_("The value meets the line, but lines.strict demands the interval."))
    else:
        outcome = {"status": "pass"}
    return outcome | {"marginal": marginal}


def _at_the_end(metric: Metric, line: PassLine) -> bool:
    """No interval can lie wholly on a line at the very end of a share's range."""
    return metric.unit in _BOUNDED and (line.max == 0 or line.min == 1)


def _advice(
    metric: Metric, figure: Figure, line: PassLine, meets: Meets, strict: bool
) -> tuple[int | None, str | None]:
    """How many more cases an offline line needs, and a sentence that says so."""
    # More cases mend neither errors nor a judge.
    if figure.value is None or figure.doubts not in ((), too_few(figure.n)):
        return None, None
    lacking = FEWEST_CASES - figure.n if figure.doubts else 0
    outcome = _against_line(metric, figure, line, meets, strict)
    undecided = outcome["status"] == "inconclusive"
    if lacking and not undecided:
        return lacking, N_("Add {n} more.", n=lacking)
    if not undecided and not outcome["marginal"]:
        return None, None
    edges = [edge for edge in (line.min, line.max) if edge is not None]
    if undecided and not strict:
        # A gain is left open only while it meets its line and is not clear of zero.
        more = sample_size.to_clear_zero(figure, line.min)
    elif round(figure.value, 12) in edges:
        return None, N_("The value is right on the line, so more cases may never settle it.")
    else:
        edges += [0.0] if metric.line_rule == "gain" else []
        more = sample_size.to_clear(figure, edges, metric.unit in _BOUNDED)
    if more is None:
        return None, None
    more = max(more, lacking)
    if not within_reach(more, figure.n):
        return more, N_("The value is too near the line for a larger suite to settle it.")
    return more, _MORE_CASES.format(n=more)


def _is_worse(worsening: Estimate) -> bool:
    return worsening.low is not None and worsening.low > 0


def _against_control(figure: Figure, line: PassLine, meets: Meets) -> dict[str, Any]:
    worsening = figure.worsening or Estimate()
    if _is_worse(worsening):
        return {"status": "fail", "outcome": "worse"}
    if worsening.high is not None and meets(worsening.high):
        return {"status": "pass", "outcome": "better" if worsening.high < 0 else "no worse"}
    return _undecided(shortfall(figure, line.max or 0))
