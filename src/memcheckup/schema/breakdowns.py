"""The card's breakdowns: figures by kind of case, by distance and by kind of answer.

Their JSON form is public.
"""

from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.stats.records import FEWEST_CASES, Estimate, Frozen
from memcheckup.steps import Step

Answer = Literal["exact", "approximate", "declined", "wrong"]
Dimension = Literal["memory_type", "dependency", "language", "tag"]
Slices = dict[str, dict[str, "Portion"]]
"""By the slice's name, and then by metric id."""


class Portion(Estimate):
    """A figure over a subset of the cases."""

    errors: int = 0
    """Cases that ended in an error. They are not part of `n`."""
    thin: bool = False
    """It has too few cases to rely on."""
    reason: Translatable | None = None
    """Why there is no value."""

    @classmethod
    def of(cls, found: Estimate, errors: int = 0, reason: str | None = None) -> "Portion":
        measured = found.value is not None
        return cls(
            value=found.value,
            low=found.low,
            high=found.high,
            n=found.n,
            errors=errors,
            thin=measured and found.n < FEWEST_CASES,
            reason=None if measured else reason,
        )


class Stretch(Frozen):
    """One point of the decay curve: the needed facts that were last stated `from_turns` to
    `to_turns` turns before their query.
    """

    from_turns: int
    to_turns: int
    median_days: float
    recall: Portion
    clear: Portion | None = None
    """Recall of those with no interference. None where the suite has none."""
    interfered: Portion | None = None
    stored: Portion
    """The share of them that an active memory states."""


class DecayFinding(Frozen):
    """A sign of decay: two groups of needed facts whose intervals do not overlap."""

    cause: Literal["forgotten", "crowded out"]
    by: Literal["store", "distance", "interference"]
    """What differs: the share that is stored, near and far; recall with no interference, near and
    far; or recall without interference and with it."""
    turns: int | None = None
    """The greatest distance that counts as near."""
    better: Estimate
    worse: Estimate


class Decay(Frozen):
    """How recall falls with the distance between a fact and its query."""

    curve: tuple[Stretch, ...]
    fates: dict[Literal["returned", "outranked", "not_stored"], Portion]
    findings: tuple[DecayFinding, ...] = ()


class Preferences(Frozen):
    """How often a user's preferences are recalled when asked for, and applied when not."""

    recalled: Portion
    recalled_by: Literal["tasks", "queries"]
    """Tasks that ask outright, or where the suite lacks them, the searches for its queries."""
    applied: Portion
    gap: Portion
    """`recalled` − `applied`."""
    paired: bool = False
    """All three are about the same preferences."""


class Breakdowns(Frozen):
    """All the breakdowns of one version."""

    slices: dict[Dimension, Slices] = {}
    tags_left_out: int = 0
    decay: Decay | None = None
    preferences: Preferences | None = None
    answers: dict[Answer, Portion] = {}
    stale: tuple[Step, ...] = ()
    """The steps whose rows are about an earlier system, suite or judge."""
