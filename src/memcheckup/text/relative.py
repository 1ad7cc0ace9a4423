"""Relative dates worked out, in respelled text that gives the date they are counted from."""

import re
from datetime import date, timedelta

from memcheckup.text.dates import MONTHS
from memcheckup.weeks import WEEKDAYS

_WEEKDAY = f"(?P<weekday>{'|'.join(WEEKDAYS)})"
DATE = rf"(?P<d>\d\d?) (?P<m>{'|'.join(MONTHS)})(?: (?P<y>\d{{4}}))?"
_OFFSETS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:\b(?:the|a) )?\b(?:(?P<n>\d{{1,3}}) days|day|{_WEEKDAY})"
        rf" (?P<way>before|prior to|after|following) {DATE}",
        rf"{DATE} ?[的之]?(?P<way>[前后])的?(?:那个)? ?(?:(?P<n>\d{{1,3}}) days|{_WEEKDAY})",
    )
]
_DAYS = {
    "the day before yesterday|前天": -2,
    "the day after tomorrow|后天": 2,
    "yesterday|last night|昨[天晚]": -1,
    "tomorrow|明[天晚]": 1,
    "today|tonight|this morning|今[天晚]": 0,
}
_STEPS = {"last": -1, "this": 0, "next": 1, "上": -1, "这": 0, "本": 0, "下": 1}
_STEPS |= {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_DEICTIC = re.compile(
    rf"(?<![a-z大])(?:(?P<day>{'|'.join(_DAYS)})"
    r"|(?P<n>\d{1,3}) (?P<unit>days|months|years) ?(?:ago|[之以]?前)"
    rf"|(?P<step>last|next|(?<![上下])[上下这本])个? ?{_WEEKDAY}"
    r"|(?P<by>last|this|next|[上下这本前去今明后])(?P<span> month| year|个?月|年))(?![a-z])",
    re.I,
)
# Where a text gives no year, any year in which 29 February exists will do.
_SOME_YEAR = 2000


def with_absolute_dates(spelled: str) -> str:
    """ "The day before 8 May" as "7 May", and "8 May 2023: I moved yesterday" likewise."""
    for pattern in _OFFSETS:
        spelled = pattern.sub(_offset, spelled)
    anchor, said = re.search(DATE, spelled), _DEICTIC.search(spelled)
    # A date that follows, or stands right beside, is the same day spelled out.
    if not (anchor and said and anchor["y"]) or said.start() < anchor.end():
        return spelled
    if not (day := _date(anchor)):
        return spelled
    rest = _DEICTIC.sub(lambda found: f" {_meant(found, day)} ", spelled[anchor.end() :])
    before = re.sub(r"(?:\b(?:on|as of)|[\[(在于])? ?$", "", spelled[: anchor.start()], flags=re.I)
    rest = re.sub(r"^(?: \d\d?:\d\d(?: [ap]m)?)?[ \]):,]*", "", rest)
    return re.sub(r" (?=[ .,。])", "", f"{before} {rest}").strip()


def _date(found: re.Match[str]) -> date | None:
    try:
        month = MONTHS.index(found["m"].title()) + 1
        day = date(int(found["y"] or _SOME_YEAR), month, int(found["d"]))
    except ValueError:
        return None
    return day if 1000 < day.year < 9000 else None


def _spelled(day: date, year: bool = True) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}" + (f" {day.year}" if year else "")


def _nearest(day: date, weekday: str, way: int) -> date:
    gap = (WEEKDAYS.index(weekday.title()) - day.weekday()) * way % 7 or 7
    return day + timedelta(gap * way)


def _offset(found: re.Match[str]) -> str:
    day, way = _date(found), 1 if found["way"].lower() in ("after", "following", "后") else -1
    if not day or (found["weekday"] and not found["y"]):
        return found[0]
    if found["weekday"]:
        return _spelled(_nearest(day, found["weekday"], way))
    return _spelled(day + timedelta(way * int(found["n"] or 1)), bool(found["y"]))


def _meant(found: re.Match[str], day: date) -> str:
    if found["day"]:
        gap = next(n for words, n in _DAYS.items() if re.fullmatch(words, found["day"], re.I))
        return _spelled(day + timedelta(gap))
    if found["weekday"]:
        step = _STEPS[found["step"].lower()]
        if found["step"].isascii():
            return _spelled(_nearest(day, found["weekday"], step))
        # 上周五 is the Friday of last week, which need not be the last Friday.
        gap = 7 * step + WEEKDAYS.index(found["weekday"].title()) - day.weekday()
        return _spelled(day + timedelta(gap))
    step = -int(found["n"]) if found["n"] else _STEPS[found["by"].lower()]
    unit = (found["unit"] or found["span"]).lower()
    if unit == "days":
        return _spelled(day + timedelta(step))
    if "year" in unit or unit == "年":
        return str(day.year + step)
    year, month = divmod(day.year * 12 + day.month - 1 + step, 12)
    return f"{MONTHS[month]} {year}"
