"""Reads the non-empty cells of an xlsx workbook, within limits on its size.

openpyxl's own rows have every cell up to the last styled or merged one, which may be billions in a
file of 5 KB. So its parser is used directly, which gives only the cells that the file lists.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from memcheckup.errors import InputError
from memcheckup.readers.growth import check_growth

# Texts and styles are held in memory. Sheets are not.
_MOST_HELD_BYTES = 2**28
_MOST_ROW_BYTES = _FREE_BYTES = 2**23
# openpyxl makes an object of each tag in these parts. Excel allows 65,490 cell formats.
_BUILT = re.compile(r"(?:styles|workbook|\[Content_Types\]|docProps/\w+)\.xml$|\.rels$")
_MOST_TAGS = 250_000
_MOST_ROWS = 2**20

Row = tuple[int, dict[int, Any]]
"""A row's number, and openpyxl's cells by column. Both count from 1."""


def sheets(raw: bytes, path: Path, most_bytes: int) -> list["Worksheet"]:
    """Open a workbook's worksheets. `most_bytes` limits its decompressed size."""
    import openpyxl

    with _readable(path), warnings.catch_warnings():
        archive = zipfile.ZipFile(io.BytesIO(raw))
        parts = archive.infolist()
        size = sum(part.file_size for part in parts)
        held = sum(part.file_size for part in parts if "/worksheets/" not in part.filename)
        for found, most in ((size, most_bytes), (held, _MOST_HELD_BYTES)):
            if found > most:
                message = f"this unpacks to more than {most >> 20:,} MiB. Split it."
                raise InputError.at(path, None, message)
        check_growth(path, len(raw), size, _FREE_BYTES)
        for name in filter(_BUILT.search, archive.namelist()):
            if archive.read(name).count(b"<") > _MOST_TAGS:
                message = f"it has over {_MOST_TAGS:,} styles, names or links. Save it as CSV."
                raise InputError.at(path, None, message)
        # About styles and validations that it would lose if it saved the file.
        warnings.simplefilter("ignore")
        book = openpyxl.load_workbook(
            io.BytesIO(raw), read_only=True, data_only=True, keep_links=False
        )
    # Any number of cells can point to one long text.
    share = size + _MOST_HELD_BYTES // max(len(book.worksheets), 1)
    return [Worksheet(sheet, path, share) for sheet in book.worksheets]


class Worksheet:
    """One worksheet, read row by row."""

    def __init__(self, sheet: Any, path: Path, most_characters: int) -> None:
        self._sheet, self._path, self._most_characters = sheet, path, most_characters
        self.title: str = sheet.title
        self.merged: list[Any] = []
        """openpyxl's ranges, once all the rows have been read."""

    def rows(self) -> Iterator[Row]:
        """The rows that are not empty."""
        from openpyxl.cell.read_only import ReadOnlyCell
        from openpyxl.worksheet._reader import WorkSheetParser

        sheet, book, left = self._sheet, self._sheet.parent, self._most_characters
        with _readable(self._path), sheet._get_source() as xml:
            source = _Metered(xml, self._path)
            parser = WorkSheetParser(
                source,
                sheet._shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
            )
            for count, (number, listed) in enumerate(parser.parse()):
                if count >= _MOST_ROWS:
                    message = f"a sheet has more than Excel's {_MOST_ROWS:,} rows. Save it as CSV."
                    raise InputError.at(self._path, None, message)
                source.taken = 0
                parser.row_dimensions.clear()
                cells = [ReadOnlyCell(sheet, **c) for c in listed if c["value"] not in (None, "")]
                left -= sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
                if left < 0:
                    message = "the cells repeat far more text than can be held. Save it as CSV."
                    raise InputError.at(self._path, number, message)
                if cells:
                    yield number, {cell.column: cell for cell in cells}
        self.merged = list(parser.merged_cells.mergeCell) if parser.merged_cells else []


class _Metered:
    """A worksheet's XML, with a limit on the bytes read for one row.

    The parser holds a whole row in memory, at many times its size.
    """

    def __init__(self, xml: IO[bytes], path: Path) -> None:
        self._xml, self._path, self.taken = xml, path, 0

    def read(self, size: int) -> bytes:
        self.taken += size
        if self.taken > _MOST_ROW_BYTES:
            message = f"a row takes more than {_MOST_ROW_BYTES >> 20} MiB. Save the sheet as CSV."
            raise InputError.at(self._path, None, message)
        return self._xml.read(size)


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # A damaged workbook raises whatever its zip or XML reader does.
        message = "this is not a readable xlsx workbook. Unpack it, or save it as xlsx or CSV."
        raise InputError.at(path, None, message) from None
