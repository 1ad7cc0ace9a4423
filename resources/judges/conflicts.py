"""Whether the memories that one look-up returned contradict each other."""

import re
from collections.abc import Sequence
from itertools import combinations

from memcheckup.resources.models.local import CONTRADICTION, Models
from memcheckup.text.normalize import respell
from memcheckup.text.segments import terms
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "conflicts")

_MOST_RESULTS = 20
_LEAST_COSINE = 0.6
# In a short memory the value is most of the meaning, so two values for one thing lie far apart.
_LEAST_COSINE_WITH_SHARED_TERM = 0.3
_LEAST_CONTRADICTION = 0.9

# The NLI model calls any two values a contradiction. These can be true together: a memory that
# is marked as past or tells of a change, a dated event, and things of which one may have several.
_PAST = re.compile(rf"\b(?:{_LISTS['past_en']})\b|{_LISTS['past_zh']}|从.+[搬换改]", re.IGNORECASE)
_SEVERAL = re.compile(rf"\b(?:{_LISTS['several_en']})\b|{_LISTS['several_zh']}", re.IGNORECASE)
_COMMON = re.compile(r"\buser(?:'s)?\b|\bevery\b|(?:用户|我)的?|每[周天月年]", re.IGNORECASE)
_AGAINST = re.compile(r"\b(?:not|never|no|hates?|dislikes?)\b|n't|[不没]|讨厌", re.IGNORECASE)
_PERSON = re.compile(rf"\b(?:{_LISTS['person_en']})\b|{_LISTS['person_zh']}", re.IGNORECASE)


class ConflictJudge:
    def __init__(self, models: Models) -> None:
        self._models = models

    def any_conflict(self, lookups: Sequence[Sequence[str]]) -> list[bool]:
        """For each look-up's results. Each distinct pair is judged once."""
        within = [list(combinations(sorted(set(texts[:_MOST_RESULTS])), 2)) for texts in lookups]
        pairs = sorted({pair for each in within for pair in each})
        found = self._conflicting([pair for pair in pairs if _exclusive(*pair)])
        return [not found.isdisjoint(each) for each in within]

    def _conflicting(self, pairs: list[tuple[str, str]]) -> set[tuple[str, str]]:
        texts = sorted({text for pair in pairs for text in pair})
        vector = dict(zip(texts, self._models.embed(texts), strict=True))
        pairs = [
            (a, b)
            for a, b in pairs
            if vector[a] @ vector[b]
            >= (_LEAST_COSINE_WITH_SHARED_TERM if _share_term(a, b) else _LEAST_COSINE)
        ]
        # A real contradiction holds both ways, and the second way is tried only after the first.
        for way in (1, -1):
            asked = [(respell(pair[::way][0]), respell(pair[::way][1])) for pair in pairs]
            scores = self._models.entail(asked)[:, CONTRADICTION]
            pairs = [
                pair
                for pair, score in zip(pairs, scores, strict=True)
                if score >= _LEAST_CONTRADICTION
            ]
        return set(pairs)


def _exclusive(first: str, second: str) -> bool:
    """Whether the wording leaves room for a contradiction."""
    if _PAST.search(first) or _PAST.search(second):
        return False
    if set(_PERSON.findall(first.lower())) != set(_PERSON.findall(second.lower())):
        return False
    if _SEVERAL.search(first) and _SEVERAL.search(second):
        opposed = bool(_AGAINST.search(first)) != bool(_AGAINST.search(second))
        return opposed and _share_term(_SEVERAL.sub(" ", first), _SEVERAL.sub(" ", second))
    return True


def _share_term(first: str, second: str) -> bool:
    ours, theirs = (set(terms(_COMMON.sub(" ", text))) for text in (first, second))
    return bool(ours & theirs)
