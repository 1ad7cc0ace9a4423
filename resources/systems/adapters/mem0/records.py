"""The contract's records to and from mem0's, which the class and the service share."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from memcheckup.contract import Memory, Session
from memcheckup.resources.systems.adapters.libraries import message, spoken

Write = tuple[list[dict[str, str]], dict[str, str]]


def writes(session: Session, infer: bool) -> Iterator[Write]:
    """The messages and the metadata of each call. mem0 does not say which message an inferred
    memory came from, so only a turn that is stored as it stands is named."""
    if not infer:
        for turn in session.turns:
            yield [{"role": turn.role, "content": spoken(turn)}], {"turn": turn.id}
    elif session.turns:
        yield [message(turn) for turn in session.turns], {}


def memory(record: dict[str, Any]) -> Memory:
    turn = (record.get("metadata") or {}).get("turn")
    return Memory(
        id=record["id"],
        text=record["memory"],
        sources=(turn,) if turn else (),
        score=record.get("rerank_score", record.get("score")),
        created_at=moment(record.get("created_at")),
        superseded_by=record.get("replaced_by"),
    )


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
