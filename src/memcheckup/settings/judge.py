"""`[judge]`: who decides what the rules cannot."""

from typing import Literal

from memcheckup.settings.endpoint import Endpoint


class JudgeSettings(Endpoint):
    use: Literal["builtin", "openai"] = "builtin"
    """The local judges, or an LLM."""
    cases: Literal["all", "unsure"] = "all"
    """With `unsure`, the LLM gets only the cases that the local judges cannot settle."""
    require_calibration: bool = False
    """A line is inconclusive until people's labels have made its judge trusted."""
