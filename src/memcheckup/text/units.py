"""Currencies and units in one spelling, from text whose numbers are digits."""

import re
from typing import NamedTuple

from memcheckup.text.numerals import NUMBER


class Unit(NamedTuple):
    dimension: str
    size: float
    spellings: str


UNITS = {
    "dollars": Unit("dollars", 1, "dollars?|usd|bucks|美元|美金"),
    "pounds": Unit("pounds", 1, "pounds?|gbp|quid|英镑"),
    "euros": Unit("euros", 1, "euros?|eur|欧元"),
    "yuan": Unit("yuan", 1, "yuan|rmb|cny|元人民币|人民币|元|块钱|块"),
    "yen": Unit("yen", 1, "yen|jpy|日元"),
    "rupees": Unit("rupees", 1, "rupees?|inr|卢比"),
    "percent": Unit("percent", 1, "%|per ?cent"),
    "degrees": Unit("degrees", 1, "°c?|degrees?(?: celsius)?|摄氏度|度"),
    "mm": Unit("length", 0.001, "mm|millimet(?:er|re)s?|毫米"),
    "cm": Unit("length", 0.01, "cm|centimet(?:er|re)s?|厘米|公分"),
    "km": Unit("length", 1000, "kms?|kilomet(?:er|re)s?|公里|千米"),
    "metres": Unit("length", 1, "m|met(?:er|re)s?|米"),
    "inches": Unit("length", 0.0254, "inch(?:es)?|英寸|寸"),
    "feet": Unit("length", 0.3048, "ft|foot|feet|英尺"),
    "miles": Unit("length", 1609.344, "mi|miles?|英里"),
    "mcg": Unit("mass", 0.000001, "mcg|μg|micrograms?|微克"),
    "mg": Unit("mass", 0.001, "mg|milligrams?|毫克"),
    "kg": Unit("mass", 1000, "kgs?|kilos?|kilograms?|公斤|千克"),
    "grams": Unit("mass", 1, "g|grams?|克"),
    "jin": Unit("mass", 500, "jin|斤"),
    "lb": Unit("mass", 453.592, "lbs?|磅"),
    "ml": Unit("volume", 1, "ml|millilit(?:er|re)s?|毫升"),
    "litres": Unit("volume", 1000, "l|lit(?:er|re)s?|升"),
    "seconds": Unit("time", 1, "secs?|seconds?|秒钟?"),
    "minutes": Unit("time", 60, "mins?|minutes?|分钟"),
    "hours": Unit("time", 3600, "h|hrs?|hours?|个?小时|个?钟头"),
    "days": Unit("time", 86400, "days?|天"),
    "weeks": Unit("time", 604800, "wks?|weeks?|周(?![岁年])|个?星期|个?礼拜"),
    "months": Unit("months", 1, "months?|个月"),
    "years": Unit("months", 12, "yrs?|years?|年(?!级)"),
    "times": Unit("times", 1, "times?|次"),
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
