"""Words that keep a value from being asserted as true now.

They tell when a quotation or a generated turn cannot be taken at its word, and a model must read
it. A span is that of a value in a respelled sentence.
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
    "|(?=但是?|不过(?!敏)|可是|所以)"
)
_NOW = _words(
    "now|nowadays|currently|these days|still|since|new|joined|bought|started|took up|for an?"
    "|(?:moved|switched|changed) to",
    "现在|目前|如今|改|换|一直|加入|入职|搬[到来去]",
)
_BEFORE = {
    Cue.FORMER: _words(
        r"(?<!am )(?<!'m )(?<!get )(?<!got )(?<!is )(?<!getting )used to|formerly|former"
        r"|(?<!ned )(?<!said )(?<!me )previously(?! (?:told|said|mention|shar|not|stat|ask))"
        r"|previous(?! (?:conversation|chat|message|discussion|session))|originally"
        r"|in the past|back then|ex(?=-)|my old|old(?= \w+:)|was going to",
        r"(?<![点\dm号日] )(?<![点\dm号日])(?:以前|之前|此前)"
        "(?!曾?(?:[跟和对向]我)?(?:告[诉知]|提[到过起供]|说|聊|讲|分享|的?(?:对话|记录|聊天|信息|交流)))"
        "|原来|原先|原本|原定|本来|从前|前任|早先|过往|[上前][1一]任",
    ),
    Cue.PAST_TENSE: _words(
        r"(?<!ve )(?<!has )(?<!'s )(?:lived|worked)|(?:was|were)(?=(?: an?| at| in)? $)",
        "曾(?!于)|过去(?=[在是住常每喜爱])|小时候|当年"
        "|(?:[小中]学|[初高]中|年轻)时|[0-9]{4} ?(?:以前|之前)",
    ),
    Cue.ENDED: _words(
        r"no longer|(?:quit|stopped|(?:gave|given) up|left|sold|dropped|cancell?ed|instead of"
        r"|overc[oa]me|outgr[eo]wn?|(?:got|gotten) (?:over|rid of)|closed|ditched|abandoned"
        r"|discontinued|lost interest in|(?:gone|went|came|come) off|recovered from"
        r"|rather than|prefers? (?:the )?(?!to )\w+ (?:to|over)"
        r"|(?:resigned|retired|moved(?: out)?|(?:moved|switched|migrated) away) (?:from|of))"
        r"(?= (?:(?!to |and )\w+ ){0,3}$)",
        "不再|不打算|已经?不(?![错少])|(?:戒[了掉]|放弃|退[掉出]|卖[了掉]|离开|辞[去掉]|取消|克服"
        "|搬[离出]|[停弃]用|停[了掉止]|注销|摆脱|告别)[^到去来]{0,4}$",
    ),
    Cue.WISHED: _words(
        r"wish|(?:would|d) (?:love|like) to|hop(?:e|es|ing)|(?<!not )(?<!n't )wants? to"
        r"|plan(?:s|ning)? (?:to|on)"
        r"|dream(?:s|ing)? (?:of|is)|aim(?:s|ing)? (?:to|for)|intends?|(?:goal|ambition) is"
        r"|(?:looking|keen|tempted|aspires?) to|saving (?:up )?(?:for|to)"
        r"|appl(?:ied|ying) (?:for|to)|(?:training|studying|engaged) to (?:be|become)|target"
        r"|(?:will|going to|about to|'ll) (?:be )?(?:mov|relocat|join|start|switch|buy|becom)\w+",
        "希望|期望|打算|计划|(?<!在)准备(?!了|.{0,6}考)|目标|即将|将要|[梦理]想是|愿望|向往|争取|攒钱"
        "|(?<![不理思感])想(?![好起到来])",
    ),
    Cue.SUPPOSED: _words(
        r"if|might|maybe|perhaps|someday|suppose|imagine|(?:thinking|thought) (?:about|of)"
        r"|consider(?:s|ing)|whether|wonder(?:s|ing)?|(?:nearly|almost)(?= [a-z]+ed\b)"
        r"|(?:worr(?:y|ies|ied)|fears?) that",
        "如果|(?<![主只])要是|假如|假设|万一|也许|或许|(?<![尽不])可能|说不定|(?<!不)考虑|差点|险些|担心.{0,6}会",
    ),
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
        "去世|过世|没兴趣了|痊愈|治好|倒闭|离职|辞职|辞了|卖[了掉]|放弃|取消|戒[了掉]|退[了掉]|腻了|停[了掉]|搬走|不[\u4e00-\u9fff]{1,2}了$",
    ),
}
_LABELLED_PAST = re.compile(
    r"(?:^|[\[(【])(?:outdated|superseded|obsolete|expired|retired|past|previous(?:ly)?|former(?:ly)?"
    r"|old|no longer \w+|已?过[期时]|已?失效|已?作废|旧|历史|withdrawn|retracted|之前|以前|已撤回"
    r"|不再\w{2})[\])】:]",
    re.I,
)
_TAKEN_BACK = re.compile(
    r"\W*(?:(?:but|update|note|status)\W+)?(?:(?:this|that|it)(?: is|'s| was| has been) |这条?)?"
    r"(?:(?:no longer|not) (?:true|valid|the case|current|applies)(?: any ?more)?|not any ?more"
    r"|outdated|superseded|obsolete|expired|withdrawn|retracted"
    r"|已经?(?:过[期时]|失效|作废|撤回)了?|已?不再(?:成立|属实|有效|适用)了?)\W*",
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
_DID = re.compile(
    r"\b(?:I|[Ww]e) (?:\w+ly |just |once )?(?:[a-z]{2,}(?<!e)ed|did|was|were|had|went|bought|saw"
    r"|found|met|took|read|made|gave|spent|ran|won|lost|broke|grew|sold)\b"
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
    "不(?![错少仅但慎]|过(?!敏))|差点|没|(?<![特分区性级告类])别(?![的人墅])|无|讨厌|忌|戒|避",
)
_AVERSION = _words(
    r"off|away from|steers? clear|unable|loath\w+|detest\w*|despis\w+|refus\w+|abstain\w*|averse"
    r"|aversion|exclud\w+|omit\w*|cuts? out|neither|none|nothing|zero|lacks?|unavailable|tedious"
    r"|boring|horrible|awful|disgust\w+|miserable|anything but|bann?(?:ed)?",
    "反感|排斥|厌恶|抵触|拒绝|[禁嫌烦免未]|远离|休息|受罪|除外|去掉",
)
_DOUBT = _words(
    r"previous(?:ly)?|former(?:ly)?|outdated|out of date|superseded|obsolete|expired|retired|stale"
    r"|no longer|any ?more|used to|in the past|(?:old|past|was|until)(?= ?[:\])])|withdr[ae]wn?"
    r"|retract\w*|invalid\w*|untrue|false|wrong|incorrect|mistaken?|not (?:true|valid|the case)"
    r"|(?:is|was)n't true|deprecated|replaced|deleted|forg[eo]t\w*|cancell?ed|corrected"
    r"|jok(?:e|ing)|changed|denie[sd]|den(?:y|ied)|never said|ignore|disregard|if|suppose",
    "过[期时]|失效|作废|无效|之前|以前|此前|曾经|原来|原先|不再|撤[回销]|收回|删除|忘[掉记]|取消"
    "|不[对实]|不属实|不成立|[有错]误|说错|更正|已[改变]|取代|否认|玩笑|如果|假如|旧[\\])】:]",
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
