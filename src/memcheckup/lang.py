"""The language of cards and alerts. English is written in the code, and Chinese in data/zh."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Literal

Language = Literal["en", "zh"]
_current: ContextVar[Language] = ContextVar("language", default="en")


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(text: str, /, **values: object) -> str:
    """Our own wording, in today's language. `text` is a literal whose `{fields}` are `values`."""
    return (catalogue().get(text, text) if current() == "zh" else text).format(**values)


def N_(text: str) -> str:
    """Marks a literal that is translated later, as one in a constant or in a stored result is."""
    return text


@cache
def catalogue() -> dict[str, str]:
    parts = sorted((files("memcheckup.data") / "zh").iterdir(), key=lambda part: part.name)
    texts = [part.read_text(encoding="utf-8") for part in parts if part.name.endswith(".toml")]
    return {english: chinese for text in texts for english, chinese in tomllib.loads(text).items()}
