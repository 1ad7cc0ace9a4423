"""Currencies and units in one spelling, from text whose numbers are digits."""

import re
from typing import NamedTuple

from memcheckup.text.numerals import NUMBER
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("text", "units")


class Unit(NamedTuple):
    dimension: str
    size: float
    spellings: str


UNITS = {
    "dollars": Unit("dollars", 1, _LISTS["dollars"]),
    "pounds": Unit("pounds", 1, _LISTS["pounds"]),
    "euros": Unit("euros", 1, _LISTS["euros"]),
    "yuan": Unit("yuan", 1, _LISTS["yuan"]),
    "yen": Unit("yen", 1, _LISTS["yen"]),
    "rupees": Unit("rupees", 1, _LISTS["rupees"]),
    "percent": Unit("percent", 1, _LISTS["percent"]),
    "degrees": Unit("degrees", 1, _LISTS["degrees"]),
    "mm": Unit("length", 0.001, _LISTS["mm"]),
    "cm": Unit("length", 0.01, _LISTS["cm"]),
    "km": Unit("length", 1000, _LISTS["km"]),
    "metres": Unit("length", 1, _LISTS["metres"]),
    "inches": Unit("length", 0.0254, _LISTS["inches"]),
    "feet": Unit("length", 0.3048, _LISTS["feet"]),
    "miles": Unit("length", 1609.344, _LISTS["miles"]),
    "mcg": Unit("mass", 0.000001, _LISTS["mcg"]),
    "mg": Unit("mass", 0.001, _LISTS["mg"]),
    "kg": Unit("mass", 1000, _LISTS["kg"]),
    "grams": Unit("mass", 1, _LISTS["grams"]),
    "jin": Unit("mass", 500, _LISTS["jin"]),
    "lb": Unit("mass", 453.592, _LISTS["lb"]),
    "ml": Unit("volume", 1, _LISTS["ml"]),
    "litres": Unit("volume", 1000, _LISTS["litres"]),
    "seconds": Unit("time", 1, _LISTS["seconds"]),
    "minutes": Unit("time", 60, _LISTS["minutes"]),
    "hours": Unit("time", 3600, _LISTS["hours"]),
    "days": Unit("time", 86400, _LISTS["days"]),
    "weeks": Unit("time", 604800, _LISTS["weeks"]),
    "months": Unit("months", 1, _LISTS["months"]),
    "years": Unit("months", 12, _LISTS["years"]),
    "times": Unit("times", 1, _LISTS["times"]),
}
CURRENCIES = frozenset({"dollars", "pounds", "euros", "yuan", "yen", "rupees"})
_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yuan", "₹": "rupees"}
_SIGNS |= {"usd": "dollars", "gbp": "pounds", "eur": "euros", "rmb": "yuan", "cny": "yuan"}
_SIGNED = re.compile(
    rf"(?:\bUS)?([$£€¥₹]|\b(?:usd|gbp|eur|rmb|cny)) ?({NUMBER})(?: (?:dollars|pounds|euros)\b)?",
    re.I,
)
_SPELLED = re.compile(
    rf"(?<![\d.:])({NUMBER})[ -]?(?:"
    + "|".join(f"(?P<{name}>{unit.spellings})" for name, unit in UNITS.items())
    + ")(?![a-z])",
    re.I,
)
_PHRASES = [
    (re.compile(pattern, re.I), spelling)
    for pattern, spelling in (
        (r"(?<![\d.])(\d+)个半(小时|钟头)", r"\1.5\2"),
        (r"(?<![\d.])(\d+)个半月", r"\1.5个月"),
        (r"(?<![\d.])(\d+)(年|岁)半", r"\1.5\2"),
        (r"(?<![\d.])([12])米(\d\d?|[一二三四五六七八九]{1,2})(?![\d.])", r"\1.\2米"),
        (r"\bhalf (?:an |a )?hour\b|半个?(?:小时|钟头)", " 30 minutes "),
        (r"\bhalf a year\b|(?<![上下大前后])半年", " 6 months "),
        (r"\b(?:an?|1) (hour|year|month|week) and a half\b", r"1.5 \1"),
        (r"\b(?:a )?quarter of an hour\b|[1一]刻钟", " 15 minutes "),
        (r"\b(?:3 quarters) of an hour\b", "45 minutes"),
        (r"\b(under|within|than|over|about|for|is|to|of|takes?) an hour\b", r"\1 1 hour"),
        (r"^an? (hour|day|week|month|year)\b", r"1 \1"),
        (r"\ba fortnight\b", "2 weeks"),
    )
]
_HOURS_MINUTES = re.compile(r"(?<![\d.])(\d{1,3}) hours (?:and )?(\d\d?) minutes")


def respell_units(text: str) -> str:
    for pattern, spelling in _PHRASES:
        text = pattern.sub(spelling, text)
    text = re.sub(
        r"(?<=\d\.)[一二三四五六七八九]+(?=米)",
        lambda m: m[0].translate(str.maketrans("一二三四五六七八九", "123456789")),
        text,
    )
    text = _SIGNED.sub(lambda m: f" {m[2]} {_SIGNS[m[1].casefold()]} ", text)
    text = _SPELLED.sub(lambda m: f"{m[1]} {m.lastgroup} ", text)
    text = re.sub(" +", " ", text)
    return _HOURS_MINUTES.sub(lambda m: f"{int(m[1]) * 60 + int(m[2])} minutes", text)
