"""Which of one user's memories repeat each other, and which cannot both be true."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from memcheckup.resources.judges.certainty import ROOM
from memcheckup.resources.judges.dialogue import Line
from memcheckup.resources.judges.grounding import against, change_pair
from memcheckup.resources.judges.passages import ends, share, topic, words
from memcheckup.resources.judges.scores import odds, weighed
from memcheckup.resources.models.local import Models
from memcheckup.text.alignment import plain
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.values import disagree

# Each memory is held against this many earlier ones, so the work grows in line with the store.
_NEIGHBOURS = 2
_CANDIDATES = 8
_LEAST_LIKENESS = 0.3
_ONE_SUBJECT, _PER_LIKENESS, _FAR_FROM_CONFLICT = 0.6, 4, -7
_AT_ONCE = 256


@dataclass(frozen=True)
class Relation:
    """Two memories, by their places."""

    earlier: int
    later: int
    same: float
    """The log odds that the later one adds nothing."""
    conflict: float
    """The log odds that they cannot both be true now."""
    replaced: float = -math.inf
    """The log odds that the later one tells of a change that ends the earlier one."""


def relation_pair(earlier: str, later: str) -> tuple[str, str]:
    return ("记忆：" if is_chinese(earlier) else "Memory: ") + plain(ends(earlier)), plain(
        ends(later)
    )


def relations(models: Models, texts: Sequence[str]) -> list[Relation]:
    """For texts in the order of time, the pairs that are alike enough to be read."""
    first: dict[str, int] = {}
    found = [
        Relation(earlier, at, math.inf, -math.inf)
        for at, text in enumerate(texts)
        if (earlier := first.setdefault(squash(text), at)) != at
    ]
    places = [*first.values()]
    near = [
        (places[a], places[b], likeness)
        for a, b, likeness in _neighbours(models, [texts[at] for at in places])
    ]
    pairs = [relation_pair(texts[a], texts[b]) for a, b, _ in near]
    read, close = [], []
    for (a, b, likeness), pair, row in zip(
        near, pairs, models.ask("grounding", pairs), strict=True
    ):
        same = -math.inf if disagree(*pair) else weighed("grounding same", {"model": odds(row)})
        # Two memories on different subjects are seldom either, whatever the model makes of them.
        apart = _PER_LIKENESS * max(0.0, _ONE_SUBJECT - likeness)
        conflict = weighed("grounding conflict", {"model": against(row)})
        read.append(Relation(a, b, same - apart, conflict - apart / 2))
        if not apart and max(same, conflict) < ROOM and conflict > _FAR_FROM_CONFLICT:
            close.append(len(read) - 1)
    later = [(texts[read[at].later], texts[read[at].earlier]) for at in close]
    asked = [change_pair(Line("", True, "", ends(new)).shown, ends(old)) for new, old in later]
    for at, row in zip(close, models.ask("grounding", asked), strict=True):
        read[at] = replace(read[at], replaced=weighed("grounding change", {"model": against(row)}))
    return found + read


def _neighbours(models: Models, texts: Sequence[str]) -> list[tuple[int, int, float]]:
    """Each (earlier, later, likeness), by cosine and then by shared words."""
    vectors, found = models.embed([topic(text) for text in texts]), []
    for start in range(0, len(texts), _AT_ONCE):
        block = vectors[start : start + _AT_ONCE] @ vectors[: start + _AT_ONCE].T
        for later, row in enumerate(block, start):
            most = min(_CANDIDATES, later)
            nearest = sorted(np.argpartition(-row[:later], most - 1)[:most]) if most else []
            own = words(texts[later])
            scored = [(row[at] + share(own, texts[at]) / 2, int(at)) for at in nearest]
            best = sorted(scored, reverse=True)[:_NEIGHBOURS]
            found += [
                (at, later, float(likeness)) for likeness, at in best if likeness >= _LEAST_LIKENESS
            ]
    return found
