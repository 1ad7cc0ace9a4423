"""What every agent is given, and gives back."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from memcheckup.context import Note
from memcheckup.settings.agent import Place


@dataclass(frozen=True)
class Request:
    prompt: str
    options: tuple[str, ...]
    context: tuple[Note, ...]
    now: datetime | None = None
    look_up: Callable[[str], Sequence[Note]] | None = field(default=None, compare=False)
    """Memory as a tool. `context` is then empty. What it raises must pass through the agent."""
    place: Place = "before"
    """Where `context` stands in the prompt, for an agent whose prompt is ours to write."""


@dataclass(frozen=True)
class Response:
    text: str
    grounds: tuple[int, ...] | None = None
    """The notes that it cites, counted from 0 through `context` and then through the results of
    each look-up in turn. None from an agent that cannot cite."""
    tokens_in: int | None = None
    tokens_out: int | None = None


class OwnAgent(Protocol):
    """A team's agent. It may be called from several threads."""

    def respond(self, request: Request) -> Response:
        """Raises `SystemFault` for this request's failure, once its own retries are spent."""

    def close(self) -> None: ...


def fair_order(prompt: str, options: Sequence[str]) -> list[str]:
    """The options in an order that owes nothing to their place in the suite or to the alphabet.

    Models favour some places, and authors tend to put the right option in one.
    """
    return sorted(set(options), key=lambda o: hashlib.sha256(ascii((prompt, o)).encode()).digest())
