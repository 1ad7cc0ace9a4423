"""Parses a service's replies.

One that does not fit the mapping is an error, not an empty result.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

from memcheckup.contract import Edge, Memory, Usage
from memcheckup.resources.calls.web import shortened
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.llm.completion import token_count
from memcheckup.resources.systems.adapters.service.mapping import (
    STRUCTURE,
    Fields,
    MappedCall,
    UsagePaths,
)

MISSING: Any = object()
_MORE = re.compile(r"(?i)(has_?)?(more|next)(_?page)?(_?(cursor|token|url|offset))?|(end_?)?cursor")
# These are absent from most memories, so their absence does not show a wrong path.
_SOMETIMES = ("retired_at", "superseded_by", "merged_from")
_TRIPLE = ("source", "relation", "target")
# As seconds this is the year 5138, and as milliseconds 1973.
_LARGEST_SECONDS = 1e11


class Refused(SystemFault):
    """The service answered, with a failure. `said` is its own words."""

    def __init__(self, message: str, said: str = "") -> None:
        super().__init__(message)
        self.said = said


def at(node: Any, path: str) -> Any:
    """The value at a path such as `data.items`, `hits.0` or `groups.*.items`, or else MISSING."""
    if not path:
        return node
    key, _, rest = path.partition(".")
    node = decoded(node)
    if key == "*" and isinstance(node, list | dict):
        found = [at(item, rest) for item in (node.values() if isinstance(node, dict) else node)]
        present = [
            item if isinstance(item, list) else [item] for item in found if item is not MISSING
        ]
        return MISSING if found and not present else [it for items in present for it in items]
    if isinstance(node, dict) and key in node:
        return at(node[key], rest)
    if isinstance(node, list) and key.isdecimal() and int(key) < len(node):
        return at(node[int(key)], rest)
    return MISSING


def decoded(node: Any) -> Any:
    """Parse a string that holds JSON, as tools often return. Other values are unchanged."""
    if isinstance(node, str) and node.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(node)
    return node


def usage_of(reply: Any, paths: UsagePaths) -> Usage:
    """What the reply says that its call spent. A part that it lacks is not known."""

    def amount(path: str | None) -> float | None:
        found: Any = at(reply, path) if path else None
        with suppress(TypeError, ValueError, OverflowError):
            if not isinstance(found, bool) and 0 <= float(found) < 1e12:
                return float(found)
        return None

    tokens_out = token_count(amount(paths.tokens_out)) if paths.tokens_out else 0
    return Usage(token_count(amount(paths.tokens_in)), tokens_out, amount(paths.cost))


def refuse_failure(name: str, reply: Any) -> None:
    """Raise `Refused` if the body of a successful reply reports a failure."""
    if isinstance(reply, dict) and (
        any(reply.get(key) for key in ("error", "errors"))
        or any(reply.get(key) is False for key in ("ok", "success"))
        or reply.get("status") in ("error", "failed")
    ):
        said = excerpt(reply)
        raise Refused(f"The reply to `{name}` reports a failure: {said}", said)


class ReplyReader:
    """Parses the replies to one call. `mapped` is false on the protocol, where cures differ."""

    def __init__(self, name: str, call: MappedCall, fields: Fields, mapped: bool) -> None:
        self.name, self.call, self.fields, self._mapped = name, call, fields, mapped
        named = fields.model_fields_set - {*_SOMETIMES, *_TRIPLE, "time_format"}
        if name in STRUCTURE:
            # The paths that all calls share were written for memories.
            named &= {"user", *call.fields.model_fields_set}
        self._unseen = named - {"score"} if name == "memories" else named

    def answer(self, reply: Any) -> str:
        """The text of an agent's answer."""
        text = at(reply, self.call.results)
        if isinstance(text, bool) or not isinstance(text, str | int | float):
            raise self._misfit(reply, f"no text at '{self.call.results}'", "results", str)
        return str(text)

    def items(self, reply: Any) -> list[Any]:
        """The raw results in a reply."""
        found = decoded(at(reply, self.call.results))
        if isinstance(found, str):
            if self.call.empty_if and self.call.empty_if in found and len(found.splitlines()) == 1:
                return []
            if self.call.pattern and (matches := list(self.call.pattern.finditer(found))):
                return [match.groupdict() or match[0] for match in matches]
            if self._mapped:
                raise SystemFault(
                    f"The reply to `{self.name}` is plain text: '{excerpt(found)}'. Set "
                    f"{self.name}.pattern to match each memory, and {self.name}.empty_if to the "
                    "words that mean none."
                )
        if found is None and self.call.results:
            return []  # Go, for one, writes an empty list as null.
        if not isinstance(found, list):
            raise self._misfit(reply, f"no list at '{self.call.results}'", "results", list)
        return found

    def records(self, items: list[Any], user: str) -> list[Any]:
        """The user's results: `Edge`s for the `edges` call, and `Memory`s for the others."""
        for part in sorted(self._unseen) if items and self._mapped else ():
            if (path := getattr(self.fields, part)) and all(at(i, path) is MISSING for i in items):
                raise self._misfit(items[0], f"a result with no '{path}'", f"fields.{part}", object)
        if items:
            self._unseen = set()
        owner, read = self.fields.user, self._edge if self.name == "edges" else self._memory
        return [read(item) for item in items if not owner or user in _ids(at(item, owner))]

    def refuse_unread_pages(self, reply: Any) -> None:
        """Raise if the reply points to a further page that the mapping would not read."""
        for path, value in _paths(reply, into_lists=False):
            if value and _MORE.fullmatch(path.rpartition(".")[2]):
                cure = (
                    f"Set {self.name}.next, and send {{cursor}}, {{offset}} or {{page}}."
                    if self._mapped
                    else "Give the cursor as 'next'."
                )
                raise SystemFault(f"The reply to `{self.name}` has more pages ('{path}'). {cure}")

    def _part(self, item: Any, name: str) -> Any:
        path = getattr(self.fields, name)
        return None if not path or (value := at(item, path)) is MISSING else value

    def _edge(self, item: Any) -> Edge:
        part = partial(self._part, item)
        for name in _TRIPLE:
            if not isinstance(part(name), str | int | float):
                lack = f"a link with no text at '{getattr(self.fields, name)}'"
                raise self._misfit(item, lack, f"fields.{name}", str)
        source, relation, target = (str(part(name)) for name in _TRIPLE)
        retired_at = self._time("retired_at", part("retired_at"))
        return Edge(source, relation, target, _ids(part("sources")), retired_at)

    def _memory(self, item: Any) -> Memory:
        part = partial(self._part, item)
        text = part("text")
        if text is None and isinstance(item, str) and "text" not in self.fields.model_fields_set:
            text = item
        if isinstance(text, list) and all(isinstance(line, str) for line in text):
            text = "\n".join(text)
        if not isinstance(text, str):
            lack = f"a result with no text at '{self.fields.text}'"
            raise self._misfit(item, lack, "fields.text", str)
        try:
            score = None if part("score") is None else float(part("score"))
        except (TypeError, ValueError):
            raise self._misfit(item, "a score that is no number", "fields.score", float) from None
        digest = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
        return Memory(
            id=next(iter(_ids(part("id"))), digest),
            text=text,
            sources=_ids(part("sources")),
            score=score,
            created_at=self._time("created_at", part("created_at")),
            retired_at=self._time("retired_at", part("retired_at")),
            superseded_by=next(iter(_ids(part("superseded_by"))), None),
            merged_from=_ids(part("merged_from")),
        )

    def _time(self, part: str, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            time = _parsed(str(value).strip(), self.fields.time_format)
        except (ValueError, OverflowError, OSError):
            cure = "Set fields.time_format." if self._mapped else "Give it in ISO 8601."
            message = f"The reply to `{self.name}` has a {part} that is no time"
            raise SystemFault(f"{message}: '{excerpt(value)}'. {cure}") from None
        # Go's zero time stands for none.
        return None if time.year == 1 else time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)

    def _misfit(self, node: Any, lack: str, key: str, kind: type) -> SystemFault:
        paths = [f"'{path}'" for path, value in _paths(decoded(node)) if isinstance(value, kind)]
        if not self._mapped:
            cure = "Make the service follow the protocol, or map its calls in `options`."
        elif paths:
            cure = f"Set {self.name}.{key} to one of {', '.join(paths[:12])}."
        else:
            cure = f"Correct {self.name}.{key}."
        return SystemFault(
            f"The reply to `{self.name}` has {lack}. {cure} It gave: {excerpt(node)}"
        )


def _parsed(text: str, form: str | None) -> datetime:
    if form:
        with suppress(ValueError, re.error):
            return datetime.strptime(text, form)  # noqa: DTZ007
    if re.fullmatch(r"\d{9,}(\.\d+)?", text):
        seconds = float(text)
        while seconds > _LARGEST_SECONDS:
            seconds /= 1000
        return datetime.fromtimestamp(seconds, UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return parsedate_to_datetime(text)


def _ids(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(str(item) for item in items if item not in (None, "", MISSING))


def _paths(node: Any, into_lists: bool = True, depth: int = 4) -> Iterator[tuple[str, Any]]:
    if isinstance(node, list) and into_lists:
        node = {"0": node[0]} if node else {}
    for key, value in node.items() if isinstance(node, dict) and depth else ():
        yield key, value
        yield from ((f"{key}.{path}", it) for path, it in _paths(value, into_lists, depth - 1))


def excerpt(node: Any) -> str:
    """The start of a value, for an error message."""
    return shortened(node if isinstance(node, str) else json.dumps(node, ensure_ascii=False))
