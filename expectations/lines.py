"""Reading the pass lines: one suite per step, whose columns are metric ids."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from memcheckup.errors import suggest
from memcheckup.expectations.suites import (
    Expectation,
    bundled,
    edition,
    file_name,
    read_suite,
    team_files,
)
from memcheckup.metrics import online, own
from memcheckup.metrics.catalog import METRICS, including
from memcheckup.metrics.declaration import Metric
from memcheckup.schema.card import PassLine
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.steps import STEPS, Step

BETWEEN = "expect_column_values_to_be_between"
_RELATIVE = "_worsening"
_ARGUMENTS = ("column", "min_value", "max_value", "strict_min", "strict_max")
_RANGES = {"share": (0, 1), "score": (0, 1), "points": (-1, 1)}
_SINCE_EDITION = {"unsupported_rate": 2, "secret_count": 2}
"""The default lines that came later than the first release. A team's suite of an earlier edition
lacks them by no choice of the team's, so they still apply."""


class PassLines(Mapping[str, PassLine]):
    """Every pass line by metric id, in the form that the card shows."""

    def __init__(self, expectations: Mapping[str, Expectation]) -> None:
        self.expectations = dict(expectations)
        """The same lines as their suites have them. These are what Great Expectations runs."""

    def __getitem__(self, metric: str) -> PassLine:
        expectation = self.expectations[metric]
        arguments = expectation.kwargs
        return PassLine(
            min=arguments.get("min_value"),
            max=arguments.get("max_value"),
            strict_min=arguments.get("strict_min", False),
            strict_max=arguments.get("strict_max", False),
            relative=arguments["column"] != metric,
            warning=expectation.warning,
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self.expectations)

    def __len__(self) -> int:
        return len(self.expectations)


def load_lines(settings: Settings) -> PassLines:
    """The team's suite for each step that has one, and the bundled suite for the others."""
    with including(own.declared(settings.metrics)):
        lines = _suites(settings)
    return PassLines(_own_lines(settings, lines) | lines)


def _own_lines(settings: Settings, in_suites: Mapping[str, Expectation]) -> dict[str, Expectation]:
    """The lines of a team's own metrics, as the settings give them."""
    lines = {}
    for name, metric in settings.metrics.items():
        if name in in_suites and (keys := metric.model_fields_set & {"min", "max", "margin"}):
            message = f"'{name}' has a line in {in_suites[name].path.name} too. Remove one."
            raise fault(settings, ("metrics", name, min(keys)), message)
        if metric.bounded:
            kwargs = {"column": name, "min_value": metric.min, "max_value": metric.max}
        elif metric.column:
            kwargs = {"column": name + _RELATIVE, "max_value": metric.margin}
        else:
            continue
        lines[name] = Expectation(type=BETWEEN, kwargs=kwargs, path=settings.file, number=1)
    return lines


def _suites(settings: Settings) -> dict[str, Expectation]:
    for name in settings.lines.waive:
        if name not in METRICS:
            message = f"there is no metric '{name}' to waive. {suggest(name, METRICS)}"
            raise fault(settings, ("lines", "waive"), message)
    edited = team_files(settings)
    lines: dict[str, Expectation] = {}
    for step in STEPS:
        defaults, path = _read(bundled(step), step), edited.get(file_name(step))
        own = _read(path, step) if path else defaults
        newer = [n for n in defaults if path and _SINCE_EDITION.get(n, 0) > edition(path)]
        lines |= own | {name: defaults[name] for name in newer if name not in own}
    inherited = {
        metric.id: lines[metric.line_from].with_kwargs(column=metric.id)
        for metric in online.METRICS
        if metric.line_from in lines
    }
    return inherited | lines


def _read(path: Path, step: Step) -> dict[str, Expectation]:
    columns = {metric.id: metric for metric in METRICS.values() if metric.step == step}
    if step == "online":
        columns |= {m.id + _RELATIVE: m for m in columns.values() if m.better != "neither"}
    lines = {}
    for expectation in read_suite(path):
        column = str(expectation.kwargs.get("column"))
        try:
            if column not in columns:
                raise ValueError(
                    f"'{column}' is no metric of this step. {suggest(column, columns)} "
                    f"An expectation over cases goes in {file_name(step, 'TABLE')}."
                )
            metric = columns[column]
            if metric.id in lines:
                raise ValueError(f"'{metric.id}' has two lines. Join them in one.")
            _require_line(expectation, metric, relative=column != metric.id)
        except ValueError as error:
            raise expectation.error(str(error)) from None
        lines[metric.id] = expectation
    return lines


def _require_line(expectation: Expectation, metric: Metric, relative: bool) -> None:
    """Raise unless the expectation is a bound that the metric can both meet and miss."""
    arguments = expectation.kwargs
    if expectation.type != BETWEEN:
        raise ValueError(f"'{expectation.type}' is not a pass line. Use '{BETWEEN}'.")
    for key in arguments.keys() - _ARGUMENTS:
        raise ValueError(f"a pass line takes no '{key}'. {suggest(key, _ARGUMENTS)}")
    low, high = arguments.get("min_value"), arguments.get("max_value")
    if low is None and high is None:
        raise ValueError("it has no bound, so anything would pass. Add min_value or max_value.")
    least, most = _RANGES.get(metric.unit, (-math.inf, math.inf))
    for bound in (low, high):
        if bound is None:
            continue
        if type(bound) not in (int, float) or not math.isfinite(bound):
            raise ValueError(f"the bound {bound!r} is not a number. Write one, without quotes.")
        if not relative and not least <= bound <= most:
            raise ValueError(f"{metric.id} can never reach {bound}. Write a fraction: 0.1 for 10%.")
    if low is not None and high is not None and low > high:
        raise ValueError("min_value is over max_value. Swap them.")
    if relative and (low is not None or high is None or not 0 <= high <= 1):
        raise ValueError("a worsening takes only max_value: the margin, as in 0.25 for 25%.")
    strict = [arguments.get(key, False) for key in ("strict_min", "strict_max")]
    if not all(isinstance(flag, bool) for flag in strict):
        raise ValueError("strict_min and strict_max are true or false, without quotes.")
