"""Step 1's rows about links and summaries. They are part of the store's format: only add columns.

A system that lacks `edges` or `summaries` has no such table.
"""

from dataclasses import dataclass, field
from typing import Literal

from memcheckup.schema.rows import CaseRow

LinkProblem = Literal["unsupported", "outdated", "reversed"]
SummaryProblem = Literal["unsupported", "outdated", "empty"]
Break = Literal["no sources", "unknown id", "foreign id", "cycle"]
Standing = Literal["judged", "not sampled", "duplicate", "retired"]


@dataclass(kw_only=True)
class EdgeOutcome:
    """The judged columns of an `EdgeRow`."""

    right: bool | None = None


@dataclass(kw_only=True)
class EdgeRow(EdgeOutcome, CaseRow):
    """A link, or one row for a user whose links could not be listed or judged."""

    text: str = ""
    """Its source, relation and target, as the system wrote them, joined by arrows."""
    sources: list[str] = field(default_factory=list)
    standing: Standing = "judged"
    problem: LinkProblem | None = None
    evidence: str = ""
    """The fact or turn that supports it, that replaced it, or that comes nearest."""
    cited: bool | None = None
    """A right link's `sources` are all this user's turns, and one of them names its ends."""
    otherwise: list[EdgeOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class SummaryOutcome:
    """The judged columns of a `SummaryRow`."""

    agrees: bool | None = None


@dataclass(kw_only=True)
class SummaryRow(SummaryOutcome, CaseRow):
    """A summary, or one row for a user whose summaries could not be listed or judged."""

    id: str = ""
    text: str = ""
    sources: list[str] = field(default_factory=list)
    merged_from: list[str] = field(default_factory=list)
    standing: Standing = "judged"
    turns: int = 0
    """How many turns it leads back to."""
    traceable: bool | None = None
    broken: Break | None = None
    problem: SummaryProblem | None = None
    conflicting: list[str] = field(default_factory=list)
    """Its claims that are at fault, in the user's voice."""
    evidence: str = ""
    otherwise: list[SummaryOutcome] = field(default_factory=list)
