"""Re-entrant locks between processes, which are freed even if their holder is killed.

In a folder they are the system's file locks. Object storage has none, so there a lock is a lease: a
series of objects `locks/<name>/<number>`.

Whoever creates the next number holds the lock, and rewrites that object every few seconds. The next
number may be taken once the highest says "free", or has not changed for `LEASE_SECONDS`. No clocks
are compared between machines.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from memcheckup.errors import CheckupError
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath

if TYPE_CHECKING:
    from upath import UPath

LEASE_SECONDS = 60.0
_BEATS_A_LEASE = 12
_FREE = b"free"
_leases: dict[tuple[str, int], "_Lease"] = {}


@contextmanager
def held(place: StorePath, waiting: str | None = None) -> Iterator[None]:
    """Hold the lock at `place`. The message `waiting` is logged if another process has it.

    Entering a lease again checks that it is still held.
    """
    if isinstance(place, Path):
        with _file_lock(place, waiting):
            yield
    elif (key := (str(place), threading.get_ident())) in _leases:
        _leases[key].confirm()
        yield
    else:
        _leases[key] = _Lease(place, waiting)
        try:
            yield
        finally:
            _leases.pop(key).release()


@contextmanager
def _file_lock(path: Path, waiting: str | None) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path, is_singleton=True)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            _say(waiting)
            lock.acquire()
    except OSError as error:
        raise CheckupError(
            f"{path.parent}: cannot be written ({error.strerror or error}). "
            "Check the folder's permissions and free space."
        ) from None
    try:
        yield
    finally:
        lock.release()


class _Lease:
    def __init__(self, folder: "UPath", waiting: str | None) -> None:
        self._folder, self._holder = folder, uuid.uuid4().hex
        self._number = self._take(waiting)
        for name in storage.files(folder):
            if name.isdecimal() and int(name) < self._number:
                storage.remove(folder / name)
        self._ended = threading.Event()
        self._beating = threading.Thread(target=self._beat, daemon=True)
        self._beating.start()

    def confirm(self) -> None:
        if self._highest() != self._number:
            raise CheckupError(
                f"{self._folder}: another process took this lock, as this one was silent for "
                f"{LEASE_SECONDS:g} seconds. Run the command again."
            )

    def release(self) -> None:
        self._ended.set()
        self._beating.join()
        with suppress(CheckupError):  # It then runs out by itself.
            storage.write(self._object(self._number), _FREE.decode())

    def _take(self, waiting: str | None) -> int:
        seen, since, mine = None, time.monotonic(), self._holder.encode()
        while True:
            number = self._highest()
            said = storage.read(self._object(number)) if number else _FREE
            if said == mine:
                self._require_conditional_writes(number)
                return number
            if (number, said) != seen:
                seen, since = (number, said), time.monotonic()
            if said == _FREE or time.monotonic() - since > LEASE_SECONDS:
                # The next round tells: a number that was cleared away can be claimed in vain.
                storage.claim(self._object(number + 1), mine)
                continue
            _say(waiting)
            waiting = None
            time.sleep(LEASE_SECONDS / _BEATS_A_LEASE / 10)

    def _require_conditional_writes(self, number: int) -> None:
        if storage.claim(self._object(number), _FREE):
            raise CheckupError(
                f"{self._folder}: this server ignores If-None-Match, so two runs could spoil each "
                "other's results. Use a server or a release that has conditional writes."
            )

    def _beat(self) -> None:
        while not self._ended.wait(LEASE_SECONDS / _BEATS_A_LEASE):
            with suppress(CheckupError):
                storage.write(self._object(self._number), f"{self._holder} {uuid.uuid4().hex}")

    def _highest(self) -> int:
        return max((int(n) for n in storage.files(self._folder) if n.isdecimal()), default=0)

    def _object(self, number: int) -> "UPath":
        return self._folder / f"{number:012d}"


def _say(message: str | None) -> None:
    if message:
        logging.getLogger(__name__).warning(message)
