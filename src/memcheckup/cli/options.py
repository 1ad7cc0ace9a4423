"""The options that several commands share."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.errors import InputError


class Lang(StrEnum):
    en = "en"
    zh = "zh"


class Format(StrEnum):
    table = "table"
    json = "json"
    markdown = "markdown"
    html = "html"
    junit = "junit"


class Plain(StrEnum):
    """The formats of a report that is not a card."""

    table = "table"
    json = "json"


ENDINGS = {".json": Format.json, ".md": Format.markdown, ".html": Format.html, ".xml": Format.junit}
DEFAULT_CONFIG = Path("checkup.toml")


def _known_endings(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or ():
        if path.suffix.lower() not in ENDINGS:
            raise InputError(f"--output {path}: end the name with one of {', '.join(ENDINGS)}.")
    return paths


Config = Annotated[Path, typer.Option("--config", help="The settings file.")]
Shown = Annotated[Format, typer.Option("--format", help="What to print.")]
Full = Annotated[bool, typer.Option("--full", help="Print every figure, and not one screen.")]
Reported = Annotated[Plain, typer.Option("--format", help="What to print.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="How many users to serve at once.")
]
Spoken = Annotated[
    Lang | None,
    typer.Option("--lang", help="The card's language. By default, `lang` in the settings."),
]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "--output",
        help="Also write the card to this .html, .json, .md or .xml (JUnit) file. Repeatable.",
        callback=_known_endings,
    ),
]
Week = Annotated[
    str | None,
    typer.Option(metavar="DAY", help="Any day of a log week. By default, the week on the card."),
]
SourceLogs = Annotated[
    list[str] | None,
    typer.Option("--logs", help="The logs that were ingested, to show your own ids. Repeatable."),
]


def day_of(week: str | None) -> date | None:
    try:
        return None if week is None else date.fromisoformat(week.strip())
    except ValueError:
        raise InputError(f"--week {week}: write a day, as in 2026-11-02.") from None
