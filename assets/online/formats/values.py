"""Interprets single cells: roles, flags, feedback and retrieved memories."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from memcheckup.assets.online.formats.messages import ROLES
from memcheckup.readers.records import as_text, fold, lookup, parsed, whole_characters
from memcheckup.settings.logs import LogValues

T = TypeVar("T")

# What databases, pandas and spreadsheets write for nothing.
BLANKS = (
    "",
    "-",
    "NULL",
    "null",
    "None",
    "NaN",
    "nan",
    "NaT",
    "NA",
    "<NA>",
    "N/A",
    "n/a",
    "#N/A",
    "\\N",
    "undefined",
)

FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "是"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "否"), False),
}
_COMPLETED = FLAGS | {
    **dict.fromkeys(("complete", "completed", "done", "success", "完成", "已完成"), True),
    **dict.fromkeys(("incomplete", "abandoned", "failed", "未完成"), False),
}
_THUMBS = [thumb + gap for thumb in ("thumb", "thumbs") for gap in ("", " ", "_", "-")]
_UP = ("1", "true", "up", "upvote", "like", "liked", "positive", "good", "helpful")
_DOWN = ("-1", "false", "down", "downvote", "dislike", "disliked", "negative", "bad", "unhelpful")
_FEEDBACK = {
    **{thumb + way: sign for thumb in _THUMBS for way, sign in (("up", 1), ("down", -1))},
    **dict.fromkeys((*_UP, "👍", "赞", "点赞"), 1),
    **dict.fromkeys((*_DOWN, "👎", "踩", "点踩"), -1),
    **dict.fromkeys(("0", "none", "neutral"), 0),
    **{
        form.format(stars, "★" * stars, "★" * stars + "☆" * (5 - stars), "⭐" * stars): sign
        for stars, sign in enumerate((-1, -1, 0, 1, 1), 1)
        for form in ("{} star", "{} stars", "{}/5", "{}星", "{1}", "{2}", "{3}")
    },
}
_MEMORY_TEXT = ("text", "memory", "content", "page_content", "fact", "document.content")
MEMORY_LISTS = ("results", "memories", "documents", "records")


def label(word: str) -> str:
    """Normalize a cell, so that `User` equals `user.`, and `+1` equals `1.00`."""
    plain = unicodedata.normalize("NFKC", word).strip().lower().replace("−", "-").rstrip(".。")
    try:
        return f"{float(plain):.15g}"
    except ValueError:
        return plain


def labelled(meanings: Mapping[str, T]) -> dict[str, T]:
    """The mapping with its keys normalized by `label`."""
    return {label(word): meaning for word, meaning in meanings.items()}


def roles(values: LogValues) -> dict[str, str]:
    """What each role's name means: the built-in names, with the settings' own on top."""
    return {**ROLES, **labelled(values.role)}


def completions(values: LogValues) -> dict[str, bool]:
    """What each value of `task_completed` means, as in `roles`."""
    return _COMPLETED | labelled(values.task_completed)


def feedbacks(values: LogValues) -> dict[str, int]:
    """What each value of `feedback` means, as in `roles`."""
    return {**_FEEDBACK, **labelled(values.feedback)}


def memories(value: Any) -> list[dict[str, Any]] | None:
    """A look-up's results as `text` and `retired`, or None where they cannot be read."""
    value = parsed(value)
    if isinstance(value, dict):
        value = next((value[key] for key in MEMORY_LISTS if key in value), [value])
    if not isinstance(value, list):
        return None
    found = []
    for item in value:
        text, retired = item, None
        if isinstance(item, dict):
            texts = (lookup(item, key) for key in _MEMORY_TEXT)
            text = next((text for text in texts if text is not None), None)
            marks = {_is_retired(item), _is_retired(lookup(item, "metadata"))} - {None}
            retired = any(marks) if marks else None
        if text is None:
            return None
        found.append({"text": whole_characters(as_text(text) or "").strip(), "retired": retired})
    return found


def memories_as_json(cell: str) -> str | None:
    found = memories(cell)
    return None if found is None else json.dumps(found, ensure_ascii=False)


def _is_retired(item: Any) -> bool | None:
    """None if the log has no such field, since its absence must not give a stale rate of 0."""
    item = parsed(item)
    if not isinstance(item, dict):
        return None
    if lookup(item, "retired") is None and fold("retired_at") not in map(fold, map(str, item)):
        return None
    since = as_text(lookup(item, "retired_at")) or ""
    flag = as_text(lookup(item, "retired")) or ""
    return FLAGS.get(label(flag), False) or (since not in BLANKS and FLAGS.get(label(since), True))
