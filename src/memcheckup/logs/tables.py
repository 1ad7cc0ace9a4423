"""CSV, TSV, xlsx and Parquet, wherever the header is and whatever separates the cells."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import polars as pl

from memcheckup.errors import InputError
from memcheckup.logs.records import (
    MAX_FILE_BYTES,
    MAX_LINE_CHARACTERS,
    TOO_LONG,
    Record,
    fold,
)

_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 50

Cells = tuple[int, Sequence[Any] | str]


def read_delimited(text: str, path: Path, names: Collection[str]) -> Iterator[Record]:
    """`names` are the folded column names by which the header is known."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines = text.split("\n")
    candidates = [
        (_known(cells, names), len(cells), index, delimiter)
        for index, line in enumerate(lines[:_HEADER_WITHIN])
        if len(line) <= MAX_LINE_CHARACTERS
        for delimiter in _DELIMITERS
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]
    if not candidates:
        raise InputError.at(path, 1, TOO_LONG)
    *_, start, delimiter = max(candidates, key=lambda one: (one[0], one[1] > 1, -one[2], one[1]))
    return _under_header(_cells(lines, start, delimiter), path, names)


def _cells(lines: list[str], start: int, delimiter: str) -> Iterator[Cells]:
    """A broken quote costs its own line only: reading starts again on the next."""
    width = 0
    while start < len(lines):
        first = start
        rest = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                width = width or len(cells)
                if len(cells) != width and first + reader.line_num > start + 1:
                    raise csv.Error
                yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            yield start + 1, _loosely(lines[start], delimiter, width)
            start += 1


def _loosely(line: str, delimiter: str, width: int) -> Sequence[str] | str:
    if len(line) > MAX_LINE_CHARACTERS:
        return TOO_LONG
    # Many writers of TSV quote nothing, so a message may simply begin with a quotation mark.
    if delimiter == "\t" and line.count("\t") + 1 == width:
        return line.split("\t")
    if line.count('"') % 2 == 0:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if len(cells) == width or not width:
            return cells
    return "a quotation mark is not closed. Double each one inside a quoted cell."


def _known(cells: Iterable[Any], names: Collection[str]) -> int:
    return len(
        {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200} & {*names}
    )


def _under_header(rows: Iterator[Cells], path: Path, names: Collection[str]) -> Iterator[Record]:
    line, first = next(rows)
    if isinstance(first, str):
        raise InputError.at(path, line, first)
    header = ["" if cell is None else str(cell).strip() for cell in first]
    for name, count in Counter(map(fold, header)).items():
        if count > 1 and name in names:
            twice = next(cell for cell in header if fold(cell) == name)
            raise InputError.at(path, line, f"two columns are called '{twice}'. Rename one.")
    width = len(header)
    named = max((index + 1 for index, name in enumerate(header) if name), default=0)
    for line, cells in rows:
        if isinstance(cells, str):
            yield line, cells
        elif not any(cells) or _is_header_again(cells, first):
            continue
        elif len(cells) == width == named or (len(cells) >= named and not any(cells[named:])):
            yield line, dict(zip(header, cells, strict=False))
        elif any(str(cell).strip() for cell in cells):
            # A short row may be one that is still being written, so its last cell is unsafe.
            cure = "Quote text that holds the separator or a line break."
            yield line, f"the row has {len(cells)} cells and the header {named}. {cure}"


def _is_header_again(cells: Sequence[Any], header: Sequence[Any]) -> bool:
    """Exports that were joined end to end repeat their header, and its byte-order mark."""
    return cells[-1] == header[-1] and len(cells) > 1 and cells[1:] == header[1:]


def read_workbook(raw: bytes, path: Path, names: Collection[str]) -> Iterator[Record]:
    """Every sheet that has the log's header, since a long log is continued on further sheets."""
    sheets = _sheets(raw, path)
    headers = [
        max(
            ((_known(row, names), -index) for index, row in enumerate(rows[:_HEADER_WITHIN])),
            default=(0, 0),
        )
        for rows in sheets
    ]
    most = max((known for known, _ in headers), default=0)
    return chain.from_iterable(
        _under_header(islice(enumerate(rows, 1), -index, None), path, names)
        for rows, (known, index) in zip(sheets, headers, strict=True)
        if rows and known >= most / 2
    )


def _sheets(raw: bytes, path: Path) -> list[list[tuple[Any, ...]]]:
    import openpyxl

    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(raw)).infolist())
        if unpacked > MAX_FILE_BYTES:
            raise InputError.at(path, None, "this unpacks to more than 2 GiB. Split it.")
        sheets = []
        for sheet in openpyxl.load_workbook(io.BytesIO(raw), True, data_only=True).worksheets:
            # Some writers state a wrong size, which would silently cut the sheet short.
            sheet.reset_dimensions()
            rows = [tuple(row) for row in sheet.iter_rows(values_only=True)]
            width = max(map(len, rows), default=0)
            sheets.append([row + (None,) * (width - len(row)) for row in rows])
    except InputError:
        raise
    except Exception:  # A damaged workbook raises whatever its zip or XML reader does.
        message = "this is not a readable xlsx workbook. Unpack it, or save it as xlsx or CSV."
        raise InputError.at(path, None, message) from None
    return sheets


def read_parquet(raw: bytes, path: Path) -> Iterator[Record]:
    try:
        frame = pl.read_parquet(io.BytesIO(raw))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        message = "this Parquet file is damaged or cut short. Export it again."
        raise InputError.at(path, None, message) from None
    frame = frame.with_columns(pl.selectors.datetime().dt.to_string("iso:strict"))
    return enumerate(frame.iter_rows(named=True), 1)
