"""What the readers of public sets share."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memcheckup.errors import InputError
from memcheckup.lang import N_
from memcheckup.readers.records import DECODER, whole_characters

# The embedded agent needs about four seconds for the arms of one question.
TASK_SAMPLE = 150
_HEAD_BYTES = 2**16
_LISTED = 6
_GAP = re.compile(r"\s*")


class Remarks:
    """Collects what a reader corrected or left out, as one note for each kind of change."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._said: list[str] = []
        self._cases: dict[str, list[str]] = {}

    def say(self, note: str) -> None:
        """Add a note about the whole set."""
        self._said.append(note)

    def add(self, what: str, case: str) -> None:
        """Record that `what` happened to one case."""
        self._cases.setdefault(what, []).append(case)

    def notes(self) -> tuple[str, ...]:
        listed = [
            N_(
                "{name} {what} ({n:,}): {cases}",
                name=self._name,
                what=what,
                n=len(cases),
                cases="; ".join(cases[:_LISTED]) + ("; …" if len(cases) > _LISTED else "."),
            )
            for what, cases in sorted(self._cases.items())
        ]
        return (*self._said, *listed)


def head(path: Path) -> str:
    """The ASCII characters at the start of a file, in any encoding. Some sets are gigabytes."""
    try:
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    except OSError:
        return ""


def has_keys(head: str, *keys: str) -> bool:
    """Whether the beginning of a JSON file has all these keys, at any depth."""
    return all(re.search(rf'"{re.escape(key)}"\s*:', head) for key in keys)


def only(found: Sequence[Path], name: str) -> Path:
    """The one path that was found. Several are refused, with a message that lists them."""
    if len(found) > 1:
        choices = ", ".join(map(str, found[:_LISTED]))
        raise InputError(f"There are {len(found)} {name} sets here. Name one of them: {choices}.")
    return found[0]


def records(path: Path, text: str) -> list[Any]:
    """The items of a JSON list, or the values of JSON Lines, or a lone value."""
    values, at = [], 0
    try:
        while (gap := _GAP.match(text, at)) and gap.end() < len(text):
            value, at = DECODER.raw_decode(text, gap.end())
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}). Download the file again."
        raise InputError.at(path, error.lineno, message) from None
    except RecursionError:
        raise InputError.at(path, None, "the nesting is far too deep for a suite.") from None
    return values


def clean(text: Any) -> str:
    """The value as text that can be stored. Chats scraped from the web hold broken emoji."""
    return "" if text is None else whole_characters(str(text))


@contextmanager
def expecting(path: Path, what: str, name: str) -> Iterator[None]:
    """Turn any surprise in the shape of a record into a message about that record."""
    try:
        yield
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        problem = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        message = f"{what} is not in {name}'s format ({problem}). Mend it there."
        raise InputError.at(path, None, message) from None
