"""Memory systems with links and summaries, into which faults can be planted."""

import re
from dataclasses import replace

from word_memory import WordMemory

from memcheckup import Edge, Memory

CALLS = []
FAILING = set()
"""The places, in the order of writing, of the users whose `edges` raises."""


class Linked(WordMemory):
    """It reads "My X is Y" as a link, and quotes each session as its summary."""

    def edges(self, user):
        CALLS.append(user)
        if user in self.stored and list(self.stored).index(user) in FAILING:
            raise RuntimeError("the graph is locked")
        found = []
        for memory in self.memories(user):
            if said := re.search(r"[Mm]y (\w+) is (\w+)", memory.text):
                found = [
                    replace(old, retired_at=memory.created_at)
                    if old.relation == said[1] and old.target != said[2]
                    else old
                    for old in found
                ]
                found.append(Edge(user, said[1], said[2], memory.sources))
        return found

    def summaries(self, user):
        sessions = {}
        for memory in self.memories(user):
            sessions.setdefault(memory.id.partition("/")[0], []).append(memory)
        return [
            Memory(name, " ".join(m.text for m in own), tuple(m.sources[0] for m in own))
            for name, own in sessions.items()
        ]


class Async(Linked):
    async def edges(self, user):
        for edge in super().edges(user):
            yield edge

    async def summaries(self, user):
        return super().summaries(user)


class Malformed(Linked):
    def __init__(self, gives):
        super().__init__()
        self.gives = gives

    def edges(self, user):
        return {
            "nothing": None,
            "tuples": [("user", "likes", "tea")],
            "no end": [Edge("user", "likes", None)],
            "bad time": [Edge("user", "likes", "tea", retired_at="last week")],
        }[self.gives]


class Pooled(Linked):
    def edges(self, user):
        return [edge for anyone in self.stored for edge in super().edges(anyone)]
