"""The log files that `logs.paths` points to, for the sensor and the schedule."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path, PurePath
from typing import TypeVar

from memcheckup.assets.online.events.files import files_of
from memcheckup.assets.online.events.manifest import load_manifest
from memcheckup.assets.online.sources import due_weeks
from memcheckup.assets.online.sources.faults import expanded
from memcheckup.assets.online.sources.ledger import load_ledger, stamp
from memcheckup.assets.online.sources.remote import Remote, list_url
from memcheckup.assets.online.sources.urls import is_url
from memcheckup.assets.online.traces.langfuse import FOLDERS
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError, InputError
from memcheckup.readers.copies import content_of
from memcheckup.settings import Settings

Place = TypeVar("Place", bound=PurePath)
_HEAD = 4096
_PERIODS = 8


def watched_files(settings: Settings) -> list[Path]:
    """A folder that is still empty is no fault here: a week with no logs has its own alert."""
    local = (pattern for pattern in _patterns(settings) if not is_url(pattern))
    files = (file for pattern in local for file in files_of(pattern, settings.file.parent))
    return [file for file in dict.fromkeys(files) if not just_rotated(file)]


def watched_urls(settings: Settings) -> list[Remote]:
    """As `watched_files`, for those behind URLs. It reads only listings."""
    urls = filter(is_url, _patterns(settings))
    return [*{file.name: file for url in urls for file in list_url(url, settings)}.values()]


def _patterns(settings: Settings) -> list[str]:
    return [*expanded(settings, ("logs", "paths"), settings.logs.paths)]


def just_rotated(file: Path) -> bool:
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


def changed_urls(project: Project, listed: Sequence[Remote]) -> list[Remote]:
    """The files that were not read as they are now, with today's settings."""
    read = load_ledger(project).files if listed else {}
    return [file for file in listed if read.get(file.name) != stamp(project.settings, file.mark)]


def unread_urls(
    project: Project, listed: Sequence[Remote], among: Collection[str] | None = None
) -> list[Remote]:
    """The changed files, of those named in `among`, and any that they must be read with."""
    changed = (file.name for file in changed_urls(project, listed))
    unread = [PurePath(name) for name in changed if among is None or name in among]
    wanted = {*unread, *_traces_before(unread, [PurePath(file.name) for file in listed])}
    return [file for file in listed if PurePath(file.name) in wanted]


def all_read(project: Project) -> bool:
    """Whether every source is known to have nothing left that the weekly run would have to read."""
    try:
        if unread_files(project) or changed_urls(project, watched_urls(project.settings)):
            return False
    except CheckupError:
        return False
    return all(
        week in due_weeks.read_whole(project) for week in due_weeks.recent(project.settings)[-1:]
    )


def affected(project: Project, read: Iterable[date]) -> list[tuple[str, date]]:
    """The versions' weeks on which new rows in these weeks can bear.

    Rows reach into the next week's look-back, and can end a session of the week before.
    """
    near = {monday + timedelta(weeks=shift) for monday in read for shift in (-1, 0, 1)}
    logged = sorted(project.log_weeks().items())
    return [(version, week) for version, found in logged for week in sorted(found & near)]


def _traces_before(unread: list[Place], files: list[Place]) -> list[Place]:
    """Langfuse files a score under the period in which it was given, which may be after its
    trace's. So new scores are read with the files that came just before them."""
    found = set[Place]()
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
