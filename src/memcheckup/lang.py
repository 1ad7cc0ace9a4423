"""The language of cards and alerts. English is written in the code, and Chinese in data/zh.

Results are measured and stored in English, and put into the reader's language only when shown.
In a translation, `{field}` is copied as it is, `{field!t}` must be more of our own wording,
`{field!l}` is a list of that, and `{field!e}` is an error's text, which runs to the message's end.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from memcheckup.retelling import Phrasebook, run_on

Language = Literal["en", "zh"]
_current: ContextVar[Language] = ContextVar("language", default="en")
_CONVERSION = re.compile(r"![tle](?=[:}])")


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """For showing a card, and never for building or storing one."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(text: str, /, **values: object) -> str:
    """Our own wording, in today's language. `text` is a literal whose `{fields}` are `values`."""
    return _CONVERSION.sub("", said(text)).format(**values)


def N_(text: str) -> str:
    """Marks a literal that is translated later, as one in a constant or in a stored result is."""
    return text


def said(text: str) -> str:
    """A constant of ours, in today's language."""
    return catalogue().get(text, text) if current() == "zh" else text


def retold(text: str | None, terms: Mapping[str, str] | None = None) -> str:
    """A message that was composed in English, in today's language. What the catalogue does not
    know stays as it is. `terms` are further words that its `!t` and `!l` fields may hold."""
    if not text or current() == "en":
        return text or ""
    if terms:
        return replace(_phrasebook(), whole={**catalogue(), **terms}).retell(text)
    return _retold(text)


def sentences(parts: Iterable[str | None]) -> str:
    """One after another. No space follows Chinese punctuation."""
    kept = list(filter(None, parts))
    return run_on(kept) if current() == "zh" else " ".join(kept)


def commas(parts: Iterable[str | None]) -> str:
    """Clauses, or the facts about one thing."""
    return ("，" if current() == "zh" else ", ").join(filter(None, parts))


def series(items: Iterable[str]) -> str:
    """Things of one kind, with no "and"."""
    return ("、" if current() == "zh" else ", ").join(items)


@cache
def catalogue() -> dict[str, str]:
    parts = sorted((files("memcheckup.data") / "zh").iterdir(), key=lambda part: part.name)
    texts = [part.read_text(encoding="utf-8") for part in parts if part.name.endswith(".toml")]
    return {english: chinese for text in texts for english, chinese in tomllib.loads(text).items()}


@cache
def _phrasebook() -> Phrasebook:
    return Phrasebook.of(catalogue())


@lru_cache(maxsize=4096)
def _retold(text: str) -> str:
    return _phrasebook().retell(text)
