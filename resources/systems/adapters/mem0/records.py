"""Converts between the contract's records and mem0's, for both the class and the service."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from memcheckup.contract import Memory, Session
from memcheckup.resources.systems.adapters.libraries import message, spoken

Write = tuple[list[dict[str, str]], dict[str, str]]


def writes(session: Session, infer: bool) -> Iterator[Write]:
    """The messages and the metadata for each `add` call of a session.

    mem0 does not say which message an inferred memory came from. So the turn's id is recorded only
    when turns are stored unchanged.
    """
    if not infer:
        for turn in session.turns:
            yield [{"role": turn.role, "content": spoken(turn)}], {"turn": turn.id}
    elif session.turns:
        yield [message(turn) for turn in session.turns], {}


def memory(record: dict[str, Any]) -> Memory:
    """One of mem0's records as a `Memory`."""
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
