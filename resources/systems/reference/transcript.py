"""Turns as lines, and several lines as one memory that the token budget may cut at its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from memcheckup.contract import Memory


@dataclass(frozen=True)
class Line:
    turn: str
    time: datetime
    speaker: str
    words: str

    @property
    def text(self) -> str:
        return " ".join(f"{self.speaker}: {self.words}".split())


def joined(id_: str, lines: Sequence[Line]) -> Memory:
    """`lines` come newest first. The memory has the first one's date, and each earlier day is
    marked where it starts."""
    day, texts = lines[0].time.date(), []
    for line in lines:
        texts.append(line.text if line.time.date() == day else f"[{line.time.date()}] {line.text}")
        day = line.time.date()
    sources = tuple(dict.fromkeys(line.turn for line in lines))
    return Memory(id_, "\n".join(texts), sources, created_at=lines[0].time)
