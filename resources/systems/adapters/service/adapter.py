"""A `MemorySystem` whose calls are defined by a mapping, over any transport."""

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import count
from typing import Any, Protocol

from memcheckup.contract import Edge, Memory, Session
from memcheckup.resources.calls.retries import retry_delay
from memcheckup.resources.hosting.faults import SystemFault, TimedOut, Transient, UnsupportedError
from memcheckup.resources.systems.adapters.ledger import Ledger, note
from memcheckup.resources.systems.adapters.service.mapping import (
    LISTINGS,
    PAGING,
    MappedCall,
    ServiceMapping,
)
from memcheckup.resources.systems.adapters.service.replies import (
    MISSING,
    Refused,
    ReplyReader,
    at,
    refuse_failure,
    usage_of,
)
from memcheckup.resources.systems.adapters.service.templates import fill

_METHODS = {
    **{name: name for name in LISTINGS},
    "wait": "wait_until_indexed",
    "delete": "delete_user",
    "answer": "answer",
}
_TRIES_MIDWAY = 9
_POLL_SECONDS = 0.2

Values = dict[str, Any]


class Transport(Protocol):
    """Carries a service's requests, for example over HTTP or MCP."""

    def send(self, name: str, call: Any, values: Values) -> Any:
        """Make one request.

        Args:
            name: Which call this is, from `CALLS`.
            call: The transport's own kind of `MappedCall`, which holds the request's template.
            values: The placeholders' values. A write also has a `key` for idempotency.

        Returns:
            The reply, as parsed JSON or as text.

        Raises:
            SystemFault: The request failed. It is a `Refused` if the service said so.
        """

    def release(self, user: str) -> None:
        """Free whatever is held for a user who was deleted."""

    def close(self) -> None:
        """Close every connection."""


class Service:
    """A remote memory system. `mapped` is false if it follows memcheckup's own protocol."""

    def __init__(
        self, mapping: ServiceMapping[Any], transport: Transport, timeout: float, mapped: bool
    ) -> None:
        self.idempotent = mapping.idempotent
        self._mapping, self._transport, self._timeout = mapping, transport, timeout
        self._readers = {
            name: ReplyReader(name, call, mapping.fields_of(call), mapped)
            for name in ("search", *LISTINGS, "answer")
            if (call := getattr(mapping, name))
        }
        self._set_up: set[tuple[str, int]] = set()
        self._written: dict[str, float] = {}
        self._lacking: set[str] = set()
        self._ledger = Ledger()
        self.take_usage = self._ledger.take
        for name, method in _METHODS.items():
            if not getattr(mapping, name) and not (name == "wait" and mapping.settle):
                setattr(self, method, None)

    def add(self, user: str, session: Session) -> None:
        deadline = time.monotonic() + self._timeout
        begun = False
        for step, call in enumerate(self._mapping.add):
            if (user, step) in self._set_up:
                continue
            for values in self._writes(call, user, session):
                key = hashlib.sha256(json.dumps([step, values], default=str).encode()).hexdigest()
                if begun:
                    self._midway("add", call, values | {"key": key}, deadline)
                else:
                    self._send("add", call, values | {"key": key})
                begun = begun or call.per != "user"
            if call.per == "user":
                self._set_up.add((user, step))
        self._written[user] = time.monotonic()

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        if not (call := self._mapping.search):
            raise UnsupportedError("The service has no `search`.")
        found = self._read("search", {"user": user, "query": query, "k": k, "now": now})
        # A service that was told K answers for the count itself, so that `doctor` can see it.
        return found if "k" in call.sends and not call.sends & PAGING else found[:k]

    def memories(self, user: str) -> list[Memory]:
        return self._read("memories", {"user": user})

    def edges(self, user: str) -> list[Edge]:
        return self._structure("edges", user)

    def summaries(self, user: str) -> list[Memory]:
        return self._structure("summaries", user)

    def wait_until_indexed(self, user: str) -> None:
        deadline = time.monotonic() + self._timeout
        if user in self._written:
            time.sleep(max(0, self._written[user] + self._mapping.settle - time.monotonic()))
        try:
            while self._mapping.wait and not self._indexed(self._mapping.wait, user):
                if time.monotonic() > deadline:
                    raise TimedOut("The reply to `wait` did not meet wait.until in time.")
                time.sleep(_POLL_SECONDS)
        except UnsupportedError:
            if not self._mapping.settle:
                raise

    def delete_user(self, user: str) -> None:
        call, deadline = self._mapping.delete, time.monotonic() + self._timeout
        assert call
        requests: list[Values] = [{}]
        if call.sends & {"id", "ids"}:
            ids = list(dict.fromkeys(memory.id for memory in self.memories(user)))
            requests = [{"id": id_, "ids": [id_]} for id_ in ids]
            # To some services an empty list of ids means all of them.
            requests = [{"ids": ids}] if ids and "id" not in call.sends else requests
        for values in requests[:1]:
            self._send("delete", call, {"user": user} | values)
        for values in requests[1:]:
            self._midway("delete", call, {"user": user} | values, deadline)
        self._transport.release(user)

    def answer(
        self, user: str, prompt: str, options: Sequence[str], now: datetime, memory: bool
    ) -> str:
        reader = self._readers["answer"]
        if "options" not in reader.call.sends:
            prompt = "\n".join([prompt, *(f"- {option}" for option in options)])
        values = {"user": user, "prompt": prompt, "options": [*options], "now": now}
        return reader.answer(self._send("answer", reader.call, values | {"memory": memory}))

    def close(self) -> None:
        self._transport.close()

    def _structure(self, name: str, user: str) -> list[Any]:
        """List links or summaries, remembering if the service lacks that call.

        On the protocol, only a request can show that.
        """
        if name in self._lacking:
            raise UnsupportedError(f"The service has no `{name}`.")
        try:
            return self._read(name, {"user": user})
        except UnsupportedError:
            self._lacking.add(name)
            raise

    def _writes(self, call: MappedCall, user: str, session: Session) -> Iterator[Values]:
        shared = {"user": user, "session": session.id, "time": session.time}
        roles: dict[Any, str] = self._mapping.roles
        turns = [
            shared
            | {"turn": turn.id, "role": roles.get(turn.role, turn.role)}
            | {"speaker": turn.speaker, "text": turn.text}
            for turn in session.turns
        ]
        if call.per == "user":
            yield {"user": user}
        elif call.per == "turn":
            yield from turns
        else:
            yield shared | {
                "turns": [fill(call.turn, turn) for turn in turns],
                "turn_ids": [turn.id for turn in session.turns],
                "transcript": "\n".join(f"{turn.speaker}: {turn.text}" for turn in session.turns),
            }

    def _midway(self, name: str, call: MappedCall, values: Values, deadline: float) -> Any:
        """Send a request that is not the first of its call, with retries.

        The caller could only retry the whole call. A long listing would then never finish, and a
        session would be stored twice.
        """
        attempt = 0
        while True:
            attempt += 1
            # The caller has given up by now, and may be writing this user afresh.
            if time.monotonic() > deadline:
                raise TimedOut(f"`{name}` was only partly done in time. Raise calls.timeout.")
            try:
                return self._send(name, call, values)
            except Transient as fault:
                safe = name != "add" or fault.untouched or self.idempotent
                wait = retry_delay(fault, attempt)
                if not safe or attempt == _TRIES_MIDWAY or time.monotonic() + wait > deadline:
                    raise type(fault)(str(fault), fault.wait, untouched=False) from None
                time.sleep(wait)

    def _read(self, name: str, values: Values) -> list[Any]:
        reader = self._readers[name]
        call, deadline = reader.call, time.monotonic() + self._timeout
        found: list[Any] = []
        seen: set[str] = set()
        cursor, offset = None, 0
        for page in count():
            place = {"cursor": cursor, "offset": offset, "page": page + 1, "page0": page}
            # A search that was retried in here would count the wait as its latency.
            if page and name in LISTINGS:
                reply = self._midway(name, call, values | place, deadline)
            else:
                reply = self._send(name, call, values | place)
            if reply is MISSING:
                break
            items = reader.items(reply)
            marks = [json.dumps(item, sort_keys=True) for item in items]
            # Pages may overlap, but only an id shows that two alike are one.
            new = [
                item
                for item, mark in zip(items, marks, strict=True)
                if mark not in seen or at(item, reader.fields.id) is MISSING
            ]
            stuck = bool(items) and seen.issuperset(marks)
            found += reader.records(new, values["user"])
            seen.update(marks)
            offset += len(items)
            if name == "search" and len(found) >= values["k"]:
                break
            following = at(reply, call.next) if call.next else MISSING
            if following is MISSING and (call.next or not call.sends & PAGING):
                if name in LISTINGS and page == 0:
                    reader.refuse_unread_pages(reply)
                break
            if not following or not (items or "cursor" in call.sends):
                break
            if stuck or ("cursor" in call.sends and following == cursor):
                raise SystemFault(
                    f"`{name}` gave the same page twice. Send the cursor, offset or page under the "
                    "name that the service reads."
                )
            if time.monotonic() > deadline:
                raise TimedOut(f"`{name}` did not reach its last page in time.")
            cursor = following
        return found

    def _indexed(self, call: MappedCall, user: str) -> bool:
        reply = self._send("wait", call, {"user": user})
        for path in call.until:
            if at(reply, path) is MISSING:
                raise SystemFault(f"The reply to `wait` has no '{path}'. Correct wait.until.")
        return all(at(reply, path) == value for path, value in call.until.items())

    def _send(self, name: str, call: MappedCall, values: Values) -> Any:
        """The reply, or `MISSING` for a failure that `empty_if` says means no results."""
        try:
            reply = self._transport.send(name, call, values)
            refuse_failure(name, reply)
        except Refused as fault:
            if call.empty_if and call.empty_if in fault.said:
                return MISSING
            raise
        if call.usage:
            with self._ledger.charging(values["user"]):
                note(usage_of(reply, call.usage))
        return reply
