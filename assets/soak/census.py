"""What one user's store holds at each checkpoint: its topics, and which memories repeat another.

No text is embedded again at a later checkpoint. Only a sample is held against the rest of the
store, so the work grows with the store and not with its square.
"""

import heapq
from collections import Counter
from collections.abc import Sequence

import numpy as np

from memcheckup.assets.offline.scoring.write import SAME_COSINE
from memcheckup.assets.soak import topics
from memcheckup.contract import Memory
from memcheckup.files import digest
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.judges.quotes import key
from memcheckup.resources.models import neighbours
from memcheckup.resources.models.local import Floats, Models

SAMPLE = 200
_NEAREST = 5


class Census:
    def __init__(self, models: Models, judges: Judges) -> None:
        self._models, self._judges = models, judges
        self._vectors: dict[str, Floats] = {}
        self._topics: dict[str, str] = {}

    def topics(self, active: Sequence[Memory]) -> list[str]:
        self._learn(active)
        return [self._topics[memory.text] for memory in active]

    def repeats(self, active: Sequence[Memory]) -> dict[int, int | None]:
        """For each sampled place in the listing, that of an earlier memory that says the same."""
        self._learn(active)
        first: dict[str, int] = {}
        same = [first.setdefault(key(memory.text), at) for at, memory in enumerate(active)]
        found = {at: same[at] if same[at] != at else None for at in _sample(active)}
        candidates = self._near(active, [at for at in found if same[at] == at], [*first.values()])
        # Each round tries every open memory's nearest candidate, so that most need only one.
        while candidates:
            tried = [(later, options.pop()) for later, options in candidates.items()]
            differ = self._judges.contradicts([(active[a].text, active[b].text) for b, a in tried])
            for (later, earlier), different in zip(tried, differ, strict=True):
                if not different:
                    found[later] = earlier
                if not different or not candidates[later]:
                    del candidates[later]
        return found

    def _near(
        self, active: Sequence[Memory], asked: Sequence[int], distinct: Sequence[int]
    ) -> dict[int, list[int]]:
        """The earlier memories that are close to each, nearest last."""
        ours, theirs = (
            np.array([self._vectors[active[at].text] for at in places])
            for places in (asked, distinct)
        )
        near: dict[int, list[int]] = {}
        pairs = neighbours.within(ours, theirs, SAME_COSINE)
        for one, other, _ in sorted(pairs, key=lambda pair: pair[2]):
            if distinct[other] < asked[one]:
                near.setdefault(asked[one], []).append(distinct[other])
        return {later: options[-_NEAREST:] for later, options in near.items()}

    def _learn(self, active: Sequence[Memory]) -> None:
        if new := [*dict.fromkeys(m.text for m in active if m.text not in self._vectors)]:
            vectors = self._models.embed(new)
            self._vectors.update(zip(new, vectors, strict=True))
            self._topics.update(zip(new, topics.nearest(self._models, new), strict=True))


def _sample(active: Sequence[Memory]) -> list[int]:
    """Drawn by a hash, so that it is the same in every run and overlaps the last checkpoint's."""
    seen, lots = Counter[str](), []
    for memory in active:
        seen[memory.text] += 1
        lots.append(digest(memory.text, seen[memory.text]))
    return sorted(heapq.nsmallest(SAMPLE, range(len(active)), key=lots.__getitem__))
