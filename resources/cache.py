"""The instrument's own work, kept by content. Deleting the file costs only time."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from memcheckup.errors import CheckupError

Item = TypeVar("Item", bound=Hashable)
_SAVE_EVERY = 256


class Cache:
    def __init__(self, path: Path) -> None:
        self._path = path

    def fill(
        self,
        space: str,
        items: Sequence[Item],
        compute: Callable[[Sequence[Item]], Sequence[bytes]],
    ) -> list[bytes]:
        """One value per item. `compute` gets the items that are not kept yet, in their order."""
        keys = {item: hashlib.sha256(json.dumps([space, item]).encode()).digest() for item in items}
        found: dict[Item, bytes] = {}
        try:
            with closing(self._connect()) as db:
                for item, key in keys.items():
                    row = db.execute("SELECT value FROM work WHERE key = ?", (key,)).fetchone()
                    if row:
                        found[item] = row[0]
                missing = [item for item in keys if item not in found]
                for start in range(0, len(missing), _SAVE_EVERY):
                    batch = missing[start : start + _SAVE_EVERY]
                    found.update(zip(batch, compute(batch), strict=True))
                    with db:
                        db.executemany(
                            "INSERT OR REPLACE INTO work VALUES (?, ?)",
                            [(keys[item], found[item]) for item in batch],
                        )
        except sqlite3.Error as error:
            raise CheckupError(
                f"{self._path}: the cache cannot be used ({error}). Check that the folder is "
                "writable, or delete this file: it holds no results."
            ) from None
        return [found[item] for item in items]

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=120)
        db.execute("CREATE TABLE IF NOT EXISTS work (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
        return db
