"""The records that every file format is read into, their size limits, and field look-up."""

import json
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import polars as pl

from memcheckup.readers.printed import from_printed, unprinted_bytes

MAX_LINE_CHARACTERS = 16_000_000
MAX_TEXT_CHARACTERS = 1_000_000
MAX_NESTING = 64

TOO_LONG = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters. Export less in each."
TOO_DEEP = f"the JSON is nested more than {MAX_NESTING} levels deep. Export it flatter."

Fields = dict[str, Any]
# A line number with its fields, or with the reason that it has none. It is a plain tuple because
# a file yields millions.
Record = tuple[int, Fields | str]
NOT_A_MESSAGE: Fields = {"role": "(not a message)"}

Picker = Callable[[Sequence[str]], dict[str, str] | None]
"""Given a file's keys, returns the key for each of our columns that the file has.

It returns None if the columns cannot be used as they are, so that each record has to be read.
"""
BATCH_ROWS = 100_000
BATCH_RECORDS = 25_000


class ColumnBatch(NamedTuple):
    """Many records as columns, which is much faster than one record at a time."""

    lines: pl.Series
    keys: Sequence[str]
    cells: dict[str, pl.Series]
    """The values as text, under the names of our columns."""


class Batch(NamedTuple):
    """A part of a file. Some of its rows are single records, and the others form a table."""

    records: list[Record]
    table: ColumnBatch | None = None


def batched(records: Iterator[Record]) -> Iterator[Batch]:
    """Group records into batches of `BATCH_RECORDS`."""
    while some := list(islice(records, BATCH_RECORDS)):
        yield Batch(some)


DECODER = json.JSONDecoder(strict=False)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Normalize a field's name, so that `User ID`, `userId` and `user_id` are equal."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if letter.isalnum() or letter == ".") or name


def lookup(value: Any, path: str) -> Any:
    """Follow a dotted path through objects, lists and JSON text. A key may itself hold dots."""
    if isinstance(value, str):
        value = parsed(value)
    if isinstance(value, list):
        value = {str(index): item for index, item in enumerate(value)}
    if not isinstance(value, dict):
        return None
    if (found := value.get(path)) is not None:
        return found
    wanted = fold(path)
    for key, item in value.items():
        name = fold(str(key))
        if name == wanted and item is not None:
            return item
        if wanted.startswith(name + "."):
            rest = path.split(".", name.count(".") + 1)[-1]
            if (found := lookup(item, rest)) is not None:
                return found
    return None


def first_of(value: Any, *paths: str) -> Any:
    """The value at the first of the dotted paths that is neither missing nor empty."""
    found = (lookup(value, path) for path in paths)
    return next((item for item in found if item is not None and item != ""), None)


def too_deep(value: Any) -> bool:
    """Whether lists and objects are nested more than `MAX_NESTING` levels deep."""
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [item for item in level if isinstance(item, dict | list)]
        if not level:
            return False
        level = [
            child for item in level for child in (item.values() if isinstance(item, dict) else item)
        ]
    return True


def parsed(value: Any) -> Any:
    """The list or object that a text holds. Any other value is returned unchanged.

    The text may be JSON, even if it was encoded several times, or a value that Python printed.
    """
    inner = unprinted_bytes(value) if isinstance(value, str) else value
    while isinstance(inner, str) and inner.lstrip().startswith(("{", "[", '"')):
        try:
            inner = DECODER.decode(inner)
        except (ValueError, RecursionError):
            break
    if isinstance(inner, str):
        inner = from_printed(inner)
    if inner is value or not isinstance(inner, dict | list) or too_deep(inner):
        return value
    return inner


def unquoted(payload: Any) -> Any:
    """Remove the quotes and escapes from plain text that was exported as a JSON string."""
    if isinstance(payload, str) and payload.startswith('"'):
        inner = parsed(f"[{payload}]")
        if isinstance(inner, list) and len(inner) == 1:
            return inner[0]
    return payload


def as_text(value: Any) -> str | None:
    """A value as a CSV file would hold it, so that every format is read by the same rules."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        if value != value:
            return None
        # Spreadsheets and pandas turn 7 into 7.0. Past 2**53 digits are lost, which must show.
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value!r}"
    if isinstance(value, int | Decimal):
        return str(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    return str(value)


def whole_characters(text: str) -> str:
    """Replace lone surrogates, which JavaScript leaves when it cuts a string inside an emoji."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
