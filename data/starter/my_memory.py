"""Your memory system, as memcheckup sees it.

This one works as it is: it keeps the user's turns and finds them by shared words. Replace the
body of each method with a call to your own system. Any of them may be `async`.
"""

import re
from datetime import datetime

from memcheckup import Memory, Session


class MyMemory:
    def __init__(self, min_words: int) -> None:
        self.min_words = min_words
        self.stored: dict[str, list[Memory]] = {}

    def add(self, user: str, session: Session) -> None:
        """Take in one conversation. Date what you store by `session.time`, not by the clock."""
        self.stored.setdefault(user, []).extend(
            Memory(id=turn.id, text=turn.text, sources=[turn.id], created_at=session.time)
            for turn in session.turns
            if turn.role == "user" and len(words(turn.text)) >= self.min_words
        )

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        """At most `k` of this user's memories, best first."""
        wanted = words(query)
        found = [memory for memory in self.memories(user) if wanted & words(memory.text)]
        return sorted(found, key=lambda memory: -len(wanted & words(memory.text)))[:k]

    def memories(self, user: str) -> list[Memory]:
        """Optional: all that is stored. Without it, write quality is not measured."""
        return self.stored.get(user, [])

    def delete_user(self, user: str) -> None:
        """Optional: called at the end for each user that the run made up."""
        self.stored.pop(user, None)


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+|[\u4e00-\u9fff]", text.lower()))


def build(min_words: int = 1) -> MyMemory:
    return MyMemory(min_words)
