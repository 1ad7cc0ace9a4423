"""Finding the words in chat messages, in the shapes that SDKs and frameworks log them."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from memcheckup.logs.records import as_text, lookup, parsed

ROLES = {
    **dict.fromkeys(("user", "human", "customer", "用户", "客户"), "user"),
    **dict.fromkeys(
        ("assistant", "ai", "bot", "model", "agent", "助手", "机器人", "客服"), "assistant"
    ),
    **dict.fromkeys(("system", "developer", "tool", "function", "系统", "工具"), "skip"),
}

_TEXT_PARTS = (None, "text", "input_text", "output_text")
# Where frameworks put a conversation, and then where they put one side's bare words.
_HOLDERS = ("messages", "new_message", "contents", "choices.0", "generations.0.0", "message")
_BARE = {
    "user": ("input", "question", "query", "user_input", "prompt", "content", "text", "args.0"),
    "assistant": ("output", "answer", "response", "result", "completion", "content", "text", "raw"),
}
_QUOTED = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_PRINTED = re.compile(rf"role='(\w+)',? content=(?:{_QUOTED}|None)")
_TRANSCRIPT = re.compile(r"^(system|developer|user|assistant|tool): ", re.MULTILINE)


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
    return (as_text(content) or "").strip()


def messages_in(payload: Any, side: str) -> list[Message]:
    """The messages in a span's input or output. Words that name no role are `side`'s."""
    payload = parsed(payload)
    if isinstance(payload, str):
        return _from_text(payload, side)
    if isinstance(payload, list):
        return [message for item in payload for message in messages_in(item, side)]
    if not isinstance(payload, dict):
        return []
    fields = payload["kwargs"] if "lc" in payload and "kwargs" in payload else payload
    if not isinstance(fields, dict):
        return []
    if role := ROLES.get(str(fields.get("role") or fields.get("type")).lower()):
        content = fields.get("content") or fields.get("parts") or fields.get("contents")
        return [Message(role, words(content or fields.get("text")))]
    if fields.get("type") not in _TEXT_PARTS:
        return []
    for key in (*_HOLDERS, *_BARE[side], "kwargs"):
        if found := messages_in(lookup(fields, key), side):
            return found
    return []


def _from_text(text: str, side: str) -> list[Message]:
    if printed := _PRINTED.match(text):
        try:
            content = ast.literal_eval(printed[2] or "''")
        except (SyntaxError, ValueError):
            return []
        return [Message(ROLES.get(printed[1], "skip"), content.strip())]
    if _TRANSCRIPT.match(text):
        _, *pieces = _TRANSCRIPT.split(text)
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        return [Message(ROLES[role], said.strip()) for role, said in pairs]
    return (
        []
        if text.strip() in ("", "None", "null", "__REDACTED__")
        else [Message(side, text.strip())]
    )
