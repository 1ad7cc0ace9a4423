"""The interface of an agent: the request that it is given, and the response that it returns."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from memcheckup.context import Note
from memcheckup.settings.agent import Place


@dataclass(frozen=True)
class Request:
    """One task for the agent.

    Attributes:
        prompt: What the user asks.
        options: The choices, if the task is multiple choice.
        context: The memories for the prompt, best first. Empty in the arm with no memory.
        now: The time of the question in the suite.
    """

    prompt: str
    options: tuple[str, ...]
    context: tuple[Note, ...]
    now: datetime | None = None
    look_up: Callable[[str], Sequence[Note]] | None = field(default=None, compare=False)
    """Searches the memory, if memory is offered as a tool. `context` is then empty.

    The agent must not catch what it raises.
    """
    place: Place = "before"
    """Where `context` stands in the prompt, for an agent whose prompt is ours to write."""


@dataclass(frozen=True)
class Response:
    """The agent's answer, with its token counts if it knows them."""

    text: str
    grounds: tuple[int, ...] | None = None
    """The positions of the memories that it cites. None if the agent cannot cite.

    Positions count from 0 through `context`, and then through the results of each look-up.
    """
    tokens_in: int | None = None
    tokens_out: int | None = None


class OwnAgent(Protocol):
    """A team's own agent, as opposed to the embedded one. Several threads may call it at once."""

    def respond(self, request: Request) -> Response:
        """Answer one task.

        Args:
            request: The task, with its memories or a way to look them up.

        Returns:
            The answer, without the model's reasoning or citations in its text.

        Raises:
            SystemFault: This request failed, after the agent's own retries.
            Outage: The agent has stopped answering, so the run must end.
        """

    def close(self) -> None:
        """Release the agent's connections and threads."""


def fair_order(prompt: str, options: Sequence[str]) -> list[str]:
    """Shuffle the options into an order that depends on neither the suite nor the alphabet.

    Models favour some positions, and authors tend to put the right option in the same one.
    """
    return sorted(set(options), key=lambda o: hashlib.sha256(ascii((prompt, o)).encode()).digest())
