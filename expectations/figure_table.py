"""A step's table of figures, which is what the suites of pass lines validate.

Each metric is a column. The rows are the value, the ends of its interval, and the same again with
the unsure cases counted each way. Great Expectations says which rows miss the line, and
`verdicts` makes a status of that.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial

import polars as pl

from memcheckup.expectations import gx
from memcheckup.expectations.lines import PassLines
from memcheckup.schema.card import PassLine
from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Estimate

Meets = Callable[[float | None], bool]
"""Whether one of the numbers in a metric's column meets its line. A missing number does not."""

_WAYS = ("", "unsure_least_", "unsure_most_")
_ENDS = ("value", "low", "high")
ROWS = (*(way + end for way in _WAYS for end in _ENDS), "at_best", "with_bots")


def validate(
    figures: Mapping[str, Figure],
    fitted: Mapping[str, PassLine | None],
    lines: PassLines,
    run: gx.Validate,
) -> dict[str, Meets]:
    """Put each figure to its line. `fitted` is the part of each line that applies, if any does."""
    applied = {name: line for name, line in fitted.items() if line}
    numbers = {name: _column(figures[name], line) for name, line in applied.items()}
    # Great Expectations would pass a column of nulls, so it is not asked about one.
    suite = {
        name: lines.expectations[name].with_kwargs(max_value=line.max)
        for name, line in applied.items()
        if any(number is not None for number in numbers[name])
    }
    columns = (pl.Series(each.columns[0], numbers[n], pl.Float64) for n, each in suite.items())
    table = pl.DataFrame([pl.Series("row", ROWS), *columns])
    outcomes = run(table, list(suite.values())) if suite else []
    met: dict[str, dict[float | None, bool]] = {name: {} for name in applied}
    for name, outcome in zip(suite, outcomes, strict=True):
        met[name] = {n: at not in outcome.unexpected_rows for at, n in enumerate(numbers[name])}
    return {name: partial(_meets, found) for name, found in met.items()}


def each_way(figure: Figure, line: PassLine) -> list[Estimate]:
    """What the line is judged on: by the best guess, and then with the unsure cases each way."""
    if line.relative:
        return [figure.worsening or Estimate(), *(figure.unsure_worsening or ())]
    if figure.value is None or not figure.unsure:
        return [figure]

    def moved(by: float) -> Estimate:
        ends = {"value": figure.value, "low": figure.low, "high": figure.high}
        return Estimate.model_validate({k: x + by for k, x in ends.items() if x is not None})

    return [figure, *(moved(bound - figure.value) for bound in figure.bounds or ())]


def _column(figure: Figure, line: PassLine) -> list[float | None]:
    """The figure's number for each of `ROWS`."""
    numbers = {"at_best": figure.at_best, "with_bots": figure.with_bots}
    for way, estimate in zip(_WAYS, each_way(figure, line), strict=False):
        numbers |= {way + end: getattr(estimate, end) for end in _ENDS}
    return [_cell(numbers.get(row)) for row in ROWS]


def _cell(number: float | None) -> float | None:
    # Rounding keeps 0.3 − 0.2 from missing a line of 0.1 by one bit.
    return None if number is None or math.isnan(number) else round(float(number), 12)


def _meets(met: Mapping[float | None, bool], number: float | None) -> bool:
    cell = _cell(number)
    return cell is not None and met[cell]
