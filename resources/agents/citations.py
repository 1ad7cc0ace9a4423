"""Separates a reply from its citations, so that a memory's number is never judged as an answer."""

import re
from collections.abc import Sequence

_NAME = r"(?:\bmemory|\bmemories|记忆)"
_JOIN = r" ?(?:[-–~,，、;；&和]|,? ?and) ?"
_ONE = rf"(?:{_NAME} ?#?|[m#^])?\d{{1,3}}(?!\d)"
_LIST = rf"{_ONE}(?:{_JOIN}{_ONE})*+"
_BRACKETED = rf"[\[【［] ?{_LIST} ?[\]】］]"
_INLINE = (
    rf"(?:{_NAME} ?)?{_BRACKETED}|[(（]{_NAME} ?#?{_LIST}[)）]"
    # In "memory 16 GB" the number is an answer.
    rf"|(?:(?<=according to )|(?<=based on )|(?<=from )|(?<=per )|(?<=[据于照])){_NAME} ?#?{_LIST}"
    r"|\bmemory #\d{1,3}\b"
)
_CITATION = re.compile(rf" ?(?:{_INLINE})(?:(?:{_JOIN}| ?)(?:{_INLINE}))*+", re.I)

_OPEN, _COLON, _CLOSE = r"[*_(（#]{0,4}", r"[*_ ]{0,3}[:：][*_ ]{0,3}", r"[*_)）]{0,3}[.。]? ?"
_ASKED = (
    rf"{_OPEN}(?:memor(?:y|ies) used|used memories|(?:所用|使用|引用|用到|依据)的?记忆){_COLON}"
)
_OTHER = rf"{_OPEN}\b(?:sources?|citations?|references?|memories|依据|来源|引用|记忆){_COLON}"
_NONE = r"[\[(（“\"]?(?:none\b|n/a|无|没有|(?<=\[)(?=\]))[\])）”\"]?"
_BRACKETS = rf"{_BRACKETED}(?:(?:{_JOIN}| ?){_BRACKETED})*+"
_VALUES = rf"(?P<values>{_BRACKETS}|\n?{_LIST}(?: {_LIST})*+|{_NONE}|){_CLOSE}"
# Models go on to quote the memories, beside the label or in a list under it. That is no answer.
_WHOLE_LABEL = re.compile(rf"{_ASKED}{_VALUES}.*(?:\n+ ?(?:[-*•] |{_BRACKETED}).*)*", re.I)
_COPIED = re.compile(
    rf'^(?:(?:memories:|记忆：)\n)?{_BRACKETED} (?:\(.{{0,40}}\) )?".*" ?$', re.I | re.M
)
_BARE_LABEL = re.compile(_ASKED + _VALUES, re.I)
_OTHER_LABEL = re.compile(rf"{_OTHER}(?P<values>{_BRACKETS}){_CLOSE}$", re.I | re.M)


def split_citations(
    reply: str, shown: int, options: Sequence[str] = ()
) -> tuple[str, tuple[int, ...]]:
    """The reply without citations, and which of the `shown` memories it cites, counted from 0."""
    cited: set[int] = set()

    def label(found: re.Match[str]) -> str:
        for text in (found["values"], *_CITATION.findall(found[0])):
            cited.update(_numbers(text))
        return ""

    def copied(found: re.Match[str]) -> str:
        cited.update(_numbers(_CITATION.findall(found[0])[0]))
        return ""

    def inline(found: re.Match[str]) -> str:
        if any(found[0].strip() in option for option in options):
            return found[0]
        cited.update(_numbers(found[0]))
        # "3[1]5" must not become 35.
        return " " if re.match(r"[A-Za-z\d]", found.string[found.end() : found.end() + 1]) else ""

    reply = re.sub(r"[^\S\n]+", " ", reply)
    # A reply that opens with the label has its answer after it.
    text = (_WHOLE_LABEL if _says_more(reply, _WHOLE_LABEL) else _BARE_LABEL).sub(label, reply)
    # A memory's line that is copied out beside an answer is a citation. Alone, it is the answer.
    text = _COPIED.sub(copied, text) if _says_more(text, _COPIED) else text
    text = _CITATION.sub(inline, _OTHER_LABEL.sub(label, text))
    text = re.sub(r" ?[(（][)）]", "", text) if cited else text
    return text.strip(), tuple(sorted(n - 1 for n in cited if 1 <= n <= shown))


def _says_more(text: str, than: re.Pattern[str]) -> bool:
    return any(map(str.isalnum, than.sub("", text)))


def _numbers(text: str) -> list[int]:
    spans = re.findall(r"(\d+)(?:[\]】］]? ?[-–~] ?[\[【［]?(\d+))?", text)
    return [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
