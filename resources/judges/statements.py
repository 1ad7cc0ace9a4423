"""Whether a user's clause states something lasting, asks for something once, or is only talk.

The classifier is fitted at start-up on `data/draft/clauses.yaml`, so it works with any embedding
model. It shares no examples with a reference system: gold that one proposed would favour it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from itertools import pairwise
from typing import Any

import yaml

from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact
from memcheckup.text.normalize import HAN

_WORDS = 1.5
"""The words' weight beside the embedding's."""
_UNIT = re.compile(rf"[{HAN}]|\d+|[^\W\d{HAN}]+|[?？]")


@dataclass(frozen=True)
class Chances:
    lasting: float
    """A fact, a preference or a standing request, which bears on later sessions."""
    request: float
    """A question, or a request for this once."""


class StatementJudge:
    def __init__(self, models: Models) -> None:
        self._models = models

    def chances(self, clauses: Sequence[str]) -> list[Chances]:
        if not clauses:
            return []
        words, classifier = self._fitted
        columns = [list(classifier.classes_).index(name) for name in ("lasting", "request")]
        rows = classifier.predict_proba(self._features(words, clauses))[:, columns]
        return [Chances(*map(float, row)) for row in rows]

    @cached_property
    def _fitted(self) -> tuple[Any, Any]:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression

        source = files("memcheckup.data") / "draft" / "clauses.yaml"
        groups = yaml.safe_load(source.read_text(encoding="utf-8"))
        rows = [
            (text.strip(), label)
            for label, kinds in groups.items()
            for listed in kinds.values()
            for text in listed.split("|")
        ]
        texts, labels = zip(*rows, strict=True)
        words = TfidfVectorizer(analyzer=_grams).fit(texts)
        classifier = LogisticRegression(C=10, max_iter=500)
        return words, classifier.fit(self._features(words, texts), labels)

    def _features(self, words: Any, texts: Sequence[str]) -> Any:
        """The embedding gives the topic. The small words tell "always" from "now"."""
        from scipy.sparse import csr_matrix, hstack

        vectors = self._models.embed([text.rstrip(",;.!，；。！ ") for text in texts])
        asks = csr_matrix([[float(is_question(text))] for text in texts])
        return hstack([csr_matrix(vectors), asks, words.transform(texts) * _WORDS], format="csr")


def states(models: Models, text: str, statement: str, value: str) -> bool:
    """Whether a user's short text gives this statement as true now."""
    key, fact = (0, "f"), Fact("f", statement, value)
    return FactMatcher(models).read([(key, text, fact)], ["user"])[key].margin > 0


def _grams(text: str) -> list[str]:
    units = ["^", *(re.sub(r"\d+", "0", unit) for unit in _UNIT.findall(text.casefold()))]
    return [*units[1:], *map(" ".join, pairwise(units))]
