"""The instrument's own work, kept by content. Deleting the file costs only time."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.release import source_hash

Item = TypeVar("Item", bound=Hashable)
Value = TypeVar("Value")
_SAVE_EVERY = 1024
_READ_AT_ONCE = 500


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
        try:
            with closing(self._connect()) as db:
                found = _kept(db, keys)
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

    def derived(self, kind: type[Value], about: object, compute: Callable[[], Value]) -> Value:
        """What this very code works out from `about`, which must name all else that it rests on."""
        shape = _shape(cast(Hashable, kind))

        def work(_: object) -> list[bytes]:
            # Not pydantic's JSON, which would make null of what is not finite.
            plain = shape.dump_python(compute())
            return [json.dumps(plain, default=str).encode()]

        return shape.validate_python(json.loads(*self.fill(source_hash(), [digest(about)], work)))

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=120)
        db.execute("CREATE TABLE IF NOT EXISTS work (key BLOB PRIMARY KEY, value BLOB NOT NULL)")
        return db


@cache
def _shape(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _kept(db: sqlite3.Connection, keys: Mapping[Item, bytes]) -> dict[Item, bytes]:
    wanted, values = list(keys.values()), dict[bytes, bytes]()
    for start in range(0, len(wanted), _READ_AT_ONCE):
        some = wanted[start : start + _READ_AT_ONCE]
        query = f"SELECT key, value FROM work WHERE key IN ({','.join('?' * len(some))})"
        values.update(db.execute(query, some))
    return {item: values[key] for item, key in keys.items() if key in values}
