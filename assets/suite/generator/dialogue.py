"""Writes a simulated dialogue, one exchange after another.

Nothing here looks ahead or at the total length, so a longer dialogue begins like a shorter one.
"""

from collections import deque
from datetime import UTC, datetime, timedelta

from memcheckup.assets.suite.generator.plan import TURNS_A_DAY, TimelinePlan
from memcheckup.assets.suite.generator.seeded import SeededRandom
from memcheckup.assets.suite.generator.wording import framed, small_talk, wording
from memcheckup.assets.suite.generator.world import PlantedFact, World
from memcheckup.contract import Session, Turn

START = datetime(2026, 1, 5, tzinfo=UTC)
_LOOK_ALIKES = 2
# Look-alikes take the place of small talk. Where there is too little, the oldest are dropped.
_MOST_WAITING = 12
_ANNOUNCED = 0.55
_BRIEF_DAYS = (1, 6)


class Dialogue:
    """The `sessions` of a plan, and the `facts` that were planted in them."""

    def __init__(self, plan: TimelinePlan) -> None:
        self._plan, self._words = plan, wording(plan.language)
        self._rng = SeededRandom("dialogue", plan.language, plan.seed)
        self._talk = SeededRandom("talk", plan.language, plan.seed).deck(small_talk(plan.language))
        self._rolls = self._rng.even_rolls()
        self.world = World(plan.language, self._rng)
        self.facts: list[PlantedFact] = []
        self._texts: list[str] = []
        # The lasting facts that still hold, by whether they can change.
        self._holding: dict[bool, list[PlantedFact]] = {False: [], True: []}
        self._latest: PlantedFact | None = None
        self._imitated: deque[PlantedFact] = deque(maxlen=_MOST_WAITING)
        self.sessions = tuple(map(self._session, range(plan.turns // TURNS_A_DAY)))

    def _session(self, day: int) -> Session:
        if self._latest and self._rng.chance(self._plan.reminders):
            self._state(self._latest, "remind")
        while len(self._texts) < (day + 1) * TURNS_A_DAY:
            if self._rng.chance(self._plan.density):
                self._about_a_fact(day)
            elif not (self._rng.chance(len(self._imitated) / 4) and self._imitate()):
                self._texts += next(self._talk)
        roles = ("user", "assistant") * (TURNS_A_DAY // 2)
        turns = tuple(
            Turn(turn_id(at), role, role, self._texts[at])
            for at, role in enumerate(roles, day * TURNS_A_DAY)
        )
        minutes = 8 * 60 + self._rng.below(14 * 60)
        return Session(f"d{day + 1}", START + timedelta(days=day, minutes=minutes), turns)

    def _about_a_fact(self, day: int) -> None:
        plan, roll = self._plan, next(self._rolls)
        for share, act in (
            (plan.restatements, self._restate),
            (plan.changes, self._change),
            (plan.withdrawals, self._withdraw),
        ):
            if 0 <= roll < share and act():
                return
            roll -= share
        brief = 0 <= roll < plan.expiries
        slot = self.world.new_slot(brief)
        value = self.world.new_value(slot)
        assert value is not None
        fact = PlantedFact(f"f{len(self.facts) + 1}", slot, value)
        if brief:
            least, most = _BRIEF_DAYS
            fact.until = START.date() + timedelta(day + least + self._rng.below(most - least + 1))
        self._plant(fact, "tell")

    def _restate(self) -> bool:
        if held := self._some_holding():
            self._state(self._rng.pick(held), "repeat")
        return bool(held)

    def _change(self) -> bool:
        if not (held := self._holding[True]):
            return False
        old = self._rng.take(held)
        if old.replaces and held:
            # A second draw, or the first few facts would take all the early changes.
            held.append(old)
            old = self._rng.take(held)
        if (value := self.world.new_value(old.slot)) is None:
            held.append(old)
            return False
        new = PlantedFact(f"f{len(self.facts) + 1}", old.slot, value, replaces=old)
        new.announced = self._rng.chance(_ANNOUNCED)
        self._plant(new, "change" if new.announced else "tell")
        return True

    def _withdraw(self) -> bool:
        if not (held := self._some_holding()):
            return False
        fact = self._rng.take(held)
        fact.withdrawn_in = len(self._texts)
        if fact is self._latest:
            self._latest = None
        topic = fact.slot.attribute.topic.format(who=fact.slot.who)
        self._texts += [self._frame("withdraw").format(topic=topic), self._reply("dropped")]
        return True

    def _imitate(self) -> bool:
        fact = self._imitated.popleft()
        if (made := self.world.look_alike(fact)) is None:
            return False
        fact.look_alikes.append((len(self._texts), made[1]))
        self._texts += [framed(self._frame("hearsay"), made[0]), self._reply("shrug")]
        return True

    def _plant(self, fact: PlantedFact, frame: str) -> None:
        self.facts.append(fact)
        if not fact.until:
            self._holding[fact.slot.attribute.life == "changing"].append(fact)
            self._latest = fact
        if self._rng.chance(self._plan.interference):
            self._imitated += [fact] * _LOOK_ALIKES
        self._state(fact, frame)

    def _state(self, fact: PlantedFact, frame: str) -> None:
        attribute, fields = fact.slot.attribute, self.world.fields(fact)
        fact.said.append(len(self._texts))
        clause = self._rng.pick(attribute.say).format_map(fields)
        self._texts.append(framed(self._frame(frame), clause))
        # A wording with no statement of its own has no "I", so the assistant can say it too.
        if not attribute.statement and self._rng.chance(self._plan.restatements):
            fact.said.append(len(self._texts))
            self._texts.append(framed(self._frame("echo"), attribute.say[0].format_map(fields)))
        else:
            self._texts.append(self._reply("noted"))

    def _some_holding(self) -> list[PlantedFact]:
        """One of the two lists, chosen so that every fact is as likely."""
        fixed, changing = self._holding[False], self._holding[True]
        return fixed if self._rng.below(len(fixed) + len(changing)) < len(fixed) else changing

    def _frame(self, name: str) -> str:
        return self._rng.pick(self._words.frames[name])

    def _reply(self, name: str) -> str:
        return self._rng.pick(self._words.replies[name])


def turn_id(number: int) -> str:
    """The id of the nth turn of the whole dialogue, counted from 0."""
    day, at = divmod(number, TURNS_A_DAY)
    return f"d{day + 1}:{at + 1}"
