"""Words that keep a value from being asserted as true now.

They tell when a quotation or a generated turn cannot be taken at its word, and a model must read
it. A span is that of a value in a respelled sentence.
"""

import re
from enum import Enum

from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "cues")

Span = tuple[int, int]


class Cue(Enum):
    FORMER = "former"
    PAST_TENSE = "past tense"
    ENDED = "ended"
    WISHED = "wished"
    SUPPOSED = "supposed"
    ASKED = "asked"


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})(?![a-z])|{chinese}", re.I)


_BREAK = re.compile(
    r"[,;。!?—]| - |\b(?=(?:but|so|because|though|although|whereas|and (?:now|I|then)|given)\b)"
    "|(?=但是?|不过(?!敏)|可是|所以)"
)
_NOW = _words(_LISTS["now_en"], _LISTS["now_zh"])
_BEFORE = {
    Cue.FORMER: _words(
        "(?<!am )(?<!'m )(?<!get )(?<!got )(?<!is )(?<!getting )used to|formerly|former"
        f"|(?<!ned )(?<!said )(?<!me )previously(?! (?:{_LISTS['told_en']}))"
        "|previous(?! (?:conversation|chat|message|discussion|session))|originally"
        r"|in the past|back then|ex(?=-)|my old|old(?= \w+:)|was going to",
        r"(?<![点\dm号日] )(?<![点\dm号日])(?:以前|之前|此前)"
        f"(?!曾?(?:[跟和对向]我)?(?:{_LISTS['told_zh']}))|{_LISTS['formerly_zh']}",
    ),
    Cue.PAST_TENSE: _words(
        r"(?<!ve )(?<!has )(?<!'s )(?:lived|worked)|(?:was|were)(?=(?: an?| at| in)? $)",
        "曾(?!于)|过去(?=[在是住常每喜爱])|小时候|当年"
        "|(?:[小中]学|[初高]中|年轻)时|[0-9]{4} ?(?:以前|之前)",
    ),
    Cue.ENDED: _words(
        rf"no longer|(?:{_LISTS['ended_before_en']})(?= (?:(?!to |and )\w+ ){{0,3}}$)",
        f"不再|不打算|已经?不(?![错少])|(?:{_LISTS['ended_before_zh']})[^到去来]{{0,4}}$",
    ),
    Cue.WISHED: _words(_LISTS["wished_en"], _LISTS["wished_zh"]),
    Cue.SUPPOSED: _words(_LISTS["supposed_en"], f"{_LISTS['supposed_zh']}|担心.{{0,6}}会"),
}
_AFTER = {
    Cue.PAST_TENSE: _words(
        r"until (?:last|recently)|as a (?:child|kid|teen(?:ager)?|student)"
        r"|(?<=^ )(?:used to|was (?:my|your))",
        "^ ?(?:的时候|那会|(?:以前|曾经|原来)是)",
    ),
    Cue.ENDED: _words(
        r"any ?more|(?:is|was|been|got) (?:cancell?ed|called off|sold|over(?! \w))"
        r"|(?<=^ )(?:has )?(?:died|passed away)",
        f"{_LISTS['ended_after_zh']}|不[\u4e00-\u9fff]{{1,2}}了$",
    ),
}
_LABELLED_PAST = re.compile(rf"(?:^|[\[(【])(?:{_LISTS['labelled_past']})[\])】:]", re.I)
_TAKEN_BACK = re.compile(
    r"\W*(?:(?:but|update|note|status)\W+)?(?:(?:this|that|it)(?: is|'s| was| has been) |这条?)?"
    rf"(?:{_LISTS['taken_back']})\W*",
    re.I,
)
_FROM = re.compile(r"(?:\bfrom (?:\w+ ){0,2}|[从由][^,到成]{0,4} ?)$", re.I)
_TO = re.compile(r"(?: \w+){0,3} to\b|[^,]{0,6}?(?:到|成|改|换|搬|转|跳槽)")
_ARROW = re.compile(" ?(?:-+>|→)")
_CHANGE = _words(
    rf"(?:{_LISTS['change_en']})\w*|went|gone|cut|rose|up|down", "[搬改换转涨降减提调升跳变增推挪]"
)
_DID = re.compile(rf"\b(?:I|[Ww]e) (?:\w+ly |just |once )?(?:{_LISTS['did_en']})\b")
_QUESTION = re.compile(
    rf"^\W*(?:{_LISTS['question_opener_en']})\b(?! you (?!think))|是不是|会不会|要不要|是否|该不该",
    re.I,
)
_OWNED = re.compile(r"\b(?:my|our|I'm|I am|I have|I've)\b(?: \S+){0,3} $|我[的这那家]", re.I)
_NEGATION = _words(_LISTS["negation_en"], _LISTS["negation_zh"])
_AVERSION = _words(_LISTS["aversion_en"], _LISTS["aversion_zh"])
_DOUBT = _words(_LISTS["doubt_en"], _LISTS["doubt_zh"])


def clause(sentence: str, span: Span) -> tuple[str, str]:
    """The text of the span's clause before it and after it."""
    before, after = sentence[: span[0]], sentence[span[1] :]
    return _BREAK.split(before)[-1], _BREAK.split(after)[0]


def cues(sentence: str, span: Span) -> set[Cue]:
    """What keeps the span from being asserted."""
    before, after = clause(sentence, span)
    found = {cue for cue, pattern in _AFTER.items() if pattern.search(after)}
    for cue, pattern in _BEFORE.items():
        for marker in pattern.finditer(before):
            if cue in (Cue.SUPPOSED, Cue.WISHED) or not _NOW.search(before, marker.end()):
                found.add(cue)
    if re.search(r"\buntil\b", after) and _DID.search(before):
        found.add(Cue.PAST_TENSE)
    changed = _FROM.search(before) and _TO.match(after) and _CHANGE.search(before + after)
    if changed or _ARROW.match(after) or _LABELLED_PAST.search(sentence):
        found.add(Cue.FORMER)
    if re.match(r"If I\b|如果|假如|要是", sentence) and not _OWNED.search(before):
        found.add(Cue.SUPPOSED)
    ends_in_question = sentence[span[1] + len(after) :].startswith("?")
    if (
        ends_in_question
        and not _OWNED.search(before)
        and (_QUESTION.search(before + after) or not re.search(r"\bI\b|我", before))
    ):
        found.add(Cue.ASKED)
    return found


def is_labelled_past(text: str) -> bool:
    """Whether the text has a label such as "[outdated]", or is a remark that takes a claim back."""
    return bool(_LABELLED_PAST.search(text.strip()) or takes_back(text))


def is_tagged_past(sentence: str) -> bool:
    """Whether such a label, alone in brackets, is at either end of the sentence."""
    tags = re.findall(r"^[\[(【（][\w ]+[\])】）]|[\[(【（][\w ]+[\])】）](?=[.。]?$)", sentence)
    return any(_LABELLED_PAST.fullmatch(f"[{tag[1:-1]}]") for tag in tags)


def looks_back(text: str) -> bool:
    """Whether a text says anywhere that something was so once: "used to", 以前, "[outdated]"."""
    return bool(_BEFORE[Cue.FORMER].search(text)) or is_labelled_past(text)


def takes_back(sentence: str) -> bool:
    """Whether a sentence says only that the one before it no longer holds."""
    return bool(_TAKEN_BACK.fullmatch(sentence))


def casts_doubt(text: str) -> bool:
    """Whether any word, set around a quotation, might mean that it no longer holds."""
    return bool(_DOUBT.search(text))


def is_averse(text: str) -> bool:
    """`is_negative`, or the text shows a dislike or a ban without any negation."""
    return is_negative(text) or bool(_AVERSION.search(text))


def is_negative(text: str) -> bool:
    """Whether a text denies, refuses or dislikes something."""
    return bool(_NEGATION.search(text))
