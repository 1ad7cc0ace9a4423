"""Logs of model calls, such as LiteLLM's. Each repeats the history, and is a trace of one span."""

from collections.abc import Iterator
from typing import Any

from memcheckup.files import digest
from memcheckup.logs.messages import Message, messages_in, words
from memcheckup.logs.records import Fields, as_text, first_of, fold, lookup, parsed
from memcheckup.logs.spans import Span, TraceFormat, in_utc, objects
from memcheckup.logs.values import label, roles
from memcheckup.settings.logs import LogSettings

_REQUESTS = ("request", "request.body", "request_body", "proxy_server_request")
_HISTORY = ("messages", *(f"{one}.{key}" for one in _REQUESTS for key in ("messages", "contents")))
_REPLY = ("response", "response_body", "completion", "choices", "output", "reply", "answer")
_START = ("start_time", "timestamp", "created_at", "time", "response.created")
_SESSION = ("session_id", "conversation_id", "metadata.session_id", "trace_id")
_USER = ("user_id", "user", "metadata.user_id", "request.user")
_CHATS = ("completion", "messages", "responses", "generate_content")


class _Requests:
    def __init__(self, settings: LogSettings) -> None:
        self._columns, self._roles = settings.columns, roles(settings.values)
        self._named = settings.columns.model_fields_set
        self._history = (*filter(None, [settings.messages]), *_HISTORY)
        self._reply = (settings.answer,) if settings.answer else _REPLY
        self.marks = frozenset({"calltype", *(fold(p.split(".")[0]) for p in self._history)})

    def recognizes(self, record: Fields) -> bool:
        names = set(map(fold, record))
        # MLflow's table of traces has a request and a response too.
        if not names.isdisjoint({fold(self._columns.role), "spans"}):
            return False
        if {"calltype", "starttime"} <= names:
            return True
        if names.isdisjoint(fold(path.split(".")[0]) for path in self._reply):
            return False
        # A whole dialogue ends on a reply, or its messages have times of their own.
        listed = self._listed(record)
        timed = any(lookup(one, self._columns.timestamp) for one in objects(listed))
        spoken = [one.role for one in self._messages(listed) if one.text]
        return bool(spoken) and spoken[-1] != "assistant" and not timed

    def spans(self, record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
        is_chat = any(word in str(lookup(record, "call_type") or _CHATS[0]) for word in _CHATS)
        # LiteLLM's `user` owns the API key.
        users = ("end_user",) if "enduser" in map(fold, record) else _USER
        told = {"user_id": first_of(record, *users), "session_id": first_of(record, *_SESSION)}
        for name in ("version", "task_completed", "feedback", "retrieved", "simulated"):
            told[name] = lookup(record, name)
        told |= {name: first_of(record, path, f"metadata.{path}") for name, path in mapped.items()}
        times = (self._columns.timestamp,) if "timestamp" in self._named else _START
        # LiteLLM's database keeps UTC with no zone.
        time = in_utc if lookup(record, "call_type") else as_text
        start = time(first_of(record, *times))
        asked = self._asked(record) if is_chat else []
        reply = first_of(record, *self._reply)
        failed = lookup(record, "status") in ("failure", "error") or not parsed(reply)
        yield Span(
            # Not its id, which a cached response shares with the first.
            trace=digest(told["user_id"], told["session_id"], start, [one.text for one in asked]),
            id="",
            parent=None,
            name="request",
            kind="step",
            start=start,
            end=time(lookup(record, "end_time")),
            asked=asked,
            answered=[] if failed else messages_in(first_of(reply, "body") or reply, "assistant"),
            told=told,
            failed=failed,
            unnamed=True,
        )

    def _asked(self, record: Fields) -> list[Message]:
        if listed := self._listed(record):
            return self._messages(listed)
        # The Responses API takes an `input`, which may be bare words.
        paths = (*self._history, *(f"{one}.input" for one in _REQUESTS))
        return next(filter(None, (messages_in(lookup(record, p), "user") for p in paths)), [])

    def _listed(self, record: Fields) -> list[Any]:
        found = (parsed(lookup(record, path)) for path in self._history)
        return next((one for one in found if one and isinstance(one, list)), [])

    def _messages(self, listed: list[Any]) -> list[Message]:
        messages = []
        for one in listed:
            role = self._roles.get(label(str(lookup(one, self._columns.role))))
            text = lookup(one, self._columns.text)
            messages += [Message(role, words(text))] if role and text else messages_in(one, "user")
        return messages


def request_format(settings: LogSettings) -> TraceFormat:
    requests = _Requests(settings)
    return TraceFormat(requests.recognizes, requests.marks, requests.spans)
