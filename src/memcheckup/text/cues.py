"""Words that keep a value from being asserted as true now.

NLI models often overlook tense, wishes and questions, so these are read from the wording. Each
function takes a respelled sentence and the span of the value in it.
"""

import re
from enum import Enum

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
    "|(?=但是?|不过|可是|所以)"
)
_NOW = _words(
    "now|nowadays|currently|these days|still|since|new|joined|bought|started|took up|for an?"
    "|(?:moved|switched|changed) to",
    "现在|目前|如今|改|换|一直|加入|入职|搬[到来去]",
)
_BEFORE = {
    Cue.FORMER: _words(
        r"(?<!am )(?<!'m )(?<!get )(?<!got )(?<!is )(?<!getting )used to|formerly|former|previously"
        r"|previous|originally|in the past|back then|ex(?=-)|my old|old(?= \w+:)|was going to",
        r"(?<![点\dm号日] )(?<![点\dm号日])(?:以前|之前)|原来|原先|原本|原定|本来|从前|前任",
    ),
    Cue.PAST_TENSE: _words(
        r"(?<!ve )(?<!has )(?<!'s )(?:lived|worked)|(?:was|were)(?=(?: an?| at| in)? $)",
        "曾(?!于)|过去(?=[在是住])|小时候|当年",
    ),
    Cue.ENDED: _words(
        r"no longer|(?:quit|stopped|(?:gave|given) up|left|sold|dropped|cancell?ed|instead of"
        r"|rather than|prefers? (?:the )?(?!to )\w+ (?:to|over)"
        r"|(?:resigned|retired|moved(?: away| out)?) (?:from|of))"
        r"(?= (?:(?!to |and )\w+ ){0,2}$)",
        "不再|不打算|(?:戒[了掉]|放弃|退掉|卖[了掉]|离开|辞[去掉]|取消).{0,3}$",
    ),
    Cue.WISHED: _words(
        r"wish|(?:would|d) (?:love|like) to|hop(?:e|es|ing)|wants? to|plan(?:s|ning)? (?:to|on)"
        r"|dream(?:s|ing)? of|aim(?:s|ing)? to|intends?",
        "希望|打算|计划|准备(?!了)|(?<![不理思感])想(?![好起到来])",
    ),
    Cue.SUPPOSED: _words(
        r"if|might|maybe|perhaps|someday|suppose|imagine|(?:thinking|thought) (?:about|of)"
        r"|consider(?:s|ing)|whether|wonder(?:s|ing)?",
        "如果|(?<![主只])要是|假如|假设|万一|也许|或许|(?<![尽不])可能|说不定|(?<!不)考虑",
    ),
}
_AFTER = {
    Cue.PAST_TENSE: _words(
        r"until (?:last|recently)|as a (?:child|kid)|^ (?:used to|was my)",
        "^ ?(?:的时候|那会|(?:以前|曾经|原来)是)",
    ),
    Cue.ENDED: _words(
        r"any ?more|(?:is|was|been|got) (?:cancell?ed|called off|sold|over(?! \w))",
        "离职|辞职|辞了|卖[了掉]|放弃|取消|戒[了掉]|退[了掉]|腻了|停[了掉]|搬走|不[\u4e00-\u9fff]{1,2}了$",
    ),
}
_LABELLED_PAST = re.compile(
    r"(?:^|[\[(【])(?:outdated|superseded|obsolete|expired|retired|past|previous(?:ly)?|former(?:ly)?"
    r"|old|no longer \w+|已?过[期时]|已?失效|已?作废|旧|历史)[\])】:]",
    re.I,
)
_FROM = re.compile(r"(?:\bfrom (?:\w+ ){0,2}|[从由][^,到成]{0,4} ?)$", re.I)
_TO = re.compile(r"(?: \w+){0,3} to\b|[^,]{0,6}?(?:到|成|改|换|搬|转|跳槽)")
_ARROW = re.compile(" ?(?:-+>|→)")
_CHANGE = _words(
    r"(?:mov|switch|chang|rais|lower|push|upp|increas|reduc|relocat|transferr?|reschedul|dropp|bump"
    r"|upgrad|postpon|shift|updat|decreas)\w*|went|gone|cut|rose|up|down",
    "[搬改换转涨降减提调升跳变增推挪]",
)
_QUESTION = re.compile(
    r"^\W*(?:is|are|am|was|do|does|did|can|could|should|would|will)\b(?! you (?!think))"
    r"|是不是|会不会|要不要|是否|该不该",
    re.I,
)
_OWNED = re.compile(r"\b(?:my|our|I'm|I am|I have|I've)\b(?: \S+){0,3} $|我[的这那家]", re.I)
_NEGATION = _words(
    r"not|no|never|\w+n't|cannot|without|except|avoid\w*|dislik\w+|hat(?:e|es|ed)|skip|free|nor"
    r"|leave out|stopped|quit|(?:gave|given) up|pull\w* out",
    "不(?![错少过仅但慎])|差点|没|(?<![特分区性级告类])别(?![的人墅])|无|讨厌|忌|戒|避",
)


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


def is_negative(text: str) -> bool:
    """Whether a text denies, refuses or dislikes something."""
    return bool(_NEGATION.search(text))


def without_the_past(sentence: str, span: Span) -> str:
    """The sentence less what it says of an earlier state, which NLI takes for a contradiction."""
    before, rest = sentence[: span[0]], sentence[span[0] :]
    if _CHANGE.search(before):
        before = re.sub(r"\bfrom (?:\S+ ){1,4}(?=to (?:\w+ )?$)", "", before)
        before = re.sub(
            r"[从由][^,]{1,14}?(?=(?:[搬改换转涨降减提调升变增推挪]|跳槽)[到成为])", "", before
        )
    *earlier, own = re.split(r"(?<=[,;])|(?=\bbut )", before)
    past = (_BEFORE[Cue.FORMER], _BEFORE[Cue.ENDED])
    kept = [part for part in earlier if not any(pattern.search(part) for pattern in past)]
    return ("".join(kept) + own + rest).strip().removeprefix("but ")
