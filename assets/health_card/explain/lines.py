"""Indented lines of text, and printing them in a terminal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from memcheckup.display import wording
from memcheckup.display.wrapping import Wrapped
from memcheckup.lang import _, current

_LONGEST_TEXT = 600


class Line(NamedTuple):
    depth: int
    words: str
    style: str = ""


Lines = Iterator[Line]


def show(lines: Iterable[Line], console: Console) -> None:
    """Prints `Text` only, which Rich never reads as markup or emoji codes."""
    for depth, words, style in lines:
        encoded = wording.plain(words).encode(console.encoding, "backslashreplace")
        text = Text(encoded.decode(console.encoding), style)
        width = max(20, console.width - 2 * depth - 2)
        # In a pipe each item keeps to one line, for grep.
        parts = Wrapped(text).lines(width) if console.is_terminal and current() == "zh" else [text]
        if console.is_terminal:
            parts = [line for part in parts for line in part.wrap(console, width)]
        for row, part in enumerate(parts):
            console.print(Text("  " * (depth + bool(row))) + part, soft_wrap=True)


def item(depth: int, head: str, words: str, style: str = "") -> Line:
    return Line(depth, wording.headed(head, words), style)


def section(title: str, body: Iterable[Line]) -> Lines:
    if lines := list(body):
        yield from (Line(0, title, "bold"), *lines)


def quoted(text: str) -> str:
    return _('"{text}"', text=wording.clip(text, _LONGEST_TEXT))
