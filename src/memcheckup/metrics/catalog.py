"""Every metric, in the card's order. To add some, write a module with `METRICS` and list it.

One process may hold several checkups, each with metrics of its own. So `METRICS` has a team's own
only inside `including`.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module

from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.measures import OfflineMetric
from memcheckup.steps import STEPS

_MODULES = (
    "write",
    "harms",
    "structure",
    "retrieval",
    "cost",
    "tasks",
    "online",
    "soak",
    "audit",
)


def _declared(own: Iterable[Metric] = ()) -> dict[str, Metric]:
    found: dict[str, Metric] = {}
    modules = (import_module(f"{__package__}.{name}") for name in _MODULES)
    metrics = (metric for module in modules for metric in module.METRICS)
    for metric in sorted((*metrics, *own), key=lambda metric: STEPS.index(metric.step)):
        if found.setdefault(metric.id, metric) is not metric:
            raise ValueError(f"two metrics have the id '{metric.id}'")
    return found


BUILT_IN: Mapping[str, Metric] = _declared()
OFFLINE = tuple(metric for metric in BUILT_IN.values() if isinstance(metric, OfflineMetric))
OFFLINE_BY_ID = {metric.id: metric for metric in OFFLINE}
_current = ContextVar("metrics", default=BUILT_IN)


class _Catalogue(Mapping[str, Metric]):
    def __getitem__(self, name: str) -> Metric:
        return _current.get()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_current.get())

    def __len__(self) -> int:
        return len(_current.get())


METRICS: Mapping[str, Metric] = _Catalogue()


@contextmanager
def including(own: Iterable[Metric]) -> Iterator[None]:
    """Inside it, and in this thread, `METRICS` has the built-in metrics and these."""
    token = _current.set(_declared(own))
    try:
        yield
    finally:
        _current.reset(token)
