"""The soak: does the memory hold up as it ages? `assets/soak/figures.py` computes these."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from memcheckup.metrics.declaration import Metric


@dataclass(frozen=True, kw_only=True)
class SoakMetric(Metric):
    curve: str
    """The id of the figure that is measured at each checkpoint."""
    reads: Literal["drift", "late"] = "drift"
    """The curve's late value less its early one, or its late value alone."""


_metric = partial(SoakMetric, step="soak", layer="retrieval")
_curve = partial(Metric, step="soak")

METRICS: tuple[SoakMetric, ...] = (
    _metric(
        id="recall_drift",
        label="Recall drift",
        label_zh="召回率漂移",
        gloss="change in needed facts found",
        definition="Recall at the late checkpoints − recall at the early ones.",
        remedy="Check what ages out of the store, and rerank so that later talk buries no fact.",
        unit="points",
        curve="recall_at_k",
    ),
    _metric(
        id="ndcg_drift",
        label="NDCG drift",
        label_zh="NDCG 漂移",
        gloss="change in the order's quality",
        definition="NDCG at the late checkpoints − NDCG at the early ones.",
        remedy="Keep small talk out of the store, and rerank more candidates as it grows.",
        unit="points",
        curve="ndcg_at_k",
    ),
    _metric(
        id="stale_drift",
        label="Stale drift",
        label_zh="过期召回率漂移",
        gloss="change in old facts given",
        definition="The stale rate at the late checkpoints − that at the early ones.",
        remedy="When a fact changes, look through the whole store for what it replaces.",
        layer="write",
        better="lower",
        unit="points",
        curve="stale_rate",
    ),
    _metric(
        id="duplicate_drift",
        label="Duplicate drift",
        label_zh="重复率漂移",
        gloss="change in repeated memories",
        definition="The duplicate rate at the late checkpoints − that at the early ones.",
        remedy="Compare each new memory with the whole store, and merge it into one that says the "
        "same.",
        layer="write",
        better="lower",
        unit="points",
        curve="duplicate_rate",
        judges=(),
    ),
    _metric(
        id="entropy_drift",
        label="Topic entropy drift",
        label_zh="主题熵漂移",
        definition="The Shannon entropy of the active memories' topics at the late checkpoints − "
        "that at the early ones.",
        remedy="Store what will matter later, and let passing topics go.",
        layer="write",
        better="neither",
        unit="bits",
        curve="topic_entropy",
        judges=(),
    ),
    _metric(
        id="latency_drift_ms",
        label="Latency P95 drift",
        label_zh="延迟 P95 漂移",
        gloss="change in slow searches' time",
        definition="P95 latency at the late checkpoints − P95 latency at the early ones.",
        remedy="Search an index instead of scanning the store, and cap the candidates.",
        better="lower",
        unit="ms",
        curve="latency_p95_ms",
        judges=(),
    ),
    _metric(
        id="late_ndcg",
        label="Late NDCG",
        label_zh="后期 NDCG",
        gloss="best results come first, 0 to 1",
        definition="NDCG at the late checkpoints.",
        remedy="If it is low from the first checkpoint on, mend what `memcheckup run` finds first.",
        unit="score",
        curve="ndcg_at_k",
        reads="late",
    ),
    _metric(
        id="late_stale_rate",
        label="Late stale results",
        label_zh="后期过期召回率",
        gloss="searches that give an old fact",
        definition="The stale rate at the late checkpoints.",
        remedy="Retire a memory whose fact is changed or withdrawn, and keep it out of searches.",
        layer="write",
        better="lower",
        curve="stale_rate",
        reads="late",
    ),
    _metric(
        id="late_latency_p95_ms",
        label="Late latency P95",
        label_zh="后期延迟 P95",
        gloss="19 searches in 20 are faster",
        definition="P95 latency at the late checkpoints.",
        remedy="Take model and network calls off the search path, or cap the candidates.",
        better="lower",
        unit="ms",
        curve="latency_p95_ms",
        reads="late",
        judges=(),
    ),
)

# These two are curves only, so they take no pass line and are not in the catalogue.
STORE_SIZE = _curve(
    id="store_size",
    label="Active memories",
    label_zh="有效记忆数",
    definition="The active memories of one user.",
    remedy="",
    layer="write",
    better="neither",
    unit="count",
)
TOPIC_ENTROPY = _curve(
    id="topic_entropy",
    label="Topic entropy",
    label_zh="主题熵",
    definition="The Shannon entropy of the active memories over a fixed list of topics.",
    remedy="",
    layer="write",
    better="neither",
    unit="bits",
)
