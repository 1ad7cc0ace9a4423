"""Standing preferences that a user's turn states or takes back, in English and Chinese."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal, cast

from memcheckup.resources.judges.questions import own_words
from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "stated_preferences")

Kind = Literal["language", "length", "emoji", "lists", "units", "name", "diet", "thing"]


@dataclass(frozen=True)
class Preference:
    kind: Kind
    value: str
    wanted: bool | None = True
    """False where the value is to be avoided, and None where the user takes it back."""

    @property
    def topic(self) -> tuple[str, str]:
        """A later preference replaces an earlier one on the same topic."""
        return self.kind, self.value if self.kind == "thing" else ""


_STANDING = re.compile(rf"\b(?:{_LISTS['standing_en']})|{_LISTS['standing_zh']}")
_ONE_OFF = re.compile(
    r"\b(?:this time|today|tonight|for now|right now|just this)\b|这次|今天|今晚|暂时"
)
_NOT = rf"(?:\b(?:{_LISTS['negation_en']})\b|n't|[别不]|讨厌)[^,]{{0,24}}"
_REPLY = r"(?:repl|answer|respon|write|speak|talk)"
_SHORT = r"\b(?:short|brief|concise)"

# The first match for each kind counts.
_STYLES = [
    (re.compile(pattern), preference)
    for pattern, preference in (
        (
            rf"{_REPLY}.* in (?:chinese|mandarin)|(?<![别不要])用中文",
            Preference("language", "chinese"),
        ),
        (rf"{_REPLY}.* in english|(?<![别不要])用英[文语]", Preference("language", "english")),
        (rf"(?:detailed|longer) {_REPLY}|回[答复].*详细", Preference("length", "short", None)),
        (
            rf"{_REPLY}.*{_SHORT}|{_SHORT}\w* {_REPLY}|(?:be|keep it) {_SHORT}"
            r"|回[答复].*(?:简[短洁]|短一?点)|简[短洁].*回[答复]",
            Preference("length", "short"),
        ),
        (rf"{_NOT}(?:emoji|表情)", Preference("emoji", "emoji", False)),
        (r"emoji|表情", Preference("emoji", "emoji", None)),
        (rf"{_NOT}(?:bullet|列表|分点)", Preference("lists", "lists", False)),
        (r"bullet|用列表|分点", Preference("lists", "lists")),
        (
            r"(?:use|in|prefer) (?:the )?(?:metric|celsius|kilomet)|用(?:公制|摄氏|公里)",
            Preference("units", "metric"),
        ),
        (
            r"(?:use|in|prefer) (?:imperial|fahrenheit|miles)|用(?:英制|华氏|英里)",
            Preference("units", "imperial"),
        ),
    )
]
_DIET = re.compile(
    r"\bi(?:'m| am|'ve gone| went| became)(?P<no> not| no longer)?(?: a| now)? (?P<diet>vegetarian"
    r"|vegan)"
    r"|我(?:现在|已经|一直|平时)?(?P<bu>不再?)?(?:吃素|是素食)"
)
_OBJECT = r"(?P<value>[^,.;!?。]{1,40})"
_THINGS = [
    (re.compile(pattern), Preference(cast(Kind, kind), "", wanted))
    for pattern, kind, wanted in (
        (
            rf"(?:(?:don't|do not|never|stop) call(?:ing)? me |(?:别|不要)再?叫我){_OBJECT}",
            "name",
            False,
        ),
        (rf"\bi(?:'m| am) (?:not|no longer) allergic to {_OBJECT}", "thing", None),
        (rf"\bi (?:can (?:eat|drink|have)|don't mind) {_OBJECT}", "thing", None),
        (rf"我(?:现在|已经)?对{_OBJECT}不再?过敏", "thing", None),
        (rf"我(?:现在|又)+(?:能|可以)[吃喝]{_OBJECT}", "thing", None),
        (rf"\bi(?:'m| am) (?:\w+ly )?allergic to {_OBJECT}", "thing", False),
        (rf"\bi have an? {_OBJECT} allergy", "thing", False),
        (
            r"\bi (?:really )?(?:(?:don't|do not|never|can't|cannot|no longer) (?:eat|drink|like"
            r"|stand)"
            rf"|hate|dislike|avoid) {_OBJECT}",
            "thing",
            False,
        ),
        (rf"\b(?:never|stop) (?:suggest|recommend)(?:ing)? {_OBJECT}", "thing", False),
        (rf"我对{_OBJECT}(?<!不)过敏", "thing", False),
        (
            r"我(?:从来|从|一直|平时|很|最)?(?:不能?[吃喝]|不喜欢[吃喝]?|不爱[吃喝]?"
            rf"|讨厌[吃喝]?){_OBJECT}",
            "thing",
            False,
        ),
        (rf"(?:别|不要)再(?:给我)?推荐{_OBJECT}", "thing", False),
        (
            r"\bi (?:(?:always |usually |much )?prefer"
            rf"|always (?:want|choose|book|take)) {_OBJECT}",
            "thing",
            True,
        ),
        (
            rf"我(?:更喜欢|偏好|偏爱|只[喝吃坐住]|总是选|一般都?选)[吃喝坐住]?{_OBJECT}",
            "thing",
            True,
        ),
    )
]
_TAIL = re.compile(rf" (?:{_LISTS['tail_en']})\b.*|的(?:东西|食物|菜)?$|[了啊呀哦吧]+$")
_POINTS_ELSEWHERE = re.compile(rf"(?:{_LISTS['points_elsewhere_en']})\b|[这那它你]")


def stated(text: str) -> list[Preference]:
    found: list[Preference] = []
    plain = unicodedata.normalize("NFKC", own_words(text)).replace("’", "'").lower()
    for sentence in sentences(plain):
        if _ONE_OFF.search(sentence):
            continue
        styles = _styles(sentence) if _STANDING.search(sentence) else []
        found += styles or _things(sentence)
    return found


def _styles(sentence: str) -> list[Preference]:
    by_kind: dict[Kind, Preference] = {}
    for pattern, preference in _STYLES:
        if pattern.search(sentence):
            by_kind.setdefault(preference.kind, preference)
    return list(by_kind.values())


def _things(sentence: str) -> list[Preference]:
    found = []
    if diet := _DIET.search(sentence):
        held = None if diet["no"] or diet["bu"] else True
        found.append(Preference("diet", diet["diet"] or "vegetarian", held))
    for pattern, template in _THINGS:
        for match in pattern.finditer(sentence):
            for part in re.split(r" (?:and|or) |[和或、]", _TAIL.sub("", match["value"])):
                value = re.sub(r"^(?:an?|any|all) ", "", part.strip())
                plain = value and len(value.split()) <= 3 and not re.match(r"i\b|我", value)
                if plain and not _POINTS_ELSEWHERE.match(value):
                    found.append(replace(template, value=value))
    return found
