"""Reads CSV and TSV files, finding the header row and the separator by itself.

Python's `csv` module defines what a file means. For speed, Polars reads the blocks that are so
regular that the two cannot differ.
"""

import csv
import io
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from memcheckup.errors import InputError
from memcheckup.files import decode
from memcheckup.readers import copies
from memcheckup.readers.quoting import quotes_are_text
from memcheckup.readers.records import (
    MAX_LINE_CHARACTERS,
    TOO_LONG,
    Batch,
    ColumnBatch,
    Picker,
    Record,
    batched,
)
from memcheckup.readers.tables import HEADER_WITHIN, Cells, Header, known

_DELIMITERS = ",\t;|"
_CUT = "the file ends inside this row. Ingest it again once it is whole."
_QUOTE, _NEWLINE = b'"\n'


def read_records(
    raw: bytes, path: Path, names: Collection[str], encoding: str | None = None
) -> Iterator[Record]:
    """Read the rows of a small file, each with all its cells. `names` is as in `read_delimited`."""
    file = io.BytesIO(decode(raw, path, encoding).rstrip("\x1a").encode() + b"\n")
    for batch in read_delimited(file, path, names, lambda keys: None):
        yield from batch.records


def read_delimited(
    file: IO[bytes], path: Path, names: Collection[str], pick: Picker
) -> Iterator[Batch]:
    """Read a UTF-8 file in batches.

    `names` are the expected column names, normalized by `fold`. The row that has most of them is
    the header.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    size = file.seek(0, 2)
    reader = _Reader(file, path, names)
    [first] = reader.cells(file.tell() + 1, 0)
    header = Header(first, path, names)
    width = len(header.names)
    picked = pick(header.names) if width > 1 and header.names[-1] else None
    while (start := file.tell()) < size:
        if picked is not None and (table := reader.table(header, picked)):
            yield Batch([], table)
        else:
            file.seek(start)
            yield from batched(header.records(reader.cells(min(start + copies.BLOCK, size), width)))


class _Reader:
    def __init__(self, file: IO[bytes], path: Path, names: Collection[str]) -> None:
        """Find the header and the separator, and leave the file at the start of the header."""
        file.seek(0)
        candidates = []
        for index in range(HEADER_WITHIN):
            start, line = file.tell(), copies.line(file).decode()
            if line and len(line) <= MAX_LINE_CHARACTERS:
                candidates += [
                    (known(cells, names), len(cells) > 1, -index, len(cells), start, mark)
                    for mark in _DELIMITERS
                    for cells in csv.reader([line[:-1]], delimiter=mark, skipinitialspace=True)
                ]
        if not candidates:
            raise InputError.at(path, 1, TOO_LONG)
        _, _, index, _, start, self._delimiter = max(candidates, key=lambda one: one[:4])
        file.seek(start)
        self._quoted = self._delimiter != "\t" or not quotes_are_text(
            copies.line(file).decode(),
            (
                line
                for block in copies.blocks(file)
                if b'"' in block
                for line in block.decode().split("\n")
            ),
        )
        file.seek(start)
        self._file, self._line = file, 1 - index

    def cells(self, until: int, width: int) -> Iterator[Cells]:
        """The rows that begin before the offset `until`.

        A broken quote spoils only its own line.
        """
        file = self._file
        while (start := file.tell()) < until:
            first, lines = self._line, map(bytes.decode, iter(lambda: copies.line(file), b""))
            rows = csv.reader(
                lines,
                delimiter=self._delimiter,
                quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
                strict=True,
                skipinitialspace=True,
            )
            try:
                for cells in rows:
                    if width and len(cells) != width and first + rows.line_num > self._line + 1:
                        raise csv.Error
                    is_cut = cells and cells[-1].endswith(copies.CUT)
                    yield self._line, _CUT if is_cut else cells
                    self._line = first + rows.line_num
                    if (start := file.tell()) >= until:
                        return
            except csv.Error:
                file.seek(start)
                yield self._line, _loosely(copies.line(file).decode()[:-1], self._delimiter, width)
                self._line += 1

    def table(self, header: Header, picked: dict[str, str]) -> ColumnBatch | None:
        """The next block as a table, or None if it is not regular enough for Polars."""
        start, block = self._file.tell(), self._file.read(copies.BLOCK)
        if block.endswith(f"{copies.CUT}\n".encode()):
            return None
        syntax = block if self._quoted else block.replace(b'"', b"'")
        found = _regular_rows(syntax, ord(self._delimiter), len(header.names))
        if found is None:
            return None
        size, lines = found
        # With a header of its own the block cannot be taken for a compressed file.
        own = [f"c{at}" for at in range(len(header.names))]
        text = b"".join((self._delimiter.join(own).encode(), b"\n", memoryview(block)[:size]))
        try:
            quote = '"' if self._quoted else None
            rows = pl.read_csv(
                text, separator=self._delimiter, quote_char=quote, infer_schema=False
            )
        except pl.exceptions.PolarsError:
            return None
        if rows.height != len(lines) or _has_blank_or_header(rows, header.cells):
            return None
        place = {name: at for at, name in enumerate(header.names)}
        cells = {name: rows.to_series(place[key]) for name, key in picked.items()}
        first_lines = pl.Series(np.concatenate(([0], lines[:-1])) + self._line)
        self._file.seek(start + size)
        self._line += int(lines[-1])
        return ColumnBatch(first_lines, header.names, cells)


def _regular_rows(block: bytes, delimiter: int, width: int) -> tuple[int, np.ndarray] | None:
    """The bytes that the block's whole rows take, and the line on which each ends.

    None unless quotes stand only around whole cells, and the rows have `width` cells on average.
    Polars refuses a row that has more, so none has fewer.
    """
    text = np.frombuffer(block, np.uint8)
    quotes, breaks = np.flatnonzero(text == _QUOTE), np.flatnonzero(text == _NEWLINE)
    ends = np.flatnonzero(np.searchsorted(quotes, breaks) % 2 == 0)
    if not len(ends):
        return None
    size = int(breaks[ends[-1]]) + 1
    text, quotes = text[:size], quotes[quotes < size]
    # Before the first byte lies the last, which is a line break.
    beside = np.concatenate((text[quotes[::2] - 1], text[quotes[1::2] + 1]))
    if not ((beside == delimiter) | (beside == _NEWLINE) | (beside == _QUOTE)).all():
        return None
    delimiters = np.flatnonzero(text == delimiter)
    before = np.searchsorted(delimiters, quotes)
    quoted = int((before[1::2] - before[::2]).sum())
    return (size, ends + 1) if len(delimiters) - quoted == len(ends) * (width - 1) else None


def _has_blank_or_header(rows: pl.DataFrame, header: Sequence[str]) -> bool:
    for at in range(1, rows.width):
        cells = rows.to_series(at).str.strip_chars_start(" ")
        alike = cells.is_in(["", header[at].lstrip(" ")]).fill_null(True)
        if not alike.any():
            return False
        rows = rows.filter(alike)
    return True


def _loosely(line: str, delimiter: str, width: int) -> Sequence[str] | str:
    """Split a line that the strict reader refused, or return why it cannot be split."""
    if len(line) > MAX_LINE_CHARACTERS:
        return TOO_LONG
    if delimiter == "\t" and line.count("\t") + 1 == width:
        return line.split("\t")
    if line.count('"') % 2 == 0:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if len(cells) == width or not width:
            return cells
    return "a quotation mark is not closed. Double each one inside a quoted cell."
