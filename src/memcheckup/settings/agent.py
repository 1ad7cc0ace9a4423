"""`[agent]`: who does the tasks."""

from typing import Literal

from pydantic import Field, StrictInt

from memcheckup.settings.endpoint import Endpoint

Place = Literal["system", "before", "after"]
PLACES: tuple[Place, ...] = ("system", "before", "after")


class AgentSettings(Endpoint):
    use: str = "builtin"
    """builtin, openai, python:module:callable, or system."""
    memory: Literal["prompt", "tool"] = "prompt"
    place: Place = "before"
    """Where the memories stand: in the system message, or before or after the task."""
    system_prompt: str | None = None
    revision: str | None = None
    """Names the agent's build. It stands for a Python agent's source in the stamp."""
    repeats: StrictInt = Field(default=1, ge=1, le=100)
    input_price: float | None = Field(default=None, ge=0)
    """For a million tokens."""
    output_price: float | None = Field(default=None, ge=0)
