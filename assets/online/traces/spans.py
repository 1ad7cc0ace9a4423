"""The one shape that every tracing format is read into."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from memcheckup.assets.online.formats.messages import Message
from memcheckup.readers.records import Fields, as_text

# Only a "step" can hold a turn of the conversation. Tools and embeddings are "other".
Kind = Literal["step", "lookup", "other"]
_ZONELESS = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+")


class Found(NamedTuple):
    """What a look-up returned."""

    results: list[dict[str, Any]]
    sure: bool = True
    """False where its record could stand for a hit or for a miss."""


class Score(NamedTuple):
    name: str
    value: str
    by_user: bool
    """False where a judge or an annotator is known to have given it."""


@dataclass(frozen=True)
class Span:
    trace: str
    id: str
    parent: str | None
    name: str
    kind: Kind
    start: str | None
    end: str | None
    """Times are text, in UTC or with their zone, that sorts in time order within one trace."""
    asked: list[Message] = field(default_factory=list)
    answered: list[Message] = field(default_factory=list)
    found: Found | None = None
    told: Fields = field(default_factory=dict)
    """What it says of its user, session, arm and the rest, by our column names."""
    scores: list[Score] = field(default_factory=list)
    failed: bool = False
    unnamed: bool = False
    """Whether its trace's id is our own, which another export would not share."""


@dataclass(frozen=True)
class TraceFormat:
    recognizes: Callable[[Fields], bool]
    marks: frozenset[str]
    """Folded names. Every record that it recognizes has a key that is one of them."""
    spans: Callable[[Fields, dict[str, str]], Iterable[Span]]
    """The spans of a record, given the columns that the settings map."""


def objects(value: Any) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def scores(name: Any, given: Any, by_user: bool = True) -> list[Score]:
    """From a value, or a list of them."""
    values = map(as_text, given if isinstance(given, list) else [given])
    return [Score(str(name), value, by_user) for value in values if value]


def in_utc(value: Any) -> str | None:
    """For products that write UTC with no zone."""
    text = as_text(value)
    if text and _ZONELESS.fullmatch(text.removesuffix("Z")):
        whole, _, fraction = text.removesuffix("Z").replace(" ", "T").partition(".")
        return f"{whole}.{fraction:0<6}Z" if whole.count(":") == 2 else f"{whole}Z"
    return text or None
