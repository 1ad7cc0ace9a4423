"""A team's own metrics: declared from its settings to be measured, and from a card to be shown."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from memcheckup.lang import N_
from memcheckup.metrics.catalog import including
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.measures import OfflineMetric
from memcheckup.metrics.online import OnlineMetric
from memcheckup.metrics.own_functions import TABLES, OwnMeasure
from memcheckup.schema.card import Card, MetricResult, VersionCard
from memcheckup.schema.own_metrics import OwnMetric
from memcheckup.settings.metrics import MetricSettings
from memcheckup.steps import Layer, Step

Given = ParamSpec("Given")
Shown = TypeVar("Shown")

_LAYERS: dict[Step, Layer] = {
    "write": "write",
    "retrieval": "retrieval",
    "tasks": "agent",
    "online": "online",
}
_DEFINITIONS = {
    "session": N_("Your own metric: the mean of the log's {source}, over sessions."),
    "message": N_("Your own metric: the mean of the log's {source}, over messages."),
    "case": N_("Your own metric: the mean of {source}, over the step's cases."),
}
_REMEDY = N_("Read the cases with the worst {source}, and the memories that they were given.")


@dataclass(frozen=True, kw_only=True)
class ColumnMetric(OnlineMetric):
    """A log's column. Its `table` is not stored, but made from the week's table `own`."""

    key: str
    source: str
    per: str
    blank: float | None


def declared(
    metrics: Mapping[str, MetricSettings], stamps: Mapping[str, str | None] | None = None
) -> tuple[Metric, ...]:
    """Each has the unit "number" until its values show that they are all yes or no.

    `stamps` are those of today's functions, by their metrics' names.
    """
    return tuple(
        _function(name, it.step, it, (stamps or {}).get(name)) if it.step else _column(name, it)
        for name, it in metrics.items()
    )


def _column(name: str, it: MetricSettings) -> ColumnMetric:
    return ColumnMetric(
        **_common(name, _described(name, it)),
        table=f"own {name}",
        column="value",
        absent="",
        key=it.key,
        source=it.column,
        per=it.per,
        blank=it.blank,
    )


def _function(name: str, step: Step, it: MetricSettings, stamp: str | None) -> OfflineMetric:
    measure = OwnMeasure(table=TABLES[step], name=name, stamp=stamp)
    return OfflineMetric(
        **_common(name, _described(name, it)),
        measure=measure,
        gated=True,
        gate_measure=replace(measure, by_user=step == "write"),
    )


def for_card(
    metrics: Mapping[str, MetricSettings], readings: Collection[Mapping[str, MetricResult]]
) -> dict[str, OwnMetric]:
    """Those that have any of a version's `readings`."""
    found = {}
    for name, it in metrics.items():
        if own := [each[name] for each in readings if name in each]:
            measured = [reading for reading in own if reading.value is not None]
            yes_or_no = measured and all(reading.deviation is None for reading in measured)
            unit = "share" if yes_or_no else "number"
            found[name] = _described(name, it).model_copy(update={"unit": unit})
    return found


def of_cards(versions: Iterable[VersionCard]) -> AbstractContextManager[None]:
    """Inside it, `METRICS` has the metrics that these versions carry."""
    carried: dict[str, tuple[tuple[bool, bool], OwnMetric]] = {}
    for version in versions:
        for name, it in version.own_metrics.items():
            # A version with no value says nothing of the unit, and one number makes it a number.
            readings = (version.metrics, *(week.metrics for week in version.weeks.values()))
            measured = any(name in each and each[name].value is not None for each in readings)
            weight = measured, it.unit == "number"
            if name not in carried or weight > carried[name][0]:
                carried[name] = weight, it
    return including(shown_as({name: it for name, (_weight, it) in carried.items()}).values())


def shown_as(carried: Mapping[str, OwnMetric]) -> dict[str, Metric]:
    return {name: Metric(**_common(name, it)) for name, it in carried.items()}


def with_own_metrics(
    show: Callable[Concatenate[Card, Given], Shown],
) -> Callable[Concatenate[Card, Given], Shown]:
    """For a function through which a card comes to be shown."""

    @wraps(show)
    def shown(card: Card, /, *values: Given.args, **named: Given.kwargs) -> Shown:
        with of_cards(card.versions.values()):
            return show(card, *values, **named)

    return shown


def _described(name: str, it: MetricSettings) -> OwnMetric:
    return OwnMetric(
        step=it.step or "online",
        label=it.label or name,
        label_zh=it.label_zh or it.label or name,
        better=it.better,
        unit="number",
        source=it.column or it.use,
        per="case" if it.use else it.per,
    )


def _common(name: str, it: OwnMetric) -> dict[str, Any]:
    return it.model_dump(exclude={"source", "per"}) | {
        "id": name,
        "definition": _DEFINITIONS[it.per].format(source=it.source),
        "remedy": _REMEDY.format(source=it.source),
        "layer": _LAYERS[it.step],
        "headline": True,
        "judges": (),
    }
