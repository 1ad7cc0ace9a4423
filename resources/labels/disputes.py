"""Lines that people's labels stand against. They are inconclusive, and so blame no layer."""

from collections.abc import Callable, Mapping

from memcheckup.lang import N_
from memcheckup.schema.card import MetricResult
from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Estimate

_CORRECTED = N_(
    "Corrected by people's labels, the figure lies on the other side of this line. "
    "Run `memcheckup review` for more."
)


def reopened(reading: MetricResult, reason: str) -> MetricResult:
    undecided = {"status": "inconclusive", "reason": reason, "marginal": False, "more_cases": None}
    return reading.model_copy(update=undecided | {"unsettled": True})


def by_corrected_rates(
    readings: Mapping[str, MetricResult],
    rates: Mapping[str, Estimate],
    judge: Callable[[Mapping[str, Figure]], Mapping[str, MetricResult]],
) -> dict[str, MetricResult]:
    """A corrected rate rests on few labels, so it undoes a pass only with its whole interval."""
    figures = {name: Figure(**dict(rate)) for name, rate in rates.items()}
    baseline = readings.get("baseline_success")
    if (success := rates.get("task_success")) and baseline and baseline.value is not None:
        ends = success.model_dump(exclude={"n"}, exclude_none=True)
        figures["task_gain"] = Figure.model_validate(
            {k: x - baseline.value for k, x in ends.items()} | {"n": success.n}
        )
    found = dict(readings)
    for name, other in judge(figures).items():
        status, misses = readings[name].status, other.status == "fail"
        if (status == "fail" and not misses) or (
            status == "pass" and misses and not other.marginal
        ):
            found[name] = reopened(readings[name], _CORRECTED)
    return found
