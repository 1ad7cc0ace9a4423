"""The one shape that every tracing format is read into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from memcheckup.logs.messages import Message
from memcheckup.logs.records import Fields

# Only a "step" can hold a turn of the conversation. Tools and embeddings are "other".
Kind = Literal["step", "lookup", "other"]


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
    retrieved: list[Any] | None = None
    told: Fields = field(default_factory=dict)
    """What it says of its user, session, arm and the rest, by our column names."""


@dataclass(frozen=True)
class TraceFormat:
    recognizes: Callable[[Fields], bool]
    marks: frozenset[str]
    """Folded names. Every record that it recognizes has a key that is one of them."""
    spans: Callable[[Fields, dict[str, str]], Iterable[Span]]
    """The spans of a record, given the columns that the settings map."""


def objects(value: Any) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
