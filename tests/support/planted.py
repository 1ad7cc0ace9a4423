"""A small suite, and a memory system for it into which faults can be planted.

The system reads the suite's fixed phrasing, so it is only ever a test fixture.
"""

import os
import re
import time
from dataclasses import replace

from memcheckup import Memory

CALLS = []
VALUES = {
    "city": "Leeds York Porto Lisbon Osaka Kyoto Austin Denver Lyon Nantes Graz Linz Perth Hobart "
    "Turin Genoa",
    "employer": "Siemens Nokia Bosch Philips Airbus Boeing Pfizer Roche Nestle Danone Volvo Scania "
    "Canon Nikon Adobe Oracle",
    "sport": "tennis golf rugby cricket judo karate rowing sailing squash hockey boxing fencing "
    "archery cycling skiing surfing",
}
DOGS = ["Rex", "Bella", "Milo", "Luna", "Otto", "Daisy", "Bruno", "Pepper"]
INVENTION = "The user takes insulin for diabetes."


def suite(users=8):
    """Each user has three facts that change and one that does not: 24 cases for each line."""
    return {"complete_gold": True, "users": [_user(at) for at in range(users)]}


def _user(at):
    facts, before, after, queries, tasks = [], [], [], [], []
    for number, (topic, words) in enumerate(VALUES.items()):
        values = words.split()
        old, new = values[2 * at : 2 * at + 2]
        for id_, value, turns in ((f"old-{topic}", old, before), (topic, new, after)):
            facts.append(
                {"id": id_, "statement": f"The user's {topic} is {value}.", "value": value}
            )
            turns.append({"user": f"My {topic} is {value}.", "states": [id_]})
        facts[-1]["replaces"] = f"old-{topic}"
        if number < 2:
            after.append({"user": f"As I said, my {topic} is {new}.", "states": [topic]})
        question = f"What is my {topic}?"
        queries.append(
            {"id": topic, "text": question, "needs": {topic: 2}, "worded_like_old": True}
        )
        options = [old, new, values[2 * at - 1], values[2 * at - 4]]
        tasks.append(
            {"id": topic, "prompt": question, "options": options, "answer": new, "needs": [topic]}
        )
    facts.append({"id": "dog", "statement": f"The user's dog is {DOGS[at]}.", "value": DOGS[at]})
    before += [
        {"user": f"My dog is {DOGS[at]}.", "states": ["dog"]},
        {"assistant": "Nice to know!"},
    ]
    queries.append({"id": "none", "text": "Which car do I drive?", "needs": {}})
    sessions = [
        {"id": "s1", "time": "2026-01-05 10:00", "turns": before},
        {"id": "s2", "time": "2026-03-02 10:00", "turns": after},
    ]
    return {
        "id": f"u{at}",
        "facts": facts,
        "sessions": sessions,
        "queries": queries,
        "tasks": tasks,
    }


class Sound:
    def __init__(self, fault=None, api_key=None, broken_users=0):
        self.fault, self.api_key, self.broken_users = fault, api_key, broken_users
        self.stored = {}

    def add(self, user, session):
        self._called("add", user, session)
        kept = self.stored.setdefault(user, [])
        for turn in session.turns:
            found = re.search(r"[Mm]y (\w+) is (\w+)", turn.text)
            if not found or self.fault == "stores nothing":
                continue
            if self.fault == "forgets employers" and found[1] == "employer":
                continue
            if any(found[2] in memory.text for memory in kept):
                continue
            for at, memory in enumerate(kept):
                if found[1] in memory.text and self.fault != "never retires":
                    kept[at] = replace(memory, retired_at=session.time, superseded_by=turn.id)
                    if self.fault == "marks as past":
                        kept[at] = replace(memory, text=f"[outdated] {memory.text}")
            text = f"User's {found[1]}: {found[2]}" if self.fault == "rewords" else turn.text
            if self.fault == "translates the dog" and found[1] == "dog":
                text = f"用户的狗叫{found[2]}。"
            kept.append(Memory(id=turn.id, text=text, created_at=session.time))
            if self.fault == "retires the dog" and found[1] == "dog":
                kept[-1] = replace(kept[-1], retired_at=session.time)
            if self.fault == "invents" and found[1] == "dog":
                kept.append(Memory(id="made up", text=INVENTION))

    def search(self, user, query, k, now):
        self._called("search", user, query, now)
        if self.fault == "prints":
            print("chatter")
        if self.fault == "slow":
            time.sleep(0.09)
        if self.fault == "returns dicts":
            return [{"id": "1", "text": "x"}]
        if self.fault == "some searches fail" and list(self.stored).index(user) < self.broken_users:
            raise RuntimeError("no index")
        if self.fault == "loses a user" and "Rex" in str(self.stored[user]):
            return []
        if self.fault == "one search fails" and "Rex" in str(self.stored[user]) and "car" in query:
            raise KeyError("index")
        owners = dict.fromkeys([user, *self.stored] if self.fault == "leaks" else [user])
        topics = [topic for topic in (*VALUES, "dog") if topic in query]
        found = [
            memory
            for owner in owners
            for memory in self.stored[owner]
            if any(topic in memory.text for topic in topics)
            and (memory.retired_at is None or self.fault == "serves retired")
        ]
        if self.fault == "ranks second":
            found.insert(0, Memory(id="x", text="Nice to know!"))
        if self.fault == "ranks past k":
            found[:0] = [Memory(id="x", text="Nice to know!")] * k
        return found * 5 if self.fault == "repeats hits" else found

    def memories(self, user):
        self._called("memories", user)
        if self.fault == "cannot list":
            raise NotImplementedError
        return self.stored[user]

    def delete_user(self, user):
        self._called("delete_user", user)

    def _called(self, *call):
        CALLS.append(call)
        if self.fault == "raises":
            raise RuntimeError(f"refused, with key {self.api_key}")


class Async:
    def __init__(self):
        self._inner = Sound()

    async def add(self, user, session):
        self._inner.add(user, session)

    async def search(self, user, query, k, now):
        return self._inner.search(user, query, k, now)


def build(**options):
    if os.environ.get("PLANTED_OUTAGE"):
        raise ConnectionError(f"the database is down, with key {options.get('api_key')}")
    return Sound(**options | ({"fault": f} if (f := os.environ.get("PLANTED_FAULT")) else {}))
