"""`Span`, which every tracing format is read into, and `TraceFormat`, which defines a format."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from memcheckup.assets.online.formats.messages import ChatMessage
from memcheckup.readers.records import Fields, as_text

# Only a "step" can hold a turn of the conversation. Tools and embeddings are "other".
Kind = Literal["step", "lookup", "other"]
_ZONELESS = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+")


class LookUpResult(NamedTuple):
    """What a look-up returned."""

    results: list[dict[str, Any]]
    sure: bool = True
    """False if the record could mean either a hit or a miss."""


class SpanScore(NamedTuple):
    """A rating attached to a span, with its value as text."""

    name: str
    value: str
    by_user: bool
    """False where a judge or an annotator is known to have given it."""


@dataclass(frozen=True)
class Span:
    """One unit of work in a trace.

    `asked` and `answered` are the messages in its input and output. `found` is set for a look-up
    whose results were recorded.
    """

    trace: str
    id: str
    parent: str | None
    name: str
    kind: Kind
    start: str | None
    end: str | None
    """Times are text, in UTC or with their zone, that sorts in time order within one trace."""
    asked: list[ChatMessage] = field(default_factory=list)
    answered: list[ChatMessage] = field(default_factory=list)
    found: LookUpResult | None = None
    log_values: Fields = field(default_factory=dict)
    """The values that it gives for our log columns, such as `user_id`, by column name."""
    scores: list[SpanScore] = field(default_factory=list)
    failed: bool = False
    unnamed: bool = False
    """Whether we made up its trace's id, which another export would then not share."""


@dataclass(frozen=True)
class TraceFormat:
    """One tool's trace format. List it in `convert._FORMATS`."""

    recognizes: Callable[[Fields], bool]
    """Takes one record of a file, and returns whether it is in this format."""
    marks: frozenset[str]
    """Key names, normalized by `fold`. Every record that it recognizes must have one of them."""
    spans: Callable[[Fields, dict[str, str]], Iterable[Span]]
    """Takes a recognized record and the column mapping, and returns the record's spans.

    The mapping has only the columns that the settings name, each with its path in the record.
    """


def objects(value: Any) -> list[Fields]:
    """The dicts in a list. Empty if the value is not a list."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def scores(name: Any, given: Any, by_user: bool = True) -> list[SpanScore]:
    """The scores with this name, from one value or a list of values."""
    values = map(as_text, given if isinstance(given, list) else [given])
    return [SpanScore(str(name), value, by_user) for value in values if value]


def in_utc(value: Any) -> str | None:
    """A time as text, marked as UTC if it has no zone. It is for products that write UTC so."""
    text = as_text(value)
    if text and _ZONELESS.fullmatch(text.removesuffix("Z")):
        whole, _, fraction = text.removesuffix("Z").replace(" ", "T").partition(".")
        return f"{whole}.{fraction:0<6}Z" if whole.count(":") == 2 else f"{whole}Z"
    return text or None
