"""The part of a clause that bears on a fact, which the fact should entail if it is stated."""

import re

from memcheckup.resources.judges.statements import Gold, content
from memcheckup.text.dates import MONTHS
from memcheckup.text.normalize import is_chinese

_JOINT = re.compile(r" (?:and|with|who|which|where)\b| ?\(|[、并且]")
# Where a reason, a time or a further detail begins in Chinese, which often has no comma there.
_SEAM = re.compile(
    "(?=因为|由于|为了|为此|自从|而且|并且|同时|另外|觉得|感觉|主要|最近|目前|现在|如今|已经|今年|去年"
    "|平时|终于|接下来|这样|每次|[上下这]个月|还(?![贷款清完钱房])|[、并且(])"
    "|(?<=[之以]后)|(?<=[的了]缘故)|(?=每[天周月年个])|(?=[就把])"
)
_REASON = re.compile("^(?:因为|由于|为了|自从)|^[^我]+[之以]后$")
_WHEN = re.compile(
    r"最近|目前|现在|如今|已经|终于|平时|[从自]?[今去前]年(?:开始|起)?|[上下这]个月"
    rf"| ?(?:{'|'.join(MONTHS)}) ?[份起]?|(?:[这近]|了)? ?\d+ (?:years|months) ?[多来]?了?"
)


def core(before: str, value: str, after: str, gold: Gold) -> str:
    if is_chinese(before + after):
        return _chinese_core(before, value, after, gold)
    for joint in _JOINT.finditer(after):
        if not gold.frame & content(after[joint.start() :]):
            after = after[: joint.start()]
            break
    *earlier, own = before.split(" and ")
    if before.startswith("I ") and earlier and gold.frame & content(own):
        before = own if own.startswith(("I ", "my ")) else f"I {own}"
    return (before + value + after).strip()


def _chinese_core(before: str, value: str, after: str, gold: Gold) -> str:
    """The clause less the reasons, times and later details that the statement has no need of."""
    *earlier, head = _SEAM.split(before)
    tail, *later = _SEAM.split(after)
    lacking = gold.frame - content(head + tail)
    # Anything else before the value may hold the verb, which tells a fact from a near miss.
    earlier = [part for part in earlier if lacking & content(part) or not _REASON.search(part)]
    later = [part for part in later if lacking & content(part)]

    def timeless(text: str) -> str:
        return _WHEN.sub(lambda when: when[0] * (when[0].strip() in gold.statement), text)

    return (timeless("".join(earlier) + head) + value + timeless(tail + "".join(later))).strip()
