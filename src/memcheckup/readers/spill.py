"""Holds groups of rows in memory, and spills them to a temporary file when they grow too large."""

import io
import tempfile
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import IO, Generic, TypeVar

import polars as pl

from memcheckup.errors import CheckupError

Key = TypeVar("Key", bound=Hashable)
MOST_HELD_BYTES = 2**28


@contextmanager
def room() -> Iterator[None]:
    """Turn a failure to write a temporary file into an error that says how to make space."""
    try:
        yield
    except OSError as error:
        raise CheckupError(
            f"{tempfile.gettempdir()}: a temporary file cannot be written "
            f"({error.strerror or error}). Set TMPDIR to a folder that can hold the logs thrice."
        ) from None


class Spill(Generic[Key]):
    """Data frames grouped by key. Those beyond the first `MOST_HELD_BYTES` are kept on disk."""

    def __init__(self) -> None:
        self._groups: dict[Key, list[pl.DataFrame | tuple[int, int]]] = {}
        self._held = 0.0
        self._file: IO[bytes] | None = None

    def __iter__(self) -> Iterator[Key]:
        return iter(list(self._groups))

    def add(self, key: Key, rows: pl.DataFrame) -> None:
        group = self._groups.setdefault(key, [])
        self._held += rows.estimated_size()
        if self._held <= MOST_HELD_BYTES:
            group.append(rows)
            return
        packed = io.BytesIO()
        # The oldest layout holds a column's own text, and not all of the buffers that it points to.
        rows.write_ipc(packed, compression="lz4", compat_level=pl.CompatLevel.oldest())
        with room():
            # It has no name, so not even a kill leaves it behind.
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            group.append((self._file.seek(0, 2), self._file.write(packed.getbuffer())))
            self._file.flush()

    def take(self, key: Key) -> Iterator[pl.DataFrame]:
        """Remove a key's frames, and yield them in the order in which they were added."""
        group = self._groups.pop(key, [])[::-1]
        while group:
            if isinstance(part := group.pop(), pl.DataFrame):
                yield part
            else:
                assert self._file is not None
                self._file.seek(part[0])
                yield pl.read_ipc(self._file.read(part[1]))

    def close(self) -> None:
        self._groups.clear()
        if self._file:
            self._file.close()
