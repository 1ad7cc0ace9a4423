"""`[soak]`: the simulated timeline, and how it is probed."""

from typing import Literal

from pydantic import Field, StrictInt

from memcheckup.validation import Strict

FEWEST_TURNS, MOST_TURNS = 20, 100_000


class SoakSettings(Strict):
    """The five shares are those of `suite generate`, and have its defaults."""

    turns: StrictInt = Field(default=1000, ge=FEWEST_TURNS, le=MOST_TURNS)
    """From 20 to 100,000 turns of both roles, rounded up to whole days."""
    language: Literal["en", "zh", "both"] = "en"
    """With `both`, there is one user in each language."""
    seed: StrictInt = 0
    """Another seed gives another dialogue."""
    density: float | None = Field(default=None, gt=0, le=1, strict=True)
    """The share of the user's turns that bear on a fact."""
    changes: float | None = Field(default=None, ge=0, le=0.5, strict=True)
    """The share of those that change a fact."""
    withdrawals: float | None = Field(default=None, ge=0, le=0.2, strict=True)
    """The share of those that take a fact back."""
    interference: float | None = Field(default=None, ge=0, le=1, strict=True)
    """The share of facts that get look-alike remarks."""
    reminders: float | None = Field(default=None, ge=0, le=1, strict=True)
    """The share of days that open by restating a fact."""
    copies: Literal["auto", "always", "never"] = "auto"
    """Whether each checkpoint is measured on a user of its own."""

    @property
    def timeline(self) -> dict[str, object]:
        """Those that decide what is said and asked, the length apart."""
        return self.model_dump(exclude={"turns", "copies"}, exclude_none=True)
