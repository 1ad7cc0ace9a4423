"""The rows that a soak stores. They are part of the store's format: only add columns."""

from dataclasses import dataclass, field

from memcheckup.schema.rows import CaseRow
from memcheckup.schema.soak import Probing


@dataclass(kw_only=True)
class CheckpointRow(CaseRow):
    """One user's store at one checkpoint, before it was searched."""

    turns: int
    probing: Probing
    active: int | None = None
    retired: int | None = None


@dataclass(kw_only=True)
class SampledRow(CaseRow):
    """An active memory that was drawn for the duplicate rate."""

    turns: int
    id: str
    text: str
    repeats: str | None
    """The id of an earlier memory that says the same."""


@dataclass(kw_only=True)
class TopicRow(CaseRow):
    """How many active memories from one session are on one topic."""

    turns: int
    topic: str
    topics: int
    """The size of the basis."""
    memories: int


@dataclass(kw_only=True)
class ProbeHit:
    """A search result. `text` is what fitted in the context."""

    id: str
    text: str
    states: list[str]
    """Among the facts that the probe is about."""
    judge: str | None
    unsure: list[str] = field(default_factory=list)
    parts: list[list[str]] = field(default_factory=list)
    """Where it takes up several ranks, the facts first stated at each."""


@dataclass(kw_only=True)
class ProbeOutcome:
    """The judged columns of a `ProbeRow`."""

    recall: float | None = None
    ndcg: float | None = None
    stale: bool | None = None


@dataclass(kw_only=True)
class ProbeRow(ProbeOutcome, CaseRow):
    """One search at one checkpoint, with its results and scores."""

    turns: int
    needs: list[str]
    expected: list[str]
    outdated: list[str]
    about_change: bool
    """It is about a changed or withdrawn fact."""
    results: list[ProbeHit] = field(default_factory=list)
    latency_ms: float | None = None
    otherwise: list[ProbeOutcome] = field(default_factory=list)
