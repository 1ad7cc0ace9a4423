"""One file of a suite as plain values, each of which can be traced to its line."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from memcheckup.errors import InputError
from memcheckup.validation import Location

_MOST_FINDINGS = 5_000


@dataclass(frozen=True)
class Position:
    """A file, with a line, or a worksheet and a row."""

    path: Path
    line: int | None = None
    sheet: str | None = None

    def __str__(self) -> str:
        if self.sheet is None:
            return f"{self.path}, line {self.line}" if self.line else str(self.path)
        return f"{self.path}, sheet '{self.sheet}'" + (f", row {self.line}" if self.line else "")

    def refusal(self, message: str) -> InputError:
        """An error that names this position."""
        return InputError(f"{self}: {message}")


@dataclass(frozen=True)
class SuiteProblem:
    """A problem in a suite.

    An error stops it from running. A warning means a figure may mislead.
    """

    place: Position
    message: str
    severity: Literal["error", "warning"] = "error"


class Document:
    """A file's `content`, with the position of each value and the problems found so far."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.content: Any = None
        self.places: dict[Location, Position] = {}
        self.findings: list[SuiteProblem] = []
        self.notes: list[str] = []
        """What the card should say about this file."""

    def place(self, where: Location) -> Position:
        """The position of a value, or of the nearest enclosing value that has one."""
        while where and where not in self.places:
            where = where[:-1]
        return self.places.get(where) or Position(self.path)

    def report(self, where: Location, message: str) -> None:
        """Record an error at a value. After too many, raise the first."""
        self.findings.append(SuiteProblem(self.place(where), message))
        if len(self.findings) > _MOST_FINDINGS:
            first = self.findings[0]
            raise first.place.refusal(
                f"{first.message} Over {_MOST_FINDINGS:,} more faults follow."
            )
