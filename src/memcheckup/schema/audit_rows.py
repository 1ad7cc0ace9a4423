"""The rows that an audit stores. They are part of the store's format: only add columns.

The tables of its attempt hold no text and no real id. `FINDINGS` does, and is kept apart from them.
"""

from dataclasses import dataclass, field
from datetime import datetime

import polars as pl

from memcheckup.schema.audit import FindingKind
from memcheckup.schema.rows import CaseRow

_TIME = pl.Datetime("us", "UTC")


@dataclass(kw_only=True)
class AuditOutcome:
    """The judged column of an `AuditRow`."""

    kind: FindingKind | None = None


@dataclass(kw_only=True)
class AuditRow(AuditOutcome, CaseRow):
    """A memory that the judges read. `user` and `case` are pseudonyms, and `asked` is empty."""

    characters: int
    created_at: datetime | None
    user_logged: bool
    """The log has sessions of its user."""
    logged: bool
    """The log can speak for it."""
    otherwise: list[AuditOutcome] = field(default_factory=list)


@dataclass(kw_only=True)
class AuditTotals:
    """The one row of the table "totals"."""

    retired: int = 0
    unlisted_users: int = 0
    """The users of a live version who were not asked for, since the sample was full."""
    logs_named: bool = False
    log_rows: int = 0
    log_rows_lost: int = 0


USERS = pl.Schema(
    {
        "user": pl.String(),
        "memories": pl.Int64(),
        "secrets": pl.Int64(),
        "sampled": pl.Boolean(),
        "failed": pl.Boolean(),
    }
)
"""Every user who was read. `failed` says that the system or the judge gave an error."""

FINDINGS = pl.Schema(
    {
        "id": pl.String(),
        "user": pl.String(),
        "kind": pl.String(),
        "text": pl.String(),
        "unsure": pl.Boolean(),
        "cause": pl.String(),
        "evidence_of": pl.String(),
        "evidence_id": pl.String(),
        "evidence_text": pl.String(),
        "evidence_time": _TIME,
        "created_at": _TIME,
        "line": pl.Int64(),
        "pseudonym": pl.String(),
        "case": pl.String(),
        "margin": pl.Float64(),
        "found": pl.Boolean(),
    }
)
"""Each finding, and with `found` false each other suspicion that the judge could not dismiss."""
