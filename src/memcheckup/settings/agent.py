"""`[agent]`: who does the tasks."""

from typing import Literal

from pydantic import Field, StrictInt

from memcheckup.settings.endpoint import Endpoint

Place = Literal["system", "before", "after"]
PLACES: tuple[Place, ...] = ("system", "before", "after")


class AgentSettings(Endpoint):
    use: str = "builtin"
    """`builtin`, `openai`, `python:module:callable` or `system`."""
    memory: Literal["prompt", "tool"] = "prompt"
    """Whether memories are put in the prompt, or the agent searches for them."""
    place: Place = "before"
    """Where the memories stand: in the system message, or before or after the task."""
    system_prompt: str | None = None
    """Your opening of the system message."""
    revision: str | None = None
    """Your name for the agent's build. Change it when the agent changes behind the same
    settings."""
    repeats: StrictInt = Field(default=1, ge=1, le=100)
    """How often each task is done in each arm. A task scores the mean of its repeats."""
    input_price: float | None = Field(default=None, ge=0)
    """The price of a million input tokens, in any currency."""
    output_price: float | None = Field(default=None, ge=0)
    """The same for output tokens."""
