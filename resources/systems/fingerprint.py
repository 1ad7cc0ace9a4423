"""A hash that changes when a version's system does, taken without running any of its code."""

import ast
import hashlib
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.metadata import version
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from memcheckup.files import digest, read_bytes
from memcheckup.resources.systems.history import commit_of
from memcheckup.resources.systems.spec import ADAPTERS, SystemSpec

_CALLABLE = re.compile(r"(?:python:)?(\w+(?:\.\w+)*):[\w.]+")
_OWN_CODE = ("memcheckup.resources.systems", "memcheckup.text")
_SCRIPT = re.compile(r"[^\0\n]{1,200}\.(?:py|[cm]?js|ts)")


def fingerprint(spec: SystemSpec) -> str:
    entry, folder = spec.settings.version(spec.version), spec.settings.file.parent
    source: object = None
    if recording := spec.recording:
        source = entry.revision, _hash(read_bytes(recording).replace(b"\r\n", b"\n"))
    elif entry.revision is not None:
        source = entry.revision
    elif entry.ref is not None:
        source = commit_of(spec, entry.ref)
    elif spec.builtin:
        source = _builtin_hash(spec.module)
    elif spec.adapter:
        source = [_library(spec, spec.adapter), *_named_code(entry.options, folder)]
    elif (
        not (source := source_hash(spec.module, folder, entry.python is None)) and not entry.python
    ):
        top = spec.module.partition(".")[0]
        message = f"there is no module '{top}' beside the settings file or on the path."
        raise spec.fault("system", f"{message} Correct the name, or install it.")
    return digest(entry.system, spec.identifying_options, entry.python, source)


def _builtin_hash(module: str) -> list[tuple[str, str]]:
    """Its module, the systems' and the text modules that it imports, and their bundled data, which
    is in a folder named as they begin."""
    hashes, waiting = dict[str, str](), [module]
    while waiting:
        package, _, stem = (name := waiting.pop()).rpartition(".")
        if name in hashes or package not in _OWN_CODE:
            continue
        code = _code(Path(str(files(package))) / f"{stem}.py")
        hashes[name] = _hash(code)
        data = Path(str(files("memcheckup.data"))) / stem.partition("_")[0]
        hashes |= {f"{data.name}/{path.name}": _hash(_code(path)) for path in data.glob("*.*")}
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module:
                waiting += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
    return sorted(hashes.items())


def _library(spec: SystemSpec, adapter: str) -> str | None:
    if vendor := ADAPTERS[adapter]:
        spec.require(vendor.module)
        return version(vendor.distribution)
    return None


def _named_code(option: object, folder: Path) -> Iterator[object]:
    """The team's own code that an adapter's options name, as module:callable or as a script."""
    if isinstance(option, dict | list):
        for item in option.values() if isinstance(option, dict) else option:
            yield from _named_code(item, folder)
    elif isinstance(option, str) and _SCRIPT.fullmatch(option) and (folder / option).is_file():
        yield _hash(_code(folder / option))
    elif isinstance(option, str) and (found := _CALLABLE.fullmatch(option)):
        yield source_hash(found[1], folder, this_environment=False)


def _code(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


def _hash(code: bytes) -> str:
    return hashlib.sha256(code).hexdigest()


def source_hash(module: str, folder: Path, this_environment: bool = True) -> list[tuple[str, str]]:
    """The module's whole package, and all that it imports from outside site-packages. It is empty
    where there is no such module."""
    top = module.partition(".")[0]

    def find(name: str) -> list[tuple[Path, Path]]:
        roots = (folder, _installed(name) if this_environment else None, folder / "src")
        for root in filter(None, roots):
            # The module that is named counts wherever it is. Its dependencies there do not.
            if (name == top or not _is_installed(root)) and (paths := _beside(root, name)):
                return [(root, path) for path in paths]
        return []

    seen, hashes, waiting = {top, "memcheckup", *sys.stdlib_module_names}, {}, find(top)
    while waiting:
        root, path = waiting.pop()
        code = _code(path)
        hashes[path.relative_to(root).as_posix()] = _hash(code)
        for name in set(() if _is_installed(root) else _imports(code)) - seen:
            seen.add(name)
            waiting += find(name)
    return sorted(hashes.items())


def _is_installed(root: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(root.parts)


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
