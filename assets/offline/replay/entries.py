"""The file format of a recording, and its reader. docs/connect.md describes the format."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from memcheckup.errors import InputError
from memcheckup.files import read_text
from memcheckup.readers.json_stream import LARGE, Cursor, NotJsonError
from memcheckup.readers.records import TOO_DEEP, TOO_LONG, as_text, whole_characters
from memcheckup.validation import Strict, first_fault

_NOT_JSON = "this is not valid JSON. Write one object on each line, as json.dumps does."


def _text(value: Any) -> Any:
    """Harnesses write ids and answers such as 2022 as numbers."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    return whole_characters(as_text(value) or "")


def _utc(time: datetime) -> datetime:
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


Text = Annotated[str, BeforeValidator(_text)]
Time = Annotated[datetime, AfterValidator(_utc)]


class _Lenient(Strict):
    meta: Any = None
    """The harness's own data, which is not read."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        """A table that is saved as JSON has null or NaN wherever a row lacks a column."""
        if not isinstance(value, dict):
            return value
        return {key: item for key, item in value.items() if item is not None and item == item}


class RecordedMemory(_Lenient):
    """A `Memory` as a recording gives it. Only `text` is required."""

    text: Text
    id: Text | None = None
    sources: tuple[Text, ...] = ()
    score: float | None = None
    created_at: Time | None = None
    retired_at: Time | None = None
    superseded_by: Text | None = None
    merged_from: tuple[Text, ...] = ()


def _memory(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


Memories = tuple[Annotated[RecordedMemory, BeforeValidator(_memory)], ...]


class RecordedEntry(_Lenient):
    """One line of a recording: a user's store, or one question. None means not recorded."""

    user: Text
    stored: Memories | None = None
    gold_turns_only: bool = False
    """`stored` has only the memories that came from turns with gold facts."""
    question: Text | None = None
    id: Text | None = None
    retrieved: Memories | None = None
    latency_ms: float | None = Field(default=None, gt=0)
    answer: Text | None = None
    answer_without_memory: Text | None = None
    error: Text | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        given = self.model_fields_set - {"user", "meta", "gold_turns_only"}
        if "stored" in given and (others := given - {"stored"}):
            raise ValueError(f"`stored` cannot stand beside `{min(others)}`. Give it its own line")
        if "stored" not in given and not given & {"question", "id"}:
            raise ValueError("nothing says what this is about. Add `stored`, `question` or `id`")
        if not given & {"stored", "retrieved", "answer", "error"}:
            raise ValueError("the question has no result. Add `retrieved`, `answer` or `error`")
        if "latency_ms" in given and not given & {"retrieved", "error"}:
            raise ValueError("`latency_ms` is the time of a search. Add `retrieved`, or remove it")
        return self


def read_entries(path: Path, encoding: str | None = None) -> Iterator[tuple[int, RecordedEntry]]:
    """Read JSON Lines or a JSON list, giving each entry with the line on which it begins."""
    cursor = Cursor(io.BytesIO(read_text(path, encoding).encode("utf-8", "replace")))
    try:
        while mark := cursor.next_mark():
            for _ in cursor.items() if mark == "[" else [None]:
                line, value = cursor.line, cursor.look()
                yield line, _entry(path, line, value)
                cursor.skip()
    except NotJsonError as error:
        raise InputError.at(path, error.line, _NOT_JSON) from None
    except RecursionError:
        raise InputError.at(path, cursor.line, TOO_DEEP) from None


def _entry(path: Path, line: int, value: Any) -> RecordedEntry:
    if value is LARGE:
        raise InputError.at(path, line, TOO_LONG)
    if not isinstance(value, dict):
        raise InputError.at(path, line, "this is no JSON object. Write one object on each line.")
    try:
        return RecordedEntry.model_validate(value)
    except ValidationError as error:
        where, message = first_fault(error, RecordedEntry)
        if len(where) > 1 and isinstance(where[1], int):
            message = f"in memory {where[1] + 1} of `{where[0]}`, {message}"
        if message.partition("unknown key")[1]:
            message += " Data of your own goes under `meta`."
        raise InputError.at(path, line, message.removeprefix("the file: ")) from None
