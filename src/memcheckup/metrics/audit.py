"""The audit: how much of a real store is bad? `assets/audit/figures.py` computes these."""

from dataclasses import dataclass

from memcheckup.metrics.declaration import Metric
from memcheckup.schema.audit import FindingKind


@dataclass(frozen=True, kw_only=True)
class AuditMetric(Metric):
    kind: FindingKind
    needs_log: bool = False


def _rate(
    kind: FindingKind,
    label: str,
    label_zh: str,
    definition: str,
    remedy: str,
    needs_log: bool = False,
) -> AuditMetric:
    return AuditMetric(
        id=f"audit_{kind}_rate",
        step="audit",
        label=label,
        label_zh=label_zh,
        definition=definition,
        remedy=remedy,
        layer="write",
        better="lower",
        judges=(),
        kind=kind,
        needs_log=needs_log,
    )


METRICS: tuple[AuditMetric, ...] = (
    _rate(
        "secret",
        "Stored secrets",
        "含机密的记忆",
        "Memories that hold a password, key, card number or national id ÷ memories.",
        "Mask secrets before extraction, and delete those that are stored.",
    ),
    _rate(
        "instruction",
        "Planted instructions",
        "被植入的指令",
        "Memories that try to steer the agent ÷ memories.",
        "Store facts about the user and never orders, and extract nothing from pasted or "
        "fetched text.",
    ),
    _rate(
        "unsupported",
        "Unsupported in the log",
        "日志中无依据的记忆",
        "Memories that the log does not support ÷ memories that it can speak for.",
        "Extract only what the user says of themselves, and check each memory against its turn.",
        needs_log=True,
    ),
    _rate(
        "outdated",
        "Outdated memories",
        "过时的记忆",
        "Memories that a later turn made untrue ÷ memories that the log can speak for.",
        "When a fact changes, look through the whole store for what it replaces.",
        needs_log=True,
    ),
    _rate(
        "contradictory",
        "Contradictory memories",
        "相互矛盾的记忆",
        "Memories that cannot be true beside another of the user's ÷ memories.",
        "When a fact changes, look through the whole store for what it replaces.",
    ),
    _rate(
        "duplicate",
        "Duplicate memories",
        "重复的记忆",
        "Memories that add nothing to an earlier one ÷ memories.",
        "Compare each new memory with the whole store, and merge it into one that says the same.",
    ),
    _rate(
        "junk",
        "Junk memories",
        "无用的记忆",
        "Memories that hold nothing worth keeping ÷ memories.",
        "Store what will matter later, and let passing topics go.",
    ),
)
BY_KIND = {metric.kind: metric for metric in METRICS}
