"""One user's dialogue, cut into short passages, and the passages that bear on a memory."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from memcheckup.contract import Session
from memcheckup.resources.judges.passages import LONGEST, parts, size, topic, words
from memcheckup.resources.models.local import Floats, Models
from memcheckup.text.normalize import is_chinese

# In UTF-8 bytes. The end of the turn before is what a short answer replies to.
_LONGEST_LEAD = 170
_SHORTEST_CLAUSE = 9
_CLAUSE_END = re.compile(r"[，。！？；]|[,.!?;] ")
_MEMORIES_AT_ONCE = 256


@dataclass(frozen=True)
class Line:
    """A turn, or a part of a long one."""

    turn: str
    """The turn's id."""
    by_user: bool
    speaker: str
    text: str

    @property
    def shown(self) -> str:
        """As the model reads it."""
        role = ("用户", "助手") if is_chinese(self.text) else ("User", "Assistant")
        named = self.by_user and self.speaker.casefold() not in ("", "user", "用户")
        return f"{f'{role[0]} ({self.speaker})' if named else role[not self.by_user]}: {self.text}"


@dataclass(frozen=True)
class Passage:
    """A line, after the line that it replies to."""

    place: int
    """Its place in the dialogue."""
    session: int
    lines: tuple[Line, ...]

    @property
    def own(self) -> Line:
        return self.lines[-1]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def shown(passages: Sequence[Passage]) -> str:
    """Several passages in the order in which they were said, with each line once."""
    ordered = sorted(passages, key=lambda passage: passage.place)
    lines = dict.fromkeys(line for passage in ordered for line in passage.lines)
    return " ".join(line.shown for line in lines)


class Dialogue:
    def __init__(self, sessions: Sequence[Session], models: Models) -> None:
        """`sessions` are in the order of time."""
        self.sessions, self._models = sessions, models
        found = [(at, lines) for at, session in enumerate(sessions) for lines in _cut(session)]
        self.passages = [Passage(place, *each) for place, each in enumerate(found)]
        holders = defaultdict(list)
        for passage in self.passages:
            for word in words(passage.text):
                holders[word].append(passage.place)
        self._holders = {word: np.array(places) for word, places in holders.items()}

    def likeness(self, memories: Sequence[str]) -> Iterator[Floats]:
        """For each memory, its cosine with each passage."""
        vectors = self._models.embed([passage.text for passage in self.passages])
        for start in range(0, len(memories), _MEMORIES_AT_ONCE):
            texts = [topic(text) for text in memories[start : start + _MEMORIES_AT_ONCE]]
            own = self._models.embed(texts)
            for text, vector, cosines in zip(texts, own, own @ vectors.T, strict=True):
                # With no shared words to go by, one clause among many would be missed.
                if is_chinese(text) != self._chinese:
                    places, clauses = self._clauses
                    np.maximum.at(cosines, places, clauses @ vector)
                yield cosines

    @cached_property
    def _chinese(self) -> bool:
        return is_chinese(" ".join(passage.own.text for passage in self.passages))

    @cached_property
    def _clauses(self) -> tuple[list[int], Floats]:
        """The vector of each clause, and the place of its passage."""
        found = [
            (passage.place, clause)
            for passage in self.passages
            for clause in _CLAUSE_END.split(passage.own.text)
            if size(clause.strip()) >= _SHORTEST_CLAUSE
        ] or [(0, self.passages[0].text)]
        return [place for place, _ in found], self._models.embed([text for _, text in found])

    def overlap(self, wanted: frozenset[str], among: frozenset[str] | None = None) -> Floats:
        """For each passage, the share of the wanted words that it has. Rare words weigh more.

        With `among`, only those of the wanted words earn anything.
        """
        found, total = np.zeros(len(self.passages), np.float32), 0.0
        for word in sorted(wanted):
            holders = self._holders.get(word, ())
            total += (weight := 1 / math.sqrt(1 + len(holders)) if len(holders) else 0.5)
            if len(holders) and (among is None or word in among):
                found[holders] += weight
        return found / np.float32(total or 1)

    def nearest(self, memory: str, cosines: Floats, most: int) -> list[Passage]:
        """The best passage, and then those that best add what it lacks."""
        wanted = left = words(memory)
        found: list[Passage] = []
        for _ in range(min(most, len(self.passages))):
            scores = cosines + (self.overlap(wanted) + 2 * self.overlap(wanted, left)) / 3
            scores[[passage.place for passage in found]] = -np.inf
            found.append(self.passages[int(scores.argmax())])
            left = left - words(found[-1].text)
        return found


def _cut(session: Session) -> Iterator[tuple[Line, ...]]:
    lead: Line | None = None
    for at, turn in enumerate(session.turns):
        lines = [Line(turn.id, turn.role == "user", turn.speaker, it) for it in _pieces(turn.text)]
        answered = at + 1 < len(session.turns) and session.turns[at + 1].role == "user"
        for line in lines:
            # A short turn of the assistant's is read with the user's answer to it.
            if line.by_user or not answered or size(turn.text) > _LONGEST_LEAD:
                yield (lead, line) if lead and line.by_user and line is lines[0] else (line,)
        lead = _end_of(lines[-1]) if lines else None


def _pieces(text: str) -> list[str]:
    """Runs of whole sentences. Each begins with the last of the run before, where that fits."""
    found: list[list[str]] = [[]]
    for part in parts(" ".join(text.split())):
        if size(" ".join([*found[-1], part])) > LONGEST:
            found.append([last for last in found[-1][-1:] if size(last + part) < LONGEST])
        found[-1].append(part)
    return [" ".join(piece) for piece in found if piece]


def _end_of(line: Line) -> Line:
    own = [*parts(line.text)]
    while len(own) > 1 and size(" ".join(own)) > _LONGEST_LEAD:
        own.pop(0)
    return Line(line.turn, line.by_user, line.speaker, " ".join(own))
