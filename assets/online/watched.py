"""The log files that `logs.paths` points to, for the sensor and the schedule."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from memcheckup.assets.online.events.files import find_logs
from memcheckup.assets.online.events.manifest import load_manifest
from memcheckup.assets.online.traces.langfuse import FOLDERS
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.readers.copies import content_of
from memcheckup.settings import Settings

_HEAD = 4096
_PERIODS = 8


def watched_files(settings: Settings) -> list[Path]:
    """A folder that is still empty is no fault here: a week with no logs has its own alert."""
    files = []
    for pattern in settings.logs.paths:
        with suppress(InputError):
            files += find_logs([pattern], settings.file.parent)
    return [file for file in dict.fromkeys(files) if not _just_rotated(file)]


def _just_rotated(file: Path) -> bool:
    """A new log file has no rows yet, and at most a header."""
    try:
        with file.open("rb") as opened:
            head = opened.read(_HEAD).strip()
    except OSError:
        return not file.exists()
    table = file.suffix.lower() in (".csv", ".tsv")
    return not head or (table and len(head) < _HEAD // 2 and len(head.splitlines()) == 1)


def unread_files(project: Project) -> list[Path]:
    """The watched files whose content the store has not taken in."""
    sources = load_manifest(project.logs.folder).sources
    read = {source.content for source in sources.values()}
    files = watched_files(project.settings)
    unread = [file for file in files if _content(file) not in read]
    return list(dict.fromkeys([*unread, *_traces_before(unread, files)]))


def affected(project: Project, read: Iterable[date]) -> list[tuple[str, date]]:
    """The versions' weeks on which new rows in these weeks can bear.

    Rows reach into the next week's look-back, and can end a session of the week before.
    """
    near = {monday + timedelta(weeks=shift) for monday in read for shift in (-1, 0, 1)}
    logged = sorted(project.log_weeks().items())
    return [(version, week) for version, found in logged for week in sorted(found & near)]


def _traces_before(unread: list[Path], files: list[Path]) -> list[Path]:
    """Langfuse files a score under the period in which it was given, which may be after its
    trace's. So new scores are read with the files that came just before them."""
    found = set()
    for scores in (file for file in unread if file.parent.name == "scores"):
        for folder in (scores.parent.with_name(name) for name in FOLDERS if name != "scores"):
            earlier = sorted(f for f in files if f.parent == folder and f.name <= scores.name)
            found.update(earlier[-_PERIODS:])
    return sorted(found)


def _content(file: Path) -> str | None:
    try:
        return content_of(file)
    except InputError:
        return None  # Ingesting it will say what is wrong.
