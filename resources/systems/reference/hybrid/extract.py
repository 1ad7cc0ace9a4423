"""Deciding what in a session is worth keeping, with classifiers fitted on bundled examples."""

import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import numpy as np
import yaml

from memcheckup.contract import Turn
from memcheckup.resources.models.local import Floats, Models
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.hybrid.notes import Statement
from memcheckup.resources.systems.reference.lexicon import terms
from memcheckup.text.normalize import HAN
from memcheckup.text.segments import sentences

_CUES = (
    grammar.SELF,
    grammar.LISTENER,
    grammar.REQUEST,
    grammar.QUESTION,
    grammar.HABIT,
    grammar.MOMENT,
    grammar.FIGURE,
    grammar.NAME,
    grammar.CHANGE,
    grammar.ENDING,
)
# A cue against a unit vector's 384 small numbers: enough to count, too little to decide alone.
_CUE_WEIGHT = 0.25
_WORD_WEIGHT = 0.7
# Beside a clause worth keeping, a doubtful one often holds its object or its reason.
_CONTEXT_SHARE = 0.4


class Extractor:
    def __init__(self, models: Models) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression

        self._models = models
        source = files("memcheckup.data") / "hybrid" / "examples.yaml"
        groups = yaml.safe_load(source.read_text(encoding="utf-8"))
        rows = [
            (text, label, group != "passing")
            for group, labels in groups.items()
            for label, texts in labels.items()
            for text in texts
        ]
        texts, labels, lasting = zip(*rows, strict=True)
        self._words = TfidfVectorizer(analyzer=_words).fit(texts)
        features = self._features(texts, self._embed(texts))
        self._worth = LogisticRegression(C=10, class_weight="balanced", max_iter=500)
        self._worth.fit(features, lasting)
        self._attribute = LogisticRegression(C=50, max_iter=500).fit(features, labels)
        self._of_person = np.isin(self._attribute.classes_, list(groups["one_per_person"]))
        self._of_thing = np.isin(self._attribute.classes_, list(groups["one_per_thing"]))

    def extract(
        self, turns: Sequence[Turn], least: float, wanted: Callable[[str], bool] | None = None
    ) -> list[list[Statement]]:
        """For each turn, the statements to keep. `least` is the worth that one of them needs, and
        a clause that is `wanted` has at least that."""
        parts = [
            (at, sentence, clause)
            for at, turn in enumerate(turns)
            if turn.role == "user"
            for sentence in sentences(turn.text)
            for clause in grammar.clauses(sentence)
            if not clause.endswith("?") or grammar.OWN.search(clause)
        ]
        found: list[list[Statement]] = [[] for _ in turns]
        if not parts:
            return found
        texts = [clause for _, _, clause in parts]
        vectors = self._embed(texts)
        features = self._features(texts, vectors)
        worths = self._worth.predict_proba(features)[:, 1]
        if wanted:
            worths = np.maximum(worths, [least * wanted(text) for text in texts])
        attributes = self._attribute.predict_proba(features)
        # A change can be told in so few words that only its grammar shows it.
        lasting = [
            bool(worth >= least * (_CONTEXT_SHARE if _tells_of_change(text) else 1))
            for text, worth in zip(texts, worths, strict=True)
        ]
        kept = {part[:2] for part, keep in zip(parts, lasting, strict=True) if keep}
        for row, (at, sentence, text) in enumerate(parts):
            belongs = (at, sentence) in kept and not grammar.QUESTION.search(text)
            telling = bool(worths[row] >= least * _CONTEXT_SHARE)
            if belongs or telling:
                slots = attributes[row, self._of_person], attributes[row, self._of_thing]
                worth = float(worths[row])
                found[at].append(Statement(text, vectors[row], sentence, telling, *slots, worth))
        turns_kept = {at for at, _ in kept}
        return [some if at in turns_kept else [] for at, some in enumerate(found)]

    def _embed(self, texts: Sequence[str]) -> Floats:
        # Where a clause was cut says nothing of its meaning, but would move its vector.
        return self._models.embed([text.rstrip(",;.!，；。！ ") for text in texts])

    def _features(self, texts: Sequence[str], vectors: Floats) -> Any:
        from scipy.sparse import csr_matrix, hstack

        cues = np.array([[bool(cue.search(text)) for cue in _CUES] for text in texts])
        dense = csr_matrix(np.hstack([vectors, cues * _CUE_WEIGHT]))
        return hstack([dense, self._words.transform(texts) * _WORD_WEIGHT], format="csr")


def _words(text: str) -> list[str]:
    """The embedding blurs short Chinese clauses, which their characters tell apart."""
    return terms(text) + re.findall(f"[{HAN}]", text)


def _tells_of_change(text: str) -> bool:
    return bool(grammar.ENDING.search(text) or grammar.CHANGE.search(text))
