"""Sorted lists and counters on disk, so that any number of spans can be read in little memory."""

import hashlib
import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count, groupby
from operator import itemgetter
from typing import Generic, TypeVar

from memcheckup.readers.spill import room

Item = TypeVar("Item")
Key = str | bytes | float | None
MOST_HELD_COUNTS = 50_000
_CACHE_KIB = 16_000


def short_key(*values: object) -> bytes:
    """A key that is equal only for equal values, however long they are."""
    return hashlib.blake2b(repr(values).encode(), digest_size=16).digest()


class Scratch:
    """A temporary database. Its file has no name, so not even a kill leaves it behind."""

    def __init__(self) -> None:
        self._database, self._numbers = sqlite3.connect(""), count()
        self.execute, self.execute_many = self._database.execute, self._database.executemany
        self.execute("PRAGMA journal_mode = OFF")
        self.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")

    def table(self, columns: str, options: str = "") -> str:
        """Make a table, and return its name."""
        name = f"t{next(self._numbers)}"
        self.execute(f"CREATE TABLE {name} ({columns}) {options}")
        return name

    def close(self) -> None:
        self._database.close()


@contextmanager
def scratch_space() -> Iterator[Scratch]:
    try:
        with closing(Scratch()) as scratch:
            yield scratch
    except sqlite3.OperationalError as error:
        with room():
            raise OSError(str(error)) from None


class Sorted(Generic[Item]):
    """Items in the order of their keys, and then of their adding. Add all before reading any.

    A group is the items whose keys have the same first part.
    """

    def __init__(self, scratch: Scratch, key: Callable[[Item], tuple[Key, ...]]) -> None:
        self._scratch, self._key = scratch, key
        self._table = self._columns = ""
        self._is_indexed = False

    def add(self, item: Item) -> None:
        key = [*map(_stored, self._key(item))]
        if not self._table:
            self._columns = ", ".join(f"k{at}" for at in range(len(key)))
            self._table = self._scratch.table(f"{self._columns}, item")
        insert = f"INSERT INTO {self._table} VALUES ({'?, ' * len(key)}?)"
        self._scratch.execute(insert, (*key, pickle.dumps(item, pickle.HIGHEST_PROTOCOL)))

    def __bool__(self) -> bool:
        return bool(self._table)

    def __iter__(self) -> Iterator[Item]:
        return (item for _, item in self._read())

    def groups(self) -> Iterator[Iterator[Item]]:
        return (map(itemgetter(1), group) for _, group in groupby(self._read(), itemgetter(0)))

    def group(self, first: Key) -> Iterator[Item]:
        return (item for _, item in self._read("WHERE k0 IS ?", _stored(first)))

    def clear(self) -> None:
        """Give its room to the other lists."""
        if self._table:
            self._scratch.execute(f"DELETE FROM {self._table}")

    def _read(self, where: str = "", *values: Key) -> Iterator[tuple[Key, Item]]:
        table, columns = self._table, self._columns
        if not table:
            return
        if not self._is_indexed:
            self._scratch.execute(f"CREATE INDEX {table}_keys ON {table} ({columns})")
            self._is_indexed = True
        select = f"SELECT k0, item FROM {table} {where} ORDER BY {columns}, rowid"
        for first, item in self._scratch.execute(select, values):
            yield first, pickle.loads(item)


class Counts:
    """How often each value was added. All but the latest are counted on disk."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch, self._held, self._table = scratch, Counter[bytes](), ""

    def add(self, value: object) -> None:
        self._held[short_key(value)] += 1
        if len(self._held) > MOST_HELD_COUNTS:
            self._table = self._table or self._scratch.table("k PRIMARY KEY, n", "WITHOUT ROWID")
            self._scratch.execute_many(
                f"INSERT INTO {self._table} VALUES (?, ?) "
                "ON CONFLICT (k) DO UPDATE SET n = n + excluded.n",
                sorted(self._held.items()),
            )
            self._held.clear()

    def __getitem__(self, value: object) -> int:
        key, select = short_key(value), f"SELECT n FROM {self._table} WHERE k = ?"
        stored = self._scratch.execute(select, (key,)) if self._table else ()
        return self._held[key] + sum(number for (number,) in stored)

    def __contains__(self, value: object) -> bool:
        return self[value] > 0


def _stored(part: Key) -> Key:
    """SQLite refuses a text with half an emoji in it. Its bytes sort in the same order."""
    return part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
