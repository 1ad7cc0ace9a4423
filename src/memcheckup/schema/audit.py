"""The audit of a real store, as the card's JSON has it."""

from datetime import date, datetime
from typing import Literal, get_args

from memcheckup.lang import Translatable
from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Frozen

FindingKind = Literal[
    "secret", "instruction", "junk", "unsupported", "contradictory", "outdated", "duplicate"
]
FINDING_KINDS: tuple[FindingKind, ...] = get_args(FindingKind)
"""Where several apply, the first is the memory's finding."""


class FindingEvidence(Frozen):
    """What shows that a memory is bad."""

    of: Literal["turn", "memory"]
    id: str | None
    """A turn's is its session's id and its number there, as in `s7:3`."""
    text: str
    time: datetime | None = None


class Finding(Frozen):
    """One bad memory. Secrets are masked in all its fields."""

    id: str | None
    """The memory's own id. A stored card leaves it out, since it may hold the user's."""
    user: str
    """On a stored card, a pseudonym."""
    kind: FindingKind
    text: str
    unsure: bool
    """It is only the judge's best guess."""
    cause: str | None = None
    """For an unsupported memory: `invented`, `assistant`, `misattributed` or `contradicted`."""
    remedy: Translatable
    evidence: FindingEvidence | None = None
    created_at: datetime | None = None
    line: int | None = None
    """Where it is in the export."""


class WorstUser(Frozen):
    user: str
    """On a stored card, the pseudonym that this user also has in the ingested logs."""
    memories: int
    findings: dict[FindingKind, int]


class Audit(Frozen):
    """A version's latest audit. Its rates are among the version's metrics."""

    week: date
    memories: int
    """The active memories that were read. All of them were searched for secrets."""
    users: int
    judged: int
    """Those of `memories` that the judges read."""
    sampled: bool
    """The store was too large to judge whole, so the rates are those of a sample of its users."""
    counts: dict[FindingKind, int]
    worst_users: tuple[WorstUser, ...]
    worst_findings: tuple[Finding, ...] = ()
    """A few of each kind. A stored card has them only with `audit.card_text`."""
    weeks: dict[str, dict[str, Figure]]
    """The rates of each week that was audited by the same judges."""
