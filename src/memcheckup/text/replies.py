"""The wording of a reply: declining, saying yes or no, denying a value, and hedging."""

import re

from memcheckup.text.cues import Span, clause
from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import normalize, squash

_DECLINE = re.compile(
    r"\b(?:unanswerable|no idea|no way (?:to|of) know|not sure|unsure"
    r"|insufficient \w+|not enough info"
    r"|(?:do|did)(?: not|n'?t) (?:know|recall|remember)"
    r"|(?:do|does|did)(?: not|n'?t) (?:have|see|contain) (?:\w+ ){0,3}"
    r"(?:information|records?|details?|memory|data|access|context|that)"
    r"|(?:can(?:not|'?t| not)|could(?: not|n'?t)|unable to|not able to|impossible to) (?:be )?"
    r"(?:answer|say|tell|determine|find|recall|remember|provide|know|confirm)"
    r"|no (?:\w+ )?(?:information|records?|mention|memory|data|answer|evidence)"
    r"|(?:not|never|n't) (?:been )?(?:mention|specif|stated|provided|told me|known|say\b))"
    r"|^(?:it(?:'s| is) )?(?:unknown|unclear|n/a|null)\W*$"
    "|不知道|不太?清楚|不太?确定|不记得|记不[得清]|想不起|不晓得|无从|信息不足|^未知|^不详"
    "|(?:无法|没法|不能)(?:回答|确定|判断|得知|确认|提供)|(?:没有?|未)(?:提[到及过供]|告诉|[跟和]我说|说过|找到)"
    "|没有.{0,12}(?:信息|记录|记忆|资料)"
)
_GUESS = re.compile(
    r"\b(?:probably|most likely|i (?:think|guess|believe)|my (?:best )?guess|i'd (?:say|guess)"
    r"|(?:maybe|perhaps)(?! (?:you|try|check|ask))|(?:might|may|could) be"
    r"|(?:but|however,?) (?:it|she|he|they|the answer)(?:'s| is| was| are| were))\b"
    "|(?:可能|应该|大概|也许|估计|好像|多半)[是在]|我猜"
)
_FOOTNOTED_YEAR = re.compile(
    rf"(\b(?:in|(?:{'|'.join(MONTHS)})(?: \d\d?(?:st|nd|rd|th)?,)?) "
    r"(?:1[5-9]|20)\d\d)[1-9]{1,3}(?=[.,]|$)"
)
_YES = re.compile(
    r"(?:(?:most )?likely |probably )?(?:yes|yeah|yep)\b|(?:是的|是|对|对的|没错|是啊)(?!\w)"
)
_NO = re.compile(
    r"(?:(?:most )?likely |probably )?(?:no|nope|not|not really|not at all)(?:$|[,.;!:]| -)"
    r"|(?:不是|不是的|不对|不|否|没有|并没有)(?!\w)"
)
_DENIED_BEFORE = re.compile(
    r"(?:\b(?:not|never|no longer|rather than|instead of|neither|nor|except|avoid|skip|other than)"
    r"|n't)"
    r"(?: (?:in|on|at|to|be|the|a|an|pick|choose|go|for|with|live|use|take|because|of"
    r"|called))* \"?$"
    "|(?:(?:不是|并非)(?:因为|由于|在|叫)?|(?<![要得])不太?|不叫|不在"
    "|不要|不选|别选|不再是|不能[选吃去用]|不[吃去用喝住]在?|避开) ?$",
    re.I,
)
_DENIED_AFTER = re.compile(r" is(?: not|n't) (?:right|correct|it|the answer|suitable)|不[行对合]")
_OR_BEFORE = re.compile(
    r"(?:\bor(?: maybe| perhaps| possibly)?(?: in| on| the| an?)?|或者?是?|还是|可能是.+可能是) ?$"
)
_OR_AFTER = re.compile(
    r"[,)]? ?(?:or\b(?! (?:so|less|more|fewer|under|below|above|over|thereabouts|else|not|earlier"
    r"|later)\b)|或(?!者?以[上下内]|更|许)|还是(?![很挺比不蛮])|也有?可能)"
)
_RANGE_BEFORE = re.compile(r"(?:\bbetween \d\S*(?: \w+)? and|\d(?: [a-z]+)? ?(?:\bto|[-~到至])) ?$")
_RANGE_AFTER = re.compile(r" ?(?:to\b|[-~到至]) ?\d")
_VAGUE = re.compile(
    r"\b(?:some(?:thing|where|time|one)?|several|a few)\b|某|一些|的[1一][所家个种款位]", re.I
)
_ONE_OF = re.compile(r"\b[Oo]ne of (?:those|these|them)\b|[中之]的?某?1个|其中之一|不是.{1,12}就是")


def without_markup(reply: str) -> str:
    """A reply less its emphasis and footnote marks, with the spaces that stripped links took."""
    reply = re.sub(r"\*\*|__|\[\^?\d+\^?\]", " ", reply)
    reply = re.sub(r"\b(by|in|on|of|is|was|the|and|at|to|from|are)(?=[A-Z][a-z]|\d)", r"\1 ", reply)
    return _FOOTNOTED_YEAR.sub(r"\1", reply)


def declines(reply: str) -> bool:
    """Whether the reply is empty, or says that it does not know and makes no guess."""
    spelled = normalize(reply)
    return not squash(reply) or bool(_DECLINE.search(spelled) and not _GUESS.search(spelled))


def is_vague(spelled: str) -> bool:
    """Whether a text points to one of a kind without saying which."""
    return bool(_VAGUE.search(spelled))


def yes_or_no(reply: str) -> bool | None:
    """What the reply opens with, if it is either."""
    spelled = normalize(reply)
    return True if _YES.match(spelled) else False if _NO.match(spelled) else None


def denies(spelled: str, span: Span) -> bool:
    """Whether the span is named only to be ruled out."""
    before, after = clause(spelled, span)
    if re.search(r"\bany\w*(?: \w+)? but $", spelled[: span[0]], re.I):
        return True
    return bool(_DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after))


def hedges(spelled: str, span: Span) -> bool:
    """Whether the span is offered as one of several alternatives."""
    before, after = spelled[: span[0]], spelled[span[1] :]
    listed = re.match(r"(?:[,、] ?[^,.、]{1,20}){1,5},? ?(?:\bor\b|或)", after)
    # With nothing to choose from before it, 还是 means "still" or "had better".
    chosen = before.rstrip().endswith("还是") and not re.search("是.+还是", before)
    offered = (_OR_BEFORE.search(before) and not chosen) or _OR_AFTER.match(after)
    slashed = re.fullmatch(r"(?:[^\W\d]+ ?/ ?)+|(?: ?/ ?[^\W\d]+)+", (before + after).strip(".。 "))
    return bool(offered or listed or slashed or _ONE_OF.search(spelled))


def in_a_range(spelled: str, span: Span) -> bool:
    """Whether the span is an amount that only bounds a range: "between 30 and 90 minutes"."""
    before, after = spelled[: span[0]], spelled[span[1] :]
    if not spelled[span[0]].isdigit() or re.search(r"\bfrom\b|[从由]", before):
        return False
    opens = before.lower().endswith("between ") and after.startswith(" and ")
    return bool(opens or _RANGE_BEFORE.search(before.lower()) or _RANGE_AFTER.match(after))
