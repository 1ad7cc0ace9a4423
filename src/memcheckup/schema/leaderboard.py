"""The card's ranking of versions that were measured alike. Its JSON form is public."""

from typing import Literal

from memcheckup.lang import Translatable
from memcheckup.stats.records import Estimate, Frozen

Absence = Literal["not run", "stale", "unfinished", "unlike"]


class VersionScore(Frozen):
    """One version. Scores run from 0 to 1, and the n of `score` and `behind` counts users."""

    verdict: Literal["pass", "fail", "inconclusive"]
    failed: tuple[str, ...] = ()
    """The metrics whose lines it failed. No score makes up for one."""
    axes: dict[str, Estimate] = {}
    score: Estimate | None = None
    rank: int | None = None
    """One more than the number of versions that are shown to be ahead of it."""
    behind: Estimate | None = None
    """The highest score less this one, paired by user."""
    beats: tuple[str, ...] = ()
    """The versions that it is shown to be ahead of."""
    doubts: tuple[Translatable, ...] = ()
    """Each keeps it from being called ahead of another, or behind one."""


class Leaderboard(Frozen):
    """The versions ranked by a weighted score over several axes."""

    versions: dict[str, VersionScore] = {}
    """Highest score first. Empty where no two are current and alike."""
    winner: str | None = None
    """It is shown to be ahead of every other, and has failed no line."""
    preset: str | None = None
    """None for a team's own weights."""
    weights: dict[str, float] = {}
    """Of the axes that every version measured. They add up to 1, unless none of them counts."""
    axes_left_out: dict[str, tuple[str, ...]] = {}
    """Each with the versions that did not measure it."""
    versions_left_out: dict[str, Absence] = {}
