"""`builtin:hybrid`: keeps what is worth keeping, merges repeats and retires outdated facts.

It does not rewrite text. So two facts in one clause are retired together, and pronouns and relative
dates stay as they were said. It misses many changes that have no word of change or share no word
with the old fact. A search returns K memories even where none is relevant.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count

import numpy as np

from memcheckup.contract import Memory, Session
from memcheckup.resources.systems.reference.hybrid.notes import Note
from memcheckup.resources.systems.reference.hybrid.revise import Held, Revision, revisions
from memcheckup.resources.systems.reference.hybrid.search import Index
from memcheckup.resources.systems.reference.user_stores import WORTH_KEEPING, UserStores

# One logit of the reranker against one standard deviation of the first ranking.
_RERANK_WEIGHT = 0.5
# The reranker's time grows with the text, so a list of long notes is cut shorter.
_RERANK_BYTES_PER_NOTE = 90


@dataclass
class _Store:
    notes: list[Note] = field(default_factory=list)
    retired: list[Memory] = field(default_factory=list)
    index: Index | None = None
    numbers: Iterator[int] = field(default_factory=lambda: count(1))

    def new_id(self) -> str:
        return f"m{next(self.numbers)}"

    def apply(self, revision: Revision) -> None:
        new, old = revision.new, revision.old
        # An earlier revision in the same session may have taken either away.
        if any(held.statement not in held.note.statements for held in (new, old)):
            return
        if revision.kind == "outdates":
            ended = self._remove(old)
            self.retired.append(replace(ended, retired_at=new.note.time, superseded_by=new.note.id))
        elif revision.kind == "repeats":
            old.statement.repeats.append(self._remove(new))
        else:
            new.statement.repeats.append(self._remove(old))

    def _remove(self, held: Held) -> Memory:
        return held.note.remove(held.statement, self.new_id())


class HybridMemory(UserStores[_Store]):
    """The options are described in docs/connect.md."""

    def __init__(
        self, *, keep_threshold: float = WORTH_KEEPING, half_life_days: float = 180, rerank: int = 5
    ) -> None:
        if not _is_number(keep_threshold) or not 0 <= keep_threshold <= 1:
            raise ValueError(f"keep_threshold is {keep_threshold!r}. Give a number from 0 to 1.")
        if not _is_number(half_life_days) or not half_life_days > 0:
            raise ValueError(f"half_life_days is {half_life_days!r}. Give a number above 0.")
        if type(rerank) is not int or rerank < 0:
            raise ValueError(f"rerank is {rerank!r}. Give a whole number, or 0 for no reranking.")
        super().__init__(_Store)
        self._keep_threshold = keep_threshold
        self._half_life_days = half_life_days
        self._rerank = rerank

    def add(self, user: str, session: Session) -> None:
        extracted = self._extractor.extract(session.turns, self._keep_threshold)
        prompts = ["", *(turn.text for turn in session.turns)]
        with self._store_of(user, keep=True) as store:
            added = [
                Note(store.new_id(), turn.speaker, turn.id, session.time, statements, prompt)
                for turn, statements, prompt in zip(session.turns, extracted, prompts, strict=False)
                if statements
            ]
            if not added:
                return
            for revision in revisions(store.notes, added, self.models):
                store.apply(revision)
            store.notes = [note for note in (*store.notes, *added) if note.statements]
            store.index = Index(store.notes)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        with self._store_of(user) as store:
            index = store.index
        if index is None or k < 1:
            return []
        scores = index.scores(query, self.models.embed([query])[0], now, self._half_life_days)
        best = np.argsort(-scores, kind="stable")[: self._rerank]
        sizes = np.cumsum([len(index.memories[row].text.encode()) for row in best])
        best = best[sizes <= self._rerank * _RERANK_BYTES_PER_NOTE]
        if len(best) > 1:
            logits = self.models.rerank([(query, index.memories[row].text) for row in best])
            # Never negative, so that the short list stays ahead of what was not reranked.
            scores[best] += _RERANK_WEIGHT * (logits - logits.min())
        return [
            replace(index.memories[row], score=float(scores[row]))
            for row in np.argsort(-scores, kind="stable")[:k]
        ]

    def memories(self, user: str) -> list[Memory]:
        with self._store_of(user) as store:
            return [*(note.memory() for note in store.notes), *store.retired]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
