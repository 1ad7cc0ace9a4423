"""`builtin:hybrid`: keeps what is worth keeping, merges repeats and retires outdated facts."""

from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from memcheckup.contract import Memory, Session
from memcheckup.resources.models import Models
from memcheckup.resources.systems.hybrid_notes import Note, Statement
from memcheckup.resources.systems.hybrid_search import Index
from memcheckup.text.segments import sentences


class HybridMemory:
    def __init__(self) -> None:
        self.models = Models()
        self._indexes: dict[str, Index] = {}

    def add(self, user: str, session: Session) -> None:
        notes = list(self._indexes[user].notes) if user in self._indexes else []
        for turn in session.turns:
            texts = [text for text in sentences(turn.text) if text[-1] not in "?？"]
            if turn.role == "user" and texts:
                vectors = self.models.embed(texts)
                parts = [Statement(t, v, 1, v[:0], 0) for t, v in zip(texts, vectors, strict=True)]
                notes.append(Note(f"m{len(notes) + 1}", turn.speaker, turn.id, session.time, parts))
        if notes:
            self._indexes[user] = Index(notes)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        if (index := self._indexes.get(user)) is None:
            return []
        scores = index.scores(query, self.models.embed([query])[0], now, timedelta(days=180))
        return [replace(index.memories[i], score=float(scores[i])) for i in np.argsort(-scores)[:k]]

    def memories(self, user: str) -> list[Memory]:
        return list(self._indexes[user].memories) if user in self._indexes else []

    def delete_user(self, user: str) -> None:
        self._indexes.pop(user, None)
