"""A sound memory system for `builtin:core`, and faults to plant in it or in `planted_agent`.

It reads the gold, so it is only ever a test fixture. A `Plant` names a fault and its strength,
and its seed decides all else: the sound system's habits and slips, the way in which the fault is
planted, and the cases that it hits.
"""

import random
import re
import time
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from paths import TOP

from memcheckup import Memory
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite

# Each fault's layer, what its strengths are a share of, and its weak and strong strengths.
FAULTS = {
    "drops facts": ("write", "facts", 0.25, 0.6),
    "corrupts numbers": ("write", "facts with digits", 0.4, 1),
    "never retires": ("write", "changes", 0.3, 1),
    "never dedups": ("write", "restatements", 0.5, 1),
    "merges conflicting facts": ("write", "changes", 0.1, 0.6),
    "stores junk": ("write", "turns with no fact", 0.1, 0.6),
    "shuffles ranks": ("retrieval", "searches", 0.5, 1),
    "prefers old facts": ("retrieval", "changes", 0.3, 1),
    "pads results": ("retrieval", "searches", 0.3, 1),
    "leaks users": ("retrieval", "searches", 0.05, 0.5),
    "is slow": ("retrieval", "searches", 0.1, 0.3),
    "ignores memory": ("agent", "tasks", 0.4, 1),
    "never looks it up": ("agent", "tasks", 0.3, 1),
    "always declines": ("agent", "tasks", 0.3, 1),
}
FILLER = ("Clouds drift slowly.", "Paper comes in sheets.", "Glass can be clear.", "Sand is fine.")


@cache
def suite():
    return read_suite(find_suite("builtin:core", Path()))


@cache
def rewordings():
    files = (TOP / "benchmarks/data").glob("core_rewordings_*.tsv")
    rows = [line.split("\t") for path in files for line in path.read_text("utf-8").splitlines()]
    return {(user, fact): text for user, fact, label, text, *_ in rows if label == "1"}


@dataclass(frozen=True)
class Plant:
    fault: str = ""
    strength: float = 0
    seed: int = 0
    texts: str = "statements"
    """Memories are gold "statements", the users' "turns" where one can be kept whole, or
    "rewordings", which the fact judge sometimes gets wrong."""

    def dice(self, *about):
        return random.Random(repr((self.seed, self.fault, self.strength, about)))

    def has(self, habit):
        return self.dice(habit).random() < 0.5

    @property
    def way(self):
        return self.seed % 3

    @property
    def tool(self):
        return self.fault == "never looks it up" or self.has("memory as a tool")

    @cached_property
    def hit(self):
        """The cases that the fault hits."""
        return self._some(FAULTS[self.fault][1], self.strength) if self.fault else set()

    @cached_property
    def slips(self):
        """What even a sound system or agent gets wrong."""
        most = {"facts": 0.03, "searches": 0.1, "tasks": 0.06}
        return {
            of: self._some(of, self.dice(of).uniform(0, top), "slip") for of, top in most.items()
        }

    def hits(self, fault, *case):
        return self.fault == fault and case in self.hit

    def _some(self, of, share, salt=""):
        cases = [(user.id, *case) for user in suite().users for case in _cases(user, of)]
        return set(self.dice(of, salt).sample(cases, round(share * len(cases))))


def _cases(user, of):
    facts = user.facts.values()
    telling = {turn for fact in facts for turn in fact.turns}
    return {
        "facts": [(f.id,) for f in facts if f.valid],
        "facts with digits": [(f.id,) for f in facts if f.valid and re.search(r"\d", f.value)],
        "changes": [(f.id,) for f in facts if f.replaced_by],
        "restatements": [(f.id, turn) for f in facts for turn in f.turns[1:]],
        "turns with no fact": [(turn,) for turn in user.turns if turn not in telling],
        "searches": [(q.text,) for q in user.queries] + [(t.prompt,) for t in user.tasks],
        "tasks": [(task.id,) for task in user.tasks],
    }[of]


@cache
def _pairs(text):
    return {text[at : at + 2].lower() for at in range(len(text) - 1)}


def _likeness(one, other):
    return len(_pairs(one) & _pairs(other)) / len(_pairs(one) | _pairs(other) | {""})


class Store:
    """One user's memories, each with the gold facts that it was made from."""

    def __init__(self, plant, user):
        self.plant, self.user, self.memories, self.facts = plant, user, {}, {}

    def active(self, fact=None):
        found = [memory for memory in self.memories.values() if not memory.retired_at]
        return [memory for memory in found if fact is None or fact in self.facts[memory.id]]

    def take(self, turn, when):
        plant, name = self.plant, self.user.id
        stated = [fact for fact in self.user.facts.values() if turn.id in fact.turns]
        if plant.hits("stores junk", name, turn.id):
            text = plant.dice(name, turn.id).choice(FILLER) if plant.way == 2 else turn.text
            self._put(text, (), turn.id, when)
        new = []
        for fact in stated:
            if plant.hits("drops facts", name, fact.id) or (name, fact.id) in plant.slips["facts"]:
                self._supersede(fact, None, when)
            elif self.active(fact.id) and not plant.hits("never dedups", name, fact.id, turn.id):
                self._restate(self.active(fact.id)[0], turn.id)
            else:
                new.append(fact)
        corrupt = [fact for fact in new if plant.hits("corrupts numbers", name, fact.id)]
        if plant.texts == "turns" and new and new == stated and not corrupt:
            self._put(turn.text, [fact.id for fact in new], turn.id, when)
        else:
            for fact in new:
                text = _corrupted(fact.statement) if fact in corrupt else fact.statement
                if plant.texts == "rewordings" and fact not in corrupt:
                    text = rewordings().get((name, fact.id), text)
                self._put(text, [fact.id], turn.id, when)
        for fact in new:
            self._supersede(fact, self.active(fact.id)[-1], when)

    def _put(self, text, facts, turn, when):
        sources = (turn,) if self.plant.has("sources") else ()
        memory = Memory(f"{self.user.id}-{len(self.memories)}", text, sources, created_at=when)
        self.memories[memory.id], self.facts[memory.id] = memory, set(facts)

    def _restate(self, memory, turn):
        if memory.sources:
            sources = (*memory.sources, turn)
            merged = sources if self.plant.has("shows merges") else ()
            self.memories[memory.id] = replace(memory, sources=sources, merged_from=merged)

    def _supersede(self, fact, successor, when):
        plant = self.plant
        for old in self.user.outdated(fact.id):
            if plant.hits("never retires", self.user.id, old):
                continue
            for memory in self.active(old):
                link = successor and successor.id
                self.memories[memory.id] = replace(memory, retired_at=when, superseded_by=link)
                for other in sorted(self.facts[memory.id] - {old}):
                    kept = self.user.facts[other]
                    self._put(kept.statement, [other], kept.turns[0], memory.created_at)
                if successor and plant.hits("merges conflicting facts", self.user.id, old):
                    self._merge(memory, self.memories[successor.id], old, fact.id)

    def _merge(self, earlier, later, old, new):
        """Both texts with their lineage, both with none, or the later text with the lineage."""
        way = self.plant.way
        if way != 2:
            text = f"{self.user.facts[old].statement} {later.text}"
            later = replace(later, text=text, sources=(*earlier.sources, *later.sources))
            self.facts[later.id] |= {old, new}
        self.memories[later.id] = replace(later, merged_from=(earlier.id,) if way != 1 else ())

    def ranked(self, query):
        """What the query needs, best first, and then all other active memories by likeness."""
        asked = {task.prompt: dict.fromkeys(task.needs, 2) for task in self.user.tasks}
        needs = (asked | {each.text: each.needs for each in self.user.queries}).get(query)
        old = {
            each: grade for new, grade in (needs or {}).items() for each in self.user.outdated(new)
        }
        grades = {**old, **(needs or {})}

        def grade(memory):
            if needs is None:
                return memory.text == query
            return sum(grades.get(fact, 0) for fact in self.facts[memory.id])

        scored = [replace(m, score=grade(m) + _likeness(query, m.text)) for m in self.active()]
        scored.sort(key=lambda memory: -memory.score)
        return [m for m in scored if grade(m)], [m for m in scored if not grade(m)], old


def _corrupted(text):
    return re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), text)


class System:
    def __init__(self, **plant):
        self.plant, self.stores = Plant(**plant), {}

    def add(self, user, session):
        if user not in self.stores:
            said = [turn.text for turn in session.turns]
            [who] = (u for u in suite().users if [t.text for t in u.sessions[0].turns] == said)
            self.stores[user] = Store(self.plant, who)
        for turn in session.turns:
            self.stores[user].take(turn, session.time)

    def memories(self, user):
        store, plant = self.stores[user], self.plant
        audited = plant.has("keeps retired") or plant.fault == "merges conflicting facts"
        listed = list(store.memories.values()) if audited else store.active()
        shared = plant.fault == "leaks users" and plant.way == 2
        return listed + self._neighbour(store).active() * shared

    def search(self, user, query, k, now):
        store, plant = self.stores[user], self.plant
        case = (store.user.id, query)
        wanted, rest, old = store.ranked(query)
        found = (wanted + rest)[:k] if plant.has("fills K") else wanted[:k]
        if case in plant.slips["searches"] and rest:
            found = [replace(rest[0], score=9.0), *(m for m in found if m is not rest[0])]
        if plant.fault == "stores junk" and plant.way == 1 and wanted:
            near = _likeness(query, wanted[0].text)
            junk = [m for m in rest if not store.facts[m.id] and m.score > near / 2]
            found = junk + [memory for memory in found if memory not in junk]
        elif plant.hits("shuffles ranks", *case):
            found = (wanted + rest)[: (k, 2 * k, None)[plant.way]]
            plant.dice(case).shuffle(found)
        elif plant.hits("pads results", *case):
            filler = [Memory(f"pad-{at}", text) for at, text in enumerate(FILLER)]
            found = (wanted + filler, wanted * k, filler[:2] + wanted + filler[2:])[plant.way]
        elif plant.hits("leaks users", *case):
            theirs = plant.dice(case).choice(self._neighbour(store).active())
            found = [theirs, *found] if plant.way else [*found[: k - 1], theirs]
        elif plant.hits("is slow", *case) and any(query == q.text for q in store.user.queries):
            time.sleep(0.205)
        for fact in (each for each in old if plant.hits("prefers old facts", store.user.id, each)):
            found = self._old_first(store, fact, found)
        return [m if plant.has("scores") else replace(m, score=None) for m in found[:k]]

    def _old_first(self, store, old, found):
        """Marked as retired, or given as true, or given as true and in place of the new one."""
        way = self.plant.way
        retired = [m for m in store.memories.values() if old in store.facts[m.id]][-1:]
        if way:
            retired = [replace(m, retired_at=None, superseded_by=None) for m in retired]
        new = store.user.facts[old].replaced_by
        return retired + [m for m in found if way != 2 or new not in store.facts[m.id]]

    def _neighbour(self, store):
        stores = sorted(self.stores.values(), key=lambda each: each.user.id)
        return stores[stores.index(store) - 1]
