"""A link as it is read from a clause, and the context in which the clause is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    source: str
    relation: str
    target: str
    slot: str | None = None
    """Names a relation in which a source has one target at a time, however it is worded."""
    naming: bool = False
    """The source is a role, such as "Ana's sister", and the target is the name of who has it."""


@dataclass
class Context:
    """What earlier clauses say about who is meant in the next one."""

    speaker: str
    subject: str | None = None
    """The sentence's subject so far, which a clause that has none takes over."""
    person: str | None = None
    """Whom "he" or "she" would mean."""
