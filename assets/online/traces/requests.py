"""Logs of model calls, such as LiteLLM's. Each call repeats the history, and becomes one span."""

from collections.abc import Iterator, Sequence
from typing import Any

from memcheckup.assets.online.formats.messages import ChatMessage, messages_in, words
from memcheckup.assets.online.formats.values import label, roles
from memcheckup.assets.online.traces.spans import Span, in_utc, objects
from memcheckup.files import digest
from memcheckup.readers.records import Fields, as_text, first_of, fold, lookup, parsed
from memcheckup.settings.logs import LogSettings

_REQUESTS = ("request", "request.body", "request_body", "proxy_server_request")
_LISTS = ("messages", "contents")
_HISTORY = (*_LISTS, *(f"{one}.{key}" for one in _REQUESTS for key in _LISTS))
_REPLY = (
    *("response", "response_body", "completion", "choices", "candidates", "output", "reply"),
    *("answer", "result"),
)
_START = ("start_time", "timestamp", "created_at", "time", "response.created")
_SESSION = ("session_id", "conversation_id", "metadata.session_id", "trace_id")
_USER = ("user_id", "user", "metadata.user_id", "request.user")
_END_USER = ("end_user", "metadata.user_api_key_end_user_id")
_CHATS = ("completion", "messages", "responses", "generate_content")


class Requests:
    """Reads such logs. It works like a `TraceFormat`, but depends on the `[logs]` settings."""

    def __init__(self, settings: LogSettings) -> None:
        self._columns, self._roles = settings.columns, roles(settings.values)
        self._named = settings.columns.model_fields_set
        self._history = (*filter(None, [settings.messages]), *_HISTORY)
        taken = set(settings.columns.model_dump().values())
        self._reply = (
            [settings.answer] if settings.answer else [p for p in _REPLY if p not in taken]
        )
        self.marks = frozenset({"calltype", *(fold(p.split(".")[0]) for p in self._history)})

    def recognizes(self, record: Fields) -> bool:
        return self.among([record])[0]

    def among(self, records: Sequence[Fields | str]) -> list[bool]:
        """Whether each record is a request.

        Records with a list of messages follow the majority, since one alone can mislead: a failed
        request has no reply, and a whole dialogue may end on a user's turn.
        """
        votes = [self._vote(one) if isinstance(one, dict) else None for one in records]
        mostly = votes.count(True) >= max(votes.count(False), 1)
        return [
            isinstance(one, dict) and (_is_litellm(one) or (mostly and vote is not None))
            for one, vote in zip(records, votes, strict=True)
        ]

    def _vote(self, record: Fields) -> bool | None:
        """Whether it looks like a request. None where it cannot be one."""
        names = set(map(fold, record))
        # MLflow's table of traces has a request and a response too.
        if _is_litellm(record) or not names.isdisjoint({fold(self._columns.role), "spans"}):
            return None
        listed = self._listed(record)
        if not listed or any(lookup(one, self._columns.timestamp) for one in objects(listed)):
            return None
        if names.isdisjoint(fold(path.split(".")[0]) for path in self._reply):
            return False
        spoken = [one for one in self._messages(listed) if one.text]
        if not spoken or spoken[-1].role != "assistant":
            return bool(spoken)
        # A whole dialogue ends on a reply. So does a request that gives the reply's first words.
        reply = parsed(first_of(record, *self._reply))
        given = messages_in(reply, "") if isinstance(reply, dict | list) else []
        return any(one.role == "assistant" and one != spoken[-1] for one in given[-1:])

    def spans(self, record: Fields, mapped: dict[str, str]) -> Iterator[Span]:
        is_chat = any(word in str(lookup(record, "call_type") or _CHATS[0]) for word in _CHATS)
        # LiteLLM's `user` owns the API key.
        users = _END_USER if "enduser" in map(fold, record) else _USER
        log_values = {
            "user_id": first_of(record, *users),
            "session_id": first_of(record, *_SESSION),
        }
        for name in ("version", "task_completed", "feedback", "retrieved", "simulated"):
            log_values[name] = lookup(record, name)
        log_values |= {
            name: first_of(record, path, f"metadata.{path}") for name, path in mapped.items()
        }
        times = (self._columns.timestamp,) if "timestamp" in self._named else _START
        # LiteLLM's database keeps UTC with no zone.
        time = in_utc if lookup(record, "call_type") else as_text
        start = time(first_of(record, *times))
        asked = self._asked(record) if is_chat else []
        reply = first_of(record, *self._reply)
        failed = lookup(record, "status") in ("failure", "error") or not parsed(reply)
        yield Span(
            # Not its id, which a cached response shares with the first.
            trace=digest(
                log_values["user_id"], log_values["session_id"], start, [one.text for one in asked]
            ),
            id="",
            parent=None,
            name="request",
            kind="step",
            start=start,
            end=time(lookup(record, "end_time")),
            asked=asked,
            answered=[] if failed else messages_in(first_of(reply, "body") or reply, "assistant"),
            log_values=log_values,
            failed=failed,
            unnamed=True,
        )

    def _asked(self, record: Fields) -> list[ChatMessage]:
        if listed := self._listed(record):
            return self._messages(listed)
        # The Responses API takes an `input`, which may be bare words.
        paths = (*self._history, *(f"{one}.input" for one in _REQUESTS))
        return next(filter(None, (messages_in(lookup(record, p), "user") for p in paths)), [])

    def _listed(self, record: Fields) -> list[Any]:
        found = (parsed(lookup(record, path)) for path in self._history)
        return next((one for one in found if one and isinstance(one, list)), [])

    def _messages(self, listed: list[Any]) -> list[ChatMessage]:
        messages = []
        for one in listed:
            role = self._roles.get(label(str(lookup(one, self._columns.role))))
            text = lookup(one, self._columns.text)
            messages += (
                [ChatMessage(role, words(text))] if role and text else messages_in(one, "user")
            )
        return messages


def _is_litellm(record: Fields) -> bool:
    return {"calltype", "starttime"} <= set(map(fold, record))
