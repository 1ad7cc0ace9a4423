"""An expected answer under another spelling: as an option, a shortened name or a slip."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from memcheckup.text.cues import Span, is_negative
from memcheckup.text.normalize import is_chinese, normalize, respell
from memcheckup.text.replies import denies
from memcheckup.text.segments import terms
from memcheckup.text.values import find_values

_SAME_WORD = 0.84


def same(a: str, b: str) -> bool:
    """Equal but for spelling. Marks within or beside numbers and names count: 1.5, -5, C++."""
    ours, theirs = (re.findall(r"-?\d+(?:[.:/]\d+)*|[^\W\d_]|[+#]", normalize(t)) for t in (a, b))
    return ours == theirs if ours else bool(a.strip()) and a.strip() == b.strip()


def picks(actual: str, expected: Sequence[str], options: Sequence[str]) -> bool:
    """Whether the answer names a right option and no other, except to rule it out."""
    said = respell(actual)
    right = {o for o in options if any(same(o, gold) for gold in expected)}
    if any(same(option, actual) for option in options):
        return False
    spans = [(span, True) for span in find_values(said, expected)]
    spans += [(s, False) for o in options if o not in right for s in find_values(said, [o])]
    named = {
        is_right
        for span, is_right in spans
        if not denies(said, span) and not any(_inside(span, other) for other, _ in spans)
    }
    if not spans:
        named = {o in right for o in options if _names_in_short(said, o, options)}
    return named == {True}


def _inside(span: Span, other: Span) -> bool:
    return span != other and other[0] <= span[0] and span[1] <= other[1]


def _names_in_short(said: str, option: str, options: Sequence[str]) -> bool:
    """Whether the answer has most of the words that set this option apart from the others."""
    own = set(terms(option)).difference(*(terms(other) for other in options if other != option))
    same_sign = is_negative(said) == is_negative(option)
    return same_sign and 2 * len(own & set(terms(said))) > len(own)


def person(said: str, gold: str, question: str) -> list[Span]:
    """Where a person is named without their title or middle names, or by surname alone."""
    name = re.search(r"(?:[A-Z][\w.'-]* )+[A-Z][\w'-]+$", respell(gold))
    if not (name and re.search(r"\bwho", question, re.I)) or re.search(r",|\band\b|'s\b", gold):
        return []
    *given, surname = name[0].split()
    if find_values(respell(question), [surname]):
        return []
    spans = []
    for start, end in find_values(said, [surname]):
        run = re.search(r"(?:[A-Z][\w.'-]* ){0,4}$", said[:start])
        before = re.sub(r"\b(?:Mrs?|Ms|Miss|Dr|Prof)\b\.?", "", run[0]).split() if run else []
        if not before or {word[:3] for word in before} & {word[:3] for word in given}:
            spans.append((start - len(run[0]) if run else start, end))
    return [span for span in spans if said[span[0]].isupper()]


def misspelled(term: str, have: set[str]) -> bool:
    if len(term) < 7 or not term.isalpha() or is_chinese(term):
        return False
    near = (word for word in have if word[:2] == term[:2])
    return any(SequenceMatcher(None, term, word).ratio() > _SAME_WORD for word in near)
