"""What the figures of a team's own log columns need beyond those of the built-in metrics."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import polars as pl

from memcheckup.assets.online.figures.doubts import Doubt
from memcheckup.assets.online.figures.tables import ARMS, Tables, arm_of, count_cases, without_bots
from memcheckup.lang import N_, join
from memcheckup.metrics.own import ColumnMetric
from memcheckup.schema.figure import Figure
from memcheckup.stats import arms

_VALUE = pl.col("value")
_HAS_VALUE = _VALUE.is_not_null()
_MOST_LOST = 0.05
_LEAST_ANSWERED = 0.8
"""One arm's share of cases that have a value, over the other's."""
_NO_ROWS = pl.Schema(
    {"user_id": pl.UInt64(), "arm": pl.String(), "day": pl.Int8(), "key": pl.String()}
    | {"per": pl.String(), "value": pl.Float64(), "unreadable": pl.Boolean(), "cases": pl.UInt32()}
)
_INGEST = N_("Run `memcheckup ingest` on this week's logs again.")


def with_tables(tables: Tables, metrics: Iterable[ColumnMetric]) -> Tables:
    """The week's tables, with each metric's own."""
    found, stored = dict(tables), tables.get("own", _NO_ROWS.to_frame())
    for metric in metrics:
        rows = stored.filter(key=metric.key, per=metric.per)
        if metric.blank is not None:
            # An arm whose log never has the column does not have a rate of zero.
            blank = ~_HAS_VALUE & ~pl.col("unreadable") & _HAS_VALUE.any().over("arm")
            rows = rows.with_columns(value=pl.when(blank).then(metric.blank).otherwise(_VALUE))
        found[metric.table] = rows.select(_NO_ROWS.names())
    return found


@dataclass(frozen=True)
class Scale:
    """Numbers are worked on between 0 and 1, as rates are. This leads there and back."""

    least: float = 0
    span: float = 1

    def restore(self, figure: Figure, relative: bool) -> Figure:
        names = ["value", "low", "high", "control", "control_low", "control_high"]
        names += [] if relative else ["at_best", "with_bots"]
        numbers = {name: getattr(figure, name) for name in names}
        update = {k: self.least + self.span * x for k, x in numbers.items() if x is not None}
        if figure.deviation is not None:
            update["deviation"] = self.span * figure.deviation
        return figure.model_copy(update=update)


def scaled(metric: ColumnMetric, cases: pl.DataFrame) -> tuple[ColumnMetric, pl.DataFrame, Scale]:
    """The metric with the unit that its values show, and those values between 0 and 1."""
    if cases["value"].is_in([0.0, 1.0]).all():
        return replace(metric, unit="share"), cases, Scale()
    least, most = cases.select(least=_VALUE.min(), most=_VALUE.max()).row(0)
    scale = Scale(least, most - least)
    return metric, cases.with_columns((_VALUE - least) / (scale.span or 1)), scale


def errors(tables: Tables, metric: ColumnMetric, arm: str = "canary") -> int:
    return count_cases(tables[metric.table].filter("unreadable"), arm)


def absent(tables: Tables, metric: ColumnMetric) -> Figure:
    """The team asked for this metric, so that the canary lacks it is never a pass."""
    if not count_cases(tables[metric.table], "canary"):
        unread = N_("This version's log rows were read without {column}.", column=metric.source)
        return Figure(missing="system", reason=join((unread, _INGEST)))
    reason = N_(
        "The log has no number, yes or no in {column} for this version. Check metrics.{name}.",
        column=metric.source,
        name=metric.id,
    )
    return Figure(missing="system", reason=reason, errors=errors(tables, metric))


def unread(tables: Tables, metric: ColumnMetric) -> list[Doubt]:
    """The sessions of files that were ingested before the metric was added."""
    read = tables.get("own", _NO_ROWS.to_frame()).filter(key=metric.key, per="session")
    sessions = tables["sessions"]
    share = max(
        (
            1 - count_cases(read, arm) / every
            for arm in ARMS
            if (every := count_cases(sessions, arm))
        ),
        default=0,
    )
    if share <= _MOST_LOST:
        return []
    text = N_(
        "{share:.0%} of an arm's sessions were read without {column}.",
        share=share,
        column=metric.source,
    )
    # The arms' values may be of different days.
    return [Doubt(join((text, _INGEST)), math.inf)]


def doubts(tables: Tables, metric: ColumnMetric) -> list[Doubt]:
    rows = without_bots(tables[metric.table])
    return [*_unreadable(tables, metric), *_unequal(rows, metric), *_one_sided(rows, metric)]


def _unreadable(tables: Tables, metric: ColumnMetric) -> Iterable[Doubt]:
    """Such cells are no random sample: they may be all the words for "bad"."""
    for arm, name in ARMS.items():
        lost = errors(tables, metric, arm)
        kept = count_cases(tables[metric.table].filter(_HAS_VALUE), arm)
        if kept and lost > _MOST_LOST * (lost + kept):
            text = N_(
                "{share:.0%} of {arm}'s values in {column} are not numbers. Give their meaning "
                "in metrics.{name}.values, and ingest again.",
                share=lost / (lost + kept),
                arm=name,
                column=metric.source,
                name=metric.id,
            )
            yield _missing(text, arm, kept / (lost + kept))


def _unequal(rows: pl.DataFrame, metric: ColumnMetric) -> Iterable[Doubt]:
    """Who answers a survey depends on how they feel, so unlike rates compare unlike people."""
    rates = {arm: found for arm in ARMS if (found := arm_of(rows, arm, _HAS_VALUE))}
    if len(rates) < len(ARMS):
        return
    fewer, more = sorted(rates, key=lambda arm: rates[arm].mean)
    if not 0 < rates[fewer].mean < _LEAST_ANSWERED * rates[more].mean:
        return
    if (arms.relative_change(rates[more], rates[fewer], True, arms.ALPHA).low or 0) > 0:
        text = N_(
            "{canary:.0%} of the canary's cases have a value in {column}, and {control:.0%} of "
            "control's. Check that both arms ask for it, and log it, alike.",
            canary=rates["canary"].mean,
            control=rates["control"].mean,
            column=metric.source,
        )
        yield _missing(text, fewer, rates[fewer].mean / rates[more].mean)


def _missing(text: str, arm: str, kept: float) -> Doubt:
    """The canary's missing cases may all have been the best, and control's all the worst."""
    return Doubt(text, times=1 / kept) if arm == "canary" else Doubt(text, plus=1 - kept)


def _one_sided(rows: pl.DataFrame, metric: ColumnMetric) -> Iterable[Doubt]:
    """A column that is filled in only for a yes would be 100% in both arms."""
    if rows["value"].null_count() and rows["value"].drop_nulls().unique().to_list() == [1]:
        yield Doubt(
            N_(
                "{column} is only ever yes or blank. If a blank means no, set blank = 0 under "
                "[metrics.{name}].",
                column=metric.source,
                name=metric.id,
            )
        )
