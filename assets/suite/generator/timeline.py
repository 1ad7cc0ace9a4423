"""A simulated dialogue, and its gold as of any day."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from memcheckup.assets.suite.generator.dialogue import START, Dialogue, turn_id
from memcheckup.assets.suite.generator.plan import TURNS_A_DAY, TimelinePlan
from memcheckup.assets.suite.generator.questions import Questions
from memcheckup.assets.suite.generator.wording import framed, wording
from memcheckup.assets.suite.generator.world import PlantedFact
from memcheckup.schema.suite import Fact, User

# Before any session of the day, so that time never runs backwards for a system that is probed.
_ASKED_AT = timedelta(hours=7)


class Timeline:
    """A generated dialogue. `at` gives it as a suite's user after any whole number of days."""

    def __init__(self, plan: TimelinePlan) -> None:
        dialogue = Dialogue(plan)
        self.plan, self.sessions = plan, dialogue.sessions
        self.planted, self._world = dialogue.facts, dialogue.world

    @property
    def names(self) -> list[str]:
        """The people, pets, projects and places that may come up, strangers included."""
        return self._world.names

    def reword(self, texts: Mapping[str, str]) -> None:
        """Replace the text of turns, by id. `RewordGuard` says which replacements are safe."""
        self.sessions = tuple(
            replace(day, turns=tuple(replace(t, text=texts.get(t.id, t.text)) for t in day.turns))
            for day in self.sessions
        )

    def at(self, turns: int) -> User:
        """The user after that many turns, questioned early on the next day."""
        if turns % TURNS_A_DAY or not 0 < turns <= self.plan.turns:
            raise ValueError(f"{turns} turns are no whole number of this timeline's days")
        days = turns // TURNS_A_DAY
        asked_at = START + timedelta(days) + _ASKED_AT
        planted = list(takewhile(lambda fact: fact.said[0] < turns, self.planted))
        facts: dict[str, Fact] = {}
        for fact in planted:
            taken_back = fact.withdrawn_in is not None and fact.withdrawn_in < turns
            facts[fact.id] = Fact(
                fact.id,
                self._statement(fact),
                fact.value.text,
                fact.value.aliases,
                fact.slot.attribute.type,
                tuple(turn_id(at) for at in fact.said if at < turns),
                withdrawn=taken_back or bool(fact.expires and fact.expires <= asked_at),
            )
            if old := fact.replaces:
                facts[old.id] = replace(facts[old.id], replaced_by=fact.id)
        queries, tasks = Questions(self.plan, self._world, turns, planted, facts).cases()
        name, language = f"simulated-{self.plan.language}-{self.plan.seed}", self.plan.language
        return User(name, language, self.sessions[:days], asked_at, facts, queries, tasks)

    def _statement(self, fact: PlantedFact) -> str:
        attribute = fact.slot.attribute
        clause = (attribute.statement or attribute.say[0]).format_map(self._world.fields(fact))
        return framed(wording(self.plan.language).frames["tell"][0], clause)


def generate(plan: TimelinePlan) -> Timeline:
    """Generate a timeline, in linear time. Its first turns do not depend on `plan.turns`."""
    return Timeline(plan)
