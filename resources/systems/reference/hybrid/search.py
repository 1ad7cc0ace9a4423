"""Ranking one user's notes: BM25 and cosine as summed z-scores, less a little for age."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import numpy as np

from memcheckup.resources.models.local import Floats
from memcheckup.resources.systems.reference.hybrid.notes import Note
from memcheckup.resources.systems.reference.lexicon import terms

# The most that age can cost, in standard deviations: it settles near ties and buries nothing.
_AGE_COST = 0.3
# BM25 is 0 for most notes, so one chance word gives a large z-score.
_LEXICAL_WEIGHT = 0.5
_PROMPT_WEIGHT = 0.4
_SPEAKER_BONUS = 1.5


class Index:
    """A snapshot of the notes, built again after each session."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._notes = list(notes)
        self.memories = [note.memory() for note in notes]
        self._told = [note.last_told for note in notes]
        self._words = _Bm25([" ".join(s.text for s in note.statements) for note in notes])
        self._prompts = _Bm25([note.prompt for note in notes])
        self._speakers = {note.speaker: set(terms(note.speaker)) for note in notes}
        statements = [statement for note in notes for statement in note.statements]
        self._starts = np.cumsum([0, *(len(note.statements) for note in notes)])[:-1]
        self._parts = np.stack([statement.vector for statement in statements])
        # The length-weighted mean stands in for embedding the whole note a second time.
        lengths = np.array([[len(statement.text)] for statement in statements], dtype=np.float32)
        wholes = np.add.reduceat(self._parts * lengths, self._starts)
        self._wholes = wholes / np.linalg.norm(wholes, axis=1, keepdims=True)

    def scores(self, query: str, vector: Floats, now: datetime, half_life_days: float) -> Floats:
        words = terms(query)
        named = {name for name, parts in self._speakers.items() if parts and parts <= set(words)}
        # A speaker's name says whose notes to read. In the text it is mostly the other's greeting.
        words = [w for w in words if not any(w in self._speakers[name] for name in named)]
        lexical = self._words.scores(words) + _PROMPT_WEIGHT * self._prompts.scores(words)
        dense = np.maximum.reduceat(self._parts @ vector, self._starts) + self._wholes @ vector
        ages = np.array([max((now - told) / timedelta(days=1), 0) for told in self._told])
        theirs = np.array([note.speaker in named for note in self._notes])
        total = _standardize(dense) + _LEXICAL_WEIGHT * _standardize(lexical)
        total += _SPEAKER_BONUS * theirs
        return (total - _AGE_COST * (1 - 0.5 ** (ages / half_life_days))).astype(np.float32)


class _Bm25:
    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s

        documents = [terms(text) for text in texts]
        self._size = len(documents)
        self._known = {word for document in documents for word in document}
        self._index = bm25s.BM25(b=0.4)
        if self._known:
            self._index.index(documents, show_progress=False)

    def scores(self, words: Sequence[str]) -> Floats:
        known = [word for word in dict.fromkeys(words) if word in self._known]
        return self._index.get_scores(known) if known else np.zeros(self._size, dtype=np.float32)


def _standardize(scores: Floats) -> Floats:
    return (scores - scores.mean()) / max(float(scores.std()), 1e-6)
