"""A suite as every step sees it, whichever file format it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from memcheckup.contract import Session, Turn
from memcheckup.files import digest


@dataclass(frozen=True)
class Fact:
    """One gold fact.

    In a public set that only marks evidence turns, each such turn is a fact whose `value` is None.
    """

    id: str
    statement: str
    value: str | None = None
    aliases: tuple[str, ...] = ()
    type: str = "fact"
    turns: tuple[str, ...] = ()
    replaced_by: str | None = None
    withdrawn: bool = False
    """The user took it back, or it had expired by the time of the questions."""

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its value and the aliases, or none where it has no value."""
        return (self.value, *self.aliases) if self.value else ()

    @property
    def valid(self) -> bool:
        """Whether it is still true when the questions are asked."""
        return self.replaced_by is None and not self.withdrawn

    def differs_from(self, old: "Fact") -> bool:
        """Whether this later version of a fact says something else, and has not gone back."""
        # "Likes jazz" and its successor "dislikes jazz" share their value.
        reworded = old.statement != self.statement
        if old.replaced_by == self.id and reworded:
            return True
        return old.value is None or old.value != self.value or (not old.value and reworded)


@dataclass(frozen=True)
class Query:
    """A search. `needs` maps fact ids to grades, and is empty where there is no right answer."""

    id: str
    text: str
    needs: Mapping[str, int]
    reason: str = ""
    avoid: tuple[str, ...] = ()
    worded_like_old: bool = False
    tags: tuple[str, ...] = ()
    must_pass: bool = False


@dataclass(frozen=True)
class Task:
    """A job for the agent. `answers` lists what is accepted, and is empty where it must decline."""

    id: str
    prompt: str
    answers: tuple[str, ...]
    needs: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    must_pass: bool = False


@dataclass(frozen=True)
class User:
    """One user of a suite: their dialogue, its gold facts, and the cases asked at `asked_at`."""

    id: str
    language: str
    sessions: tuple[Session, ...]
    asked_at: datetime
    facts: Mapping[str, Fact] = field(default_factory=dict)
    queries: tuple[Query, ...] = ()
    tasks: tuple[Task, ...] = ()

    @cached_property
    def turns(self) -> dict[str, Turn]:
        return {turn.id: turn for session in self.sessions for turn in session.turns}

    @cached_property
    def session_of(self) -> dict[str, Session]:
        """The session of each turn id."""
        return {turn.id: session for session in self.sessions for turn in session.turns}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The people who speak."""
        return tuple(dict.fromkeys(t.speaker for t in self.turns.values() if t.role == "user"))

    def latest(self, fact: Fact) -> Fact:
        """The last fact in the chain of changes that `fact` is part of."""
        while fact.replaced_by is not None:
            fact = self.facts[fact.replaced_by]
        return fact

    def outdated(self, fact_id: str) -> tuple[str, ...]:
        """The ids of the facts that this one replaced, except any whose value it returned to."""
        new = self.facts[fact_id]
        return tuple(
            old.id
            for old in self.facts.values()
            if old.replaced_by and self.latest(old) is new and new.differs_from(old)
        )

    def lures(self, case: Query | Task) -> tuple[str, ...]:
        """The ids of the facts that are no longer true, and would lead to a wrong answer."""
        return (*case.avoid, *(old for fact in case.needs for old in self.outdated(fact)))


@dataclass(frozen=True)
class Suite:
    """The users on whom a memory system is tested."""

    name: str
    users: tuple[User, ...]
    complete_gold: bool = False
    """The facts list all that is worth keeping, so anything else in a store is noise."""
    notes: tuple[str, ...] = ()
    """What the card should say about this suite, such as evidence that was mended."""
    default_task_sample: int | None = None


@dataclass(frozen=True)
class SuiteSource:
    """A suite's files, read but not yet parsed. `hash` identifies their content."""

    name: str
    path: Path
    files: dict[Path, str]
    """Each file's text. A workbook's is its cells, so saving it again changes no hash."""
    public: str | None = None
    """The public set that the files hold, if it is not a suite in our own format."""
    errata: tuple[Path, str] | None = None

    @cached_property
    def hash(self) -> str:
        return digest(*self.files.values(), *(self.errata[1:] if self.errata else ()))
