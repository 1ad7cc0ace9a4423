"""A team's own metrics as a card carries them, so that it can be shown without the settings."""

from typing import Literal

from memcheckup.stats.records import Frozen
from memcheckup.steps import Step


class OwnMetric(Frozen):
    step: Step
    label: str
    label_zh: str
    better: Literal["higher", "lower"]
    unit: Literal["share", "number"]
    """A share where every value is yes or no."""
    source: str
    """The log's column, or the function."""
    per: Literal["session", "message", "case"]
