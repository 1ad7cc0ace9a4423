"""Dates as "7 May 2023" and clock times as "7:30 pm", from text whose numbers are digits.

In this form a part of a date ("May 2023") is a run of words of the whole. 3/4/2023 is left as it
is, since its month cannot be told.
"""

import re

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_NUMBERS = {name[:3].lower(): n for n, name in enumerate(MONTHS, 1)}
_MONTH = rf"(?P<m>{'|'.join(MONTHS)}|sept|{'|'.join(_NUMBERS)})(?![a-z])(?:\.(?= ?\d))?"
_DAY = r"(?P<d>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\da-z]|[:.]\d)"
_YEAR = r"(?P<y>[12]\d{3})(?!\d)"
_M = r"(?P<m>1[0-2]|0?[1-9])"
_DATES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?<![\d.-]){_YEAR}[-/.]{_M}[-/.](?P<d>3[01]|[12]\d|0?[1-9])(?!\d)(?:T(?=\d))?",
        rf"(?<![\d/.])(?P<d>1[3-9]|2\d|3[01])[/.]{_M}[/.]{_YEAR}",
        rf"(?<![\d/]){_M}/(?P<d>1[3-9]|2\d|3[01])/{_YEAR}",
        rf"(?<!\d)(?:{_YEAR} ?年的? ?)?{_M} ?月份?(?: ?{_DAY}(?: ?[日号]|(?![\u4e00-\u9fff])))?",
        rf"(?:\bthe )?(?<![\d:.]){_DAY} ?(?:of )?{_MONTH}(?:,? ?{_YEAR})?",
        rf"(?<!\d )(?<![a-z]){_MONTH} (?:the )?{_DAY}(?! ?[ap]m\b)(?:,? ?{_YEAR})?",
        rf"(?<![a-z]){_MONTH}(?:,| of)? {_YEAR}",
    )
]
_HAN_CLOCK = re.compile(
    r"(凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|[早晚])?的?(?<![\d.])(2[0-4]|[01]?\d)"
    r"(?:点钟?整?(半|[13一三]刻|[0-5]?\d(?!\d)分?)?|:([0-5]\d))"
)
_HALVES = {"half past": 30, "quarter past": 15, "quarter to": -15}
_PARTS = {"半": 30, "1刻": 15, "一刻": 15, "3刻": 45, "三刻": 45}
_MERIDIEM = (
    r"[ap]\.m\.?|[ap]m(?![a-z])|in the (?:morning|afternoon|evening)|at night|tonight"
    r"|(?:every|each) (?:morning|evening)"
)
_CLOCK = re.compile(
    rf"(?<![\d:.])(2[0-4]|[01]?\d)(?:[:.]([0-5]\d))?(?: o'clock)?(?: ?({_MERIDIEM}))?(?![\d:])",
    re.I,
)
_SHORT_DAYS = {"Mon": "day", "Tue": "sday", "Wed": "nesday", "Thu": "rsday", "Fri": "day"}


def respell_dates(text: str) -> str:
    text = re.sub(r"\b(Mon|Tue|Wed|Thu|Fri)(?:r?s|r)?\b", lambda m: m[1] + _SHORT_DAYS[m[1]], text)
    for pattern in _DATES:
        text = pattern.sub(_date, text)
    text = re.sub(r"(?<!\d)((?:19|20)\d\d) ?年", r"\1 ", text)
    text = re.sub(
        r"\b(?:a )?(half past|quarter past|quarter to) (\d\d?)\b", _spoken, text, flags=re.I
    )
    text = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12 pm", text, flags=re.I)
    text = _HAN_CLOCK.sub(_han_clock, text)
    return _CLOCK.sub(_clock, text)


def _date(found: re.Match[str]) -> str:
    parts = found.groupdict()
    month = int(parts["m"]) if parts["m"].isdigit() else _NUMBERS[parts["m"][:3].casefold()]
    day = parts.get("d") and str(int(parts["d"]))
    return f" {' '.join(filter(None, (day, MONTHS[month - 1], parts['y'])))} "


def _spoken(found: re.Match[str]) -> str:
    hour, minute = divmod(int(found[2]) * 60 + _HALVES[found[1].lower()], 60)
    return f"{hour % 12 or 12}:{minute:02}"


def _han_clock(found: re.Match[str]) -> str:
    period, hour, part = found[1], int(found[2]), found[3] or found[4] or "0"
    if found[4] and not period:
        return found[0]
    minute = _PARTS.get(part) or int(part.removesuffix("分"))
    if not period:
        return f" {hour}:{minute:02} "
    at_night = period in ("晚上", "夜里", "晚") and (hour == 12 or hour < 4)
    morning = at_night or period[0] in "凌清早上" or (period == "中午" and hour == 11)
    return f" {hour}:{minute:02} {'am' if morning else 'pm'} "


def _clock(found: re.Match[str]) -> str:
    hour, minute, meridiem = int(found[1]), found[2] or "00", (found[3] or "").casefold()
    if not (meridiem or ":" in found[0] or "clock" in found[0]):
        return found[0]
    if hour > 12:
        half = " am" if hour == 24 else " pm"
    elif meridiem:
        half = " am" if re.match(r"a\.?m|.*morning", meridiem) else " pm"
    else:
        half = " am" if found[1].startswith("0") else ""
    kept = f" {meridiem}" if meridiem.startswith(("every", "each", "tonight")) else ""
    return f"{hour % 12 or 12}:{minute}{half}{kept}"
