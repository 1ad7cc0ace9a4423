"""Redirects every import of a repository's code to an older checkout of that repository.

Today's code can reach a process through PYTHONPATH or an installed package, and a version that
imported it would be compared with itself. This file runs in the system's own process, so it may use
only the standard library of Python 3.8.
"""

from __future__ import annotations

import json
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import distributions
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname


class AtRef:
    """An import finder. `today` is the working tree, and `then` is the older checkout."""

    def __init__(self, today: str, then: str) -> None:
        self._today, self._then = Path(today).resolve(), Path(then)

    def install(self) -> None:
        """Redirect this process's imports from now on."""
        installed = [str(root) for root in self._installed_from_here()]
        sys.path[:] = [*installed, *(str(self._older(entry) or entry) for entry in sys.path)]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        finders = (f for f in sys.meta_path if f is not self and hasattr(f, "find_spec"))
        spec = next(
            filter(None, (finder.find_spec(name, path, target) for finder in finders)), None
        )
        older = self._older(spec.origin) if spec and spec.has_location and spec.origin else None
        if older is None:
            return spec
        folder = older.parent.parent if older.stem == "__init__" else older.parent
        if (found := PathFinder.find_spec(name, [str(folder)])) is None:
            raise ModuleNotFoundError(f"{name} is in the working tree, but not at this ref")
        return found

    def _older(self, place: str) -> Path | None:
        """The older checkout's path for one in the working tree.

        None for any other path, including a virtual environment inside the tree.
        """
        path = Path(place).resolve()
        environments = {Path(prefix).resolve() for prefix in (sys.prefix, sys.base_prefix)}
        for parent in (path, *path.parents):
            if parent == self._today:
                return self._then / path.relative_to(parent)
            if parent in environments or parent == self._then.resolve():
                break
        return None

    def _installed_from_here(self) -> list[Path]:
        """The older source of each package that pip installed from the working tree."""
        roots = []
        for distribution in distributions():
            url = urlparse(
                json.loads(distribution.read_text("direct_url.json") or "{}").get("url", "")
            )
            if url.scheme == "file" and (older := self._older(url2pathname(url.path))):
                roots += [root for root in (older / "src", older) if root.is_dir()]
        return roots
