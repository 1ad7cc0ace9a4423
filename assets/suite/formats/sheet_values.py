"""Parses times, lists and yes-or-no cells, as people type them and spreadsheets keep them."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import polars as pl

from memcheckup.assets.suite.formats.document import Position
from memcheckup.assets.suite.formats.schema import parse_time
from memcheckup.assets.suite.formats.sheet_rows import TIMES, SuiteRow
from memcheckup.errors import InputError
from memcheckup.readers.records import fold
from memcheckup.readers.times import EARLIEST, LATEST, TimeStyle, parse_times
from memcheckup.settings.logs import LogSettings

NOTHING = ("none", "-", "[]", "{}", "无")
SEPARATOR = re.compile(r"[|｜\n]")
COMMA = re.compile(r"[,;，；、]")
_YES = ("yes", "y", "true", "1", "x", "✓", "是", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "否", "falsch", "faux")

Times = dict[str, datetime]


def times(rows: Sequence[SuiteRow], path: Path) -> Times:
    """Every time that can be read, by its text."""
    places: dict[str, Position] = {}
    for row in rows:
        for key in row.cells.keys() & set(TIMES):
            places.setdefault(row.cells[key], row.place)
    found = {}
    for text in places:
        with suppress(ValueError):
            found[text] = parse_time(text)
    if rest := [text for text in places if text not in found]:
        lines = pl.Series([places[text].line for text in rest])
        parsed = parse_times(pl.Series(rest), LogSettings(), "UTC")
        time_style = TimeStyle(path, LogSettings(), "UTC")
        time_style.see(parsed.with_columns(line=lines, timestamp=pl.Series(rest)))
        try:
            read = time_style.settle(parsed)["time"]
        except InputError as error:
            text = next((text for text in rest if f"'{text}'" in str(error)), rest[0])
            message = f"'{text}' may have its day or its month first."
            raise places[text].refusal(f"{message} Write the year first: 2026-03-14.") from None
        pairs = zip(rest, read, strict=True)
        found |= {text: time for text, time in pairs if time and EARLIEST <= time < LATEST}
    return found


def items(text: str) -> list[str]:
    """Split a list at each vertical bar and line break. Items that hold those need a JSON list."""
    if text.startswith('["'):
        with suppress(ValueError, RecursionError):
            return [str(item) for item in json.loads(text)]
    return [item.strip() for item in SEPARATOR.split(text) if item.strip()]


def same(one: str, other: str) -> bool:
    """Whether two cells differ only as a spreadsheet changes them: in case, or by leading zeros."""
    return folded(one) == folded(other)


def folded(text: str) -> str:
    """A cell without the differences that `same` ignores."""
    return (
        text.lstrip("0") or "0"
        if text.isdecimal()
        else unicodedata.normalize("NFC", text).casefold()
    )


def flag(text: str) -> bool | str:
    """True or False. Other text is returned unchanged, for validation to refuse."""
    word = fold(text)
    return word in _YES if word in (*_YES, *_NO) else text
