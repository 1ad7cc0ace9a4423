"""Importing a team's code in a process that lives long, as a notebook's does.

Python keeps each module that it has imported. A result is stamped with the code on disk, so a
module that was edited since, or another project's of the same name, would get a false stamp.
"""

import importlib
import os
import sys
import time
from pathlib import Path

from memcheckup.release import IMPORTED_AT

_last_used: dict[Path, float] = {}
_INSTALLED = f"{os.sep}site-packages{os.sep}"


def import_from(folder: Path) -> None:
    """Put a project's folder first on the path, and forget the modules that would mislead."""
    files = _module_files()
    ours = _inside(folder, files)
    since = _last_used.get(folder, IMPORTED_AT)
    stale = [*ours] if any(_edited(files[name]) > since for name in ours) else []
    for other in _last_used.keys() - {folder}:
        if not (theirs := _inside(other, files)):
            del _last_used[other]
        elif any(_has(folder, name.partition(".")[0]) for name in theirs - ours):
            stale += theirs - ours
    for name in stale:
        sys.modules.pop(name, None)
    _last_used[folder] = time.time()
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    importlib.invalidate_caches()


def _module_files() -> dict[str, str]:
    """The file of each loaded module that may be a team's."""
    found = {}
    for name, module in list(sys.modules.items()):
        # Not `getattr(module, "__file__")`, which would make a lazy module load.
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and _INSTALLED not in file:
            found[name] = file
    return {n: f for n, f in found.items() if n.partition(".")[0] not in ("__main__", "memcheckup")}


def _inside(folder: Path, files: dict[str, str]) -> set[str]:
    start = f"{folder}{os.sep}"
    return {name for name, file in files.items() if file.startswith(start)}


def _edited(file: str) -> float:
    return (
        max(os.stat(file).st_mtime, os.stat(file).st_ctime) if os.path.exists(file) else time.time()
    )


def _has(folder: Path, top: str) -> bool:
    return (folder / f"{top}.py").exists() or (folder / top).is_dir()
