"""`builtin:flat`: every turn in a vector index. The baseline that any memory should beat."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from memcheckup.contract import Memory, Session
from memcheckup.resources.models import Models


@dataclass
class _Shelf:
    index: Any
    memories: list[Memory] = field(default_factory=list)


class FlatMemory:
    def __init__(self) -> None:
        # Uncached, as a system under test must be. Tests and benchmarks assign a cached one.
        self.models = Models()
        self._shelves: dict[str, _Shelf] = {}

    def add(self, user: str, session: Session) -> None:
        import faiss

        texts = [f"{turn.speaker}: {turn.text}" for turn in session.turns]
        if not texts:
            return
        vectors = self.models.embed(texts)
        if user not in self._shelves:
            self._shelves[user] = _Shelf(faiss.IndexFlatIP(vectors.shape[1]))
        shelf = self._shelves[user]
        shelf.index.add(vectors)
        for turn, text in zip(session.turns, texts, strict=True):
            id_ = f"m{len(shelf.memories) + 1}"
            shelf.memories.append(Memory(id_, text, sources=(turn.id,), created_at=session.time))

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        shelf = self._shelves.get(user)
        if shelf is None or k < 1:
            return []
        [cosines], [rows] = shelf.index.search(
            self.models.embed([query]), min(k, len(shelf.memories))
        )
        return [
            replace(shelf.memories[row], score=float(cosine))
            for row, cosine in zip(rows, cosines, strict=True)
        ]

    def memories(self, user: str) -> list[Memory]:
        return list(self._shelves[user].memories) if user in self._shelves else []

    def delete_user(self, user: str) -> None:
        self._shelves.pop(user, None)
