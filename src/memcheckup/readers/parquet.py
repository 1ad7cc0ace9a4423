"""Reads Parquet files in batches of bounded size.

Sizes are checked throughout, since a few bytes of Parquet can stand for any number of rows or of
copies of a text.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

import polars as pl

from memcheckup.errors import InputError
from memcheckup.readers.growth import check_growth
from memcheckup.readers.records import BATCH_ROWS, Batch, ColumnBatch, Picker, as_text

_MOST_PART_BYTES = 2**26
_VALUE_BYTES = 8
# A prompt that every row repeats is stored once, so a real file's text may be far larger than it.
_TEXT_ALLOWANCE = 10


def read_parquet(file: IO[bytes], path: Path, pick: Picker) -> Iterator[Batch]:
    """Read the picked columns as tables, or each row as a record if `pick` gives none."""
    size = file.seek(0, 2)
    try:
        check_growth(path, size, _stated_bytes(file))
        file.seek(0)
        rows = pl.scan_parquet(file).with_columns(
            pl.selectors.datetime().dt.to_string("iso:strict")
        )
        keys = rows.collect_schema().names()
        picked, line, read = pick(keys), 1, 0.0
        for batch in rows.collect_batches(chunk_size=BATCH_ROWS):
            read += _bytes(batch)
            check_growth(path, size, read / _TEXT_ALLOWANCE)
            for part in _parts(batch):
                cells = {name: part.get_column(key) for name, key in (picked or {}).items()}
                if picked and not (cells.get("text", pl.Series()).dtype.is_nested()):
                    lines = pl.int_range(line, line + part.height, eager=True)
                    yield Batch(
                        [], ColumnBatch(lines, keys, {n: _as_text(c) for n, c in cells.items()})
                    )
                else:
                    yield Batch(list(enumerate(part.iter_rows(named=True), line)))
                line += part.height
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError):
        message = "this Parquet file is damaged or cut short. Export it again."
        raise InputError.at(path, None, message) from None


def _stated_bytes(file: IO[bytes]) -> int:
    """The decompressed size that the footer states. A repeated text counts once."""
    from pyarrow.parquet import read_metadata

    footer = read_metadata(file)
    groups = map(footer.row_group, range(footer.num_row_groups))
    chunks = (group.column(at) for group in groups for at in range(group.num_columns))
    return sum(one.total_uncompressed_size + _VALUE_BYTES * one.num_values for one in chunks)


def _parts(rows: pl.DataFrame) -> Iterator[pl.DataFrame]:
    if rows.height < 2 or _bytes(rows) <= _MOST_PART_BYTES:
        yield rows
        return
    for half in rows.iter_slices((rows.height + 1) // 2):
        yield from _parts(half)


def _bytes(rows: pl.DataFrame) -> float:
    """The memory that the rows need once they are processed. Until then, equal texts share it."""
    texts = rows.select(
        pl.selectors.string().str.len_bytes(),
        pl.selectors.binary().bin.size(),
        (pl.selectors.categorical() | pl.selectors.enum()).cat.len_bytes(),
    )
    total = sum(lengths.cast(pl.Int64).sum() for lengths in texts)
    return float(total) + rows.select(pl.selectors.nested()).estimated_size()


def _as_text(cells: pl.Series) -> pl.Series:
    kind = cells.dtype
    if kind.is_integer() or kind in (pl.String, pl.Boolean, pl.Null, pl.Categorical, pl.Enum):
        return cells.cast(pl.String)
    distinct = cells.drop_nulls().unique()
    texts = pl.DataFrame({"cell": distinct, "text": [*map(as_text, distinct.to_list())]})
    found = cells.to_frame("cell").join(texts, on="cell", how="left", maintain_order="left")
    return found["text"].cast(pl.String)
