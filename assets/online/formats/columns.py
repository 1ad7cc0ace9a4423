"""Maps a file's records to text columns under our names, following the `[logs]` settings."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import polars as pl

from memcheckup.assets.online.formats.dialogues import message_rows
from memcheckup.assets.online.formats.layouts import layout_of
from memcheckup.assets.online.formats.messages import cell_words
from memcheckup.readers.records import (
    ColumnBatch,
    Fields,
    Record,
    as_text,
    fold,
    lookup,
    whole_characters,
)
from memcheckup.settings.logs import OWN_COLUMN, LogColumns, LogSettings

COLUMNS = tuple(LogColumns.model_fields)
# `after` is how many microseconds to add to a row's time. The others are for `Histories`.
_PLACE = pl.Schema(dict.fromkeys(("after", "dialogue", "said", "place"), pl.Int64))
# `fault` is why a row cannot be used. `own` has the cells of `LogSettings.own`, in order.
RAW = pl.Schema(
    [("line", pl.Int64()), ("fault", pl.String()), *_PLACE.items()]
    + [(name, pl.String()) for name in COLUMNS]
    + [("own", pl.List(pl.String))]
)


def to_columns(records: Sequence[Record], settings: LogSettings) -> pl.DataFrame:
    """The records as a `RAW` frame. A record that holds several messages gives several rows."""
    rows = [fields if isinstance(fields, dict) else {} for _, fields in records]
    keys = set().union(*rows)
    if layout := layout_of(keys, settings):
        return from_rows(message_rows(records, layout, settings))
    columns = {name: _column(rows, keys, path) for name, path in _paths(settings).items()}
    return _frame(records, columns)


def from_rows(records: Iterable[Record]) -> pl.DataFrame:
    """A `RAW` frame from records that already use our column names."""
    records = list(records)
    rows = [fields if isinstance(fields, dict) else {} for _, fields in records]
    names = (*COLUMNS, *_PLACE, *filter(_is_own, set().union(*rows)))
    return _frame(records, {name: [row.get(name) for row in rows] for name in names})


def from_table(table: ColumnBatch) -> pl.DataFrame:
    """A `RAW` frame from a batch that was read as columns."""
    given = _with_own(pl.DataFrame({"line": table.lines, **table.cells}))
    return pl.concat([RAW.to_frame(), given], how="diagonal")


def own_keys(keys: Collection[str], settings: LogSettings) -> dict[str, str] | None:
    """The file's key for each of our columns. None if any must be looked up row by row."""
    found = {name: _keys_for(keys, path) for name, path in _paths(settings).items()}
    if any(not whole for whole, _ in found.values()):
        return None
    return {name: keys[0] for name, (_, keys) in found.items() if keys}


def _paths(settings: LogSettings) -> dict[str, str]:
    return {name: getattr(settings.columns, name) for name in COLUMNS} | settings.own


def _is_own(name: str) -> bool:
    return name.startswith(OWN_COLUMN)


def _with_own(cells: pl.DataFrame) -> pl.DataFrame:
    """With the columns of a team's own metrics as one list."""
    given = {int(name.removeprefix(OWN_COLUMN)): name for name in filter(_is_own, cells.columns)}
    if not given:
        return cells.with_columns(own=pl.lit(None, RAW["own"]))
    texts = [given.get(at, pl.lit(None, pl.String)) for at in range(max(given) + 1)]
    return cells.with_columns(own=pl.concat_list(texts)).drop(given.values())


def _keys_for(keys: Collection[str], path: str) -> tuple[bool, list[str]]:
    """Whether the column is absent or exactly one key's value, and the keys that may hold it."""
    found = [key for key in keys if f"{fold(path)}.".startswith(fold(key) + ".")]
    return [*map(fold, found)] in ([], [fold(path)]), found


def _column(rows: list[Fields], keys: set[str], path: str) -> list[Any] | None:
    whole, found = _keys_for(keys, path)
    if not found:
        return None
    return [row.get(found[0]) for row in rows] if whole else [lookup(row, path) for row in rows]


def _frame(records: Sequence[Record], columns: dict[str, Any]) -> pl.DataFrame:
    if columns["text"]:
        columns["text"] = [
            cell_words(text) if isinstance(text, list | dict) else text for text in columns["text"]
        ]
    frame = pl.DataFrame(
        [
            pl.Series("line", [line for line, _ in records], pl.Int64),
            _texts("fault", [fields if isinstance(fields, str) else None for _, fields in records]),
            *(
                pl.Series(name, columns.get(name) or [None] * len(records), kind)
                for name, kind in _PLACE.items()
            ),
        ]
    )
    frame = frame.with_columns(
        _texts(name, columns[name]) if columns[name] else pl.lit(None, pl.String).alias(name)
        for name in (*COLUMNS, *filter(_is_own, columns))
    )
    return _with_own(frame)


def _texts(name: str, values: list[Any]) -> pl.Series:
    if not set(map(type, values)) <= {str, type(None)}:
        values = list(map(as_text, values))
    try:
        return pl.Series(name, values, pl.String)
    except (UnicodeError, TypeError):
        return pl.Series(name, [text and whole_characters(text) for text in values], pl.String)
