"""A hash that changes when a version's system does, taken without running any of its code."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from memcheckup.files import digest, read_bytes
from memcheckup.release import source_folders
from memcheckup.resources.systems.history import commit_of
from memcheckup.resources.systems.spec import ADAPTERS, SystemSpec
from memcheckup.resources.systems.team_code import code_hash, read_code, source_hash

_CALLABLE = re.compile(r"(?:python:)?(\w+(?:\.\w+)*):[\w.]+")
# A reference system's replies do not change with these. All else that it imports is hashed.
_PLUMBING = ("memcheckup.contract", "memcheckup.errors", "memcheckup.resources.models")
_DATA_FILE = re.compile(r'files\("memcheckup\.data"\) / "(\w+)"')
_WORD_FILE = re.compile(r'WordLists\(\s*"(\w+)"')
_SCRIPT = re.compile(r"[^\0\n]{1,200}\.(?:py|[cm]?js|ts)")


def fingerprint(spec: SystemSpec) -> str:
    entry, folder = spec.settings.version(spec.version), spec.settings.file.parent
    source: object = None
    if recording := spec.recording:
        source = entry.revision, code_hash(read_bytes(recording).replace(b"\r\n", b"\n"))
    elif entry.revision is not None:
        source = entry.revision
    elif entry.ref is not None:
        source = commit_of(spec, entry.ref)
    elif spec.builtin:
        source = _builtin_hash(spec.module)
    elif spec.adapter:
        source = [_library(spec, spec.adapter), *_named_code(entry.options, folder)]
    elif not (source := _own_code(spec)) and not entry.python:
        top = spec.module.partition(".")[0]
        message = f"there is no module '{top}' beside the settings file or on the path."
        raise spec.fault("system", f"{message} Correct the name, or install it.")
    return digest(entry.system, spec.identifying_options, entry.python, source)


def _own_code(spec: SystemSpec) -> list[tuple[str, str]]:
    entry, given = spec.settings.version(spec.version), _texts(spec.identifying_options)
    return source_hash(spec.module, spec.settings.file.parent, entry.python is None, given)


def _builtin_hash(module: str) -> list[tuple[str, str]]:
    """Its module, the modules of ours that it imports, and the data files that those read."""
    hashes, waiting = dict[str, str](), [module]
    while waiting:
        name = waiting.pop()
        if name in hashes or name.startswith(_PLUMBING) or not (path := _module_file(name)):
            continue
        code = read_code(path)
        hashes[name] = code_hash(code)
        for folder in _DATA_FILE.findall(code.decode()):
            found = (source_folders()["data"] / folder).glob("*.*")
            hashes |= {f"{folder}/{file.name}": code_hash(read_code(file)) for file in found}
        for owner in _WORD_FILE.findall(code.decode()):
            words = f"words/{owner}.toml"
            hashes[words] = code_hash(read_code(source_folders()["data"] / words))
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module:
                waiting += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
    return sorted(hashes.items())


def _module_file(name: str) -> Path | None:
    """None for another library's module, a package, or a name that is defined in a module."""
    top, *parts = name.split(".")
    if top != "memcheckup" or not parts:
        return None
    path = source_folders().get(parts[0], source_folders()[""] / parts[0]).joinpath(*parts[1:])
    return file if (file := path.with_suffix(".py")).is_file() else None


def _library(spec: SystemSpec, adapter: str) -> str | None:
    if vendor := ADAPTERS[adapter]:
        spec.require(vendor.module)
        return version(vendor.distribution)
    return None


def _named_code(options: object, folder: Path) -> Iterator[object]:
    """The team's own code that an adapter's options name, as module:callable or as a script."""
    for text in _texts(options):
        if _SCRIPT.fullmatch(text) and (script := folder / text).is_file():
            yield code_hash(read_code(script))
            if script.suffix == ".py" and len(found := source_hash(script.stem, script.parent)) > 1:
                yield found
        elif named := _CALLABLE.fullmatch(text):
            yield source_hash(named[1], folder, this_environment=False)


def _texts(option: object) -> Iterator[str]:
    if isinstance(option, dict | list):
        for item in option.values() if isinstance(option, dict) else option:
            yield from _texts(item)
    elif isinstance(option, str):
        yield option
