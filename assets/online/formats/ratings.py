"""Decides what the numbers in a feedback column mean, which only the whole column can show."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import polars as pl

from memcheckup.assets.online.formats.values import feedbacks, label, labelled, roles
from memcheckup.settings.logs import LogSettings

STARS = {"0": 0} | {f"{half / 2:g}": (half > 6) - (half < 6) for half in range(2, 11)}
_NAMED_STARS = re.compile(r"stars?(?![a-z])|csat|星")


def is_stars(name: str, values: Collection[str]) -> bool:
    """Whether a column holds star ratings, by its name or by having a 4 or a 5.

    With only low numbers, 1 could as well be a like and 2 a dislike.
    """
    numbers = _numbers(values)
    named = _NAMED_STARS.search(name.lower()) is not None
    return numbers <= STARS.keys() and (named or not numbers.isdisjoint({"4", "4.5", "5"}))


def is_other_scale(values: Collection[str], own: Collection[str]) -> bool:
    """Whether the numbers are on an unknown scale, where 1 may be the best or the worst.

    `own` are the values that the settings explain. If those include 2, then 1 still means a like.
    """
    return any(float(number) > 1 + (number in own) for number in _numbers([*values, *own]))


def _numbers(values: Collection[str]) -> set[str]:
    return {value for value in values if re.fullmatch(r"-?\d+(\.\d+)?", value)}


class Ratings:
    """One file's feedback values. Pass every row to `see` before asking for `meanings`."""

    def __init__(self, settings: LogSettings) -> None:
        self._settings = settings
        self._given, self._unrated_replies = Counter[str](), 0

    def see(self, rows: pl.DataFrame) -> None:
        meanings = roles(self._settings.values)
        spoken = rows.select("role", "feedback", said=pl.col("text") != "")
        for role, cell, said, count in spoken.group_by(pl.all()).len().iter_rows():
            if cell is not None:
                self._given[label(cell)] += count
            elif said and meanings.get(label(role or "")) == "assistant":
                self._unrated_replies += count

    def meanings(self, files: Sequence["Ratings"]) -> dict[str, int]:
        """The sign of each value. A file with only 0 and 1 follows the `files` ingested with it."""
        values = self._settings.values
        numbers, own = _numbers(self._given), labelled(values.feedback)
        if numbers <= {"0", "1"}:
            numbers = numbers.union(*(_numbers(file._given) for file in files))
        meanings = feedbacks(values)
        if is_stars(self._settings.columns.feedback, numbers):
            meanings |= STARS
        elif is_other_scale(numbers, own):
            del meanings["1"]
        elif "-1" not in numbers and self._unrated_replies > self._given["0"]:
            # No feedback is an empty cell here, so 0 must be something else.
            meanings["0"] = -1
        return meanings | own
