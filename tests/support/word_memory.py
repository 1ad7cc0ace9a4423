"""A sound memory system that needs no model: it keeps each turn, and ranks by shared words."""

import re
from dataclasses import replace
from functools import cache

from memcheckup import Memory

_COMMON = {"i", "my", "me", "a", "an", "the", "is", "am", "do", "what", "which", "to", "of", "in"}


@cache
def words(text):
    return set(re.findall(r"[a-z0-9]+|[^\W\x00-\x7f]", text.lower())) - _COMMON


class WordMemory:
    def __init__(self):
        self.stored = {}

    def add(self, user, session):
        self.stored.setdefault(user, []).extend(self.made(session))

    def made(self, session):
        return [
            Memory(f"{session.id}/{turn.id}", turn.text, (turn.id,), created_at=session.time)
            for turn in session.turns
        ]

    def searchable(self, user):
        return self.stored.get(user, [])

    def ranked(self, user, query):
        asked = words(query)
        scored = [replace(m, score=len(asked & words(m.text))) for m in self.searchable(user)]
        return sorted(scored, key=lambda memory: -memory.score)

    def search(self, user, query, k, now):
        return self.ranked(user, query)[:k]

    def memories(self, user):
        return list(self.stored.get(user, []))

    def delete_user(self, user):
        self.stored.pop(user, None)
