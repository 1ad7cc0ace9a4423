"""mem0's open-source `Memory` class."""

import inspect
import logging
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

import mem0

from memcheckup.contract import Memory, Session
from memcheckup.errors import suggest
from memcheckup.resources.hosting.faults import SetupError, SystemFault, Transient, as_fault
from memcheckup.resources.systems.adapters.ledger import Ledger, llm_call
from memcheckup.resources.systems.adapters.libraries import notice, spoken
from memcheckup.resources.systems.adapters.mem0.config import open_memory
from memcheckup.resources.systems.adapters.mem0.models import (
    check_completions,
    require_memories,
    watch_reranker,
)
from memcheckup.resources.systems.adapters.mem0.options import Options
from memcheckup.resources.systems.adapters.mem0.records import memory, writes
from memcheckup.resources.systems.adapters.watch import reporting, watching

_LISTED_AT_ONCE = 1000
_PROMPT_DATES = re.compile(r"(?s)(.*## Observation Date\n)\S+(\n\n## Current Date\n)\S+")
_EMBEDDER = "mem0's embedder failed"
_NOTICES = {
    "fastembed not installed": "keyword search is off, since fastembed is not installed.",
    "Failed to load BM25": "keyword search is off, since its encoder did not load.",
    "Failed to load spaCy full": "entity matching is off, since spaCy or its model is missing.",
}


class _Call(threading.local):
    """The state of the call that this thread is making."""

    def __init__(self) -> None:
        self.day: date | None = None
        self.vectors: dict[str, list[float]] = {}
        self.swallowed: SystemFault | None = None
        self.lock: threading.Lock | None = None

    @contextmanager
    def unlocked(self) -> Iterator[None]:
        """Let other users' calls run while this one waits for a model."""
        with ExitStack() as stack:
            if self.lock:
                self.lock.release()
                stack.callback(self.lock.acquire)
            yield


_call = _Call()


class _Listener(logging.Handler):
    """Catches, from mem0's log, the errors that its vector stores ignore.

    Each store catches errors in its own places, where no call can be watched. But it logs while it
    handles one, so the error itself is available, whatever the message says.
    """

    def emit(self, record: logging.LogRecord) -> None:
        text, error = record.getMessage(), sys.exception()
        if words := [words for start, words in _NOTICES.items() if text.startswith(start)]:
            notice(f"mem0: {words[0]}")
        elif isinstance(error, Exception) and not _call.swallowed:
            fault = as_fault(error)
            # A lesser failure that would come every time is how this store works in production.
            if isinstance(fault, Transient) or record.levelno >= logging.ERROR:
                fault.args = (f"mem0 carried on after a failure: {fault}",)
                _call.swallowed = fault


logging.getLogger("mem0").addHandler(_Listener())
# A failed keyword search is logged at this level.
logging.getLogger("mem0").setLevel(logging.DEBUG)


class _Embedder:
    """Serves vectors computed in one batch for a session, as mem0 embeds one message at a time."""

    def __init__(self, embedder: Any) -> None:
        self._embedder = embedder

    def embed(self, text: str, memory_action: str | None = None) -> Any:
        if text in _call.vectors:
            return _call.vectors[text]
        with _call.unlocked(), watching(_EMBEDDER):
            return self._embedder.embed(text, memory_action)

    def embed_batch(self, texts: list[str], memory_action: str = "add") -> Any:
        # Where a write's batch fails, mem0 tries each text alone.
        with _call.unlocked(), nullcontext() if memory_action == "add" else watching(_EMBEDDER):
            vectors = self._embedder.embed_batch(texts, memory_action)
            if len(vectors) != len(texts):
                raise Transient(f"The embedder gave {len(vectors)} vectors for {len(texts)} texts.")
            return vectors


def _insert(store: Any, vectors: list[Any], **records: Any) -> Any:
    """Insert vectors, watching single inserts.

    If a batch fails, mem0 retries each memory alone, and drops those that fail again.
    """
    with watching("Failed to insert a memory") if len(vectors) == 1 else nullcontext():
        return type(store).insert(store, vectors=vectors, **records)


class _DatedLlm:
    """Puts the session's date in mem0's prompt. mem0 gives today's, which misdates "yesterday"."""

    def __init__(self, llm: Any) -> None:
        self._llm = llm

    def generate_response(self, messages: list[dict[str, str]], **options: Any) -> Any:
        *earlier, last = messages
        dates = rf"\g<1>{_call.day}\g<2>{_call.day}"
        prompt, found = _PROMPT_DATES.subn(dates, last["content"], count=1)
        if not found:
            raise SystemFault("This release's prompt cannot be dated. Install mem0ai 2.2.")
        with _call.unlocked(), watching("mem0's LLM failed", untouched=True), llm_call():
            reply = self._llm.generate_response([*earlier, last | {"content": prompt}], **options)
            require_memories(reply)
            return reply


def _watch(library: Any, config: dict[str, Any]) -> None:
    check_completions(library.llm, config.get("llm", {}).get("config", {}))
    library.llm = _DatedLlm(library.llm)
    library.embedding_model = _Embedder(library.embedding_model)
    library.vector_store.insert = partial(_insert, library.vector_store)
    if library.reranker:
        watch_reranker(library.reranker, config["reranker"].get("config", {}))


class LocalMem0:
    """mem0's `Memory` class as a `MemorySystem`."""

    def __init__(self, options: Options, folder: Path) -> None:
        parameters = inspect.signature(mem0.Memory.search).parameters
        known = [name for name, it in parameters.items() if it.kind is it.KEYWORD_ONLY]
        if key := next((key for key in options.search if key not in known), None):
            raise SetupError(f"search: unknown key '{key}'. {suggest(key, known)}")
        self._infer = options.infers
        self._search = {"rerank": "reranker" in options.config} | options.search
        self._scratch = tempfile.TemporaryDirectory(prefix="memcheckup-mem0-")
        self._mem0, self._local = open_memory(options.config, folder, Path(self._scratch.name))
        _watch(self._mem0, options.config)
        self._ledger = Ledger()
        self.take_usage = self._ledger.take
        self._llm_reranks = bool(self._search["rerank"]) and hasattr(self._mem0.reranker, "llm")
        self._lock = threading.Lock()
        self._written: dict[str, list[str]] = {}
        self._writing: dict[str, threading.Lock] = {}

    def add(self, user: str, session: Session) -> None:
        with (
            self._writing.setdefault(user, threading.Lock()),
            self._calling(),
            self._ledger.charging(user, self._infer),
        ):
            _call.day = session.time.date()
            if not self._infer and (texts := list(map(spoken, session.turns))):
                vectors = self._mem0.embedding_model.embed_batch(texts)
                _call.vectors = dict(zip(texts, vectors, strict=True))
            for messages, metadata in writes(session, self._infer):
                dated = metadata | {"created_at": session.time.isoformat()}
                added = self._mem0.add(messages, user_id=user, metadata=dated, infer=self._infer)
                self._written.setdefault(user, []).extend(it["id"] for it in added["results"])

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        with self._calling(), self._ledger.charging(user, self._llm_reranks):
            if not query.strip():
                return []
            found = self._mem0.search(query, top_k=k, filters={"user_id": user}, **self._search)
        return list(map(memory, found["results"]))

    def memories(self, user: str) -> list[Memory]:
        """All memories, in the order of writing.

        mem0 has no paging, and some vector stores limit a list. So a memory that was added but is
        not listed is fetched by its id.
        """
        with self._calling():
            listed = self._mem0.get_all(
                filters={"user_id": user}, top_k=_LISTED_AT_ONCE, show_expired=True
            )
            by_id = {record["id"]: record for record in listed["results"]}
            ids = self._written.get(user, [])
            records = [by_id.pop(id_, None) or self._mem0.get(id_) for id_ in ids]
        return [memory(record) for record in (*records, *by_id.values()) if record]

    def delete_user(self, user: str) -> None:
        # A write that ran out of time may still be going on, and would outlive its user.
        with self._writing.get(user, nullcontext()), self._calling():
            self._mem0.delete_all(user_id=user)
        self._written.pop(user, None)

    def close(self) -> None:
        self._mem0.close()
        # Local Qdrant locks its folder.
        if close := getattr(getattr(self._mem0.vector_store, "client", None), "close", None):
            close()
        self._scratch.cleanup()

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """Wrap a call to mem0. A vector store in this process is locked, as none is thread-safe."""
        with ExitStack() as stack:
            stack.callback(_Call.__init__, _call)
            if self._local:
                stack.enter_context(self._lock)
                _call.lock = self._lock
            with reporting():
                yield
            if _call.swallowed:
                raise _call.swallowed
