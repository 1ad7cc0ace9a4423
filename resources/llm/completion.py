"""Parses a chat completion.

A reply that is cut off, refused or empty is an error, not an answer.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from memcheckup.resources.hosting.faults import SystemFault, Transient
from memcheckup.resources.llm.reasoning import without_reasoning

_UNPARSED_CALL = re.compile(r"<tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>|<function=")
_CUT_OFF = ("length", "max_tokens", "model_length")
_FILTERED = ("content_filter", "safety", "refusal", "sensitive", "recitation")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
# Reasoning models want these back with their tool calls.
_HANDED_BACK = ("reasoning_content", "reasoning_details")


class EmptyReply(SystemFault):
    """The model finished normally, but wrote nothing."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]
    """Empty where the model did not write a JSON object."""


@dataclass(frozen=True)
class Completion:
    """A model's complete reply."""

    text: str
    """The text without the model's reasoning. It is empty only if there are tool calls."""
    tool_calls: tuple[ToolCall, ...] = ()
    tokens_in: int | None = None
    tokens_out: int | None = None
    message: dict[str, Any] = field(default_factory=dict, repr=False)
    """This reply as a message, to send back when the conversation continues."""


def read_completion(body: Any, tools_offered: bool) -> Completion:
    """Parse a response's body. Raises `SystemFault`, or `Transient` if a retry may help."""
    try:
        if body.get("error"):
            raise _reported(body["error"])
        choice = body["choices"][0]
        _check_ending(str(choice.get("finish_reason")).lower())
        message = choice["message"]
        content = _content(message.get("content"))
        raw = message.get("tool_calls") or []
        calls = tuple(_tool_call(call, at) for at, call in enumerate(raw))
    except (AttributeError, LookupError, TypeError):
        raise SystemFault("The reply is not a chat completion. Check `base_url`.") from None
    if message.get("refusal"):
        raise SystemFault("The model refused the request.")
    if calls and not tools_offered:
        raise SystemFault("The model called a tool, though none was offered.")
    text = without_reasoning(content)
    if not text and not calls:
        raise EmptyReply("The reply is empty. If the model reasons first, raise `max_tokens`.")
    if tools_offered and not calls and _UNPARSED_CALL.search(text):
        raise SystemFault("The server gave a tool call as text. Turn on its tool-call parser.")
    again = {"role": "assistant", "content": content}
    again |= {key: message[key] for key in _HANDED_BACK if message.get(key)}
    called = {"tool_calls": [*map(_as_sent, raw, calls)]} if calls else {}
    return Completion(text, calls, *tokens_of(body), again | called)


def tokens_of(body: Mapping[str, Any]) -> tuple[int | None, int | None]:
    """The input and output tokens that a response's body reports."""
    usage = body["usage"] if isinstance(body.get("usage"), dict) else {}
    return token_count(usage.get("prompt_tokens")), token_count(usage.get("completion_tokens"))


def token_count(value: Any) -> int | None:
    """The value as a number of tokens, or None if it is not a valid count."""
    whole = isinstance(value, int | float) and 0 <= value < 2**53 and value == int(value)
    return int(value) if whole and not isinstance(value, bool) else None


def _reported(error: Any) -> SystemFault:
    details = error if isinstance(error, Mapping) else {"message": error}
    message = f"The endpoint reported an error: {details.get('message') or details}"
    passing = re.fullmatch(r"408|429|5\d\d", str(details.get("code")))
    return Transient(message) if passing else SystemFault(message)


def _check_ending(reason: str) -> None:
    if reason in _CUT_OFF:
        raise SystemFault("The reply was cut off at the token limit. Raise `max_tokens`.")
    if reason in _FILTERED:
        raise SystemFault("The endpoint's content filter withheld the reply.")
    if reason in _BROKEN_OFF:
        raise Transient(f"The endpoint broke off its reply ({reason}).")


def _content(content: Any) -> str:
    if isinstance(content, list):
        said = (part for part in content if part["type"] == "text" and not part.get("thought"))
        content = "".join(part["text"] for part in said)
    # Half a surrogate pair, from text cut in the middle of an emoji, cannot be stored.
    return "" if content is None else str(content.encode("utf-8", "replace").decode())


def _tool_call(call: Any, at: int) -> ToolCall:
    arguments = call["function"].get("arguments")
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        arguments = None
    return ToolCall(
        str(call.get("id") or f"call_{at}"),
        str(call["function"]["name"]),
        arguments if isinstance(arguments, dict) else {},
    )


def _as_sent(raw: dict[str, Any], call: ToolCall) -> dict[str, Any]:
    """A tool call to send back.

    Its arguments are written again, since a server refuses its own broken JSON. Other keys, such as
    a signature, are kept.
    """
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return raw | {"id": call.id, "type": "function", "function": function}
