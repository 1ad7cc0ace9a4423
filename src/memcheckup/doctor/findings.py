"""What the doctor reports."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["pass", "fail", "inconclusive", "not_measured"]
LABELS = {
    "indexing": "Writes become searchable",
    "isolation": "Users are isolated",
    "sharing": "Users may say the same thing",
    "crowding": "Other users crowd no one out",
    "long_turn": "A long turn is kept whole",
    "listing": "Lists are whole",
    "k": "K is honoured",
    "dates": "Dates survive",
    "chinese": "Chinese survives",
    "structure": "Links and summaries can be read",
    "answers": "Memory switches on and off",
    "cleanup": "Clean-up works",
}


@dataclass(frozen=True)
class Finding:
    """`not_measured` is an ability that the system lacks. A pass may carry advice as its cure."""

    status: Status
    finding: str
    cure: str | None = None


@dataclass(frozen=True)
class Report:
    version: str
    seconds: float
    checks: dict[str, Finding]
    metrics: dict[str, str | None]
    """Each offline metric, with the reason if this system does not allow it."""
    error: str | None = None
    """Why the checks could not finish."""

    @property
    def verdict(self) -> Status:
        statuses = {check.status for check in self.checks.values()}
        if "fail" in statuses:
            return "fail"
        return "inconclusive" if self.error or "inconclusive" in statuses else "pass"
