"""What the hybrid, summary and graph memories share: a store for each user, and the extractor."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from memcheckup.resources.models.local import Models
from memcheckup.resources.systems.reference.hybrid.extract import Extractor

Store = TypeVar("Store")
WORTH_KEEPING = 0.5


class UserStores(Generic[Store]):
    """Keeps one store for each user, behind a lock."""

    def __init__(self, empty: Callable[[], Store]) -> None:
        # Uncached, as a system under test must be. Tests and benchmarks assign a cached one.
        self.models = Models()
        self._empty = empty
        self._stores: dict[str, tuple[threading.Lock, Store]] = {}
        self._fitting = threading.Lock()
        self._fitted: Extractor | None = None

    def delete_user(self, user: str) -> None:
        self._stores.pop(user, None)

    @property
    def _extractor(self) -> Extractor:
        with self._fitting:
            self._fitted = self._fitted or Extractor(self.models)
            return self._fitted

    @contextmanager
    def _store_of(self, user: str, keep: bool = False) -> Iterator[Store]:
        """One thread has it at a time. Only a write makes a user."""
        find = self._stores.setdefault if keep else self._stores.get
        lock, store = find(user, (threading.Lock(), self._empty()))
        with lock:
            yield store
