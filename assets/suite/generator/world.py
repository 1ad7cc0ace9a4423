"""What a simulated user knows: subjects, and the history of each fact about them."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from memcheckup.assets.suite.generator.seeded import SeededRandom
from memcheckup.assets.suite.generator.wording import (
    PERSON,
    Attribute,
    Value,
    dated,
    pools,
    wording,
)
from memcheckup.errors import InputError

# New subjects come in as the untold facts run low, so each is talked of for some weeks.
_FEWEST_UNTOLD = 14
_TRIES = 8


@dataclass(eq=False)
class Slot:
    """One attribute of one subject. No two slots are asked about in the same words."""

    kind: str
    who: str
    first: str
    attribute: Attribute
    used: set[str] = field(default_factory=set)
    """The values that it or a look-alike has had.

    None is used again, or a turn that was outdated or about someone else would become true.
    """


@dataclass(eq=False)
class PlantedFact:
    """A fact and its history over the whole timeline. Turns are numbered from 0."""

    id: str
    slot: Slot
    value: Value
    until: date | None = None
    replaces: "PlantedFact | None" = None
    announced: bool = False
    """The user said that this is a change."""
    said: list[int] = field(default_factory=list)
    withdrawn_in: int | None = None
    look_alikes: list[tuple[int, str]] = field(default_factory=list)
    """The turn and the value of each."""

    @property
    def expires(self) -> datetime | None:
        return datetime.combine(self.until + timedelta(1), time(), UTC) if self.until else None


class World:
    """The subjects of one dialogue. It hands out unused slots and values."""

    def __init__(self, language: str, rng: SeededRandom) -> None:
        self._words, self._pools, self._rng = wording(language), pools(language), rng
        kinds = self._words.kinds
        self._names = {name: kind.names(rng) for name, kind in kinds.items() if kind.weight}
        self._kinds = [name for name, kind in kinds.items() for _ in range(kind.weight)]
        self._untold: dict[bool, list[Slot]] = {False: [], True: []}
        self._people: list[Value] = []
        self.names: list[str] = []
        self._open("self", "", "")
        for _ in range(2):
            self._introduce(PERSON)

    def new_slot(self, brief: bool) -> Slot:
        """A slot that has no fact yet. A `brief` one is for a fact that expires."""
        untold = self._untold[brief]
        while len(untold) < (1 if brief else _FEWEST_UNTOLD) and self._kinds:
            self._introduce(self._rng.pick(self._kinds))
        if not untold:
            message = "The generator has run out of distinct facts."
            raise InputError(f"{message} Ask for fewer turns, or a lower density.")
        return self._rng.take(untold)

    def new_value(self, slot: Slot) -> Value | None:
        """A value that the slot has not had. None if nearly all of its pool is used."""
        pool = self._people if slot.attribute.pool == PERSON else self._pools[slot.attribute.pool]
        for _ in range(_TRIES):
            if (value := self._rng.pick(pool)).text not in slot.used:
                slot.used.add(value.text)
                return value
        return None

    def look_alike(self, fact: PlantedFact) -> tuple[str, str] | None:
        """A clause that says the same of a stranger with another value, and that value."""
        slot, people = fact.slot, self._words.kinds[PERSON]
        linked = slot.attribute.pool == PERSON
        value = Value(people.stranger(self._rng)) if linked else self.new_value(slot)
        if value is None:
            return None
        if slot.attribute.statement:
            form, names = slot.attribute.statement, {"user": people.stranger(self._rng)}
        else:
            form = self._rng.pick(slot.attribute.say)
            names = {"who": self._words.kinds[slot.kind].stranger(self._rng, slot.first)}
        self.names += [*names.values(), *[value.text] * linked]
        return form.format_map(self.fields(fact, value) | names), value.text

    def fields(self, fact: PlantedFact, value: Value | None = None) -> dict[str, str]:
        """The values for the placeholders in a template of the fact."""
        text = (value or fact.value).text
        return {
            "user": self._words.user,
            "who": fact.slot.who,
            "value": text,
            "a": "an" if text[0].lower() in "aeiou" else "a",
            "until": dated(self._words, self._words.date, fact.until) if fact.until else "",
        }

    def _introduce(self, kind: str) -> None:
        if (name := next(self._names[kind], None)) is None:
            self._kinds = [other for other in self._kinds if other != kind]
            return
        self.names.append(name[0])
        if kind == PERSON:
            self._people.append(Value(name[0]))
        self._open(kind, *name)

    def _open(self, kind: str, who: str, first: str) -> None:
        for attribute in self._words.kinds[kind].facts.values():
            self._untold[attribute.life == "brief"].append(Slot(kind, who, first, attribute))
