"""`[judge]`: who decides what the rules cannot."""

from typing import Literal

from memcheckup.validation import Strict


class JudgeSettings(Strict):
    use: Literal["builtin", "openai"] = "builtin"
