"""The results of a team's own expectations over a step's cases. Part of the card's JSON."""

from typing import Annotated, Literal

from pydantic import Field

from memcheckup.stats.records import Frozen
from memcheckup.steps import Step

Problem = Literal[
    "stale", "no column", "no rows", "not computed", "not finite", "errors", "unsure", "judge"
]


class ExpectationResult(Frozen):
    step: Step
    table: str
    name: str
    """Unique within the step. It is also the name of its asset check."""
    description: str
    """The team's own words, or else its type and arguments."""
    warning: bool = False
    """Missing it is shown, and fails nothing."""
    status: Literal["pass", "fail", "inconclusive"]
    problem: Problem | None = None
    """Why it is inconclusive."""
    checked: int = 0
    """The rows that meet its row condition and have a value."""
    missing: int = 0
    """The rows that meet its row condition and have no value, or ended in an error."""
    unexpected: int | None = None
    """The checked rows that break it. None if it is about a whole column or table."""
    observed: float | None = None
    """The number that was compared, such as a column's mean."""
    cases: tuple[str, ...] = ()
    """A few that break it, each as user/case. A case from a log is named by its event key."""


Expectations = Annotated[tuple[ExpectationResult, ...], Field(exclude_if=lambda found: not found)]
"""A field that is left out of the JSON where a team has none."""
