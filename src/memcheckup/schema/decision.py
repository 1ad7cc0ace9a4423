"""The parts of the card's decision. Their JSON form is public."""

from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.stats.records import Frozen

Action = Literal["ship", "hold", "roll back"]
Helps = Literal["yes", "not shown", "harms", "unknown"]


class Move(Frozen):
    """A figure of both versions, over the cases that both scored."""

    before: float | None = None
    after: float | None = None


class Trend(Frozen):
    """A version against the one before it, case by case."""

    version: str
    """The one before."""
    outcome: Literal["better", "worse", "mixed", "no clear change", "unchanged", "unknown"]
    """It is unchanged where every case scored the same."""
    reason: Translatable | None = None
    """Why it is unknown, or the new leaks and errors that make it worse."""
    regressed: bool = False
    """The gate fails a drop, or cannot yet clear one."""
    better: tuple[str, ...] = ()
    """The metrics whose rise is significant, allowing for the number of metrics."""
    worse: tuple[str, ...] = ()
    """Those whose drop is significant, or fails the gate."""
    moves: dict[str, Move] = {}
    """Every metric that was compared."""
    newly_failed: tuple[str, ...] = ()
    """The metrics that fail a line which the one before passed."""
