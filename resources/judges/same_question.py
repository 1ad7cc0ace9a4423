"""Whether two differently worded questions ask the same thing.

Cosine alone takes "turn on" for "turn off", so it only screens. Rules part questions about
different numbers, days or names, and the fitted model reads the rest.
"""

import math
import re
from collections.abc import Sequence

from memcheckup.resources.judges import passages
from memcheckup.resources.judges.scores import Case, score
from memcheckup.resources.models.local import Models, Pair
from memcheckup.text.normalize import normalize
from memcheckup.text.segments import sentences

LEAST_COSINE = 0.6
"""Few true repeats lie below this, and each pair above it costs a reading."""

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_NUMBER = re.compile(r"[a-z]{0,8}\d+(?:[.:]\d+)?")
_DAY = re.compile(
    r"\b(?:to(?:day|night|morrow)|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|[今明后昨](?=[天晚日])|(?<=周)[一二三四五六日]"
)
_ROUTE = re.compile(r"\bfrom ([a-z]+)\b.{0,40}?\bto ([a-z]+)|从(\w\w)\w{0,8}?[到去飞](\w\w)")


def wording(text: str) -> str:
    """Equal for texts that differ only in case, width, punctuation or how numbers are spelled."""
    return "".join(re.findall(r"\d(?:[\d\W]*\d)?|[^\W_]|[+#*/=]", normalize(text)))


def same_meaning(pairs: Sequence[Pair], models: Models) -> list[float]:
    """The log odds that each pair is one question, or minus infinity where it was screened out."""
    alike = [pair for pair in dict.fromkeys(pairs) if not _particulars_differ(*pair)]
    close = {
        pair: own
        for pair, own in zip(alike, cases(alike, models), strict=True)
        if own.signs["cosine"] >= LEAST_COSINE
    }
    found = dict(zip(close, score(models, "repeat", list(close.values())), strict=True))
    return [found[pair].margin if pair in found else -math.inf for pair in pairs]


def cases(pairs: Sequence[Pair], models: Models) -> list[Case]:
    """The longer question goes first, so that the order in which they were asked has no say."""
    ordered = [sorted(_unshared(*pair), key=lambda text: (-len(text), text)) for pair in pairs]
    vectors = models.embed([text for pair in ordered for text in pair])
    return [
        Case(
            (passages.ends(longer), passages.ends(shorter)),
            {
                "cosine": float(cosine),
                "words kept": passages.share(passages.words(longer), shorter),
                "words added": 1 - passages.share(passages.words(shorter), longer),
            },
        )
        for (longer, shorter), cosine in zip(
            ordered, (vectors[::2] * vectors[1::2]).sum(axis=1), strict=True
        )
    ]


def _unshared(first: str, second: str) -> Pair:
    """Without the sentences that both have: one pasted page would drown two different questions."""
    ours, theirs = sentences(first), sentences(second)
    shared = set(ours) & set(theirs)
    left, right = (" ".join(s for s in side if s not in shared) for side in (ours, theirs))
    return (left, right) if shared and left and right else (first, second)


def _particulars_differ(first: str, second: str) -> bool:
    """Order 123 is not order 456, though a question may leave out a detail that the other gives."""
    texts = [
        re.sub("星期|礼拜", "周", normalize(text))
        .replace("周天", "周日")
        .replace("tonight", "today")
        for text in (first, second)
    ]
    for pattern in (_NUMBER, _DAY):
        ours, theirs = (set(pattern.findall(text)) for text in texts)
        if ours - theirs and theirs - ours:
            return True
    pairs = ((first, texts[1]), (second, texts[0]))
    if all(any(name.lower() not in other for name in _NAME.findall(own)) for own, other in pairs):
        return True
    there, back = (
        [*filter(None, found.groups())] if found else [] for found in map(_ROUTE.search, texts)
    )
    return bool(there) and there == back[::-1] != back
