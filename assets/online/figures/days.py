"""Whether a week is full: it has ended, and no day is missing that its traffic should have had."""

from collections.abc import Collection, Sequence

import polars as pl

from memcheckup.assets.online.figures.tables import ARMS, Tables
from memcheckup.lang import N_, Message, join
from memcheckup.stats import arms, special
from memcheckup.weeks import WEEKDAYS

_DAYS = dict(enumerate(WEEKDAYS, 1))
_WEEKEND = {6, 7}
_CHANCE = 0.001
_QUIET = 0.1
"""A day with under this share of the busiest day's users is as good as missing."""
_QUIET_ARM = 0.25
"""So is an arm's day with under this share of its busiest, and of what the others imply."""
_QUIET_LOG = N_("The week is not full: the log has almost no rows on its {days}.")
_EMPTY_LOG = N_("The week is not full: the log has no rows on its {days}.")
_QUIET_IN_ARM = N_("The week is not full: {arm} has almost no rows on its {days}.")
_EMPTY_ARM = N_("The week is not full: {arm} has no rows on its {days}.")


def gaps(tables: Tables) -> list[str]:
    """A sentence for each reason why the week is not full."""
    week, users = tables["week"].row(0, named=True), tables["users"]
    if not week["ended"]:
        return [N_("The week is not full: it had not ended when it was measured.")]
    found: list[str] = []
    if days := _missing_in_log(by_day(users), week["days_before"]):
        text = _QUIET_LOG if _any_on(users, days) else _EMPTY_LOG
        found.append(text.format(days=_named(days)))
    for arm, name in ARMS.items():
        if days := missing_in_arm(users, arm):
            text = _QUIET_IN_ARM if _any_on(users.filter(arm=arm), days) else _EMPTY_ARM
            found.append(text.format(arm=name, days=_named(days)))
    return found


def by_day(users: pl.DataFrame) -> list[int]:
    """How many of them have rows on each day, from Monday."""
    days = users["days"].explode()
    return [int((days == day).sum()) for day in _DAYS]


def active_on(users: pl.DataFrame, days: Collection[int]) -> pl.DataFrame:
    return users.filter(pl.col("days").list.eval(pl.element().is_in(list(days))).list.any())


def shared_days(users: pl.DataFrame) -> set[int]:
    """The days that neither arm lacks alone."""
    return set(_DAYS).difference(*(missing_in_arm(users, arm) for arm in ARMS))


def missing_in_arm(users: pl.DataFrame, arm: str) -> set[int]:
    """The days on which other users have rows and, beyond chance, hardly any of this arm's do."""
    own, others = users.filter(arm=arm), users.filter(~pl.col("arm").is_in([arm, "both"]))
    ours, theirs = by_day(own), by_day(others)
    quiet = {
        day
        for day in _quiet(ours, _QUIET_ARM)
        if ours[day - 1] * sum(theirs) < _QUIET_ARM * theirs[day - 1] * sum(ours)
    }
    if not quiet:
        return set()
    chance = arms.as_few(
        len(active_on(own, quiet)), len(own), len(active_on(others, quiet)), len(others)
    )
    return quiet if chance < _CHANCE / (len(ARMS) * len(_DAYS)) else set()


def _missing_in_log(users: Sequence[int], before: Sequence[int]) -> set[int]:
    """`users` and `before` count each day's users in this week and in the one before it."""
    total = sum(users)
    # An export that was cut short lacks the week's first or last day, however small the log is.
    missing = {day for day in (1, 7) if not users[day - 1]} | {
        day
        for day in _quiet(users, _QUIET)
        if special.bdtr(users[day - 1], total, 1 / len(_DAYS)) < _CHANCE / len(_DAYS)
    }
    # A product that is used at work is quiet every weekend.
    usual = _quiet(before, 2 * _QUIET)
    return missing - usual if usual <= _WEEKEND else missing


def _quiet(users: Sequence[int], share: float) -> set[int]:
    return {day for day in _DAYS if users[day - 1] < share * max(users)}


def _any_on(users: pl.DataFrame, days: Collection[int]) -> bool:
    return any(by_day(users)[day - 1] for day in days)


def _named(days: Collection[int]) -> Message:
    return join((N_(_DAYS[day]) for day in sorted(days)), "or")
