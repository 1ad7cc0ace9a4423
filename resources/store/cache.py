"""A SQLite cache of memcheckup's own computations, such as model outputs, keyed by content.

It holds no results. Deleting the file costs only time.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.lang import Message
from memcheckup.release import source_hash
from memcheckup.resources.store.storage import keep_private, local_of
from memcheckup.settings import Settings

Item = TypeVar("Item", bound=Hashable)
Value = TypeVar("Value")
_SAVE_EVERY = 1024
_READ_AT_ONCE = 500
_PUT = "INSERT OR REPLACE INTO work VALUES (?, ?)"


class Cache:
    """The cache file. Several processes may use it at once."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @classmethod
    def of(cls, settings: Settings) -> "Cache":
        return cls(local_of(settings) / "cache" / "work.sqlite")

    def fill(
        self,
        space: str,
        items: Sequence[Item],
        compute: Callable[[Sequence[Item]], Sequence[bytes]],
    ) -> list[bytes]:
        """One value for each item, from the cache or else from `compute`.

        `compute` gets the missing items in batches, in their order. `space` keeps apart the values
        of different computations on the same item.
        """
        keys = {item: _key(space, item) for item in items}
        with self._open() as db:
            found = _kept(db, keys)
            missing = [item for item in keys if item not in found]
            for start in range(0, len(missing), _SAVE_EVERY):
                batch = missing[start : start + _SAVE_EVERY]
                found.update(zip(batch, compute(batch), strict=True))
                with db:
                    db.executemany(_PUT, [(keys[item], found[item]) for item in batch])
        return [found[item] for item in items]

    def derived(
        self, kind: type[Value], name: object, basis: object, compute: Callable[[], Value]
    ) -> Value:
        """The result of `compute`, cached until `basis` or memcheckup's own source changes.

        `basis` must change with everything that the result depends on. Only the latest value of
        each `name` is kept. If the store is read-only, the value is computed every time.
        """
        key, stamp = _key("derived", digest(name)), digest(source_hash(), basis).encode()
        shape, kept = _shape(cast(Hashable, kind)), b""
        with suppress(CheckupError), self._open() as db:
            kept = _kept(db, {key: key}).get(key, b"")
        if not kept.startswith(stamp):
            # Not pydantic's JSON, which would make null of what is not finite.
            data = shape.dump_python(compute(), context={"save_message": Message.to_json})
            kept = stamp + json.dumps(data, default=str).encode()
            with suppress(CheckupError), self._open() as db, db:
                db.execute(_PUT, (key, kept))
        return shape.validate_python(
            json.loads(kept[len(stamp) :]), context={"load_message": _message}
        )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True)
            (self._path.parent / ".gitignore").write_text("*\n")
        keep_private(self._path.parent)
        try:
            with closing(sqlite3.connect(self._path, timeout=120)) as db:
                db.execute(
                    "CREATE TABLE IF NOT EXISTS work (key BLOB PRIMARY KEY, value BLOB NOT NULL)"
                )
                yield db
        except sqlite3.Error as error:
            raise CheckupError(
                f"{self._path}: the cache cannot be used ({error}). Check that the folder is "
                "writable and its disk has room, or delete this file: it holds no results."
            ) from None


def _message(value: object) -> object:
    return Message.from_json(value) if isinstance(value, dict) else value


def _key(space: str, item: object) -> bytes:
    return hashlib.sha256(json.dumps([space, item]).encode()).digest()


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
