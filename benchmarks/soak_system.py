"""A cheap, durable system that keeps every turn and ranks by shared words. It times itself."""

import json
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from memcheckup import Memory, Session

_COLUMNS = "rowid, text, turn, time"


class Keywords:
    def __init__(self, folder: str) -> None:
        self._folder, self._cpu, self._wall = Path(folder), 0.0, 0.0
        self._db = sqlite3.connect(self._folder / "system.sqlite")
        self._db.executescript(
            "PRAGMA synchronous = OFF;"
            "CREATE VIRTUAL TABLE IF NOT EXISTS turns"
            " USING fts5(text, user UNINDEXED, turn UNINDEXED, time UNINDEXED);"
            "CREATE TABLE IF NOT EXISTS writes (user, session)"
        )

    @contextmanager
    def _working(self) -> Iterator[None]:
        cpu, wall = time.thread_time(), time.perf_counter()
        with self._db:
            yield
        self._cpu += time.thread_time() - cpu
        self._wall += time.perf_counter() - wall

    def add(self, user: str, session: Session) -> None:
        rows = [(turn.text, user, turn.id, session.time.isoformat()) for turn in session.turns]
        with self._working():
            self._db.executemany("INSERT INTO turns VALUES (?, ?, ?, ?)", rows)
            self._db.execute("INSERT INTO writes VALUES (?, ?)", (user, session.id))

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
        return self._select("AND text MATCH ? ORDER BY rank, rowid LIMIT ?", user, words, k)

    def memories(self, user: str) -> list[Memory]:
        return self._select("ORDER BY rowid", user)

    def delete_user(self, user: str) -> None:
        with self._working():
            self._db.execute("DELETE FROM turns WHERE user = ?", (user,))

    def close(self) -> None:
        spent = {"cpu": self._cpu, "wall": self._wall}
        (self._folder / "system.json").write_text(json.dumps(spent))

    def _select(self, rest: str, *values: object) -> list[Memory]:
        with self._working():
            rows = self._db.execute(f"SELECT {_COLUMNS} FROM turns WHERE user = ? {rest}", values)
            return [
                Memory(str(id_), text, (turn,), created_at=datetime.fromisoformat(when))
                for id_, text, turn, when in rows
            ]
