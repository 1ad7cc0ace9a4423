"""The settings that map the contract to a service's calls, and the default protocol."""

import re
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field, StrictBool, ValidationInfo, field_validator

from memcheckup.errors import suggest
from memcheckup.resources.hosting.faults import SetupError
from memcheckup.resources.systems.adapters.service.templates import is_time_format, placeholders
from memcheckup.validation import Strict

STRUCTURE = ("edges", "summaries")
LISTINGS = ("memories", *STRUCTURE)
CALLS = ("add", "search", *LISTINGS, "wait", "delete", "answer")
PAGING = frozenset({"cursor", "offset", "page", "page0"})
_SESSION = {"user", "session", "time"}
_TURN = {*_SESSION, "turn", "role", "speaker", "text"}
_GIVEN = {
    "per user": {"user"},
    "per session": {*_SESSION, "turns", "turn_ids", "transcript"},
    "per turn": _TURN,
    "search": {"user", "query", "k", "now", *PAGING},
    **{name: {"user", *PAGING} for name in LISTINGS},
    "wait": {"user"},
    "delete": {"user", "id", "ids"},
    "answer": {"user", "prompt", "options", "now", "memory"},
}
_KEYS = {
    "per": ("add",),
    "turn": ("add",),
    "results": ("search", *LISTINGS, "answer"),
    "fields": ("search", *LISTINGS),
    "pattern": ("search", *LISTINGS),
    "next": ("search", *LISTINGS),
    "empty_if": ("search", *LISTINGS, "delete"),
    "until": ("wait",),
    "usage": ("add", "search"),
}


class Fields(Strict):
    """Where each part of a memory or a link is, as a path into one result."""

    id: str = "id"
    text: str = "text"
    sources: str | None = None
    score: str | None = None
    created_at: str | None = None
    retired_at: str | None = None
    superseded_by: str | None = None
    merged_from: str | None = None
    source: str = "source"
    relation: str = "relation"
    target: str = "target"
    user: str | None = None
    """For a service that has no users. Results that name another are dropped."""
    time_format: str | None = None


class UsagePaths(Strict):
    """Where a reply says what its call spent. For one total of tokens, give only `tokens_in`."""

    tokens_in: str | None = Field(default=None, min_length=1)
    tokens_out: str | None = Field(default=None, min_length=1)
    cost: str | None = Field(default=None, min_length=1)


class MappedCall(Strict):
    """The settings of one call that every transport shares. A subclass adds the request."""

    per: Literal["user", "session", "turn"] = "session"
    turn: Any = {"id": "{turn}", "role": "{role}", "speaker": "{speaker}", "text": "{text}"}
    results: str = ""
    fields: Fields = Fields()
    pattern: re.Pattern[str] | None = None
    next: str | None = None
    empty_if: str | None = Field(default=None, min_length=1)
    until: dict[str, Any] = {}
    usage: UsagePaths | None = None

    def template(self) -> Any:
        """The parts of the request that may hold placeholders."""
        raise NotImplementedError

    @property
    def sends(self) -> set[str]:
        """The names of the placeholders that the request uses."""
        names = {name for name, _ in placeholders(self.template())}
        return names | {name for name, _ in placeholders(self.turn if "turns" in names else ())}


AnyCall = TypeVar("AnyCall", bound=MappedCall)


class ServiceMapping(Strict, Generic[AnyCall]):
    """The request for each method of the contract."""

    add: tuple[AnyCall, ...] = ()
    search: AnyCall | None = None
    memories: AnyCall | None = None
    edges: AnyCall | None = None
    summaries: AnyCall | None = None
    wait: AnyCall | None = None
    delete: AnyCall | None = None
    answer: AnyCall | None = None
    fields: Fields = Fields()
    roles: dict[Literal["user", "assistant"], str] = {}
    settle: float = Field(default=0, ge=0, le=3600)
    """Seconds to allow after a user's last write, for a service that cannot say when it is done."""
    idempotent: StrictBool = False

    @field_validator("add", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return [value] if isinstance(value, dict) else value

    @field_validator(*CALLS)
    @classmethod
    def _fits_its_call(cls, value: Any, info: ValidationInfo) -> Any:
        for call in value if isinstance(value, tuple) else filter(None, [value]):
            _check_call(str(info.field_name), call)
        return value

    @property
    def mapped(self) -> bool:
        """Whether any call is mapped. If none is, the service follows the protocol."""
        return any(getattr(self, name) for name in CALLS)

    def fields_of(self, call: MappedCall) -> Fields:
        """The shared `fields`, with this call's own on top."""
        return self.fields.model_copy(update=call.fields.model_dump(exclude_unset=True))

    def check(self, user_in_connection: bool) -> None:
        """Raise `SetupError` for a mapping whose gaps would be scored as faults of the memory.

        `user_in_connection` says that the URL, a header or the command already names the user.
        """
        if not self.add or not (self.search or self.answer):
            raise SetupError("a mapping needs both `add` and `search`. Add the missing one.")
        if not any(call.sends & {"text", "transcript"} for call in self.add):
            raise SetupError("`add` sends no text. Use {turns}, {transcript} or {text} in it.")
        owned = self.memories is not None and self.fields_of(self.memories).user is not None
        if self.delete and self.delete.sends & {"id", "ids"} and not owned:
            # A listing that ignored the user would have clean-up delete real people's memories.
            raise SetupError("deleting by id needs `memories`, and `fields.user` to show whose.")
        if user_in_connection:
            return
        if not any("user" in call.sends for call in self.add):
            raise SetupError("`add` does not say whose session it is. Use {user} in it.")
        for name in ("search", *LISTINGS, "delete", "answer"):
            call = getattr(self, name)
            if call is None or call.sends & {"user", "id", "ids"}:
                continue
            if name in ("delete", "answer") or not self.fields_of(call).user:
                raise SetupError(f"`{name}` does not say which user it is for. Use {{user}} in it.")
            if "k" in call.sends and not call.sends & PAGING:
                raise SetupError(
                    "other users' results would use up {k} before `fields.user` drops them. Send "
                    "{user} too, or leave {k} out."
                )


def _check_call(name: str, call: MappedCall) -> None:
    for key in sorted(call.model_fields_set & _KEYS.keys()):
        if name not in _KEYS[key]:
            raise ValueError(f"'{key}' belongs in {' or '.join(_KEYS[key])}. Move it there")
    if call.usage and not (call.usage.tokens_in or call.usage.cost):
        raise ValueError("`usage` needs tokens_in or cost, as a path into the reply")
    given = _GIVEN[f"per {call.per}" if name == "add" else name]
    for template, known in ((call.template(), given), (call.turn, _TURN)):
        for word, form in placeholders(template):
            if word not in known:
                per_turn = name == "add" and word in _TURN
                cure = 'Set per = "turn".' if per_turn else suggest(word, known)
                raise ValueError(f"there is no {{{word}}} here. {cure}")
            if form and not (word in ("time", "now") and is_time_format(form)):
                raise ValueError(
                    f"{{{word}:{form}}} is not a format. A time takes unix, unix_ms or a pattern "
                    "such as %Y-%m-%d"
                )
    for word in {"search": ["query"], "answer": ["prompt", "memory"]}.get(name, []):
        if word not in call.sends:
            raise ValueError(f"the request never sends {{{word}}}. Add it")
    if "cursor" in call.sends and not call.next:
        raise ValueError("{cursor} needs `next`, the path to the next cursor in the reply")
    if call.next and not call.sends & PAGING:
        raise ValueError("`next` needs {cursor}, {offset}, {page} or {page0} in the request")


def protocol(name: str) -> tuple[dict[str, str], dict[str, Any]]:
    """The arguments of one call of memcheckup's own protocol, and how its reply is read."""
    arguments = {
        "add": ("user", "session", "time", "turns"),
        "search": ("user", "query", "k", "now"),
        **dict.fromkeys(LISTINGS, ("user", "cursor")),
        "answer": ("user", "prompt", "options", "now", "memory"),
    }.get(name, ("user",))
    parts = ("sources", "score", "created_at", "retired_at", "superseded_by", "merged_from")
    listing = {"results": "memories", "fields": {part: part for part in parts}}
    usage = {"usage": {part: f"usage.{part}" for part in UsagePaths.model_fields}}
    readings: dict[str, dict[str, Any]] = {
        "add": usage,
        "search": listing | usage,
        "memories": listing | {"next": "next"},
        "edges": listing | {"results": "edges", "next": "next"},
        "summaries": listing | {"results": "summaries", "next": "next"},
        "answer": {"results": "answer"},
    }
    return {word: f"{{{word}}}" for word in arguments}, readings.get(name, {})
