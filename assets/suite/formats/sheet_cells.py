"""Reads a CSV file or a workbook as grids of text, undoing what a spreadsheet did to the cells."""

import csv
import json
import re
from bisect import bisect
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from memcheckup.errors import InputError
from memcheckup.files import decode, read_bytes
from memcheckup.readers import workbook
from memcheckup.readers.quoting import quotes_are_text
from memcheckup.readers.records import MAX_LINE_CHARACTERS, as_text
from memcheckup.text.dates import MONTHS

ENDINGS = (".csv", ".tsv", ".xlsx")
HEADER_WITHIN = 50
_WORKBOOK = "\0workbook"
_MAX_UNPACKED_BYTES = 2**28
_MAX_CELLS = 10_000_000
_MAX_LINES = 2**20
_MAX_CHARACTERS = 32_000_000

Cell = str | list[str] | None
"""Text, a date as [ISO, as shown], or None for the continuation of a merged cell above."""
Grid = list[tuple[int, list[Cell]]]
"""The rows that hold anything, each with its number."""


def text_of(path: Path, encoding: str | None = None) -> str:
    """A suite file's text. For a workbook it is the cells, which saving again does not change."""
    raw = read_bytes(path)
    if raw.startswith(b"PK\x03\x04"):
        sheets = workbook.sheets(raw, path, _MAX_UNPACKED_BYTES)
        return _WORKBOOK + json.dumps([(sheet.title, _grid(sheet, path)) for sheet in sheets])
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        message = "this is an old or password-protected workbook. Save it as xlsx or CSV."
        raise InputError.at(path, None, message)
    return decode(raw, path, encoding)


def is_table(path: Path, text: str) -> bool:
    """Whether a suite file is a spreadsheet. `text` comes from `text_of`."""
    return text.startswith(_WORKBOOK) or path.suffix.lower() in (*ENDINGS, ".txt")


def grids(path: Path, text: str, known: Callable[[Sequence[Cell]], int]) -> dict[str | None, Grid]:
    """Each sheet by its name. `known` counts the column names in a row, to find the separator."""
    if text.startswith(_WORKBOOK):
        return dict(json.loads(text.removeprefix(_WORKBOOK)))
    if text.count("\n") > _MAX_LINES or len(text) > _MAX_CHARACTERS:
        message = f"this has more than {_MAX_LINES:,} lines or {_MAX_CHARACTERS:,} characters."
        raise InputError.at(path, None, f"{message} Split it into a folder of files.")
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines = text.rstrip("\x1a").split("\n")
    start, separator = header_line(lines, known)
    rest = (line + "\n" for line in lines[start:])
    unquoted = separator == "\t" and quotes_are_text(lines[start], lines[start + 1 :])
    reader = csv.reader(
        rest,
        delimiter=separator,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=True,
    )
    grid: Grid = []
    line = start + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                grid.append((line, list(cells)))
            line = start + reader.line_num + 1
    except csv.Error:
        message = "a quotation mark is not closed. Double each one inside a quoted cell."
        raise InputError.at(path, line, message) from None
    return {None: grid}


def header_line(lines: Sequence[str], known: Callable[[Sequence[Cell]], int]) -> tuple[int, str]:
    """The index of the line that names the most columns, and its separator."""
    return max(
        ((at, mark) for at in range(min(len(lines), HEADER_WITHIN)) for mark in ",\t;"),
        key=lambda one: known(next(csv.reader([lines[one[0]][:10_000]], delimiter=one[1]), [])),
    )


def _grid(sheet: workbook.Worksheet, path: Path) -> Grid:
    rows: dict[int, dict[int, Cell]] = {}
    width = 0
    for row, cells in sheet.rows():
        rows[row] = {at: _shown(cell.value, cell.number_format) for at, cell in cells.items()}
        width = max(width, *cells)
        if len(rows) * width > _MAX_CELLS:
            message = f"sheet '{sheet.title}' spans more than {_MAX_CELLS:,} cells."
            raise InputError.at(path, None, f"{message} Delete what lies beside its table.")
    numbers = sorted(rows)
    for merged in sheet.merged:
        for row in numbers[bisect(numbers, merged.min_row) : bisect(numbers, merged.max_row)]:
            rows[row][merged.min_col] = None
    return [(row, [rows[row].get(at, "") for at in range(1, width + 1)]) for row in numbers]


def _shown(value: Any, form: str) -> Cell:
    """What was typed, as far as the cell's format shows. For example, 20% is stored as 0.2."""
    if isinstance(value, datetime):
        value = (value + timedelta(seconds=0.5)).replace(microsecond=0)
        return [value.isoformat(), _date(value, form)]
    if isinstance(value, timedelta):
        minutes = round(value.total_seconds() / 60)
        return f"{minutes // 60}:{minutes % 60:02d}"
    if isinstance(value, time):
        if "am/pm" in form.lower():
            return f"{value.hour % 12 or 12}:{value.minute:02d} {'PM' if value.hour > 11 else 'AM'}"
        return f"{value.hour}:{value.minute:02d}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in form:
            return f"{value * 100:.12g}%"
        if re.fullmatch("0{2,}", form) and value == int(value):
            return f"{int(value):0{len(form)}d}"
        if sign := re.search("[$€£¥]", re.sub(r"\[\$(?=[^$])", "", form)):
            return f"{sign[0]}{value:.15g}"
    return re.sub("\r\n?|_x000D_\n?", "\n", as_text(value) or "")


def _date(value: datetime, form: str) -> str:
    """Typing "May 5" or 5月5日 gives a date in this year, in a format that hides the year."""
    month, parts = MONTHS[value.month - 1], re.sub(r"\[.*?\]", "", form.lower())
    if "y" not in parts:
        return f"{value.month}月{value.day}日" if "月" in parts else f"{month} {value.day}"
    if "d" not in parts:
        return f"{value.year}年{value.month}月" if "月" in parts else f"{month} {value.year}"
    return value.isoformat(" ", "minutes").removesuffix(" 00:00")
