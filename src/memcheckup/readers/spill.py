"""Piles of rows that move to a temporary file once they outgrow a share of memory."""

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
    """For work on temporary files."""
    try:
        yield
    except OSError as error:
        raise CheckupError(
            f"{tempfile.gettempdir()}: a temporary file cannot be written "
            f"({error.strerror or error}). Set TMPDIR to a folder that can hold the logs thrice."
        ) from None


class Spill(Generic[Key]):
    def __init__(self) -> None:
        self._piles: dict[Key, list[pl.DataFrame | tuple[int, int]]] = {}
        self._held = 0.0
        self._file: IO[bytes] | None = None

    def __iter__(self) -> Iterator[Key]:
        return iter(list(self._piles))

    def add(self, key: Key, rows: pl.DataFrame) -> None:
        pile = self._piles.setdefault(key, [])
        self._held += rows.estimated_size()
        if self._held <= MOST_HELD_BYTES:
            pile.append(rows)
            return
        packed = io.BytesIO()
        # The oldest layout holds a column's own text, and not all of the buffers that it points to.
        rows.write_ipc(packed, compression="lz4", compat_level=pl.CompatLevel.oldest())
        with room():
            # It has no name, so not even a kill leaves it behind.
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            pile.append((self._file.seek(0, 2), self._file.write(packed.getbuffer())))
            self._file.flush()

    def take(self, key: Key) -> Iterator[pl.DataFrame]:
        """A pile's rows in the order that they were added. They can be taken once."""
        pile = self._piles.pop(key, [])[::-1]
        while pile:
            if isinstance(part := pile.pop(), pl.DataFrame):
                yield part
            else:
                assert self._file is not None
                self._file.seek(part[0])
                yield pl.read_ipc(self._file.read(part[1]))

    def close(self) -> None:
        self._piles.clear()
        if self._file:
            self._file.close()
