"""One user's graph. Every look-up that a write makes is bounded, so a write costs the same however
long the history is."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count, islice

from memcheckup.contract import Memory
from memcheckup.resources.systems.reference.graph.english import NAME
from memcheckup.resources.systems.reference.graph.links import Link
from memcheckup.resources.systems.reference.hybrid.notes import Note, Statement
from memcheckup.resources.systems.reference.lexicon import terms
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("graph", "store")

Entity = frozenset[str]
"""A node, as the terms of its name. A fact mentions it if it has them all."""
_LONGEST_ENTITY = 5
_LATEST = 12
ONE_OF_MANY = re.compile(f"(?:{_LISTS['one_of_many']})$")


@dataclass(eq=False)
class Fact:
    """One clause, and the links that were read from it."""

    note: Note
    statement: Statement
    subject: str
    links: list[Link]
    retired_at: datetime | None = None
    terms: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        own = (self.entity(name) for name in self.names)
        self.terms = frozenset(terms(self.statement.text)).union(*own)

    @property
    def names(self) -> list[str]:
        ends = [end for link in self.links for end in (link.source, link.target)]
        return [*ends, *(name for end in ends for name in NAME.findall(end))]

    def entity(self, name: str) -> Entity:
        """The speaker is no node to walk through, since nearly every link would lead there."""
        bare = re.sub(rf"^{re.escape(self.note.speaker)}(?:'s |的|$)", "", name)
        return frozenset(terms(bare))

    @property
    def keys(self) -> list[Hashable]:
        """All that it is filed under."""
        slots = [(link.source, link.slot) for link in self.links if link.slot]
        roles = [(link.source, "named") for link in self.links if link.naming]
        attribute = (self.subject, int(self.statement.of_person.argmax()))
        return [*sorted(self.terms), *slots, *roles, attribute, (self.subject,)]


class Graph:
    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.active: dict[Fact, None] = {}
        self.retired: list[Memory] = []
        self._filed: defaultdict[Hashable, dict[Fact, None]] = defaultdict(dict)
        self._entities: defaultdict[str, set[Entity]] = defaultdict(set)
        self._numbers = count(1)

    def new_id(self) -> str:
        return f"m{next(self._numbers)}"

    def insert(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.active[fact] = None
        for key in fact.keys:
            self._filed[key][fact] = None
        for entity in map(fact.entity, fact.names):
            if len(entity) <= _LONGEST_ENTITY and any(term.isalpha() for term in entity):
                self._entities[min(entity)].add(entity)

    def remove(self, fact: Fact) -> None:
        del self.active[fact]
        for key in fact.keys:
            self._filed[key].pop(fact, None)

    def under(self, key: Hashable) -> dict[Fact, None]:
        return self._filed.get(key, {})

    def latest(self, keys: Iterable[Hashable]) -> list[Fact]:
        found = (fact for key in keys for fact in islice(reversed(self.under(key)), _LATEST))
        return list(dict.fromkeys(found))

    def name_of(self, role: str) -> str:
        """Who has a role such as "Ana's sister", where that is one person."""
        facts = [] if ONE_OF_MANY.search(role) else self.latest([(role, "named")])
        names = {k.target for fact in facts for k in fact.links if k.naming and k.source == role}
        return names.pop() if len(names) == 1 else role

    def mentioning(self, entity: Entity) -> list[Fact]:
        rarest = min((self.under(term) for term in sorted(entity)), key=len)
        return [fact for fact in rarest if entity <= fact.terms]

    def entities_in(self, fact: Fact) -> Iterator[Entity]:
        """Also those that became nodes only later."""
        for term in sorted(fact.terms):
            yield from sorted(
                (e for e in self._entities.get(term, ()) if e <= fact.terms), key=sorted
            )
