"""Calendar weeks, which are the partitions of online metrics.

A week runs from Monday to Monday on the local clock, and is named by its first day.
"""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LOOK_BACK = timedelta(days=7)
"""How far before a week its figures look back. It is 168 hours, even if the clocks change."""
OVERRUN = timedelta(days=1)
"""How long past Sunday a session that began in the week is followed."""


def week_of(time: datetime, zone: str) -> date:
    """The Monday of the week that holds `time`. A time with no zone is taken to be in `zone`."""
    day = (time.astimezone(ZoneInfo(zone)) if time.tzinfo else time).date()
    return monday_of(day)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def last_ended(zone: str) -> date:
    """The Monday of the latest week that is over."""
    return week_of(datetime.now(UTC), zone) - timedelta(days=7)


def bounds(week: date, zone: str) -> tuple[datetime, datetime]:
    """The week's first instant and the next week's, in UTC: 167 to 169 hours apart."""
    return _midnight(week, zone), _midnight(week + timedelta(days=7), zone)


def window(week: date, zone: str) -> tuple[datetime, datetime]:
    """The time span of all the events that this week's figures need. The end is excluded."""
    start, end = bounds(week, zone)
    return start - LOOK_BACK, end + OVERRUN


def _midnight(day: date, zone: str) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(zone)).astimezone(UTC)
