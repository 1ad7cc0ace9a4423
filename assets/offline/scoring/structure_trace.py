"""Following a summary down to its turns, through the summaries and memories that it was made of."""

from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from memcheckup.contract import Memory
from memcheckup.schema.structure_rows import Break
from memcheckup.schema.suite import User


class Trace(NamedTuple):
    turns: frozenset[str]
    broken: Break | None


class Tracer:
    def __init__(self, user: User, listed: Sequence[Memory], foreign: Collection[str]) -> None:
        """Of two `listed` with one id, the later is meant. `foreign` has other users' ids."""
        self._listed, self._foreign = {memory.id: memory for memory in listed}, foreign
        self._turns = {s.id: [turn.id for turn in s.turns] for s in user.sessions}
        self._turns |= {turn: [turn] for turn in user.turns}

    def trace(self, summary: Memory) -> Trace:
        turns, breaks = set[str](), list[Break]()
        parts, waiting = {summary.id: list[str]()}, [summary]
        while waiting:
            memory = waiting.pop()
            if not memory.sources and not memory.merged_from:
                # Some systems name a memory after its turn.
                own = self._turns.get(memory.id, ()) if memory is not summary else ()
                turns.update(own)
                breaks += [] if own else ["no sources"]
            listed = [name for name in memory.merged_from if name in self._listed]
            for name in (*memory.sources, *(n for n in memory.merged_from if n not in listed)):
                if name not in self._turns:
                    breaks.append("foreign id" if name in self._foreign else "unknown id")
                turns.update(self._turns.get(name, ()))
            parts[memory.id] = listed
            for name in (name for name in listed if name not in parts):
                parts[name] = []
                waiting.append(self._listed[name])
        try:
            TopologicalSorter(parts).prepare()
        except CycleError:
            return Trace(frozenset(turns), "cycle")
        return Trace(frozenset(turns), next(iter(breaks), None))
