"""Finds log files from the file names, folders and globs that people give."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from memcheckup.assets.online.events.manifest import is_log_store
from memcheckup.assets.online.formats.detect import SUFFIXES
from memcheckup.errors import InputError
from memcheckup.files import unreadable


def find_logs(patterns: Sequence[str], base: Path) -> list[Path]:
    """The matching files, each once and sorted. Folders are searched at any depth, by ending."""
    found: dict[Path, Path] = {}
    for pattern in patterns:
        if not (files := files_of(pattern, base)):
            raise no_logs(pattern)
        for file in files:
            found.setdefault(file.resolve(), file)
    return sorted(found.values())


def files_of(pattern: str, base: Path) -> list[Path]:
    """The files of one name, which may be none."""
    if pattern.startswith("file://"):
        pattern = pattern.removeprefix("file://").removeprefix("localhost")
        pattern = pattern if (base / pattern).exists() else unquote(pattern)
    named = base / Path(pattern).expanduser()
    try:
        if named.is_file():
            return [named]
        if named.is_dir():
            return sorted(_in_folder(named))
        names = glob.glob(str(Path(pattern).expanduser()), root_dir=base, recursive=True)
        return sorted(file for name in names for file in _matched(base / name))
    except OSError as error:
        raise unreadable(Path(error.filename or named), error) from None


def no_logs(pattern: str) -> InputError:
    cure = f"Name a file, a glob, or a folder of files that end in {', '.join(SUFFIXES)} or .gz."
    return InputError.at(pattern, None, f"no log file is there. {cure}")


def is_log_name(name: str) -> bool:
    return name.lower().endswith((*SUFFIXES, ".gz"))


def _matched(path: Path) -> list[Path]:
    if path.is_dir():
        return _in_folder(path)
    return [path] if path.is_file() and not _is_clutter(path) else []


def _in_folder(folder: Path) -> list[Path]:
    os.scandir(folder).close()  # `rglob` takes a folder that cannot be read for an empty one.
    return [
        path
        for path in folder.rglob("*")
        if is_log_name(path.name)
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and not _is_clutter(path)
    ]


def _is_clutter(path: Path) -> bool:
    """Whether it is one of Excel's lock files, or part of a store that lies among the logs."""
    return path.name.startswith("~$") or any(map(is_log_store, path.parents))
