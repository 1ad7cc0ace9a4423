"""Reads JSON and JSON Lines files, keeping the line on which each record begins."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import polars as pl

from memcheckup.errors import InputError
from memcheckup.readers import copies
from memcheckup.readers.json_lines import plain_lines
from memcheckup.readers.json_stream import LARGE, Cursor, NotJsonError
from memcheckup.readers.records import (
    BATCH_RECORDS,
    DECODER,
    MAX_LINE_CHARACTERS,
    MAX_NESTING,
    TOO_DEEP,
    TOO_LONG,
    Batch,
    Fields,
    Picker,
    Record,
    batched,
    fold,
    too_deep,
)

_OBJECT_LINE = re.compile(r"^\ufeff?\{.*\}[ \t]*$", re.MULTILINE)
_NOT_AN_OBJECT = "this is not a JSON object. Write each record as {…}."
_TOO_LARGE = f"this record is longer than {MAX_LINE_CHARACTERS:,} characters. Export less in each."
_MOST_FIELDS = 20_000
_TOO_WIDE = f"this record has more than {_MOST_FIELDS:,} fields. Export less in each."
# Tracing formats nest their spans in these. Part of such a list means the same as in the whole.
_SPAN_LISTS = {"resourcespans", "batches", "scopespans", "instrumentationlibraryspans", "spans"}

Placed = tuple[int, Any]
"""A line number, and the value that begins on it."""


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(\{|\[\s*[\[\]{"])', text) is not None


def read_json(
    file: IO[bytes], path: Path, is_record: Callable[[Fields], bool], pick: Picker
) -> Iterator[Batch]:
    """Read the records of a JSON list, of JSON Lines, or of an envelope like `{"data": [...]}`.

    `is_record` tells a record from an envelope.
    """
    by_line = _has_a_record_per_line(b"".join(islice(copies.blocks(file), 2)).decode(), path)
    file.seek(0)
    if not by_line:
        yield from _documents(Cursor(file), path, is_record)
        return
    first = 1
    for block in copies.blocks(file):
        lines = pl.Series([block[:-1]]).cast(pl.String).str.split("\n")[0]
        table, plain = plain_lines(lines, first, pick)
        others = lines.to_frame().with_row_index(offset=first).filter(~plain & (lines != ""))
        records = _lines(others.iter_rows(), is_record)
        yield Batch(list(islice(records, BATCH_RECORDS)), table)
        yield from batched(records)
        first += len(lines)


def _has_a_record_per_line(text: str, path: Path) -> bool:
    first, _, rest = text.lstrip().partition("\n")
    if not rest or rest.isspace():
        return False
    if {".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes}:
        return first.strip() not in ("[", "{")
    return not first.startswith("[") and _OBJECT_LINE.search(text) is not None


def _lines(
    lines: Iterable[tuple[int, str]], is_record: Callable[[Fields], bool]
) -> Iterator[Record]:
    for number, line in lines:
        line = line.strip(" \t,\ufeff\x1a\0")
        if not line:
            continue
        if len(line) > MAX_LINE_CHARACTERS:
            yield number, TOO_LONG
            continue
        try:
            value, end = DECODER.raw_decode(line)
        except RecursionError:
            yield number, TOO_DEEP
            continue
        except ValueError:
            value, end = None, 0
        if end < len(line):
            yield number, "this is not valid JSON. Write one whole object on each line."
        elif line.count("{") + line.count("[") > MAX_NESTING and too_deep(value):
            yield number, TOO_DEEP
        elif "[" not in line:
            yield number, _fields(value)
        else:
            key = _envelope_key(value, is_record)
            items = value if isinstance(value, list) else value[key] if key else [value]
            yield from ((number, _fields(item)) for item in items)


def _fields(value: Any) -> Fields | str:
    if not isinstance(value, dict):
        return _NOT_AN_OBJECT
    return value if len(value) <= _MOST_FIELDS else _TOO_WIDE


def _envelope_key(value: Any, is_record: Callable[[Fields], bool]) -> str | None:
    if not isinstance(value, dict) or is_record(value):
        return None
    keys = [
        key
        for key, items in value.items()
        if isinstance(items, list)
        and any(isinstance(item, dict) and is_record(item) for item in items)
    ]
    return keys[0] if len(keys) == 1 else None


def _documents(cursor: Cursor, path: Path, is_record: Callable[[Fields], bool]) -> Iterator[Batch]:
    records: list[Record] = []
    begun = 0
    try:
        for line, value in _values(cursor, is_record):
            if value is LARGE:
                raise InputError.at(path, line, _TOO_LARGE)
            records.append((line, TOO_DEEP if too_deep(value) else _fields(value)))
            if cursor.passed - begun > copies.BLOCK or len(records) >= BATCH_RECORDS:
                yield Batch(records)
                records, begun = [], cursor.passed
    except RecursionError:
        raise InputError.at(path, cursor.line, TOO_DEEP) from None
    except NotJsonError as error:
        message = "this is not valid JSON, or the file is cut short. Export it again."
        raise InputError.at(path, error.line, message) from None
    yield Batch(records)


def _values(cursor: Cursor, is_record: Callable[[Fields], bool]) -> Iterator[Placed]:
    while mark := cursor.next_mark():
        for _ in cursor.items() if mark == "[" else [None]:
            yield from _value(cursor, is_record, may_wrap=True)


def _value(
    cursor: Cursor, is_record: Callable[[Fields], bool], may_wrap: bool = False
) -> Iterator[Placed]:
    """The next value, or the records inside it."""
    value = cursor.look()
    if value is LARGE and cursor.next_mark() == "{":
        yield from _parts(cursor, is_record, may_wrap)
    elif may_wrap and (key := _envelope_key(value, is_record)):
        for name in cursor.members():
            listed = name == key and cursor.next_mark() == "["
            for _ in cursor.items() if listed else [None]:
                yield from (one for one in _value(cursor, is_record) if listed)
    else:
        yield cursor.line, value
        cursor.skip()


def _parts(cursor: Cursor, is_record: Callable[[Fields], bool], may_wrap: bool) -> Iterator[Placed]:
    """Read an object that is too large to hold. It must be an envelope or a tree of spans."""
    opening, begun, found = cursor.line, cursor.passed, False
    kept: Fields = {}
    for name in cursor.members():
        listed = cursor.next_mark() == "["
        if listed and fold(name) in _SPAN_LISTS:
            for _ in cursor.items():
                for line, item in _value(cursor, is_record):
                    yield line, item if item is LARGE else kept | {name: [item]}
            found, begun = True, cursor.passed
            continue
        value = cursor.look()
        wraps = may_wrap and listed and not is_record(kept)
        if wraps and (value is LARGE or _envelope_key({name: value}, is_record)):
            for _ in cursor.items():
                for line, item in _value(cursor, is_record):
                    found = found or (isinstance(item, dict) and is_record(item))
                    yield (line, item) if found else (opening, LARGE)
            begun = cursor.passed
        elif value is LARGE or cursor.passed - begun > MAX_LINE_CHARACTERS:
            yield opening, LARGE
        else:
            kept[name] = value
            cursor.skip()
    if not found:
        yield opening, LARGE
