"""What the hybrid memory holds: one note per turn, made of statements that can end one by one."""

from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np

from memcheckup.contract import Memory
from memcheckup.resources.models.local import Floats


@dataclass(eq=False)
class Statement:
    """One clause, in the speaker's own words."""

    text: str
    vector: Floats
    sentence: str
    """The whole sentence that it came from."""
    telling: bool
    """May hold a fact of its own. Any other is kept only to leave its sentence whole."""
    of_person: Floats
    """The probability that it gives each attribute of which a person has one, such as a home."""
    of_thing: Floats
    """The same for attributes of which each thing has one, such as a budget or a date."""
    worth: float
    """The probability that it is a lasting fact."""
    repeats: list[Memory] = field(default_factory=list)
    """Other tellings that were merged into it."""


@dataclass(eq=False)
class Note:
    id: str
    speaker: str
    turn: str
    time: datetime
    statements: list[Statement]
    prompt: str = ""
    """The turn that it replied to, which is searched but never served."""

    @property
    def last_told(self) -> datetime:
        times = (r.created_at for s in self.statements for r in s.repeats if r.created_at)
        return max([self.time, *times])

    def remove(self, statement: Statement, part_id: str) -> Memory:
        """Take a statement out. The rest stays, unless all of it was only filler."""
        rest = [other for other in self.statements if other is not statement]
        if any(other.telling for other in rest):
            self.statements = rest
            return replace(self.memory([statement]), id=part_id)
        whole = self.memory()
        self.statements = []
        return whole

    def memory(self, statements: list[Statement] | None = None) -> Memory:
        """The note, or some of its statements, as the contract shows it."""
        statements = self.statements if statements is None else statements
        repeats = [repeat for statement in statements for repeat in statement.repeats]
        return Memory(
            self.id,
            f"{self.speaker}: {_join([statement.text for statement in statements])}",
            sources=tuple(dict.fromkeys([self.turn, *(t for r in repeats for t in r.sources)])),
            created_at=self.time,
            merged_from=tuple(dict.fromkeys(i for r in repeats for i in (r.id, *r.merged_from))),
        )


def overlap(ours: Floats, theirs: Floats) -> float:
    """The Bhattacharyya coefficient: 1 where both are sure of the same attribute."""
    return float(np.sqrt(ours * theirs).sum())


def _join(clauses: list[str]) -> str:
    text = ""
    for clause in clauses:
        spaced = text and (text[-1].isascii() or text[-1].isalnum())
        text += f" {clause}" if spaced else clause
    return text.rstrip(",;，；、 ")
