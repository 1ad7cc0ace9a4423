"""Extracts roles and text from chat messages, in the shapes that SDKs and frameworks log."""

import re
import sys
from dataclasses import dataclass
from typing import Any

from memcheckup.assets.online.formats.streams import EVENTS, streamed
from memcheckup.readers.records import as_text, first_of, lookup, parsed

ROLES = {
    **dict.fromkeys(("user", "human", "customer", "用户", "客户"), "user"),
    **dict.fromkeys(
        ("assistant", "ai", "bot", "model", "agent", "助手", "机器人", "客服"), "assistant"
    ),
    **dict.fromkeys(("system", "developer", "tool", "function", "系统", "工具"), "skip"),
}

ARGUMENT = "argument"
"""The role of a traced function's argument, which may or may not be the user's message."""

ID_LIKE = re.compile(r"(?=.*[\d_@])[\w.:@/-]+|[a-z]+(?:-[a-z]+)+", re.ASCII)

_TEXT_PARTS = (
    None,
    "text",
    "input_text",
    "output_text",
    "Generation",
    "ChatGeneration",
    "LLMResult",
)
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
# Where a function takes all of a request as one object.
_REQUESTS = ("request", "req", "body", "payload", "inputs", "state")
_NOT_WORDS = re.compile(
    r"(?i)(?:id|name|model|lang|language|locale|key|version|system.*|context|memories|instructions)$"
)
# The names that a program's own fields and parameters have.
_OWN_NAMES = {
    "user": re.compile(r"(?i)(?:message|msg|input|query|question|utterance|(?<!con)text)$"),
    "assistant": re.compile(
        r"(?i)(?<!error_)(?:answer|reply|response|output|message|(?<!con)text)$"
    ),
}
# A function returns a few values, and a stream has many pieces.
_MOST_RETURNED = 3
_CLASS = re.compile(r"message(?:chunk)?$")
_BROKEN_OBJECT = re.compile(
    r"\[?(?:\{'(?:message\.)?(?:role|content)':|\w+Message\w*\(|role='\w+',? content=)"
    r"""|\[?\s*\{\s*['"](?:role|messages|contents|choices|candidates|args)['"]:"""
    r"|<[\w.]+ object at 0x|\w*(?:Completion|Response|Result)\(\s*\w+=|content=['\"].*additional_kw"
)
_TRANSCRIPT = re.compile(r"^(system|developer|user|assistant|tool|System|Human|AI): ", re.MULTILINE)
# As LangChain's `pretty_print` heads each message.
_BANNER = re.compile(r"^={9,} (System|Human|Ai|Tool) Message ={9,}$", re.MULTILINE)
_PRINTED_RESPONSE = re.compile(r"\w+(?:Response|Result|Output)\(")
MAY_BE_WRAPPED = (
    r"""^(?:(?:\[\s*)?\{\s*['"]\w|\[?[A-Z]\w+\(\s*\w+=|\[?\w+Message\w*\(|\w+=(?:['"\[<A-Z])"""
    r"|\[?\('(?:user|human|system|ai|assistant)', |response:\s+Generate|(?:candidates|parts) \{"
    rf"|b'[\[{{]|={{9,}} \w+ Message|{EVENTS})"
)
_CONTENT = ("content", "parts", "contents", "blocks")
# A model's response has a list or an object under one of these, and need not name a role.
_RESPONSES = ("choices", "candidates", "generations", "output", "parts", "content.parts")
# What gateways and tracers write in place of words that they were told not to record.
_WITHHELD = ("__REDACTED__", "redacted-by-litellm", "<truncated due to size exceeding limit>")


@dataclass(frozen=True)
class ChatMessage:
    """A message's role and text. Besides "user" and "assistant", it may be "skip" or `ARGUMENT`."""

    role: str
    text: str


UNREADABLE = ChatMessage("unreadable", "")
"""Stands for an object that was cut short, or printed in a way that cannot be read."""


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


def unwrapped(text: str) -> str | None:
    """As `cell_words`, for a cell that holds JSON or a printed Python value.

    Other text is unchanged. The result is None for a value that was cut short.
    """
    value = parsed(text)
    if (last := _last_message(value, bool(_PRINTED_RESPONSE.match(text)))) is not None:
        return last
    if isinstance(value, str):
        is_open = sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
        return None if is_open and _BROKEN_OBJECT.match(text) else text
    items = value if isinstance(value, list) else [value]
    kinds = (*_TEXT_PARTS, *_OTHER_PARTS)
    fits = all(isinstance(item, dict) and item.get("type") in kinds for item in items)
    # A bare object in JSON is more likely something that the user pasted.
    is_pasted = (
        isinstance(value, dict) and text[1:].lstrip().startswith('"') and not value.get("type")
    )
    return (fits and not is_pasted and words(items)) or text


def question_in(prompt: Any) -> Any:
    """The user's last message, if the prompt is a transcript of the dialogue. Else the prompt."""
    found = _from_text(prompt, "") if isinstance(prompt, str) else []
    return next((one.text for one in reversed(found) if one.role == "user"), prompt)


def _last_message(value: Any, is_response: bool = False) -> str | None:
    """The last message's text. None unless the value names a role or looks like a response."""
    if (reply := streamed(value)) is not None:
        return reply
    if isinstance(value, str) and not _BANNER.match(value):
        return None
    if isinstance(value, dict):
        if isinstance(inner := first_of(value, "response", "result"), dict):
            return _last_message(inner)
        is_response |= any(isinstance(lookup(value, key), list | dict) for key in _RESPONSES)
        if _role(first_of(value, "role", "type")) and not first_of(value, *_CONTENT, "data"):
            return None
    found = messages_in(value, "assistant" if is_response else "")
    texts = [one.text for one in found if one.role in ("user", "assistant")]
    return next(filter(None, reversed(texts)), "") if texts else None


def messages_in(payload: Any, side: str) -> list[ChatMessage]:
    """The messages in a span's input or output. Text that names no role gets the role `side`."""
    payload = parsed(payload)
    if (reply := streamed(payload)) is not None:
        return [ChatMessage(side, reply)]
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
        content = next(filter(None, map(fields.get, _CONTENT)), None)
        # Each call repeats the history, and a call's spans are all held in memory.
        return [ChatMessage(role, sys.intern(words(content or fields.get("text"))))]
    if fields.get("type") == "TextMessage":
        # AutoGen names the agent that speaks.
        role = "user" if fields.get("source") == "user" else "assistant"
        return [ChatMessage(role, words(fields.get("content")))]
    if fields.get("type") not in _TEXT_PARTS or fields.get("thought"):
        return []
    return _from_fields(fields, side)


def _from_fields(fields: dict[str, Any], side: str) -> list[ChatMessage]:
    history: list[ChatMessage] = []
    for key in (*_HOLDERS, *_BARE.get(side, ()), "kwargs"):
        found = messages_in(lookup(fields, key), side)
        # Beside a history that ends on a reply, the new message is a field of its own.
        if found and side == "user" and not history and found[-1].role == "assistant":
            history = found
        elif found:
            return (
                [ChatMessage(side, words(lookup(fields, key)))]
                if key == "parts"
                else history + found
            )
    if found := (_from_arguments(fields) if side == "user" else []) or _by_name(fields, side):
        return history + found
    # LangGraph puts a step's update under the step's name.
    inner = (
        value
        for key, value in fields.items()
        if isinstance(value, dict)
        if (side == "user" and key in _REQUESTS) or (len(fields) == 1 and "messages" in value)
    )
    return history or messages_in(next(inner, None), side)


def _by_name(fields: dict[str, Any], side: str) -> list[ChatMessage]:
    texts = [
        value.strip()
        for key, value in fields.items()
        if side and _OWN_NAMES[side].search(key) and not _NOT_WORDS.search(key)
        if isinstance(parsed(value), str)
    ]
    return (
        [ChatMessage(ARGUMENT, t) for t in texts] if side == "user" else _from_list(texts[:1], side)
    )


def _role(name: Any) -> str | None:
    """LangChain may give a message's class in place of its role."""
    name = name[0] if isinstance(name, list) and name else name
    return ROLES.get(_CLASS.sub("", str(name).lower()))


def _from_list(items: list[Any], side: str) -> list[ChatMessage]:
    if len(items) == 2 and isinstance(items[0], str) and (role := ROLES.get(items[0])):
        return [ChatMessage(role, words(items[1]))]
    if side and len(items) > 1 and isinstance(parsed(items[0]), str):
        if side == "assistant":
            return _returned(items)
        # A history of bare texts that ends on the user's has an odd length.
        if len(items) == 2:
            return _from_arguments({"args": items})
    return [message for item in items for message in messages_in(item, side)]


def _returned(items: list[Any]) -> list[ChatMessage]:
    """The reply in a returned list, which holds its pieces, or it among ids and memories."""
    if len(items) > _MOST_RETURNED and _is_texts(items):
        return _from_text("".join(items), "assistant")
    texts = (one for one in items if isinstance(one, str) and not ID_LIKE.fullmatch(one))
    return _from_text(next(texts, items[0]), "assistant")


def _from_arguments(call: dict[str, Any]) -> list[ChatMessage]:
    """`@observe` logs a call as its `args` and `kwargs`."""
    listed, named = call.get("args"), call.get("kwargs")
    given = list(listed) if isinstance(listed, list) else []
    if isinstance(named, dict):
        given += [value for key, value in named.items() if not _NOT_WORDS.search(key)]
    texts = [ChatMessage(ARGUMENT, one.strip()) for one in given if isinstance(parsed(one), str)]
    # A list of bare texts is more likely the memories than the conversation.
    holders = (one for one in map(parsed, given) if isinstance(one, dict | list))
    nested = (messages_in(one, "user") for one in holders if not _is_texts(one))
    spoken = next((found for found in nested if any(one.role == "user" for one in found)), [])
    # Beside a history that ends on a reply, the new message is an argument of its own.
    return spoken if spoken and spoken[-1].role == "user" else spoken + texts


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _from_text(text: str, side: str) -> list[ChatMessage]:
    for heading in (one for one in (_TRANSCRIPT, _BANNER) if one.match(text)):
        _, *pieces = heading.split(text)
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        return [ChatMessage(ROLES[role.lower()], said.strip()) for role, said in pairs]
    if text.strip() in ("", "None", "null", *_WITHHELD):
        return []
    return [UNREADABLE if _BROKEN_OBJECT.match(text) else ChatMessage(side, text.strip())]
