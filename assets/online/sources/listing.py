"""Finds the files of a name, a folder or a glob on any fsspec file system.

fsspec's own `glob`, `walk` and `exists` take a failed request for an empty folder, so they are not
used.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from fsspec import AbstractFileSystem
from fsspec.implementations.http import HTTPFileSystem
from fsspec.utils import glob_translate

from memcheckup.assets.online.events.files import is_log_name

Entry = dict[str, Any]
"""What fsspec says of a file or a folder: its `name`, `type`, `size` and more."""
_MAGIC = re.compile(r"[*?\[]")
# These list a whole tree at once, which saves a request for each folder.
_FLAT = {"s3", "gs"}


def files_at(fs: AbstractFileSystem, path: str) -> list[Entry]:
    """Empty only if the server has answered that nothing is there."""
    on_web, parts = isinstance(fs, HTTPFileSystem), path.split("/")
    magic = [] if on_web and "?" in path else [*map(bool, map(_MAGIC.search, parts))]
    fixed = magic.index(True) if any(magic) else len(parts)
    if fixed < len(parts):
        found = _matching(fs, "/".join(parts[:fixed]), parts[fixed:])
    elif not (entry := _entry(fs, path)):
        return []
    elif entry["type"] == "file" and not (on_web and entry.get("url", "").endswith("/")):
        return [entry | {"name": path}]
    else:
        found = _logs_in(fs, path)
    # A web server's index gives only names.
    entries = (fs.info(one["name"]) if one.get("size") is None else one for one in found)
    return [entry for entry in entries if entry["size"] != 0]


def _entry(fs: AbstractFileSystem, path: str) -> Entry | None:
    try:
        return dict(fs.info(path))
    except FileNotFoundError as error:
        _confirm_absence(fs, path, error)
    return None


def _confirm_absence(fs: AbstractFileSystem, path: str, error: FileNotFoundError) -> None:
    """Drivers also say "not found" of a server that refuses them, and of a mistyped bucket."""
    if isinstance(fs, HTTPFileSystem):
        if error.__cause__ and getattr(error.__cause__, "status", None) != 404:
            raise error.__cause__
    elif bucket := path.partition("/")[0]:
        with suppress(PermissionError):  # A key may be good for only one folder.
            fs.ls(bucket)


def _matching(fs: AbstractFileSystem, folder: str, parts: list[str]) -> Iterator[Entry]:
    if "**" in parts[0]:
        glob = "/".join(parts).rstrip("/")
        itself, inside = (re.compile(glob_translate(one)) for one in (glob, f"{glob}/**"))
        for name, entry in _tree(fs, folder):
            if itself.match(name) or (inside.match(name) and is_log_name(name)):
                yield entry
        return
    for name, entry in _children(fs, folder):
        if not fnmatchcase(name, parts[0]):
            continue
        if entry["type"] == "directory":
            below = entry["name"]
            yield from _matching(fs, below, parts[1:]) if any(parts[1:]) else _logs_in(fs, below)
        elif len(parts) == 1:
            yield entry


def _logs_in(fs: AbstractFileSystem, folder: str) -> Iterator[Entry]:
    return (entry for name, entry in _tree(fs, folder) if is_log_name(name))


def _tree(fs: AbstractFileSystem, folder: str) -> list[tuple[str, Entry]]:
    """The files at any depth, by their paths in the folder. A store among them is left out."""
    protocols = {fs.protocol} if isinstance(fs.protocol, str) else {*fs.protocol}
    every = fs.find(folder, detail=True).values() if protocols & _FLAT else _walk(fs, folder)
    files = dict(_inside(folder, every))
    if not files:
        _children(fs, folder)  # `find` hides a missing bucket.
    stores = tuple(
        name.removesuffix("manifest.json").removesuffix("logs/")
        for name in files
        if name.endswith("manifest.json") and f"{name.removesuffix('manifest.json')}key" in files
    )
    return [(name, entry) for name, entry in files.items() if not name.startswith(stores)]


def _walk(fs: AbstractFileSystem, folder: str) -> Iterator[Entry]:
    for _, entry in _children(fs, folder):
        yield from _walk(fs, entry["name"]) if entry["type"] == "directory" else [entry]


def _children(fs: AbstractFileSystem, folder: str) -> list[tuple[str, Entry]]:
    try:
        entries = fs.ls(folder or fs.root_marker, detail=True)
    except FileNotFoundError as error:
        _confirm_absence(fs, folder, error)
        return []
    if isinstance(fs, HTTPFileSystem):
        entries = [entry for entry in entries if not re.search("[?#]", entry["name"])]
    return [(name, entry) for name, entry in _inside(folder, entries) if "/" not in name]


def _inside(folder: str, entries: Iterable[Entry]) -> Iterator[tuple[str, Entry]]:
    """With their paths in the folder, and without what is hidden or still being written."""
    start = folder.strip("/")
    for entry in entries:
        whole = entry["name"].strip("/")
        name = whole.removeprefix(f"{start}/") if start else whole
        hidden = (p.startswith((".", "~$", "__MACOSX", "_temporary")) for p in name.split("/"))
        if name and (name != whole or not start) and not any(hidden):
            yield name, entry
