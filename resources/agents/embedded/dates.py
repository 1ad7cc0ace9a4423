"""Turning "yesterday" or "last month" in a dated note into a time that stands on its own."""

import re
from datetime import date, timedelta

from memcheckup.text.dates import MONTHS

_DAYS = {
    "the day before yesterday": -2,
    "yesterday": -1,
    "last night": -1,
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "tomorrow": 1,
    "前天": -2,
    "昨天": -1,
    "昨晚": -1,
    "今天": 0,
    "明天": 1,
    "后天": 2,
}
_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1}
_NUMBERS = "one two three four five six seven eight nine ten"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
_SPAN = r"weekend|week|month|year|summer|winter|spring|autumn|fall"
_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
RELATIVE = re.compile(
    rf"(?:(?<![a-z])|(?![a-z]))(?<!大)(?:(?P<day>{'|'.join(_DAYS)})"
    rf"|(?P<step>{'|'.join(_STEPS)}) (?P<span>{_SPAN}|{_WEEKDAY})"
    rf"|(?P<count>an?|\d{{1,2}}|{'|'.join(_COUNTS)}) (?P<unit>day|week|weekend|month|year)s? ago)"
    r"(?!(?<=[a-z])[a-z])",
    re.I,
)


def spell(day: date) -> str:
    # strftime would name the month in the machine's locale.
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def anchor(found: re.Match[str], day: date) -> str:
    """What a match of `RELATIVE` meant when it was said on `day`."""
    if found["day"]:
        then = day + timedelta(_DAYS[found["day"].casefold()])
        return spell(then) if found["day"].isascii() else f"{then.year}年{then.month}月{then.day}日"
    if found["step"]:
        step, unit = _STEPS[found["step"].casefold()], found["span"]
    else:
        count = found["count"].casefold()
        step, unit = -(int(count) if count.isdigit() else _COUNTS.get(count, 1)), found["unit"]
    match unit.casefold():
        case "day":
            return spell(day + timedelta(step))
        case "month":
            year, month = divmod(day.year * 12 + day.month - 1 + step, 12)
            return f"{MONTHS[month]} {year}"
        case "year":
            return str(day.year + step)
    if step < -1:
        return f"{-step} {unit}s before {spell(day)}"
    return f"the {unit} {('before', 'of', 'after')[step + 1]} {spell(day)}"
