"""A hash that changes when a version's system does, taken without running any of its code."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from memcheckup.files import digest
from memcheckup.resources.systems.history import commit_of
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings.secrets import masked


def fingerprint(spec: SystemSpec) -> str:
    """Covers the options less their secrets, so that rotating a key makes nothing stale."""
    entry = spec.settings.version(spec.version)
    source: object = None
    if entry.revision is not None:
        source = entry.revision
    elif entry.ref is not None:
        source = commit_of(spec, entry.ref)
    elif spec.builtin:
        source = _builtin_hash(spec.module.rpartition(".")[2])
    else:
        source = _source_hash(spec, installed=entry.python is None)
    return digest(entry.system, masked(spec.options), entry.python, source)


def _builtin_hash(name: str) -> list[str]:
    """Its modules and its bundled data, which both begin with its name."""
    data = Path(str(files("memcheckup.data"))) / name
    paths = [*sorted(Path(__file__).parent.glob(f"{name}*.py")), *sorted(data.glob("*.*"))]
    return [digest(path.read_text("utf-8")) for path in paths]


def _source_hash(spec: SystemSpec, installed: bool) -> list[tuple[str, str]]:
    """The module's whole package, and all that it imports from the same folder."""
    top = spec.module.partition(".")[0]
    root = spec.settings.file.parent
    start = _beside(root, top)
    if not start and installed:
        if found := _installed(top):
            root = found
            start = _beside(root, top)
        if not start:
            message = f"there is no module '{top}' beside the settings file or on the path."
            raise spec.fault("system", f"{message} Correct the name, or install it.")
    # Following imports through site-packages would read every dependency.
    follow = root.name not in ("site-packages", "dist-packages")
    seen, hashes, waiting = {top}, {}, start
    while waiting:
        path = waiting.pop()
        code = path.read_bytes().replace(b"\r\n", b"\n")
        hashes[path.relative_to(root).as_posix()] = hashlib.sha256(code).hexdigest()
        for name in set(_imports(code) if follow else ()) - seen - {"memcheckup"}:
            seen.add(name)
            waiting += _beside(root, name)
    return sorted(hashes.items())


def _beside(root: Path, name: str) -> list[Path]:
    modules = [*root.glob(f"{name}.py"), *root.glob(f"{name}.*.so"), *root.glob(f"{name}.*.pyd")]
    return [path for path in (*modules, *root.glob(f"{name}/**/*.py")) if path.is_file()]


def _installed(name: str) -> Path | None:
    """The folder that holds a top-level module."""
    try:
        found = PathFinder.find_spec(name, sys.path) or find_spec(name)
    except (ImportError, ValueError):
        return None
    place = next(iter(found.submodule_search_locations or ()), found.origin) if found else None
    return Path(place).parent if place else None


def _imports(code: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
