"""A system that needs no model and rewords what it keeps, so that the judges have work to do."""

import re
import time
from datetime import datetime
from pathlib import Path

from judges.wordings import third_person

from memcheckup import Memory, Session


class Notes:
    def __init__(self, newest_first: bool = False, prefix: str = "", delay: float = 0) -> None:
        """`prefix` goes before one memory in twenty. With a `delay`, each call is logged."""
        self._newest_first, self._prefix, self._delay = newest_first, prefix, delay
        self._stored: dict[str, list[Memory]] = {}

    def add(self, user: str, session: Session) -> None:
        self._wait("add")
        stored = self._stored.setdefault(user, [])
        for turn in (turn for turn in session.turns if turn.role == "user"):
            text = self._prefix * (len(stored) % 20 == 7) + third_person(turn.text)
            stored.append(Memory(turn.id, text, created_at=session.time))

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        self._wait("search")
        stored, wanted = self._stored.get(user, []), _words(query)
        order = stored[::-1] if self._newest_first else stored
        return sorted(order, key=lambda memory: -len(wanted & _words(memory.text)))[:k]

    def memories(self, user: str) -> list[Memory]:
        self._wait("memories")
        return self._stored.get(user, [])

    def delete_user(self, user: str) -> None:
        self._wait("delete_user")
        self._stored.pop(user, None)

    def _wait(self, method: str) -> None:
        if self._delay:
            began = time.monotonic()
            time.sleep(self._delay)
            with Path("calls.log").open("a") as log:
                log.write(f"{method} {began} {time.monotonic()}\n")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+|[\u4e00-\u9fff]", text.lower()))
