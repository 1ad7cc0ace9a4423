"""`[judge]`: who decides what the rules cannot."""

from typing import Literal

from pydantic import field_validator

from memcheckup.settings.endpoint import Endpoint
from memcheckup.validation import python_target


class JudgeSettings(Endpoint):
    use: str = "builtin"
    """`builtin`, `openai` or `python:module:callable`."""
    cases: Literal["all", "unsure"] = "all"
    """With `unsure`, it gets only the cases that the local judges cannot settle."""
    revision: str | None = None
    """Your name for a Python judge's build. It replaces the source in the stamp."""
    require_calibration: bool = False
    """A line is inconclusive until people's labels have made its judge trusted."""

    @field_validator("use")
    @classmethod
    def _known(cls, use: str) -> str:
        if use.startswith("python"):
            python_target(use)
        elif use not in ("builtin", "openai"):
            raise ValueError("should be 'builtin', 'openai' or 'python:module:callable'")
        return use
