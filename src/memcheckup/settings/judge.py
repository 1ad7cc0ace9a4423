"""`[judge]`: who decides what the rules cannot."""

from typing import Literal

from memcheckup.settings.endpoint import Endpoint


class JudgeSettings(Endpoint):
    use: Literal["builtin", "openai"] = "builtin"
    require_calibration: bool = False
    """A line is inconclusive until people's labels have made its judge trusted."""
