"""Systems to soak, each with one way of ageing, learning or breaking. `WORLD` outlives a run."""

import signal
import threading
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cache
from heapq import nlargest

from word_memory import WordMemory, words

from memcheckup import Memory
from memcheckup.assets.suite.generator.plan import TimelinePlan
from memcheckup.assets.suite.generator.timeline import generate
from memcheckup.resources.hosting.faults import TimedOut, Transient

DENSITY = 0.9


class Killed(KeyboardInterrupt):
    """Ends a soak in the middle of a call, where a real Ctrl-C would wait for it."""


@dataclass
class World:
    disk: dict = field(default_factory=dict)
    applied: list = field(default_factory=list)
    asked: list = field(default_factory=list)
    faults: dict = field(default_factory=dict)
    """What goes wrong, once, at a session's write or at the first search of a day."""


WORLD = World()


class Durable(WordMemory):
    def __init__(self):
        self.stored = WORLD.disk

    def add(self, user, session):
        fault = WORLD.faults.pop(session.id, None)
        if fault == "ctrl-c":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        elif fault == "restart":
            self.stored.clear()
            raise Transient("refused", untouched=True)
        elif fault == "outage":
            raise Transient("later", wait=9999, untouched=True)
        elif fault and fault.endswith("before"):
            raise Killed if "kill" in fault else Transient("502")
        super().add(
            user, replace(session, turns=session.turns[: 4 if fault == "kill amid" else None])
        )
        WORLD.applied.append((user, session.id))
        if fault and fault != "ctrl-c":
            raise {"502 after": Transient("502"), "late": TimedOut("slow")}.get(fault, Killed)

    def search(self, user, query, k, now):
        WORLD.asked.append((user, now))
        if WORLD.faults.pop(now, None):
            raise Killed
        asked = words(query)

        def score(memory):
            return len(asked & words(memory.text)) + self.bonus(user, memory)

        return [replace(m, score=score(m)) for m in nlargest(k, self.searchable(user), key=score)]

    def bonus(self, user, memory):
        return 0


class Volatile(Durable):
    def __init__(self):
        self.stored = {}


class Unlisted(Durable):
    memories = None


class Logging(Durable):
    def search(self, user, query, k, now):
        found = super().search(user, query, k, now)
        self.stored.setdefault(user, []).append(Memory(query, query))
        return found


class Reinforcing(Unlisted):
    def __init__(self):
        super().__init__()
        self.uses = Counter()

    def bonus(self, user, memory):
        return self.uses[user, memory.id]

    def search(self, user, query, k, now):
        found = super().search(user, query, k, now)
        self.uses.update((user, memory.id) for memory in found)
        return found


class Fading(Durable):
    """Drops what is a week old and was never found. A search shows nothing of that at the time."""

    def __init__(self):
        super().__init__()
        self.used = WORLD.disk.setdefault("used", set())

    def add(self, user, session):
        super().add(user, session)
        since = session.time - timedelta(7)
        kept = (m for m in self.stored[user] if m.created_at > since or (user, m.id) in self.used)
        self.stored[user] = list(kept)

    def search(self, user, query, k, now):
        found = super().search(user, query, k, now)
        self.used.update((user, memory.id) for memory in found)
        return found


class Random(Durable):
    def made(self, session):
        return [replace(m, text=f"{m.text} {len(WORLD.applied)}") for m in super().made(session)]


@cache
def _gold(days, density):
    return generate(TimelinePlan(turns=10 * days, density=density)).at(10 * days)


class Knowing:
    """Reads the gold, so that only the planted fault can move a figure."""

    def __init__(self, fault=""):
        self.fault, self.days = fault, Counter()

    def add(self, user, session):
        if self.fault == "raises":
            raise ValueError("broken")
        self.days[user] += 1

    def _held(self, user):
        gold = _gold(self.days[user], DENSITY)
        held = {}
        for fact in (fact for fact in gold.facts.values() if fact.valid and self.fault != "empty"):
            turn = fact.turns[-1]
            if self.fault != "rots" or gold.asked_at - gold.session_of[turn].time < timedelta(12):
                held[fact.id] = Memory(fact.id, gold.turns[turn].text, (turn,))
        return held

    def memories(self, user):
        if self.fault == "unlisted":
            raise NotImplementedError
        return list(self._held(user).values())

    def search(self, user, query, k, now):
        needs = (
            fact
            for q in _gold(self.days[user], DENSITY).queries
            if q.text == query
            for fact in q.needs
        )
        held = self._held(user)
        return [held[fact] for fact in needs if fact in held]
