"""Every metric, in the card's order."""

from memcheckup.metrics import online, retrieval, soak, tasks, write
from memcheckup.metrics.declaration import Metric

OFFLINE = (*write.METRICS, *retrieval.METRICS, *tasks.METRICS)
OFFLINE_BY_ID = {metric.id: metric for metric in OFFLINE}
METRICS: dict[str, Metric] = {
    metric.id: metric for metric in (*OFFLINE, *online.METRICS, *soak.METRICS)
}
