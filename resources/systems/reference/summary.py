"""`builtin:summary`: a summary of each session, and summaries of those as they age."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np

from memcheckup.contract import Memory, Session
from memcheckup.resources.models.local import Floats
from memcheckup.resources.systems.reference.options import whole
from memcheckup.resources.systems.reference.transcript import Line, joined
from memcheckup.resources.systems.reference.user_stores import WORTH_KEEPING, UserStores
from memcheckup.text.normalize import squash

# What a line loses for saying the same as one already chosen, against a worth of at most 1.
_REDUNDANCY_COST = 0.7
# Enough that the later of two like lines is chosen first, which is how an old value drops out.
_NEWEST_BONUS = 0.15


@dataclass(frozen=True, eq=False)
class _Point:
    """One sentence that a summary quotes."""

    line: Line
    worth: float
    clauses: Floats

    @property
    def vector(self) -> Floats:
        total: Floats = self.clauses.sum(axis=0)
        return total / np.linalg.norm(total)


@dataclass(frozen=True)
class _Summary:
    memory: Memory
    points: Sequence[_Point]


@dataclass
class _Tree:
    levels: list[list[_Summary]] = field(default_factory=list)
    """The summaries that are served, oldest first. Level 0 has those of single sessions."""
    written: dict[str, Memory] = field(default_factory=dict)

    @property
    def served(self) -> list[_Summary]:
        return [summary for level in self.levels for summary in reversed(level)]

    def write(self, level: int, points: Sequence[_Point], parts: Sequence[_Summary] = ()) -> None:
        memory = joined(f"s{len(self.written) + 1}", _lines(points))
        memory = replace(memory, merged_from=tuple(part.memory.id for part in parts))
        if level == len(self.levels):
            self.levels.append([])
        self.levels[level].append(_Summary(memory, points))
        self.written[memory.id] = memory
        for part in parts:
            self.written[part.memory.id] = replace(part.memory, superseded_by=memory.id)


class SummaryMemory(UserStores[_Tree]):
    """The options are described in docs/connect.md."""

    def __init__(self, *, sentences: int = 12, fan_in: int = 4) -> None:
        super().__init__(_Tree)
        self._sentences, self._fan_in = whole("sentences", sentences), whole("fan_in", fan_in, 2)

    def add(self, user: str, session: Session) -> None:
        if not (points := self._points(session)):
            return
        with self._store_of(user, keep=True) as tree:
            tree.write(0, _choose(points, self._sentences))
            for at, level in enumerate(tree.levels):
                if len(level) <= self._fan_in:
                    break
                parts, level[:] = level[: self._fan_in], level[self._fan_in :]
                points = [point for part in parts for point in part.points]
                tree.write(at + 1, _choose(points, self._sentences), parts)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        with self._store_of(user) as tree:
            served = tree.served
        if not served or k < 1:
            return []
        [vector] = self.models.embed([query])
        scored = [
            replace(s.memory, score=max(float((p.clauses @ vector).max()) for p in s.points))
            for s in served
        ]
        return sorted(scored, key=lambda memory: -(memory.score or 0))[:k]

    def memories(self, user: str) -> list[Memory]:
        """Only what a search can give. A summary that was rolled up is not remembered."""
        with self._store_of(user) as tree:
            return [summary.memory for summary in reversed(tree.served)]

    def summaries(self, user: str) -> list[Memory]:
        """Also those that a roll-up superseded, through which it leads down to its turns."""
        with self._store_of(user) as tree:
            return list(tree.written.values())

    def _points(self, session: Session) -> list[_Point]:
        points = []
        extracted = self._extractor.extract(session.turns, WORTH_KEEPING)
        for turn, statements in zip(session.turns, extracted, strict=True):
            for sentence in dict.fromkeys(statement.sentence for statement in statements):
                own = [statement for statement in statements if statement.sentence == sentence]
                line = Line(turn.id, session.time, turn.speaker, sentence)
                vectors = np.stack([statement.vector for statement in own])
                points.append(_Point(line, max(statement.worth for statement in own), vectors))
        return points


def _choose(points: Sequence[_Point], most: int) -> list[_Point]:
    """Maximal marginal relevance, with worth as the relevance. Both lists are oldest first."""
    latest = {squash(point.line.text): point for point in points}
    points = [point for point in points if latest[squash(point.line.text)] is point]
    if len(points) <= most:
        return list(points)
    vectors = np.stack([point.vector for point in points])
    merit = np.array([point.worth for point in points]) + np.linspace(0, _NEWEST_BONUS, len(points))
    likeness, chosen = np.zeros(len(points)), []
    for _ in range(most):
        chosen.append(best := int((merit - _REDUNDANCY_COST * likeness).argmax()))
        likeness, merit[best] = np.maximum(likeness, vectors @ vectors[best]), -np.inf
    return [points[at] for at in sorted(chosen)]


def _lines(points: Sequence[_Point]) -> list[Line]:
    """A line for each turn, newest first."""
    lines: list[Line] = []
    for line in (point.line for point in points):
        if lines and (lines[-1].turn, lines[-1].time) == (line.turn, line.time):
            lines[-1] = replace(line, words=f"{lines[-1].words} {line.words}")
        else:
            lines.append(line)
    return lines[::-1]
