"""The public interface of a memory system: what it receives and what it returns.

Other Python environments load this file by itself, so it may use only the standard library of
Python 3.8.
"""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


@dataclass(frozen=True)
class Turn:
    """One message. `role` is "user" or "assistant", and `speaker` is the speaker's name."""

    id: str
    role: str
    speaker: str
    text: str


@dataclass(frozen=True)
class Session:
    """One conversation. `time` is its time in the suite, in UTC, and not the time of the run."""

    id: str
    time: datetime
    turns: Sequence[Turn]


@dataclass(frozen=True)
class Memory:
    """One stored or retrieved memory. Only `id` and `text` are required.

    Attributes:
        id: Identifies the memory among this user's.
        text: What the agent reads.
        sources: The ids of the turns that it came from.
        score: The system's own relevance score, in a search result.
        created_at: The time of the session that it came from.
        retired_at: When it stopped being true.
        superseded_by: The id of the memory that replaced it. A memory with this or with
            `retired_at` is no longer true.
        merged_from: The ids of the memories that were merged into it.
    """

    id: str
    text: str
    sources: Sequence[str] = ()
    score: float | None = None
    created_at: datetime | None = None
    retired_at: datetime | None = None
    superseded_by: str | None = None
    merged_from: Sequence[str] = ()


@dataclass(frozen=True)
class Edge:
    """One link of a graph, which reads as a claim: `source`, `relation`, `target`.

    The two ends are names and not ids, as in `Edge("user", "LIVES_IN", "Leeds")`. `sources` holds
    the ids of the turns that it came from. One with `retired_at` is no longer true.
    """

    source: str
    relation: str
    target: str
    sources: Sequence[str] = ()
    retired_at: datetime | None = None


@dataclass(frozen=True)
class Usage:
    """What one call to a model spent. `cost` is in any currency, and None means not known."""

    tokens_in: int | None = None
    tokens_out: int | None = None
    cost: float | None = None


class MemorySystem(Protocol):
    """A memory system under test. Any method may be `async`.

    These further methods are used where a system has them:

    - `memories(user)`: all that is stored, retired entries included. Write quality needs it.
    - `edges(user)`: the links of a graph, as `Edge`s, retired ones included.
    - `summaries(user)`: the summaries, as `Memory`s. Each names what it sums up: turns in
      `sources`, or other summaries and memories in `merged_from`.
    - `wait_until_indexed(user)`: returns once everything added can be searched.
    - `take_usage(user)`: a `Usage` for each model call made for the user since it was last called.
      An empty list says that there was none, and None that it is not known.
    - `delete_user(user)`: removes a user that the run created, after the last step.
    - `close()`: the last call of the run.
    - `answer(user, prompt, options, now, memory)`: the reply of an agent that keeps this memory
      itself, with `memory` true or false.

    Set the attribute `idempotent = True` if adding a session again stores nothing twice.
    """

    def add(self, user: str, session: Session) -> Awaitable[None] | None:
        """Store whatever the system keeps from one conversation.

        Args:
            user: The user's id. One user's memories must never reach another.
            session: The conversation. A user's sessions arrive in order of time.
        """

    def search(
        self, user: str, query: str, k: int, now: datetime
    ) -> Sequence[Memory] | Awaitable[Sequence[Memory]]:
        """Find the memories that are relevant to a query.

        Args:
            user: The id of the user whose memories are searched.
            query: A question or a task, in the user's words.
            k: The largest number of results to return.
            now: The time of the question in the suite. Use it in place of the real clock.

        Returns:
            At most `k` of this user's memories, best first.
        """
