"""`builtin:window` and `builtin:full`: the last turns, or all of them, whatever is asked."""

import sys
import threading
from collections import deque
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from memcheckup.contract import Memory, Session
from memcheckup.resources.systems.reference.options import whole
from memcheckup.resources.systems.reference.transcript import Line, joined

# Keeps a long history from arriving as one first result, which would score as a perfect ranking.
_LONGEST_RUN = 20


@dataclass
class _Store:
    lines: deque[Line]
    told: int = 0


class _Recent:
    def __init__(self, turns: int | None) -> None:
        self._turns = turns
        self._stores: dict[str, _Store] = {}
        self._lock = threading.Lock()

    def add(self, user: str, session: Session) -> None:
        lines = [Line(turn.id, session.time, turn.speaker, turn.text) for turn in session.turns]
        with self._lock:
            store = self._stores.setdefault(user, _Store(deque(maxlen=self._turns)))
            store.lines.extend(lines)
            store.told += len(lines)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        """Every turn that is held, in `k` runs, so that only the token budget can cut any."""
        lines, told = self._held(user)
        if (runs := min(k, len(lines))) < 1:
            return []
        lines.reverse()
        starts = [min(at * len(lines) // runs, at * _LONGEST_RUN) for at in range(runs)]
        return [
            joined(_name(told - end + 1, told - start), lines[start:end])
            for start, end in pairwise([*starts, len(lines)])
        ]

    def memories(self, user: str) -> list[Memory]:
        lines, told = self._held(user)
        return [joined(f"m{n}", [line]) for n, line in enumerate(lines, told - len(lines) + 1)]

    def delete_user(self, user: str) -> None:
        with self._lock:
            self._stores.pop(user, None)

    def _held(self, user: str) -> tuple[list[Line], int]:
        with self._lock:
            store = self._stores.get(user)
            return (list(store.lines), store.told) if store else ([], 0)


class WindowMemory(_Recent):
    def __init__(self, *, turns: int = 20) -> None:
        super().__init__(min(whole("turns", turns), sys.maxsize))


class FullMemory(_Recent):
    def __init__(self) -> None:
        super().__init__(None)


def _name(first: int, last: int) -> str:
    return f"m{first}" if first == last else f"m{first}-m{last}"
