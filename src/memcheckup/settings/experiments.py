"""`[experiments]`: the values that are tried against the configured ones."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from memcheckup.settings.agent import PLACES, Place
from memcheckup.validation import Strict

Setting = Literal["k", "budget", "place"]
SETTINGS: tuple[Setting, ...] = ("k", "budget", "place")
Value = int | str
_MOST_VALUES = 12


class ExperimentSettings(Strict):
    """Each list has up to 12 values. An empty list leaves that setting out."""

    k: tuple[Annotated[StrictInt, Field(ge=1, le=1000)], ...] = Field(
        default=(1, 3, 5, 10), max_length=_MOST_VALUES
    )
    """The values of K to try."""
    budget: tuple[Annotated[StrictInt, Field(ge=1, le=10_000_000)], ...] = Field(
        default=(8, 32, 128, 512), max_length=_MOST_VALUES
    )
    """The token budgets to try."""
    place: tuple[Place, ...] = PLACES
    """The places in the prompt to try."""
    margin: float = Field(default=0.05, gt=0, lt=1, strict=True)
    """A value is no worse where the interval rules out a loss this large."""
