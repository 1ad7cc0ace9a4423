"""Turns rows of cells under a header into records, for CSV files and workbooks."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from memcheckup.errors import InputError
from memcheckup.readers import copies, workbook
from memcheckup.readers.records import Record, fold

HEADER_WITHIN = 50
"""The header is looked for in this many rows at the top."""

Cells = tuple[int, Sequence[Any] | str]
"""A line number with that row's cells, or with the reason why it cannot be read."""


def known(cells: Iterable[Any], names: Collection[str]) -> int:
    """Count the expected column names among a row's cells."""
    return len(
        {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 200} & {*names}
    )


class Header:
    """A table's header row. It refuses two columns with the same expected name."""

    def __init__(self, row: Cells, path: Path, names: Collection[str]) -> None:
        line, cells = row
        if isinstance(cells, str):
            raise InputError.at(path, line, cells)
        self.cells = cells
        self.names = ["" if cell is None else str(cell).strip() for cell in cells]
        for name, count in Counter(map(fold, self.names)).items():
            if count > 1 and name in names:
                twice = next(cell for cell in self.names if fold(cell) == name)
                raise InputError.at(path, line, f"two columns are called '{twice}'. Rename one.")

    def records(self, rows: Iterable[Cells]) -> Iterator[Record]:
        """Turn rows into records, skipping blank rows and repeats of the header."""
        width = len(self.names)
        named = max((index + 1 for index, name in enumerate(self.names) if name), default=0)
        for line, cells in rows:
            if isinstance(cells, str):
                yield line, cells
            elif not any(cells) or _is_header_again(cells, self.cells):
                continue
            elif len(cells) == width == named or (len(cells) >= named and not any(cells[named:])):
                yield line, dict(zip(self.names, cells, strict=False))
            elif any(str(cell).strip() for cell in cells):
                # A short row may be one that is still being written, so its last cell is unsafe.
                cure = "Quote text that holds the separator or a line break."
                yield line, f"the row has {len(cells)} cells and the header {named}. {cure}"


def _is_header_again(cells: Sequence[Any], header: Sequence[Any]) -> bool:
    """Exports that were joined end to end repeat their header, and its byte-order mark."""
    return cells[-1] == header[-1] and len(cells) > 1 and cells[1:] == header[1:]


def read_workbook(raw: bytes, path: Path, names: Collection[str]) -> Iterator[Record]:
    """Read each worksheet that has the expected header. A long log continues on further sheets."""
    headed = [
        (*max(counts), sheet)
        for sheet in workbook.sheets(raw, path, copies.MAX_WHOLE_BYTES)
        if (
            counts := [
                (known((cell.value for cell in cells.values()), names), -number)
                for number, cells in islice(sheet.rows(), HEADER_WITHIN)
            ]
        )
    ]
    most = max((count for count, _, _ in headed), default=0)
    for count, number, sheet in headed:
        if count >= most / 2:
            yield from _under_header(
                (row for row in sheet.rows() if row[0] >= -number), path, names
            )


def _under_header(
    rows: Iterator[workbook.Row], path: Path, names: Collection[str]
) -> Iterator[Record]:
    values = ((line, {at: cell.value for at, cell in cells.items()}) for line, cells in rows)
    line, header = next(values)
    keys = dict(zip(header, Header((line, [*header.values()]), path, names).names, strict=True))
    empty, last = dict.fromkeys(key for key in keys.values() if fold(key) in names), max(header)
    for line, cells in values:
        if cells == header or not any(str(cell).strip() for cell in cells.values()):
            continue
        if max(cells) > last:
            yield line, "the row has a cell to the right of the header. Name its column."
        else:
            yield line, empty | {keys[at]: cell for at, cell in cells.items() if at in keys}
