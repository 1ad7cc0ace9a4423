"""mem0's hosted service, through its own client."""

import itertools
import threading
import time
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import httpx
from mem0 import MemoryClient

from memcheckup.contract import Memory, Session
from memcheckup.resources.calls.web import StatusFault, exchange, json_of
from memcheckup.resources.hosting.faults import SetupError, SystemFault, Transient
from memcheckup.resources.systems.adapters.mem0.options import Options
from memcheckup.resources.systems.adapters.mem0.records import memory, moment, writes

_PAGE_SIZE = 200
_FIRST_POLL, _SLOWEST_POLL = 0.05, 2.0


class _Client(httpx.Client):
    """Raises our faults before mem0's client sees a failure, since it would lose Retry-After."""

    def request(self, method: str, url: Any, **request: Any) -> httpx.Response:
        return exchange(super(), method, str(url), **request)  # type: ignore[arg-type]


@dataclass
class _User:
    lock: threading.Lock = field(default_factory=threading.Lock)
    accepted: set[tuple[str, int]] = field(default_factory=set)
    event: str | None = None
    """The write that the service is still working on."""
    doubt: str | None = None
    """Why a write may or may not have been stored."""


class HostedMem0:
    """The hosted service as a `MemorySystem`."""

    def __init__(self, options: Options, timeout: float) -> None:
        self._infer, self._search, self._timeout = options.infers, options.search, timeout
        self._users: dict[str, _User] = {}
        self._web = _Client(timeout=timeout)
        try:
            self._mem0 = MemoryClient(options.api_key, options.host, self._web)
        except StatusFault as fault:
            raise SetupError(f"{fault} Check `api_key` and `host`.") from None

    def add(self, user: str, session: Session) -> None:
        """Write a session. Queued writes may run in any order, so each waits for the one before."""
        state = self._users.setdefault(user, _User())
        with state.lock:
            for at, (messages, metadata) in enumerate(writes(session, self._infer)):
                if (session.id, at) in state.accepted:
                    continue
                self._settle(state)
                try:
                    reply = self._mem0.add(
                        messages,
                        user_id=user,
                        metadata=metadata or None,
                        infer=self._infer,
                        timestamp=int(session.time.timestamp()),
                    )
                except Transient as fault:
                    if not fault.untouched:
                        state.doubt = f"A write of this user's may still be queued. {fault}"
                    raise
                state.accepted.add((session.id, at))
                if reply.get("status") != "SUCCEEDED":
                    state.event = reply.get("event_id")

    def wait_until_indexed(self, user: str) -> None:
        if state := self._users.get(user):
            with state.lock:
                self._settle(state)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        if not query.strip():
            return []
        given = {"top_k": k, "filters": {"user_id": user}, "reference_date": int(now.timestamp())}
        return list(map(memory, self._mem0.search(query, **given, **self._search)["results"]))

    def memories(self, user: str) -> list[Memory]:
        self.wait_until_indexed(user)
        records: dict[str, dict[str, Any]] = {}
        for page in itertools.count(1):
            reply = self._mem0.get_all(filters={"user_id": user}, page=page, page_size=_PAGE_SIZE)
            before = len(records)
            records |= {record["id"]: record for record in reply["results"]}
            if not reply.get("next") or len(records) == before:
                break
        if len(records) < reply.get("count", 0):
            raise Transient(f"mem0 listed {len(records)} of {reply['count']} memories.")
        # A memory was retired when its successor was said. `updated_at` is by the wall clock.
        said = {id_: moment(record.get("created_at")) for id_, record in records.items()}
        listed = map(memory, records.values())
        return [replace(it, retired_at=said.get(it.superseded_by or "")) for it in listed]

    def delete_user(self, user: str) -> None:
        if not user:
            raise SystemFault("Given no user, mem0 would delete every user of the project.")
        state = self._users.get(user)
        if state and state.event:
            # Or the write would bring the user back.
            self._outcome(state.event)
        try:
            self._mem0.delete_users(user_id=user)
        except StatusFault as fault:
            if fault.status != 404:
                raise
        self._users.pop(user, None)

    def close(self) -> None:
        self._web.close()

    def _settle(self, state: _User) -> None:
        if state.event:
            if self._outcome(state.event) == "FAILED":
                state.doubt = f"mem0 accepted a write and then failed it (event {state.event})."
            state.event = None
        if state.doubt:
            raise SystemFault(state.doubt)

    def _outcome(self, event: str) -> str:
        # The rest of the call's time is for the write that follows.
        deadline, pause = time.monotonic() + self._timeout / 2, _FIRST_POLL
        while True:
            try:
                status = str(json_of(self._web.get(f"/v1/event/{event}/")).get("status"))
            except Transient as fault:
                raise Transient(str(fault), fault.wait, untouched=True) from None
            if status in ("SUCCEEDED", "FAILED"):
                return status
            if time.monotonic() + pause > deadline:
                raise Transient(f"mem0 has not finished a write (event {event}).", untouched=True)
            time.sleep(pause)
            pause = min(pause * 1.5, _SLOWEST_POLL)
