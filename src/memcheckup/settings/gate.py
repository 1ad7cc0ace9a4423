"""`[gate]`: what counts as a regression against an older version."""

from pydantic import Field, StrictInt

from memcheckup.validation import Strict


class GateSettings(Strict):
    loss: float = Field(default=0.05, gt=0, le=1, strict=True)
    """A net loss of this much on a metric fails, if it repeats. 0.05 is 5 points."""
    runs: StrictInt = Field(default=12, ge=1, le=50)
    """The most runs of each version, to tell a loss from noise."""
