"""Small words that turn a claim into another one, and that the models often read past."""

import re

from memcheckup.text.normalize import respell
from memcheckup.text.values import disagree
from memcheckup.weeks import WEEKDAYS

_DAY = "|".join(WEEKDAYS)
_EACH = r"(?:\b(?:an?|per|each|every) |/ ?)"
_AMOUNT = r"(?=[^\d,;]{0,6}\d)"
# The members of a family exclude each other.
_FAMILIES = [
    [re.compile(member, re.I) for member in family]
    for family in (
        (
            rf"(?:\b(?:at most|up to|max(?:imum)?|capped|(?:no|not|n't) (?:\w+ ){{0,4}}"
            rf"(?:more than|over|above|exceed))\b"
            rf"|最多|至多|上限|不[能得]?[超高多][过于]){_AMOUNT}|[以之]内|封顶",
            rf"(?:\b(?:at least|min(?:imum)?|no (?:less|fewer) than)\b"
            rf"|至少|最少|下限|起码|不[能得]?[低少]于){_AMOUNT}",
        ),
        (
            rf"{_EACH}(?:day|morning|evening|night)\b|\b(?:dai|night)ly|每[天日晚早]|天天",
            rf"{_EACH}(?:week|{_DAY})|\bweekly|每个? ?(?:周|星期|礼拜|{_DAY})",
            rf"{_EACH}mo(?:nth)?\b|\bmonthly|每个?月|月[薪租供]",
            rf"{_EACH}(?:year|annum)\b|\b(?:year|annual)ly|每年|年薪",
        ),
        (
            rf"\blast (?:week|{_DAY})|(?<![早晚马])上个? ?(?:周|星期|礼拜|{_DAY})",
            rf"\bthis (?:week|{_DAY})|[这本]个? ?(?:周|星期|礼拜|{_DAY})",
            rf"\bnext (?:week|{_DAY})|下个? ?(?:周|星期|礼拜|{_DAY})",
        ),
        (r"\blast month|上个月", r"\bthis month|这个月|本月", r"\bnext month|下个月"),
        (r"\blast year|去年", r"\bnext year|明年", "前年", "后年"),
        (r"\byesterday|昨天", r"\btomorrow|明天", "前天", "后天"),
        (
            r"\b(?:before|prior to|leading up to) \d|\d ?[的之]?前1 weeks",
            r"\b(?:after|following) \d|\d ?[的之]?后1 weeks",
        ),
    )
]


def conflicts(text: str, other: str) -> bool:
    """`disagree`, or the two differ in a bound, in how often, or in which week or year."""
    if disagree(text, other):
        return True
    for family in _FAMILIES:
        ours, theirs = ({m for m in family if m.search(respell(t))} for t in (text, other))
        if ours and theirs and not ours & theirs:
            return True
    return False
