"""Finding the words in chat messages, in the shapes that SDKs and frameworks log them."""

import re
import sys
from dataclasses import dataclass
from typing import Any

from memcheckup.logs.records import as_text, first_of, lookup, parsed

ROLES = {
    **dict.fromkeys(("user", "human", "customer", "用户", "客户"), "user"),
    **dict.fromkeys(
        ("assistant", "ai", "bot", "model", "agent", "助手", "机器人", "客服"), "assistant"
    ),
    **dict.fromkeys(("system", "developer", "tool", "function", "系统", "工具"), "skip"),
}

ARGUMENT = "argument"
"""The role of a traced function's argument, which may or may not be the user's message."""

_TEXT_PARTS = (None, "text", "input_text", "output_text", "Generation", "ChatGeneration")
_OTHER_PARTS = ("image", "image_url", "input_image", "file", "tool_use", "tool_result", "thinking")
# Where frameworks put a conversation, and then where they put one side's bare words.
_HOLDERS = (
    *("messages", "new_message", "contents", "choices.0", "candidates.0.content"),
    *("generations.0.0", "generations.0", "message", "delta"),
)
_BARE = {
    "user": (
        *("input", "question", "query", "user_input", "user_message", "user_query", "msg"),
        *("prompt", "content", "text", "parts"),
    ),
    "assistant": (
        *("output", "answer", "response", "reply", "result", "completion"),
        *("content", "text", "parts", "raw"),
    ),
}
_NOT_WORDS = re.compile(r"(?i)(?:id|name|model|lang|language|locale|key|version|system.*)$")
_CLASS = re.compile(r"message(?:chunk)?$")
_BROKEN_OBJECT = re.compile(
    r"\[?(?:\{'(?:message\.)?(?:role|content)':|\w+Message\w*\(|role='\w+',? content=)"
    r"|<[\w.]+ object at 0x"
)
_TRANSCRIPT = re.compile(r"^(system|developer|user|assistant|tool|System|Human|AI): ", re.MULTILINE)
MAY_BE_WRAPPED = (
    r"""^(?:(?:\[\s*)?\{\s*['"]\w|\[?[A-Z]\w+\(\s*\w+=|\[?\w+Message\w*\(|\w+=(?:['"\[<A-Z]))"""
)
_RESPONSES = ("choices", "candidates", "generations", "message", "messages", "contents")
# What gateways and tracers write in place of words that they were told not to record.
_WITHHELD = ("__REDACTED__", "redacted-by-litellm", "<truncated due to size exceeding limit>")


@dataclass(frozen=True)
class Message:
    role: str
    text: str


def words(content: Any) -> str:
    """The text of a message's content, without its images, reasoning and tool calls."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(words, content)))
    if isinstance(content, dict):
        if content.get("type") not in _TEXT_PARTS or content.get("thought"):
            return ""
        return words(content.get("text") or content.get("content") or content.get("parts"))
    text = (as_text(content) or "").strip()
    return "" if text in _WITHHELD else text


def cell_words(value: Any) -> str:
    """As `words`, for a cell that may hold a whole message, a history or a model's response."""
    last = _last_message(value)
    return words(value) if last is None else last


def unwrapped(text: str) -> str:
    """As `cell_words`, for such a value in JSON or as Python prints it. Other text stays."""
    value = parsed(text)
    if (last := _last_message(value)) is not None:
        return last
    items = value if isinstance(value, list) else [value]
    kinds = (*_TEXT_PARTS, *_OTHER_PARTS)
    fits = all(isinstance(item, dict) and item.get("type") in kinds for item in items)
    # A bare object in JSON is more likely something that the user pasted.
    is_pasted = isinstance(value, dict) and text.startswith("{") and not value.get("type")
    return (fits and not is_pasted and words(items)) or text


def _last_message(value: Any) -> str | None:
    """None unless the value names a role or is shaped as a response."""
    if isinstance(value, dict) and not any(
        isinstance(value.get(key), list | dict) for key in (*_RESPONSES, "output")
    ):
        value = [value] if first_of(value, "content", "parts", "kwargs", "data") else []
    is_gemini = isinstance(value, dict) and "candidates" in value
    found = (
        messages_in(value, "assistant" if is_gemini else "") if not isinstance(value, str) else []
    )
    texts = [one.text for one in found if one.role in ("user", "assistant")]
    return next(filter(None, reversed(texts)), "") if texts else None


def messages_in(payload: Any, side: str) -> list[Message]:
    """The messages in a span's input or output. Words that name no role are `side`'s."""
    payload = parsed(payload)
    if isinstance(payload, str):
        return _from_text(payload, side)
    if isinstance(payload, list):
        return _from_list(payload, side)
    if not isinstance(payload, dict):
        return []
    fields = payload["kwargs"] if "lc" in payload and "kwargs" in payload else payload
    if not isinstance(fields, dict):
        return []
    classes = payload.get("id") if "lc" in payload else None
    named = fields.get("role") or fields.get("type") or (isinstance(classes, list) and classes[-1:])
    if role := _role(named):
        fields = fields["data"] if isinstance(fields.get("data"), dict) else fields
        content = fields.get("content") or fields.get("parts") or fields.get("contents")
        # Each call repeats the history, and a call's spans are all held in memory.
        return [Message(role, sys.intern(words(content or fields.get("text"))))]
    if fields.get("type") not in _TEXT_PARTS or fields.get("thought"):
        return []
    for key in (*_HOLDERS, *_BARE.get(side, ()), "kwargs"):
        if found := messages_in(lookup(fields, key), side):
            return [Message(side, words(lookup(fields, key)))] if key == "parts" else found
    return _from_arguments(fields) if side == "user" else []


def _role(name: Any) -> str | None:
    """LangChain may give a message's class in place of its role."""
    name = name[0] if isinstance(name, list) and name else name
    return ROLES.get(_CLASS.sub("", str(name).lower()))


def _from_list(items: list[Any], side: str) -> list[Message]:
    if len(items) == 2 and isinstance(items[0], str) and (role := ROLES.get(items[0])):
        return [Message(role, words(items[1]))]
    pieces = [first_of(item, "candidates.0.content.parts", "choices.0.delta") for item in items]
    if len(items) > 1 and pieces[0] is not None:
        # A streamed reply, whose pieces keep their spaces.
        parts = [part for one in pieces for part in (one if isinstance(one, list) else [one])]
        texts = (first_of(p, "text", "content") for p in parts if not lookup(p, "thought"))
        return [Message(side, "".join(text for text in texts if isinstance(text, str)).strip())]
    return [message for item in items for message in messages_in(item, side)]


def _from_arguments(call: dict[str, Any]) -> list[Message]:
    """`@observe` logs a call as its `args` and `kwargs`."""
    listed, named = call.get("args"), call.get("kwargs")
    given = list(listed) if isinstance(listed, list) else []
    if isinstance(named, dict):
        given += [value for key, value in named.items() if not _NOT_WORDS.search(key)]
    texts = [Message(ARGUMENT, one.strip()) for one in given if isinstance(parsed(one), str)]
    # A list of bare texts is more likely the memories than the conversation.
    holders = (one for one in map(parsed, given) if isinstance(one, dict | list))
    nested = (messages_in(one, "user") for one in holders if not _is_texts(one))
    spoken = next((found for found in nested if any(one.role == "user" for one in found)), [])
    # Beside a history that ends on a reply, the new message is an argument of its own.
    return spoken if spoken and spoken[-1].role == "user" else spoken + texts


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _from_text(text: str, side: str) -> list[Message]:
    if _TRANSCRIPT.match(text):
        _, *pieces = _TRANSCRIPT.split(text)
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        return [Message(ROLES[role.lower()], said.strip()) for role, said in pairs]
    if text.strip() in ("", "None", "null", *_WITHHELD) or _BROKEN_OBJECT.match(text):
        return []
    return [Message(side, text.strip())]
