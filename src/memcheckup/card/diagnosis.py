"""Which layer to fix first."""

from collections import Counter
from collections.abc import Mapping, Sequence

from memcheckup.card.model import Diagnosis
from memcheckup.metrics.catalog import METRICS
from memcheckup.steps import Layer

_LAYER_OF_CAUSE: Mapping[str, Layer] = {
    "never stored": "write",
    "stored but not retrieved": "retrieval",
    "not retrieved": "retrieval",
    "an outdated fact won": "retrieval",
    "retrieved but not used": "agent",
    "used but still wrong": "agent",
}


def diagnose(failed: Sequence[str], causes: Sequence[str]) -> Diagnosis:
    """`failed` holds the ids of the metrics that failed, and `causes` one per failed task.

    Task gain outranks the rest, so where it fails the layer is the one that lost most tasks.
    Otherwise it is the earliest with a failed line, since later layers work on its output.
    """
    metrics = [metric for metric in METRICS.values() if metric.id in failed]
    layer = metrics[0].layer if metrics else None
    if causes and any(metric.step == "tasks" for metric in metrics):
        layer = Counter(_LAYER_OF_CAUSE[cause] for cause in causes).most_common(1)[0][0]
    return Diagnosis(layer=layer, causes=dict(Counter(causes).most_common()))
