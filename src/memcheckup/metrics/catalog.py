"""Every metric, in the card's order. To add some, write a module with `METRICS` and list it."""

from importlib import import_module

from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.measures import OfflineMetric
from memcheckup.steps import STEPS

_MODULES = (
    "write",
    "structure",
    "retrieval",
    "tasks",
    "online",
    "soak",
)


def _declared() -> dict[str, Metric]:
    found: dict[str, Metric] = {}
    modules = (import_module(f"{__package__}.{name}") for name in _MODULES)
    metrics = (metric for module in modules for metric in module.METRICS)
    for metric in sorted(metrics, key=lambda metric: STEPS.index(metric.step)):
        if found.setdefault(metric.id, metric) is not metric:
            raise ValueError(f"two metrics have the id '{metric.id}'")
    return found


METRICS = _declared()
OFFLINE = tuple(metric for metric in METRICS.values() if isinstance(metric, OfflineMetric))
OFFLINE_BY_ID = {metric.id: metric for metric in OFFLINE}
