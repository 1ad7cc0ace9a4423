"""`builtin:flat`: every turn in a vector index. The baseline that any memory should beat."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from memcheckup.contract import Memory, Session
from memcheckup.resources.models.local import Models


@dataclass
class _Store:
    index: Any
    memories: list[Memory] = field(default_factory=list)


class FlatMemory:
    def __init__(self) -> None:
        # Uncached, as a system under test must be. Tests and benchmarks assign a cached one.
        self.models = Models()
        self._stores: dict[str, _Store] = {}

    def add(self, user: str, session: Session) -> None:
        import faiss

        texts = [f"{turn.speaker}: {turn.text}" for turn in session.turns]
        if not texts:
            return
        vectors = self.models.embed(texts)
        if user not in self._stores:
            self._stores[user] = _Store(faiss.IndexFlatIP(vectors.shape[1]))
        store = self._stores[user]
        store.index.add(vectors)
        for turn, text in zip(session.turns, texts, strict=True):
            id_ = f"m{len(store.memories) + 1}"
            store.memories.append(Memory(id_, text, sources=(turn.id,), created_at=session.time))

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        store = self._stores.get(user)
        if store is None or k < 1:
            return []
        [cosines], [rows] = store.index.search(
            self.models.embed([query]), min(k, len(store.memories))
        )
        return [
            replace(store.memories[row], score=float(cosine))
            for row, cosine in zip(rows, cosines, strict=True)
        ]

    def memories(self, user: str) -> list[Memory]:
        return list(self._stores[user].memories) if user in self._stores else []

    def delete_user(self, user: str) -> None:
        self._stores.pop(user, None)
