"""A user's logged messages as records, and the incidents among them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import polars as pl

from memcheckup.assets.online.events.order import in_order
from memcheckup.assets.online.events.store import LogStore
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.stats.records import Frozen

# The years that a log may have.
_EVER = datetime(1999, 1, 1, tzinfo=UTC), datetime(2101, 1, 1, tzinfo=UTC)


class Retrieved(Frozen):
    text: str
    """Empty where the log has only the memory's id."""
    retired: bool | None = None


class Message(Frozen):
    key: str
    session: str
    time: datetime
    role: str
    text: str
    retrieved: tuple[Retrieved, ...] | None = None
    """None where the log shows no look-up."""

    @property
    def by_user(self) -> bool:
        return self.role == "user"


@dataclass(frozen=True)
class Incident:
    """A reply that the user corrected, or one to a question that they asked more than once."""

    earlier: Sequence[Message]
    """All that came before the question, in any session."""
    question: Message
    replies: Sequence[Message]
    correction: Message | None

    @property
    def reply(self) -> str:
        return "\n".join(message.text for message in self.replies if message.text)

    @property
    def retrieved(self) -> list[Retrieved] | None:
        shown = [it.retrieved for it in (self.question, *self.replies) if it.retrieved is not None]
        return [memory for results in shown for memory in results] if shown else None


def stored_events(logs: LogStore, users: Collection[str]) -> pl.DataFrame:
    """These users' rows, of every week and arm."""
    return logs.events(*_EVER, pl.col("user_id").is_in(list(users)))


def messages_of(events: pl.DataFrame, mask: Callable[[str], str] = str) -> list[Message]:
    """One user's messages in order, with their secrets masked. `mask` may hide more."""

    def shown(text: str | None) -> str:
        return mask(mask_secrets(text or ""))

    return [
        Message(
            key=row["event_key"],
            session=row["session_id"],
            time=row["timestamp"],
            role=row["role"],
            text=shown(row["text"]),
            retrieved=None
            if row["retrieved"] is None
            else tuple(
                Retrieved(text=shown(it["text"]), retired=it["retired"]) for it in row["retrieved"]
            ),
        )
        for row in in_order(events).iter_rows(named=True)
    ]


def incidents(
    messages: Sequence[Message], corrections: Collection[str], repeats: Mapping[str, str]
) -> Iterator[tuple[str, Incident]]:
    """Each incident, with the key of the turn that shows it.

    `corrections` has the keys of the correcting turns, and `repeats` each repeated question's key
    with that of its earlier asking. A repeat gives both askings, as either reply may be at fault.
    """
    for message in messages:
        if message.key in corrections or message.key in repeats:
            earlier = () if message.key in corrections else (repeats[message.key],)
            for key in (message.key, *earlier):
                if incident := incident_at(messages, key, corrections):
                    yield message.key, incident


def incident_at(
    messages: Sequence[Message], key: str, corrections: Collection[str]
) -> Incident | None:
    """The exchange that this message belongs to, or that it corrects, if the log has its start."""
    at = next((at for at, message in enumerate(messages) if message.key == key), None)
    if at is None:
        return None
    message = messages[at]
    for place in range(at, -1, -1):
        # A second correction in a row is still about the same request.
        asked = messages[place]
        if asked.by_user and asked.session == message.session and asked.key not in corrections:
            return _incident(messages, place, message if key in corrections else None)
    return None


def _incident(messages: Sequence[Message], asked: int, correction: Message | None) -> Incident:
    question, replies = messages[asked], []
    for message in (it for it in messages[asked + 1 :] if it.session == question.session):
        if message.by_user:
            break
        replies.append(message)
    return Incident(messages[:asked], question, replies, correction)
