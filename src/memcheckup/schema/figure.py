"""A measured figure, before any pass line is applied to it."""

from typing import Literal

from memcheckup.lang import N_, Translatable
from memcheckup.stats.records import FEWEST_CASES, Estimate


def too_few(n: int) -> tuple[str, ...]:
    """The doubt to attach to an offline line with only `n` cases. Empty if there are enough."""
    return (
        (N_("A line needs {least} cases, and this one has {n}.", least=FEWEST_CASES, n=n),)
        if n < FEWEST_CASES
        else ()
    )


class Figure(Estimate):
    """A metric's value and interval, with all that limits what can be concluded from it."""

    errors: int = 0
    """Cases that ended in an error. They are not part of `n`."""
    unsure: int = 0
    """The cases of `n` whose score turns on a verdict that the judge could not settle."""
    bounds: tuple[float, float] | None = None
    """The least and the most that `value` could be, with those cases counted each way."""
    ceiling: float | None = None
    """The most that the suite allows."""
    missing: Literal["system", "data"] | None = None
    """Why there is no value: the system cannot show it, or the suite or log has no such case."""
    reason: Translatable | None = None
    doubts: tuple[Translatable, ...] = ()
    """Each makes this figure's line inconclusive, unless it fails even `at_best`."""
    more_cases: int | None = None
    """How many more would probably decide an offline line that is inconclusive or marginal. None
    where the line is decided, or where more cases would not help."""
    deviation: float | None = None
    """For a team's own metric that is not yes or no, the standard deviation of one case."""

    # Online figures only.
    control: float | None = None
    control_low: float | None = None
    control_high: float | None = None
    control_n: int | None = None
    worsening: Estimate | None = None
    """How much worse the canary is, as a share of control, or of `deviation` if there is one.
    Negative is better. Its interval allows for the number of metrics tested."""
    unsure_worsening: tuple[Estimate, Estimate] | None = None
    """`worsening` with the unsure cases of both arms counted as no, and then as yes."""
    at_best: float | None = None
    """Where there are doubts: the kindest end of the interval, after allowing for all that they
    could explain. It is a worsening where the line is relative, and otherwise a value."""
    with_bots: float | None = None
    """Where very busy users were left out: that worsening or value with the canary's put back."""
    users: int | None = None
    """The canary's users that have such cases."""
    weeks: int | None = None
    """For a pooled figure, the weeks that it covers."""
