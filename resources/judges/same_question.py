"""Whether two differently worded questions ask the same thing.

Cosine alone takes "turn on" for "turn off", so it only screens. Rules part questions about
different numbers, days or names, and a small fitted model weighs cosine and NLI.
"""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from memcheckup.resources.judges.screening import screened
from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Models, Pair
from memcheckup.text.normalize import normalize
from memcheckup.text.segments import sentences

# One for each column of `features`. From `python benchmarks/online_judges.py fit`.
_WEIGHTS = (-7.98, 9.55, 1.03, -1.5)
LEAST_COSINE = -(_WEIGHTS[0] + _WEIGHTS[2]) / _WEIGHTS[1]
"""Below this even full entailment would not make one question of two."""
# Well over the most that a rough margin is off: `benchmarks/speed` measures that.
_ROUGH_MARGIN = 0.25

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


def same_meaning(pairs: Sequence[Pair], models: Models, rough: bool = False) -> list[float]:
    """The log odds that each pair is one question, or minus infinity where it was screened out."""
    found = features(pairs, models, LEAST_COSINE, rough)
    return [float(found[pair] @ _WEIGHTS) if pair in found else -math.inf for pair in pairs]


def are_same(pairs: Sequence[Pair], models: Models, threshold: float) -> list[bool]:
    """Whether `same_meaning` is over the threshold, with less work for the NLI model."""
    margins = screened(
        pairs, lambda some, rough: same_meaning(some, models, rough), threshold, _ROUGH_MARGIN
    )
    return [margin > threshold for margin in margins]


def features(
    pairs: Sequence[Pair], models: Models, least: float, rough: bool = False
) -> dict[Pair, NDArray[np.float64]]:
    """For the pairs that get past the screen: 1, cosine, entailment, contradiction."""
    alike = [pair for pair in dict.fromkeys(pairs) if not _particulars_differ(*pair)]
    parts = {pair: _unshared(*pair) for pair in alike}
    vectors = models.embed([text for pair in alike for text in parts[pair]])
    cosines = dict(zip(alike, (vectors[::2] * vectors[1::2]).sum(axis=1), strict=True))
    close = [pair for pair in alike if cosines[pair] >= least]
    # The longer question is the premise, so one call serves and the order does not matter.
    ordered = [sorted(parts[pair], key=lambda text: (-len(text), text)) for pair in close]
    nli = models.rough if rough else models
    chances = nli.entail([(longer, shorter) for longer, shorter in ordered])
    return {
        pair: np.array([1, cosines[pair], row[ENTAILMENT], row[CONTRADICTION]])
        for pair, row in zip(close, chances, strict=True)
    }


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
