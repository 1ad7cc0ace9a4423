"""How stored records keep their messages.

A record holds each sentence in English, as it always has. Its key `messages` adds the id and the
arguments of those that are ours. A record without that key is from the first release.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel

from memcheckup.lang import Message, edit
from memcheckup.resources.store.old_sentences import recognize

Model = TypeVar("Model", bound=BaseModel)


def dump(model: BaseModel, redact: Callable[[str], str] = str, **options: Any) -> dict[str, Any]:
    """The model as JSON data. `redact` is applied to its messages, and `options` are pydantic's."""
    found = {}

    def save(message: Message) -> str:
        if isinstance(text := edit(message, redact), Message):
            found[text] = text.to_json()
        return str(text)

    data = model.model_dump(mode="json", context={"save_message": save}, **options)
    return data | {"messages": list(found.values())}


def load(text: str | bytes, kind: type[Model]) -> Model:
    """Raises `ValidationError`."""

    @cache
    def known() -> dict[str, Message] | None:
        listed = json.loads(text).get("messages")
        if not isinstance(listed, list):
            return None
        return {message: message for message in map(Message.from_json, listed)}

    def restore(value: object) -> object:
        if not isinstance(value, str):
            return value
        messages = known()
        return recognize(value) if messages is None else messages.get(value, value)

    return kind.model_validate_json(text, context={"load_message": restore})
