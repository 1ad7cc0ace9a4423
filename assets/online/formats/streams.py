"""Joins a reply that was logged as a stream of chunks."""

import re
from typing import Any

from memcheckup.readers.records import first_of, lookup, parsed

EVENTS = r"(?:event: [\w.]+\s+)?data: ?\{"
"""How server-sent events begin."""
_DATA = re.compile(r"^data: ?(.*)", re.MULTILINE)


def streamed(payload: Any) -> str | None:
    """The reply's text, or None unless the payload is a list of chunks or server-sent events."""
    if isinstance(payload, str) and re.match(EVENTS, payload):
        payload = [parsed(data) for data in _DATA.findall(payload)]
    if not isinstance(payload, list):
        return None
    pieces = [piece for piece in map(_piece, payload) if piece is not None]
    parts = [part for one in pieces for part in (one if isinstance(one, list) else [one])]
    texts = (first_of(p, "text", "content") for p in parts if not lookup(p, "thought"))
    return "".join(text for text in texts if isinstance(text, str)).strip() if pieces else None


def _piece(chunk: Any) -> Any:
    match chunk:
        case {"candidates": [{"content": {"parts": piece}}, *_]}:
            return piece
        case {"choices": [{"delta": piece}, *_]} | {"type": "content_block_delta", "delta": piece}:
            return piece
        case {"type": "response.output_text.delta", "delta": text}:
            return {"text": text}
    return None
