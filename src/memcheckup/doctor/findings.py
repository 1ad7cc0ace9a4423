"""The result of each of the doctor's checks, and the report that holds them."""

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
class CheckResult:
    """The result of one check.

    The status `not_measured` means that the system lacks the ability. A pass may have advice in
    `cure`.
    """

    status: Status
    finding: str
    cure: str | None = None


@dataclass(frozen=True)
class DoctorReport:
    """The results for one version. `checks` has the same keys as `LABELS`."""

    version: str
    seconds: float
    checks: dict[str, CheckResult]
    metrics: dict[str, str | None]
    """For each offline metric, why this system does not support it. None if it does."""
    error: str | None = None
    """Why the checks could not finish."""

    @property
    def verdict(self) -> Status:
        statuses = {check.status for check in self.checks.values()}
        if "fail" in statuses:
            return "fail"
        return "inconclusive" if self.error or "inconclusive" in statuses else "pass"
