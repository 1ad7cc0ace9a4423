"""A LangGraph `BaseStore` as a `MemorySystem`."""

import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import Any

from langgraph.store.base import BaseStore, GetOp, PutOp, SearchOp, get_text_at_path
from langgraph.store.base.batch import AsyncBatchedBaseStore
from langgraph.store.memory import InMemoryStore

from memcheckup.contract import Memory, Session
from memcheckup.resources.hosting.faults import SetupError
from memcheckup.resources.models.local import Models
from memcheckup.resources.systems.adapters.langgraph.options import USER, Options
from memcheckup.resources.systems.adapters.libraries import AdapterScope, spoken

_PAGE_SIZE = 1000
_PROBES = ("The kettle is on the stove.", "Trains leave from platform nine.")


class StoreSystem(ABC):
    """Search, listing and deletion on a `BaseStore`. Subclasses decide what `add` stores.

    `indexed` is the path in an item's value that the default store embeds.
    """

    def __init__(self, options: Options, scope: AdapterScope, indexed: str) -> None:
        self._template, self._scope = options.namespace, scope
        self._store = scope.open(options.store, BaseStore) if options.store else _default(indexed)
        self._async = isinstance(self._store, AsyncBatchedBaseStore)
        # It walks its dictionaries while another thread adds to them.
        self._lock = threading.Lock() if isinstance(self._store, InMemoryStore) else nullcontext()
        self._written: dict[tuple[str, ...], dict[str, None]] = {}
        if options.store:
            self._require_search(options.store)

    @abstractmethod
    def _value(self, text: str) -> dict[str, Any]:
        """An item's value, in the shape that `add` writes."""

    @abstractmethod
    def _memory(self, item: Any) -> Memory: ...

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        # Without a query, a store gives any items.
        items = self._find(self._namespace(user), query, k) if query.strip() else []
        return list(map(self._memory, items))

    def memories(self, user: str) -> list[Memory]:
        return list(map(self._memory, self._items(self._namespace(user))))

    def delete_user(self, user: str) -> None:
        namespace = self._namespace(user)
        own = [item for item in self._items(namespace) if tuple(item.namespace) == namespace]
        self._write([PutOp(namespace, item.key, None) for item in own])
        self._written.pop(namespace, None)

    def close(self) -> None:
        self._scope.close()

    def _namespace(self, user: str) -> tuple[str, ...]:
        # As in production: a mark after the id would hide a store that matches by prefix.
        return tuple(label.replace(USER, user) for label in self._template)

    def _batch(self, operations: Sequence[Any]) -> list[Any]:
        with self._lock:
            if not self._async:
                try:
                    return list(self._store.batch(operations))
                except NotImplementedError:
                    self._async = True
            return list(self._scope.wait(self._store.abatch(operations)))

    def _find(self, namespace: tuple[str, ...], query: str, k: int) -> list[Any]:
        return list(self._batch([SearchOp(namespace, limit=k, query=query)])[0])

    def _write(self, puts: Sequence[Any]) -> None:
        """Write items. Equal texts go in separate batches, or `InMemoryStore` would fail."""
        rounds: list[list[Any]] = []
        repeats: dict[str, int] = {}
        for put in puts:
            text = put.key if put.value is None else repr(put.value)
            at = repeats[text] = repeats.get(text, -1) + 1
            rounds += [[]] * (at == len(rounds))
            rounds[at].append(put)
            self._written.setdefault(put.namespace, {})[put.key] = None
        for batch in rounds:
            self._batch(batch)

    def _items(self, namespace: tuple[str, ...]) -> list[Any]:
        """All items, in the order of writing.

        A store may limit a page, and SQL stores page by a time that a whole batch shares. So an
        item that was written but is not listed is fetched by its key.
        """
        found: dict[tuple[tuple[str, ...], str], Any] = {}
        offset, before = 0, -1
        while len(found) > before:
            before = len(found)
            [page] = self._batch([SearchOp(namespace, limit=_PAGE_SIZE, offset=offset)])
            found |= {(tuple(item.namespace), item.key): item for item in page}
            offset += len(page)
        written = [
            found.pop((namespace, key), None) or self._batch([GetOp(namespace, key)])[0]
            for key in self._written.get(namespace, ())
        ]
        return [item for item in (*written, *found.values()) if item]

    def _require_search(self, name: str) -> None:
        """Refuse a store with no index for these items. It would answer every query alike."""
        index = getattr(self._store, "index_config", None) or {}
        paths = index.get("fields") or index.get("text_fields") or ["$"]
        paths = [paths] if isinstance(paths, str) else paths
        if not any(get_text_at_path(self._value("text"), path) for path in paths):
            raise SetupError(
                f"{name} indexes {', '.join(paths)}, which {self._value('…')} lacks. "
                "Set `field` to the indexed key, or change the index's `fields`."
            )
        namespace = self._namespace(f"checkup-{uuid.uuid4().hex[:12]}")
        puts = [PutOp(namespace, str(at), self._value(text)) for at, text in enumerate(_PROBES)]
        try:
            self._write(puts)
            best = [item for text in _PROBES for item in self._find(namespace, text, 1)]
        finally:
            self._write([PutOp(namespace, put.key, None) for put in puts])
        if len(best) == 2 and best[0].key == best[1].key and best[0].score is None:
            raise SetupError(
                f"{name} gave a store that ignores the query, so its search cannot be scored. "
                'Build it with index={"dims": …, "embed": …}.'
            )


class TurnSystem(StoreSystem):
    """Stores each turn unchanged.

    The date and the turn's id go in the key, since by default an index embeds the whole value.
    """

    idempotent = True

    def __init__(self, options: Options, scope: AdapterScope) -> None:
        self._field = options.field
        super().__init__(options, scope, options.field)

    def add(self, user: str, session: Session) -> None:
        namespace, time = self._namespace(user), session.time.isoformat()
        values = {f"{time} {turn.id}": self._value(spoken(turn)) for turn in session.turns}
        self._write([PutOp(namespace, key, value) for key, value in values.items()])

    def _value(self, text: str) -> dict[str, Any]:
        return {self._field: text}

    def _memory(self, item: Any) -> Memory:
        time, _, turn = item.key.partition(" ")
        text, score = str(item.value.get(self._field, item.value)), getattr(item, "score", None)
        try:
            return Memory(item.key, text, (turn,), score, datetime.fromisoformat(time))
        except ValueError:
            # Not this run's: the store leaks, which is for the card to show.
            return Memory(item.key, text, score=score)


def _default(indexed: str) -> Any:
    def embed(texts: Sequence[str]) -> Any:
        return Models().embed(texts).tolist()

    return InMemoryStore(
        index={"dims": len(embed(["size"])[0]), "embed": embed, "fields": [indexed]}
    )
