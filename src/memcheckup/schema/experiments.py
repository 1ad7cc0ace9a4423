"""The card's experiments, each of which varies one setting. Their JSON form is public."""

from datetime import datetime
from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.stats.records import Estimate, Frozen

Outcome = Literal["better", "worse", "no worse", "unclear"]


class Shift(Estimate):
    """The figure at this value minus that at the configured one, over the cases both scored."""

    p_value: float
    """Adjusted by Holm's method for all the tests on this setting."""
    moved: int
    """The cases whose score differs."""
    outcome: Outcome


class Effect(Estimate):
    """One metric at one value of the setting."""

    errors: int = 0
    reason: Translatable | None = None
    """Why there is no figure, or why nothing is concluded from it."""
    change: Shift | None = None


class Level(Frozen):
    """The results at one value of the setting."""

    value: int | str
    metrics: dict[str, Effect] = {}
    reason: Translatable | None = None
    """Why this value could not be tried."""
    contexts_changed: int | None = None
    """The cases that got other memory text than with the configured value."""


class Experiment(Frozen):
    """One setting varied, and all else as configured."""

    state: Literal["done", "stale", "unfinished", "not_measured"]
    reason: Translatable | None = None
    configured: int | str | None = None
    levels: tuple[Level, ...] = ()
    """The configured value is among them."""
    smallest: int | None = None
    """The smallest value that is shown to be no worse than the configured one."""
    conclusion: str = ""
    notes: tuple[Translatable, ...] = ()
    run_id: str
    time: datetime
    rows: str
    """The folder of its rows, relative to the store."""


class Experiments(Frozen):
    """The latest experiment on each setting."""

    margin: float
    k: Experiment | None = None
    budget: Experiment | None = None
    place: Experiment | None = None
