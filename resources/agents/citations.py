"""Parting a reply from its citations, so that a memory's number is never judged as an answer."""

import re
from collections.abc import Sequence

_NAME = r"(?:memory|memories|记忆)"
_NUMBER = r"\d{1,3}(?!\d)"
_JOIN = r"[ \t]*(?:[-–~,，、;；&和]|,? and)[ \t]*"
_ONE = rf"(?:{_NAME} ?#?|[m#^])?{_NUMBER}"
_LIST = rf"{_ONE}(?:{_JOIN}{_ONE})*"
_BRACKETED = rf"[\[【［] ?{_LIST} ?[\]】］]"
_INLINE = rf"(?:\b{_NAME} ?)?{_BRACKETED}|[(（]{_NAME} ?#?{_LIST}[)）]|\bmemory #\d{{1,3}}\b"
_CITATION = re.compile(rf"[ \t]*(?:{_INLINE})(?:(?:{_JOIN}|[ \t]*)(?:{_INLINE}))*", re.I)
_COLON = r"[*_ ]*[:：][*_ \t]*"
_ASKED = rf"(?:memor(?:y|ies) used|used memories|(?:所用|使用|引用|用到|依据)的?记忆){_COLON}"
_OTHER = rf"(?:sources?|citations?|references?|memories|依据|来源|引用|记忆){_COLON}"
_NONE = r"[\[(（“\"]?(?:none\b|n/a|无|没有|(?<=\[)(?=\]))[\])）”\"]?"
_VALUES = rf"(?:{_BRACKETED}|{_LIST}|{_NONE}|{_JOIN}|[ \t])*[*_)）]*[.。]?"
_OPEN = r"[*_(（#]*"
# Models go on to quote the memories, beside the label or in a list under it. That is no answer.
_WHOLE_LABEL = re.compile(
    rf"{_OPEN}{_ASKED}(?P<values>{_VALUES}).*(?:\n+[ \t]*(?:[-*•] |{_BRACKETED}).*)*", re.I
)
_BARE_LABEL = re.compile(rf"{_OPEN}{_ASKED}(?P<values>{_VALUES})", re.I)
_OTHER_LABEL = re.compile(
    rf"{_OPEN}\b{_OTHER}(?P<values>(?=[\[【［]|{_NONE}){_VALUES})[ \t]*$", re.I | re.M
)


def parted(reply: str, shown: int, options: Sequence[str] = ()) -> tuple[str, tuple[int, ...]]:
    """The reply without citations, and which of the `shown` memories it cites, counted from 0."""
    cited: set[int] = set()

    def label(found: re.Match[str]) -> str:
        cited.update(_numbers(found["values"]))
        cited.update(n for it in _CITATION.findall(found[0]) for n in _numbers(it))
        return ""

    def inline(found: re.Match[str]) -> str:
        if any(found[0].strip() in option for option in options):
            return found[0]
        cited.update(_numbers(found[0]))
        # "3[1]5" must not become 35.
        return " " if re.match(r"[A-Za-z\d]", found.string[found.end() :]) else ""

    # A reply that opens with the label has its answer after it.
    leads = not any(map(str.isalnum, _WHOLE_LABEL.sub("", reply)))
    text = (_BARE_LABEL if leads else _WHOLE_LABEL).sub(label, reply)
    text = _CITATION.sub(inline, _OTHER_LABEL.sub(label, text))
    text = re.sub(r"[ \t]*[(（][)）]", "", text) if cited else text
    return text.strip(), tuple(sorted(n - 1 for n in cited if 1 <= n <= shown))


def _numbers(text: str) -> list[int]:
    spans = re.findall(r"(\d+)(?:[\]】］]? ?[-–~] ?[\[【［]?(\d+))?", text)
    return [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
