"""Filling the `{placeholders}` of a request.

A template is a tree, and each string in it is filled once. Nothing is parsed after filling, so
quotes and braces in a user's text stay text.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{(\w+)(?::(\w+|[^{}]*%[^{}]*))?\}")
_PER_SECOND = {"unix": 1, "unix_ms": 1000}


def placeholders(template: Any) -> Iterator[tuple[str, str | None]]:
    """Each name in the template, with its format."""
    if isinstance(template, str):
        yield from ((it[2], it[3]) for it in _PLACEHOLDER.finditer(template) if it[2])
    elif isinstance(template, dict | list | tuple):
        for item in template.items() if isinstance(template, dict) else template:
            yield from placeholders(item)


def is_time_format(form: str) -> bool:
    return form in _PER_SECOND or "%" in form


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """Fill every placeholder in a template.

    A string that is only a placeholder takes its value's type. A key whose value is None is left
    out.
    """
    if isinstance(template, dict):
        filled = {fill_text(key, values): fill(item, values) for key, item in template.items()}
        return {key: item for key, item in filled.items() if item is not None}
    if isinstance(template, list | tuple):
        return [fill(item, values) for item in template]
    if not isinstance(template, str):
        return template
    whole = _PLACEHOLDER.fullmatch(template)
    return _value(whole, values) if whole and whole[2] else fill_text(template, values)


def fill_text(template: str, values: Mapping[str, Any], escape: Callable[[str], str] = str) -> str:
    """Fill the placeholders in a string, passing each value through `escape`."""

    def replacement(found: re.Match[str]) -> str:
        return f"{{{found[1]}}}" if found[1] else escape(_as_text(_value(found, values)))

    return _PLACEHOLDER.sub(replacement, template)


def _value(found: re.Match[str], values: Mapping[str, Any]) -> Any:
    value, form = values[found[2]], found[3]
    if not isinstance(value, datetime):
        return value
    if form in _PER_SECOND:
        return int(value.timestamp() * _PER_SECOND[form])
    time = value.astimezone(UTC)
    return time.strftime(form) if form else time.isoformat().replace("+00:00", "Z")


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
