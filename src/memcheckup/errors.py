"""Errors that reach the user as one message and an exit code, with no traceback."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

Choice = TypeVar("Choice", bound=str)
EXIT_CODES = {"pass": 0, "fail": 1, "inconclusive": 3}
"""For each verdict. An error has its own."""


class CheckupError(Exception):
    """The work could not finish. The message says why, and what to do."""

    exit_code = 4


class InputError(CheckupError):
    """A file, setting or argument is wrong. The message names the place and the cure."""

    exit_code = 2

    @classmethod
    def at(cls, path: Path | str, line: int | None, message: str) -> "InputError":
        """An error about a file, and about one line of it if `line` is given."""
        return cls(f"{path}, line {line}: {message}" if line else f"{path}: {message}")


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence for an error message: it offers the known word nearest to `word`, or lists the
    known words if none is near.
    """
    choices = sorted(known)
    by_fold = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(word.casefold(), by_fold, n=1):
        return f"Did you mean '{by_fold[near[0]]}'?"
    if not choices:
        return "There are none to choose from."
    return f"Choose from: {', '.join(choices[:20])}{', …' if len(choices) > 20 else ''}."


def chosen(flag: str, given: str | Iterable[str], choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """The choices in a list, or in a text with commas, in the order of `choices`."""
    listed = given.split(",") if isinstance(given, str) else given
    words = [str(word).strip().lower() for word in listed]
    for word in words or [""]:
        if word not in choices:
            raise InputError(f"{flag}: there is no '{word}'. {suggest(word, choices)}")
    return tuple(choice for choice in choices if choice in words)
