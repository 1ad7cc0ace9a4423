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
    ours = _loaded_from(folder)
    since = _last_used.get(folder, IMPORTED_AT)
    stale = [*ours] if any(_edited(file) > since for file in ours.values()) else []
    for other in _last_used.keys() - {folder}:
        theirs = _loaded_from(other).keys() - ours.keys()
        if any(_has(folder, name.partition(".")[0]) for name in theirs):
            stale += theirs
    for name in stale:
        sys.modules.pop(name, None)
    _last_used[folder] = time.time()
    sys.path[:] = [str(folder), *(entry for entry in sys.path if entry != str(folder))]
    importlib.invalidate_caches()


def _loaded_from(folder: Path) -> dict[str, str]:
    inside, found = f"{folder}{os.sep}", {}
    for name, module in list(sys.modules.items()):
        # Not `getattr`, which would make a lazy module load.
        file = getattr(module, "__dict__", {}).get("__file__")
        ours = name.partition(".")[0] in ("__main__", "memcheckup")
        if (
            isinstance(file, str)
            and file.startswith(inside)
            and _INSTALLED not in file
            and not ours
        ):
            found[name] = file
    return found


def _edited(file: str) -> float:
    return (
        max(os.stat(file).st_mtime, os.stat(file).st_ctime) if os.path.exists(file) else time.time()
    )


def _has(folder: Path, top: str) -> bool:
    return (folder / f"{top}.py").exists() or (folder / top).is_dir()
