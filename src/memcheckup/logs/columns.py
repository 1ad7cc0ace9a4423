"""From records to columns of text under our names, by way of the `[logs]` mapping."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from memcheckup.logs.messages import words
from memcheckup.logs.records import (
    Fields,
    Record,
    Table,
    as_text,
    fold,
    lookup,
    parsed,
    whole_characters,
)
from memcheckup.logs.values import label, roles
from memcheckup.settings.logs import LogColumns, LogSettings

COLUMNS = tuple(LogColumns.model_fields)
# `fault` is why a row cannot be used. `after` is how many microseconds to add to its time.
RAW = pl.Schema(
    {"line": pl.Int64, "fault": pl.String, "after": pl.Int64} | dict.fromkeys(COLUMNS, pl.String)
)
NOT_A_MESSAGE: Fields = {"role": "(not a message)"}

# What a dialogue says of itself as a whole holds once, at its end, and not for every message.
_AT_THE_END = ("task_completed", "feedback", "retrieved")


def to_columns(records: Sequence[Record], settings: LogSettings) -> pl.DataFrame:
    if settings.messages:
        return from_rows(_dialogue_rows(records, settings.messages, settings))
    rows = [fields if isinstance(fields, dict) else {} for _, fields in records]
    keys = set().union(*rows)
    columns = {name: _column(rows, keys, getattr(settings.columns, name)) for name in COLUMNS}
    return _frame(records, columns)


def from_rows(records: Iterable[Record]) -> pl.DataFrame:
    """Columns from records that already use our names."""
    records = list(records)
    rows = [fields if isinstance(fields, dict) else {} for _, fields in records]
    return _frame(records, {name: [row.get(name) for row in rows] for name in (*COLUMNS, "after")})


def from_table(table: Table) -> pl.DataFrame:
    given = pl.DataFrame({"line": table.lines, **table.cells})
    return pl.concat([RAW.to_frame(), given], how="diagonal")


def own_keys(keys: Collection[str], settings: LogSettings) -> dict[str, str] | None:
    """The key that each of our columns is under. None where one must be looked for row by row."""
    found = {name: _keys_for(keys, getattr(settings.columns, name)) for name in COLUMNS}
    if any(not whole for whole, _ in found.values()):
        return None
    return {name: keys[0] for name, (_, keys) in found.items() if keys}


def _keys_for(keys: Collection[str], path: str) -> tuple[bool, list[str]]:
    """The keys that may hold a column, after whether it is the whole of at most one."""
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
            words(text) if isinstance(text, list | dict) else text for text in columns["text"]
        ]
    frame = pl.DataFrame(
        [
            pl.Series("line", [line for line, _ in records], pl.Int64),
            _texts("fault", [fields if isinstance(fields, str) else None for _, fields in records]),
            pl.Series("after", columns.get("after") or [None] * len(records), pl.Int64),
        ]
    )
    return frame.with_columns(
        _texts(name, columns[name]) if columns[name] else pl.lit(None, pl.String).alias(name)
        for name in COLUMNS
    )


def _texts(name: str, values: list[Any]) -> pl.Series:
    if not set(map(type, values)) <= {str, type(None)}:
        values = list(map(as_text, values))
    try:
        return pl.Series(name, values, pl.String)
    except (UnicodeError, TypeError):
        return pl.Series(name, [text and whole_characters(text) for text in values], pl.String)


def _dialogue_rows(records: Iterable[Record], key: str, settings: LogSettings) -> Iterator[Record]:
    paths = settings.columns.model_dump()
    meanings = roles(settings.values)
    for line, dialogue in records:
        if isinstance(dialogue, str):
            yield line, dialogue
            continue
        outer = {name: lookup(dialogue, path) for name, path in paths.items()}
        messages = parsed(lookup(dialogue, key))
        if not isinstance(messages, list):
            is_message = messages is None and outer["role"] is not None
            yield (
                line,
                outer if is_message else f"there is no list at '{key}'. Check logs.messages.",
            )
            continue
        rows = [_message(message, place, outer, paths) for place, message in enumerate(messages)]
        spoken = (
            row
            for row in reversed(rows)
            if row["text"] and meanings.get(label(str(row["role"])), "skip") != "skip"
        )
        if last := next(spoken, None):
            last.update({name: outer[name] for name in _AT_THE_END if last[name] is None})
        yield from ((line, row) for row in rows or [NOT_A_MESSAGE])


def _message(message: Any, place: int, outer: Fields, paths: dict[str, str]) -> Fields:
    row = {name: lookup(message, path) for name, path in paths.items()}
    if row["timestamp"] is None:
        # Messages that share their dialogue's time keep their order, and stay apart.
        row["after"] = place
    for name in ("user_id", "session_id", "timestamp", "version", "simulated"):
        # The dialogue's ids win: `id` on a message is the message's own.
        if outer[name] is not None and (row[name] is None or name == "session_id"):
            row[name] = outer[name]
    return row
