"""Printing a card, and the exit code that follows from it."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from rich.console import Console

from memcheckup.cli.options import ENDINGS, Format, Lang
from memcheckup.display.wording import plain
from memcheckup.errors import EXIT_CODES
from memcheckup.files import write_text
from memcheckup.lang import Language, speaking
from memcheckup.schema.card import Card, worst
from memcheckup.settings import Settings


def say(text: str) -> None:
    """Tell the person at the terminal. Standard output is kept for the card."""
    print(plain(text), file=sys.stderr)


def language(settings: Settings, asked: Lang | None) -> Language:
    return settings.lang if asked is None else asked.value


def show(
    card: Card,
    form: Format,
    outputs: Sequence[Path] | None,
    extra: Mapping[str, Any] | None = None,
    sections: Sequence[str] = (),
    language: Language = "en",
    alone: bool = False,
    full: bool = False,
) -> None:
    """`extra` holds further keys for the JSON, and `sections` the panels for a terminal,
    which `alone` shows without the rest. The JSON is the same in every language."""
    # Files come first, as a pipe such as `| head` may close while the card is being printed.
    write(card, outputs or (), extra, language)
    with speaking(language):
        if form is Format.table:
            from memcheckup.assets.health_card.render import screen, table

            with terminal(language) as console:
                if alone:
                    table.render_alone(card, console, sections)
                else:
                    screen.render(card, console, sections, full)
        else:
            emit(_text(card, form, extra))


def write(
    card: Card, outputs: Sequence[Path], extra: Mapping[str, Any] | None, language: Language
) -> None:
    """Each file in the format that its ending names."""
    with speaking(language):
        for path in outputs:
            write_text(path, _text(card, ENDINGS[path.suffix.lower()], extra))


@contextmanager
def terminal(language: Language) -> Iterator[Console]:
    """In English, where the terminal would show Chinese as question marks."""
    console = Console()
    if language == "zh" and not "中".encode(console.encoding, "ignore"):
        say(f"This terminal's encoding, {console.encoding}, has no Chinese. Set PYTHONUTF8=1.")
        language = "en"
    with speaking(language):
        yield console


def emit(text: str) -> None:
    """Write UTF-8 whatever the locale, as the output is a file's content."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.rstrip("\n").encode("utf-8", "replace") + b"\n")
    sys.stdout.flush()


def exit_code(card: Card) -> int:
    return EXIT_CODES[worst(version.verdict for version in card.versions.values())]


def _text(card: Card, form: Format, extra: Mapping[str, Any] | None) -> str:
    if form is Format.json:
        whole = card.model_dump(mode="json") | dict(extra or {})
        return json.dumps(whole, indent=1, ensure_ascii=False, default=str) + "\n"
    # Each format has a module of its name, which is loaded only for that format.
    return str(import_module(f"memcheckup.assets.health_card.render.{form}").render(card))
