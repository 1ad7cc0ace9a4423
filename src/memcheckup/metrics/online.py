"""What each online metric is, and which column of which stored table it is the mean of."""

from dataclasses import dataclass

from memcheckup.metrics.declaration import Metric
from memcheckup.steps import Layer, Step

LEAST_USERS = 30
"""In each arm, for a verdict."""


@dataclass(frozen=True, kw_only=True)
class OnlineMetric(Metric):
    step: Step = "online"
    layer: Layer = "online"
    table: str
    column: str
    """Null in rows that are not among this metric's cases."""
    absent: str
    """The reason that is given where the canary has no such case."""
    needs_replies: bool = False
    """It looks better where fewer replies are given or logged."""
    needs_order: bool = False
    """It depends on the order of a session's messages."""
    looks_back: bool = False
    """Its cases are judged against the user's earlier days."""
    line_from: str | None = None
    """The offline metric whose pass line it takes, unless it has its own."""


_NO_TURNS = "The log has no replies, or no user turns, for this version."
_NO_LOOKUPS = "The log does not show what was retrieved for this version."
_CORRECTIONS = "Read the corrected replies: look for outdated or wrongly merged memories."

METRICS: tuple[OnlineMetric, ...] = (
    OnlineMetric(
        id="repeat_question_rate",
        label="Repeated questions",
        label_zh="重复提问率",
        gloss="users ask the same thing again",
        definition="Questions that the same user had already asked in the 7 days before.",
        remedy="Check that earlier answers are stored, and found when the topic comes back.",
        better="lower",
        headline=True,
        table="turns",
        column="repeat",
        absent="The log has no user questions for this version.",
        looks_back=True,
    ),
    OnlineMetric(
        id="correction_count",
        label="Corrections",
        label_zh="纠正次数",
        definition="User turns that reject or correct the previous reply. The arms differ in size.",
        remedy=_CORRECTIONS,
        better="neither",
        unit="count",
        table="turns",
        column="correction",
        absent=_NO_TURNS,
        needs_replies=True,
        needs_order=True,
    ),
    OnlineMetric(
        id="corrections_per_100_turns",
        label="Corrections per 100 turns",
        label_zh="每百轮纠正次数",
        definition="Of every 100 user turns, those that reject or correct the previous reply.",
        remedy=_CORRECTIONS,
        better="lower",
        unit="per_100",
        table="turns",
        column="correction",
        absent=_NO_TURNS,
        needs_replies=True,
        needs_order=True,
    ),
    OnlineMetric(
        id="turns_to_completion",
        label="Turns to completion",
        label_zh="完成任务所需轮数",
        definition="Mean user turns until the task was done, over completed sessions.",
        remedy="See whether the agent asks for things that its memory should already hold.",
        better="lower",
        unit="turns",
        table="sessions",
        column="turns_to_completion",
        absent="No session of this version is marked as completed (task_completed).",
        needs_order=True,
    ),
    OnlineMetric(
        id="completion_rate",
        label="Completion rate",
        label_zh="任务完成率",
        definition="Sessions whose task was done, of those that began in the week.",
        remedy="Read the last turns of abandoned sessions for wrong or intrusive memories.",
        table="sessions",
        column="completed",
        absent="The log does not say which of this version's sessions were completed "
        "(task_completed).",
    ),
    OnlineMetric(
        id="personalization_consistency",
        label="Preferences kept",
        label_zh="个性化一致性",
        definition="Later sessions whose replies keep to the preferences that the user stated "
        "earlier, of those where one applies.",
        remedy="Put standing preferences in every prompt, whatever the query retrieves.",
        table="preferences",
        column="kept",
        absent="No stated preference applied to a later session of this version.",
        looks_back=True,
        needs_replies=True,
    ),
    OnlineMetric(
        id="online_hit_rate",
        label="Live hit rate",
        label_zh="线上命中率",
        gloss="live searches that return anything",
        definition="Look-ups that returned anything.",
        remedy="Lower the similarity cut-off, and check that new memories are indexed in time.",
        table="lookups",
        column="hit",
        absent=_NO_LOOKUPS,
        line_from="hit_rate",
    ),
    OnlineMetric(
        id="online_conflict_rate",
        label="Live conflict rate",
        label_zh="线上冲突率",
        gloss="live results that contradict",
        definition="Look-ups whose results contradict each other.",
        remedy="When a fact changes, retire the old memory as the new one is written.",
        better="lower",
        table="lookups",
        column="conflict",
        absent="The log does not show the text of what was retrieved for this version.",
        line_from="conflict_rate",
    ),
    OnlineMetric(
        id="online_stale_rate",
        label="Live stale rate",
        label_zh="线上过期率",
        gloss="live results that are out of date",
        definition="Look-ups that returned a memory marked as retired.",
        remedy="Filter retired memories out of searches.",
        better="lower",
        table="lookups",
        column="stale",
        absent="The log does not say whether this version's retrieved memories were retired.",
        line_from="stale_rate",
    ),
)
