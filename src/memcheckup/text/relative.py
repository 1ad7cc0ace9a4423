"""Relative dates, such as "yesterday" or 上个月, worked out from the day on which they were said.

The judges rewrite respelled text with `with_absolute_dates`. The embedded agent finds a `PHRASE` in
a note as it was written, and answers with `resolve`. They share the arithmetic but not the words,
since the judges score the agent's answers.
"""

import re
from datetime import date, timedelta

from memcheckup.text.dates import MONTHS
from memcheckup.text.word_lists import WordLists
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

_PHRASE_DAYS = {
    "the day before yesterday": -2,
    **dict.fromkeys(("yesterday", "last night"), -1),
    **dict.fromkeys(("today", "tonight", "this morning"), 0),
    "tomorrow": 1,
    "前天": -2,
    "昨天": -1,
    "昨晚": -1,
    "今天": 0,
    "明天": 1,
    "后天": 2,
}
_PHRASE_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1}
_AGENT = WordLists("agent", "relative")
_COUNTS = {word: count for count, word in enumerate(_AGENT.words("counts_en"), 1)}
PHRASE = re.compile(
    rf"(?:(?<![a-z])|(?![a-z]))(?<!大)(?:(?P<day>{'|'.join(_PHRASE_DAYS)})"
    rf"|(?P<step>{'|'.join(_PHRASE_STEPS)}) (?P<span>{_AGENT['spans_en']})"
    rf"|(?P<count>an?|\d{{1,2}}|{'|'.join(_COUNTS)}) (?P<unit>day|week|weekend|month|year)s? ago)"
    r"(?!(?<=[a-z])[a-z])",
    re.I,
)


def spell(day: date, year: bool = True) -> str:
    # strftime would name the month in the machine's locale.
    return f"{day.day} {MONTHS[day.month - 1]}" + (f" {day.year}" if year else "")


def resolve(phrase: re.Match[str], day: date) -> str:
    """What a match of `PHRASE` meant when it was said on `day`."""
    if word := phrase["day"]:
        then = day + timedelta(_PHRASE_DAYS[word.casefold()])
        return spell(then) if word.isascii() else f"{then.year}年{then.month}月{then.day}日"
    if phrase["step"]:
        step, unit = _PHRASE_STEPS[phrase["step"].casefold()], phrase["span"]
    else:
        count = phrase["count"].casefold()
        step, unit = -(int(count) if count.isdigit() else _COUNTS.get(count, 1)), phrase["unit"]
    if unit.casefold() in ("day", "month", "year"):
        return _shifted(day, step, unit.casefold())
    if step < -1:
        return f"{-step} {unit}s before {spell(day)}"
    return f"the {unit} {('before', 'of', 'after')[step + 1]} {spell(day)}"


def _shifted(day: date, step: int, unit: str) -> str:
    """The day, the month or the year that is `step` of them from `day`."""
    if unit == "day":
        return spell(day + timedelta(step))
    if unit == "year":
        return str(day.year + step)
    year, month = divmod(day.year * 12 + day.month - 1 + step, 12)
    return f"{MONTHS[month]} {year}"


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


def _nearest(day: date, weekday: str, way: int) -> date:
    gap = (WEEKDAYS.index(weekday.title()) - day.weekday()) * way % 7 or 7
    return day + timedelta(gap * way)


def _offset(found: re.Match[str]) -> str:
    day, way = _date(found), 1 if found["way"].lower() in ("after", "following", "后") else -1
    if not day or (found["weekday"] and not found["y"]):
        return found[0]
    if found["weekday"]:
        return spell(_nearest(day, found["weekday"], way))
    return spell(day + timedelta(way * int(found["n"] or 1)), bool(found["y"]))


def _meant(found: re.Match[str], day: date) -> str:
    if found["day"]:
        gap = next(n for words, n in _DAYS.items() if re.fullmatch(words, found["day"], re.I))
        return spell(day + timedelta(gap))
    if found["weekday"]:
        step = _STEPS[found["step"].lower()]
        if found["step"].isascii():
            return spell(_nearest(day, found["weekday"], step))
        # 上周五 is the Friday of last week, which need not be the last Friday.
        gap = 7 * step + WEEKDAYS.index(found["weekday"].title()) - day.weekday()
        return spell(day + timedelta(gap))
    step = -int(found["n"]) if found["n"] else _STEPS[found["by"].lower()]
    unit = (found["unit"] or found["span"]).lower().strip(" 个").removesuffix("s")
    return _shifted(day, step, {"年": "year", "月": "month"}.get(unit, unit))
