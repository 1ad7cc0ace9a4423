"""What the hybrid memory holds: one note per turn, made of statements that can end one by one."""

from dataclasses import dataclass, field
from datetime import datetime

from memcheckup.contract import Memory
from memcheckup.resources.models import Floats


@dataclass(eq=False)
class Statement:
    """One clause, in the speaker's own words."""

    text: str
    vector: Floats
    worth: float
    """The probability that it is worth keeping."""
    attributes: Floats
    """The probability that it gives each attribute of a person: home, job, budget and so on."""
    sentence: int
    """Which sentence of the turn it came from."""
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

    def memory(self, statements: list[Statement] | None = None) -> Memory:
        """The note, or some of its statements, as the contract shows it."""
        statements = self.statements if statements is None else statements
        repeats = [repeat for statement in statements for repeat in statement.repeats]
        return Memory(
            self.id,
            f"{self.speaker}: {join([statement.text for statement in statements])}",
            sources=tuple(dict.fromkeys([self.turn, *(t for r in repeats for t in r.sources)])),
            created_at=self.time,
            merged_from=tuple(dict.fromkeys(i for r in repeats for i in (r.id, *r.merged_from))),
        )


def join(clauses: list[str]) -> str:
    text = ""
    for clause in clauses:
        spaced = text and (text[-1].isascii() or text[-1].isalnum())
        text += f" {clause}" if spaced else clause
    return text.rstrip(",;，；、 ")
