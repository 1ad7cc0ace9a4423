"""Whether two differently worded questions ask the same thing.

Rules part questions about different numbers, days or names. Cosine, the reranker and shared words
give the likeness of the rest. That takes "turn on" for "turn off", so NLI has a say wherever one
word can change the question: where both are short, or differ in one place only.
"""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Models, Pair
from memcheckup.text.normalize import is_chinese, normalize
from memcheckup.text.segments import sentences, terms

Features = dict[Pair, NDArray[np.float64]]

# From `python benchmarks/online_judges.py fit`: for `likeness`, and for that and `inference`.
_LIKENESS = (-5.08, 6.56, 0.14, 0.85, 0.46)
_INFERENCE = (0.89, -0.11, 0.09, -0.1)
LEAST_COSINE = 0.65
LEAST_LIKENESS = -1.0
"""Below these two a pair is not worth the next, slower model."""
_SHORT_WORDS = 17
_FUNCTION_CHARACTERS = set("的了是吗呢么什怎请问有我可以能会吧啊呀要该应如何样哪些")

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
    margins = {pair: float(row @ _LIKENESS) for pair, row in likeness(pairs, models).items()}
    alike = [pair for pair, margin in margins.items() if margin > LEAST_LIKENESS]
    for pair, row in inference(alike, models).items():
        margins[pair] = weighed(pair, np.r_[margins[pair], row], _INFERENCE)
    return [margins.get(pair, -math.inf) for pair in pairs]


def likeness(pairs: Sequence[Pair], models: Models) -> Features:
    """For the pairs that pass the screen: 1, cosine, reranker, shared words, and Chinese."""
    parts = {pair: _unshared(*pair) for pair in pairs if not _particulars_differ(*pair)}
    vectors = models.embed([text for part in parts.values() for text in part])
    cosines = dict(zip(parts, (vectors[::2] * vectors[1::2]).sum(axis=1), strict=True))
    close = [pair for pair in parts if cosines[pair] >= LEAST_COSINE]
    ranks = models.rerank([way for pair in close for way in (parts[pair], parts[pair][::-1])])
    found = {}
    for pair, rank in zip(close, ranks.reshape(-1, 2).mean(axis=1), strict=True):
        ours, theirs = map(_words, parts[pair])
        shared = len(ours & theirs) / max(len(ours | theirs), 1)
        found[pair] = np.array([1, cosines[pair], rank, shared, all(map(is_chinese, pair))])
    return found


def inference(pairs: Sequence[Pair], models: Models) -> Features:
    """For the pairs that need NLI: 1, and the log odds of entailment and of contradiction."""
    asked = [
        pair
        for pair in pairs
        if sum(len(_words(text)) for text in _unshared(*pair)) <= _SHORT_WORDS or _one_swap(*pair)
    ]
    # The longer question is the premise, so one call serves and the order does not matter.
    ordered = [sorted(_unshared(*pair), key=lambda text: (-len(text), text)) for pair in asked]
    chances = models.entail([(longer, shorter) for longer, shorter in ordered])
    odds = np.log((chances + 1e-4) / (1 - chances + 1e-4))
    return {
        pair: np.array([1, row[ENTAILMENT], row[CONTRADICTION]])
        for pair, row in zip(asked, odds, strict=True)
    }


def weighed(pair: Pair, row: NDArray[np.float64], weights: Sequence[float]) -> float:
    """The margin from likeness and `inference`. One word swapped must be for its synonym."""
    margin, entailed = float(row @ weights), float(row[2])
    return min(margin, entailed) if _one_swap(*pair) else margin


def _words(text: str) -> set[str]:
    found = {part for term in terms(text) for part in (term if is_chinese(term) else [term])}
    return found - _FUNCTION_CHARACTERS


def _one_swap(first: str, second: str) -> bool:
    ours, theirs = sorted(
        re.findall(r"[a-z0-9']+|[^\W_]", text.lower()) for text in _unshared(first, second)
    )
    edits = [edit for edit, *_ in SequenceMatcher(None, ours, theirs).get_opcodes()]
    return [edit for edit in edits if edit != "equal"] == ["replace"]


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
