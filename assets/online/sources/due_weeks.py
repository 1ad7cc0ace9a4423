"""Decides which weeks are asked of the database."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from memcheckup import weeks
from memcheckup.assets.online.sources.ledger import WeekRead, load_ledger, stamp
from memcheckup.assets.project import Project
from memcheckup.readers.times import EARLIEST
from memcheckup.settings import Settings

_WEEK = timedelta(days=7)
RECENT = 12
"""How many weeks the schedule catches up on, and Dagster's UI offers before they are read."""


def query_stamp(settings: Settings) -> str:
    return stamp(settings, settings.logs.sql and settings.logs.sql.query)


def recent(settings: Settings) -> list[date]:
    """The latest weeks that have ended. Empty with no `[logs.sql]`."""
    last = weeks.last_ended(settings.online.timezone)
    return _between(last - (RECENT - 1) * _WEEK, last) if settings.logs.sql else []


def in_span(project: Project, span: tuple[date, date]) -> list[date]:
    """The weeks of a span that have begun. One with an open start begins where the store does."""
    first, last = span[0], min(span[1], _this_week(project))
    if first < EARLIEST.date():
        first = min([last, *project.logs.weeks()])
    return _between(first, last) if project.settings.logs.sql and last >= EARLIEST.date() else []


def by_default(project: Project) -> list[date]:
    """Every week since the last that was read whole, and that one again for its late rows."""
    if not (offered := recent(project.settings)):
        return []
    whole = read_whole(project)
    first = max(offered[0], max(whole, default=offered[-1]))
    return afresh(project, _between(first, _this_week(project)))


def afresh(project: Project, asked: list[date]) -> list[date]:
    """These weeks, and what else their figures need."""
    return sorted({*asked, *lacking(project, asked)})


def lacking(project: Project, asked: Iterable[date]) -> list[date]:
    """The weeks that the store lacks for measuring these, with look-back and overrun."""
    if not project.settings.logs.sql:
        return []
    zone, now = project.settings.online.timezone, datetime.now(UTC)
    read, found = _read(project), set()
    for start, end in (weeks.window(week, zone) for week in asked):
        for week in _between(weeks.week_of(start, zone), weeks.week_of(min(end, now), zone)):
            needed = min(end, weeks.bounds(week, zone)[1])
            # A time that has not passed is not asked for again: each backfilled partition would
            # otherwise bring rows that make the one before it stale.
            if week not in read or not read[week].rows or read[week].at < needed <= now:
                found.add(week)
    return sorted(found)


def read_whole(project: Project) -> set[date]:
    """The weeks that were read after they had ended."""
    zone = project.settings.online.timezone
    return {week for week, it in _read(project).items() if it.at >= weeks.bounds(week, zone)[1]}


def _read(project: Project) -> dict[date, WeekRead]:
    how = query_stamp(project.settings)
    return {week: read for week, read in load_ledger(project).weeks.items() if read.how == how}


def _this_week(project: Project) -> date:
    return weeks.last_ended(project.settings.online.timezone) + _WEEK


def _between(first: date, last: date) -> list[date]:
    return [first + at * _WEEK for at in range((last - first).days // 7 + 1)]
