"""One file of a suite as plain values, each of which can be traced to where it was written."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from memcheckup.errors import InputError
from memcheckup.validation import Location

_MOST_FINDINGS = 5_000


@dataclass(frozen=True)
class Place:
    path: Path
    line: int | None = None
    sheet: str | None = None

    def __str__(self) -> str:
        if self.sheet is None:
            return f"{self.path}, line {self.line}" if self.line else str(self.path)
        return f"{self.path}, sheet '{self.sheet}'" + (f", row {self.line}" if self.line else "")

    def refusal(self, message: str) -> InputError:
        return InputError(f"{self}: {message}")


@dataclass(frozen=True)
class Finding:
    """An error keeps the suite from running. A warning lets it run, but a figure may mislead."""

    place: Place
    message: str
    severity: Literal["error", "warning"] = "error"


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.content: Any = None
        self.places: dict[Location, Place] = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        """What the card should say about this file."""

    def place(self, where: Location) -> Place:
        while where and where not in self.places:
            where = where[:-1]
        return self.places.get(where) or Place(self.path)

    def report(self, where: Location, message: str) -> None:
        self.findings.append(Finding(self.place(where), message))
        if len(self.findings) > _MOST_FINDINGS:
            first = self.findings[0]
            raise first.place.refusal(
                f"{first.message} Over {_MOST_FINDINGS:,} more faults follow."
            )
