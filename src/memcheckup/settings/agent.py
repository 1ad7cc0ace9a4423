"""`[agent]`: who does the tasks."""

from typing import Literal

from pydantic import Field, StrictInt

from memcheckup.validation import Strict


class AgentSettings(Strict):
    use: str = "builtin"
    """builtin, openai, python:module:callable, or system."""
    memory: Literal["prompt", "tool"] = "prompt"
    repeats: StrictInt = Field(default=1, ge=1, le=100)
    input_price: float | None = Field(default=None, ge=0)
    """For a million tokens."""
    output_price: float | None = Field(default=None, ge=0)
