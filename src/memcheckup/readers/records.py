"""What every file format is first read into, the limits on it, and how to find a field in it."""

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
"""From a file's keys, the one for each of our columns that it has. None where the columns cannot be
taken as they are, and each record has to be read."""
BATCH_ROWS = 100_000
BATCH_RECORDS = 25_000


class Table(NamedTuple):
    """Many records at once."""

    lines: pl.Series
    keys: Sequence[str]
    cells: dict[str, pl.Series]
    """Text, under the names of our columns."""


class Batch(NamedTuple):
    """A stretch of a file."""

    records: list[Record]
    table: Table | None = None


def batched(records: Iterator[Record]) -> Iterator[Batch]:
    while some := list(islice(records, BATCH_RECORDS)):
        yield Batch(some)


DECODER = json.JSONDecoder(strict=False)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """`User ID`, `userId` and `user_id` are one name."""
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
    found = (lookup(value, path) for path in paths)
    return next((item for item in found if item is not None and item != ""), None)


def too_deep(value: Any) -> bool:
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
    """The list or object in text that Python printed, or in JSON however often it was encoded.
    Else the value."""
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
    """Plain words are often exported as a JSON string, with its quotes and escapes."""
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
    """Replace half an emoji, as JavaScript leaves when it cuts a string."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
