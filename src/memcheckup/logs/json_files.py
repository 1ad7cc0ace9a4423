"""JSON and JSON Lines, with the line on which each record begins."""

import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import polars as pl

from memcheckup.errors import InputError
from memcheckup.logs import copies
from memcheckup.logs.json_lines import plain_lines
from memcheckup.logs.records import (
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
    too_deep,
)

_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_COLON = re.compile(r"\s*:\s*")
_OBJECT_LINE = re.compile(r"^\ufeff?\{.*\}[ \t]*$", re.MULTILINE)
_NOT_AN_OBJECT = "this is not a JSON object. Write each record as {…}."

Placed = tuple[int, Any]


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(\{|\[\s*[\[\]{"])', text) is not None


def read_json(
    file: IO[bytes], path: Path, is_record: Callable[[Fields], bool], pick: Picker
) -> Iterator[Batch]:
    """The records of a list, of lines, or of an envelope such as `{"data": [...]}`."""
    head = b"".join(islice(copies.blocks(file), 2)).decode()
    if not _has_a_record_per_line(head, path):
        yield from batched(_documents(copies.whole(file, path).decode(), path, is_record))
        return
    file.seek(0)
    first = 1
    for block in copies.blocks(file):
        lines = pl.Series([block[:-1]]).cast(pl.String).str.split("\n")[0]
        table, plain = plain_lines(lines, first, pick)
        others = lines.to_frame().with_row_index(offset=first).filter(~plain)
        yield Batch(list(_lines(others.iter_rows(), is_record)), table)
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
    return value if isinstance(value, dict) else _NOT_AN_OBJECT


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


def _documents(text: str, path: Path, is_record: Callable[[Fields], bool]) -> Iterator[Record]:
    line, counted = 1, 0
    try:
        for start, value in _values(text, is_record):
            line += text.count("\n", counted, start)
            counted = start
            yield line, TOO_DEEP if too_deep(value) else _fields(value)
    except RecursionError:
        raise InputError.at(path, line, TOO_DEEP) from None
    except ValueError as error:
        place = error.lineno if isinstance(error, json.JSONDecodeError) else line
        message = "this is not valid JSON, or the file is cut short. Export it again."
        raise InputError.at(path, place, message) from None


def _values(text: str, is_record: Callable[[Fields], bool]) -> Iterator[Placed]:
    at = 0
    while (at := _past(_GAP, text, at)) < len(text):
        if text[at] == "[":
            at = yield from _items(text, at)
            continue
        value, end = DECODER.raw_decode(text, at)
        if key := _envelope_key(value, is_record):
            yield from _items(text, _start_of(key, text, at))
        else:
            yield at, value
        at = end


def _items(text: str, opening: int) -> Generator[Placed, None, int]:
    at = opening + 1
    while not text.startswith("]", at := _past(_GAP, text, at)):
        value, end = DECODER.raw_decode(text, at)
        yield at, value
        at = end
    return at + 1


def _start_of(key: str, text: str, opening: int) -> int:
    at = opening + 1
    while True:
        name, at = DECODER.raw_decode(text, _past(_GAP, text, at))
        at = _past(_COLON, text, at)
        if name == key and text[at] == "[":
            return at
        at = DECODER.raw_decode(text, at)[1]


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
