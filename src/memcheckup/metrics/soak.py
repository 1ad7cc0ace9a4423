"""The soak's metrics."""

from memcheckup.metrics.declaration import Metric

METRICS: tuple[Metric, ...] = (
    Metric(
        id="recall_drift",
        step="soak",
        label="Recall drift",
        label_zh="召回漂移",
        definition="The change in recall.",
        remedy="",
        layer="retrieval",
        unit="points",
    ),
)
