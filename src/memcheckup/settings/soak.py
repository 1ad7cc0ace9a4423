"""`[soak]`: the simulated timeline, and how it is probed."""

from typing import Literal

from pydantic import Field, StrictInt

from memcheckup.validation import Strict

FEWEST_TURNS, MOST_TURNS = 20, 100_000


class SoakSettings(Strict):
    turns: StrictInt = Field(default=1000, ge=FEWEST_TURNS, le=MOST_TURNS)
    """Rounded up to whole days."""
    language: Literal["en", "zh", "both"] = "en"
    """With both, two users each have all the turns."""
    seed: StrictInt = 0
    # The generator's controls, with its defaults where these are left out.
    density: float | None = Field(default=None, gt=0, le=1, strict=True)
    changes: float | None = Field(default=None, ge=0, le=0.5, strict=True)
    withdrawals: float | None = Field(default=None, ge=0, le=0.2, strict=True)
    interference: float | None = Field(default=None, ge=0, le=1, strict=True)
    reminders: float | None = Field(default=None, ge=0, le=1, strict=True)
    copies: Literal["auto", "always", "never"] = "auto"
    """Whether each checkpoint is measured on a user of its own."""

    @property
    def timeline(self) -> dict[str, object]:
        """Those that decide what is said and asked, the length apart."""
        return self.model_dump(exclude={"turns", "copies"}, exclude_none=True)
