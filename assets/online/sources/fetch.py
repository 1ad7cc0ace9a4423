"""Turns the names, folders, globs and URLs that people give into local files."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from memcheckup.assets.online.events.files import find_logs, no_logs
from memcheckup.assets.online.sources.remote import Remote, download, list_url
from memcheckup.assets.online.sources.urls import is_url, shown
from memcheckup.progress import track
from memcheckup.readers.copies import Fetched
from memcheckup.readers.spill import room
from memcheckup.settings import Settings

_at_hand: dict[str, Fetched] = {}
"""The copies of the blocks that are open, by name."""


@contextmanager
def local_logs(names: Sequence[str], base: Path, settings: Settings) -> Iterator[list[Path]]:
    """Yield the files. Those behind a URL are copies, which last as long as the block.

    A copy prints as its URL without credentials, and inside the block that name gives the same copy
    again. So a command can name its files in a run's config, which Dagster stores.
    """
    files = find_logs([name for name in names if not is_url(name)], base)
    remote: dict[str, Remote] = {}
    for url in dict.fromkeys(filter(is_url, names)):
        if url in _at_hand:
            files.append(_at_hand[url])
        elif found := list_url(url, settings):
            remote |= {file.name: file for file in found}
        else:
            raise no_logs(shown(url))
    with downloaded(remote.values()) as copies:
        yield [*files, *copies]


@contextmanager
def downloaded(files: Iterable[Remote]) -> Iterator[list[Fetched]]:
    """All of the files or none, since a trace may lie in several."""
    with scratch_folder() as folder:
        wanted = enumerate(track([*files], "log files to download"))
        copies = {file.name: download(file, folder / str(at)) for at, file in wanted}
        _at_hand.update(copies)
        try:
            yield [*copies.values()]
        finally:
            for name in copies:
                _at_hand.pop(name, None)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with room():
        scratch = tempfile.TemporaryDirectory(prefix="memcheckup-")
    with scratch as folder:
        yield Path(folder)
