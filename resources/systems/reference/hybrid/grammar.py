"""The hybrid memory's grammar cues, in English and Chinese. None of them names a topic."""

import re
from functools import lru_cache

from memcheckup.resources.systems.reference.lexicon import terms
from memcheckup.text.normalize import HAN
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("hybrid", "grammar")


def _cue(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{chinese}".replace("'", "['’]"), re.IGNORECASE)


SELF = _cue(_LISTS["self_en"], "我|咱|俺|家里")
LISTENER = _cue("you|your", "你|您")
REQUEST = _cue(f"^(?:{_LISTS['request_en']})", "帮我|给我|推荐|请问|帮忙|一下")
QUESTION = re.compile(rf"[?？]|[吗呢]\W*$|{_LISTS['question_zh']}|(.)[不没]\1")
OWN = _cue(_LISTS["own_en"], f"[{HAN}]")
"""What lets a question carry a fact. Chinese can leave the owner out, so any of it may."""
HABIT = _cue(_LISTS["habit_en"], _LISTS["habit_zh"])
MOMENT = _cue("today|tonight|right now|this (?:morning|afternoon)", "今[天儿晚]|刚才")
FIGURE = re.compile(r"\d|[二两三四五六七八九十百千万]")
NAME = re.compile(rf"(?<=[a-z,] )[A-Z][a-z]+|(?<=[{HAN}])[A-Za-z]+")

CHANGE = _cue(_LISTS["change_en"], _LISTS["change_zh"])
ENDING = _cue(_LISTS["ending_en"], _LISTS["ending_zh"])
DENIED_CHANGE = _cue(
    rf"(?:not|never|\w+n't) (?:\w+ )?(?:{_LISTS['denied_change_en']})\w*",
    "[没不别]有?会?(?:[换搬改变戒停辞]|取消|放弃)",
)
NEGATION = _cue("not|no|never|\\w+n't|cannot", "不|没|别")
ADDITION = _cue("also|too|as well|another|second|still", "还[是在有报想养买]|也|另外|依然|仍")
PAST = _cue(
    "used to|back (?:then|when|in)|ago|as a (?:kid|child)|when I was|grew up",
    "以前|曾经|小时候|当年|那会儿",
)
UNREAL = _cue(_LISTS["unreal_en"], _LISTS["unreal_zh"])
NO_CHANGE = (ADDITION, PAST, UNREAL, DENIED_CHANGE)
"""A clause with any of these outdates nothing."""
THIRD_PERSON = re.compile(
    r"^(?:(?:[Aa]nd|[Bb]ut|[Ss]o) )?(?:[Ss]?[Hh]e|[Hh]is|[Hh]er)\b|^[他她]"
    rf"|^(?!We|It|My|Just|Now|\w+ly\b)[A-Z][a-z]+ (?:{_LISTS['after_a_name_en']})\b"
)
"""A clause that opens with someone or something other than the speaker."""

# Whose fact a clause gives, where it is not the speaker's.
_RELATIONS = [
    _cue(english, WordLists("hybrid", "people_zh")[person])
    for person, english in WordLists("hybrid", "people_en").each().items()
]
# A relation is the subject only near the start: "I went there with my son" is about me.
_SUBJECT_SPAN = re.compile(rf"^(?:[{HAN}]{{1,5}}|(?:(?!(?:I|[Ww]e)\b)\S+ ?){{1,4}})")

_OPENER = rf"(?:{_LISTS['opener_en']})\b"
_VERB = rf"(?:{_LISTS['verb_en']})\b"
_JOINT = re.compile(
    rf"(?<=[，；;])\s*|(?<=[{HAN}],)\s*|(?<=,) (?=(?:and|but|so|plus|though) |{_OPENER})"
    rf"|(?<!,) (?=(?:and|but|so) (?:(?:I|we|my|our)\b|{_VERB} \w))|\s+[-–—]+\s+",
    re.IGNORECASE,
)
_UNIT = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


def clauses(sentence: str) -> list[str]:
    """Cut where a new claim can start. A scrap such as "Oh," or "对了，" stays with a neighbour."""
    found: list[str] = []
    start = 0
    for joint in _JOINT.finditer(sentence):
        if _stands_alone(sentence[start : joint.start()]) and _stands_alone(
            sentence[joint.end() :]
        ):
            found.append(sentence[start : joint.start()].strip())
            start = joint.end()
    return [*found, sentence[start:].strip()]


def _stands_alone(text: str) -> bool:
    return len(_UNIT.findall(text)) >= 3


@lru_cache(maxsize=1 << 14)
def subject(clause: str) -> int | None:
    """Which relation of the speaker a clause is about, or None for the speaker."""
    start = _SUBJECT_SPAN.match(clause)
    opening = start[0] if start else ""
    return next((n for n, relation in enumerate(_RELATIONS) if relation.search(opening)), None)


_PARTICLES = frozenset("我们的了是在有就都也还又很啊呀吧嘛呢哦个对这那着过得")
_FILLERS = frozenset(terms(" ".join(_LISTS.words("fillers_en"))))
_LIGHT = frozenset(terms(" ".join(_LISTS.words("light"))))


@lru_cache(maxsize=1 << 14)
def topics(clause: str) -> frozenset[str]:
    """The terms that can show two clauses to be about one thing."""
    words = terms(CHANGE.sub(" ", clause))
    return frozenset(w for w in words if len(w) > 1 and not w[0].isdigit()) - _LIGHT


def content(clause: str) -> frozenset[str]:
    """What a clause says, as words, or as characters in Chinese, where pairs shift too easily."""
    words = {word for word in terms(clause) if not re.match(f"[{HAN}]", word)}
    characters = set(re.findall(f"[{HAN}]", clause)) - _PARTICLES
    return frozenset(words - _FILLERS | characters)
