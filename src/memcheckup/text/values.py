"""Whether a text holds a value, however either is spelled."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import HAN, respell
from memcheckup.text.numerals import NUMBER
from memcheckup.text.segments import WORD, stem
from memcheckup.text.units import CURRENCIES, UNITS
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("text", "values")

_TOKEN = re.compile(
    r"(?P<clock>\d\d?:\d\d)(?: (?P<half>[ap]m)(?![a-z]))?"
    rf"|(?P<minus>(?<![^\s(:=为是])-|零下|minus )?(?P<number>{NUMBER})"
    rf"(?: (?P<unit>{'|'.join(UNITS)})(?![a-z])|(?:st|nd|rd|th)(?![a-z])|[号日岁个])?"
    rf"|(?P<word>{WORD}(?:\+\+|#)?)|[{HAN}]"
)
_ARTICLES = ("a", "an", "the")
# These make another place of a name: New York is not York.
_PLACE_PREFIX = re.compile(rf"(?:\b(?:{_LISTS['place_prefix_en']})|\b[Nn]on)[ -]$")
# Below this a number with no unit is too likely to count something else.
_TELLING_AMOUNT = 13
_MONTH = re.compile("|".join(MONTHS))
_WEEKDAY = re.compile("(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_IMPERIAL = frozenset({"inches", "feet", "miles", "lb"})


@dataclass(frozen=True)
class Token:
    """A word's stem, a Chinese character, a clock time, or a number with its unit."""

    text: str
    start: int
    end: int
    amount: float | None = None
    unit: str = ""


@lru_cache(maxsize=1 << 15)
def tokens(spelled: str) -> tuple[Token, ...]:
    """The tokens of a text that has been through `respell`."""
    found = []
    for match in _TOKEN.finditer(spelled):
        if match["clock"]:
            hour, minute = map(int, match["clock"].split(":"))
            found.append(
                Token(match["clock"], *match.span(), hour + minute / 60, match["half"] or "")
            )
        elif match["number"]:
            amount = float(match["number"]) * (-1 if match["minus"] else 1)
            found.append(Token(match["number"], *match.span(), amount, match["unit"] or ""))
        elif match[0] not in _ARTICLES and match[0] != "The":
            found.append(
                Token(stem(match[0].casefold()) if match["word"] else match[0], *match.span())
            )
    return tuple(found)


def has_value(text: str, values: Sequence[str]) -> bool:
    """Whether any of the spellings is in the text, on word and number boundaries."""
    if find_values(respell(text), values):
        return True
    # A numeral in a name can be read as a number in one context and not in another.
    return any(_is_han_name(v) and v in unicodedata.normalize("NFKC", text) for v in values)


def find_values(spelled: str, values: Sequence[str]) -> list[tuple[int, int]]:
    """Where the values stand, as (start, end), in a text that has been through `respell`."""
    have, spans = tokens(spelled), set()
    for want in filter(None, map(_wanted, values)):
        for at in _places(spelled).get(_anchor(want[0]), ()):
            end = _run_end(have, at, want)
            start = have[at].start
            # The 15 of "15 march" is not 15 days.
            if end and want[-1].unit and _MONTH.match(spelled, end + 1):
                continue
            if end and not _PLACE_PREFIX.search(spelled[max(0, start - 7) : start]):
                spans.add((start, end))
    return sorted(spans)


class ValueIndex:
    """Many values, of which a text holds few."""

    def __init__(self, values: Iterable[str]) -> None:
        self._by_anchor: dict[str | None, list[str]] = {}
        for value in set(values):
            anchors = {_anchor(token) for token in _wanted(value)[:1]}
            for anchor in anchors | ({value[0]} if _is_han_name(value) else set()):
                self._by_anchor.setdefault(anchor, []).append(value)

    def held_by(self, text: str) -> set[str]:
        """Those for which `has_value` is true."""
        anchors = {*_places(respell(text)), *unicodedata.normalize("NFKC", text)}
        near = {value for anchor in anchors for value in self._by_anchor.get(anchor, ())}
        return {value for value in near if has_value(text, [value])}


@lru_cache(maxsize=1 << 15)
def _wanted(value: str) -> tuple[Token, ...]:
    return tokens(re.sub(r"^An? (?=\w\w)", "", respell(value)))


@lru_cache(maxsize=1 << 15)
def _is_han_name(value: str) -> bool:
    return bool(re.fullmatch(f"[{HAN}]{{2,}}", value)) and respell(value) == value


def _anchor(token: Token) -> str | None:
    """What a token that matches this one must be: the same word, or with None any amount."""
    return token.text if token.amount is None else None


@lru_cache(maxsize=1 << 15)
def _places(spelled: str) -> dict[str | None, list[int]]:
    places: dict[str | None, list[int]] = {}
    for at, token in enumerate(tokens(spelled)):
        for anchor in {token.text, _anchor(token)}:
            places.setdefault(anchor, []).append(at)
    return places


def numbers(text: str) -> list[Token]:
    """The numbers, quantities and clock times in a text."""
    return [token for token in tokens(respell(text)) if token.amount is not None]


def same_amount(have: Token, want: Token) -> bool:
    """Whether `have` gives the number `want`. A unit that one of them leaves out is no conflict."""
    if have.amount is None or want.amount is None:
        return False
    if ":" in have.text or ":" in want.text:
        clocks = all(":" in token.text or not token.unit for token in (have, want))
        halves = have.unit == want.unit or not (have.unit and want.unit)
        return clocks and halves and have.amount == want.amount
    if have.unit == want.unit or not want.unit or {have.unit, want.unit} == {"pounds", "lb"}:
        return have.amount == want.amount
    if not have.unit:
        return have.amount == want.amount and abs(want.amount) >= _TELLING_AMOUNT
    ours, theirs = UNITS[have.unit], UNITS[want.unit]
    # People round when they convert between the metric and imperial systems.
    slack = 0.01 if (have.unit in _IMPERIAL) != (want.unit in _IMPERIAL) else 1e-9
    return ours.dimension == theirs.dimension and math.isclose(
        have.amount * ours.size, want.amount * theirs.size, rel_tol=slack
    )


def disagree(text: str, other: str) -> bool:
    """Whether `text` lacks an amount, month or weekday of `other`, and has another in its place."""
    ours, theirs = numbers(text), numbers(other)
    spare = [have for have in ours if not any(same_amount(have, want) for want in theirs)]
    lacking = [want for want in theirs if not any(same_amount(have, want) for have in ours)]
    if {_kind(token) for token in spare} & {_kind(token) for token in lacking}:
        return True
    for calendar in (_MONTH, _WEEKDAY):
        have, want = set(calendar.findall(respell(text))), set(calendar.findall(respell(other)))
        if have - want and want - have:
            return True
    return False


def _kind(token: Token) -> str:
    if ":" in token.text:
        return "clock"
    if token.unit:
        dimension = UNITS[token.unit].dimension
        return "money" if dimension in CURRENCIES else dimension
    return "year" if re.fullmatch(r"(?:19|20)\d\d", token.text) else "count"


def _run_end(have: Sequence[Token], at: int, want: Sequence[Token]) -> int | None:
    """Where `want` ends if it starts at `have[at]`."""
    run = have[at : at + len(want)]
    if len(run) < len(want):
        return None
    for ours, theirs in zip(run, want, strict=True):
        if not (ours.text == theirs.text if theirs.amount is None else same_amount(ours, theirs)):
            return None
    return run[-1].end
