"""Finds log files from the file names, folders and globs that people give."""

import glob
from collections.abc import Sequence
from pathlib import Path

from memcheckup.assets.online.events.manifest import is_log_store
from memcheckup.assets.online.formats.detect import SUFFIXES
from memcheckup.errors import InputError


def find_logs(patterns: Sequence[str], base: Path) -> list[Path]:
    """The matching files, each once and sorted. Folders are searched at any depth, by ending."""
    found: dict[Path, Path] = {}
    for pattern in patterns:
        named = base / Path(pattern).expanduser()
        if named.is_file():
            files = [named]
        elif named.is_dir():
            files = _in_folder(named)
        else:
            names = glob.glob(str(Path(pattern).expanduser()), root_dir=base, recursive=True)
            files = [file for name in names for file in _matched(base / name)]
        if not files:
            endings = ", ".join(SUFFIXES)
            cure = f"Name a file, a glob, or a folder of files that end in {endings} or .gz."
            raise InputError.at(pattern, None, f"no log file is there. {cure}")
        for file in sorted(files):
            found.setdefault(file.resolve(), file)
    return sorted(found.values())


def _matched(path: Path) -> list[Path]:
    if path.is_dir():
        return _in_folder(path)
    return [path] if path.is_file() and not _is_clutter(path) else []


def _in_folder(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.name.lower().endswith((*SUFFIXES, ".gz"))
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and not _is_clutter(path)
    ]


def _is_clutter(path: Path) -> bool:
    """Whether it is one of Excel's lock files, or part of a store that lies among the logs."""
    return path.name.startswith("~$") or any(map(is_log_store, path.parents))
