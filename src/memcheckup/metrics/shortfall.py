"""How many more canary users, or weeks, would decide an online line.

The number of weeks takes each week as fresh evidence, so it is too low where the same users return.
"""

import math
from statistics import NormalDist

from memcheckup.lang import N_, plural
from memcheckup.metrics.online import LEAST_USERS
from memcheckup.schema.figure import Figure
from memcheckup.stats import arms

_MOST_WEEKS = 52


def within_reach(more: int, had: int) -> bool:
    """Whether to advise that many more users or cases. Nobody can act on a far larger number."""
    return more <= max(5000, 10 * had)


def shortfall(figure: Figure, margin: float) -> str:
    """How much more data would decide an inconclusive line, if the figures stayed as they are."""
    change, users = figure.worsening, figure.users or 0
    factors = []
    if change and change.value is not None:
        if change.high is not None and change.value < margin:
            factors.append(((change.high - change.value) / (margin - change.value)) ** 2)
        if change.low is not None and change.value > 0:
            factors.append(((change.value - change.low) / change.value) ** 2)
    if not factors or not users:
        return N_("There are too few cases to tell how many more users would decide this.")
    factor = max(min(factors), LEAST_USERS / users)
    more = max(math.ceil(users * (factor - 1)), 1)
    step = 10 ** max(len(str(more)) - 2, 0)
    more = math.ceil(more / step) * step
    wanted = plural("About {n:,} more canary user", "About {n:,} more canary users", n=more)

    so_far = figure.weeks or 1
    before = _quantile(arms.spent(so_far) if figure.weeks else 1)
    for weeks in range(1, _MOST_WEEKS + 1):
        total = so_far + weeks
        if total / so_far * (before / _quantile(arms.spent(total))) ** 2 >= factor:
            if not within_reach(more, users):
                return plural(
                    "{n} more week would decide this.", "{n} more weeks would decide this.", n=weeks
                )
            return plural(
                "{users}, or {n} more week, would decide this.",
                "{users}, or {n} more weeks, would decide this.",
                users=wanted,
                n=weeks,
            )
    if not within_reach(more, users):
        return N_("A canary of this size cannot decide it, even in a year.")
    return N_("{users} would decide this. A year more at the present size would not.", users=wanted)


def _quantile(part: float) -> float:
    # Only ratios of these are used, and they hardly depend on the number of metrics tested.
    return NormalDist().inv_cdf(1 - arms.ALPHA / 5 * part / 2)
