"""A hash that changes when a version's system does, taken without running any of its code."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from memcheckup.files import digest, read_bytes
from memcheckup.resources.systems.history import commit_of
from memcheckup.resources.systems.spec import ADAPTERS, SystemSpec
from memcheckup.resources.systems.team_code import code_hash, read_code, source_hash

_CALLABLE = re.compile(r"(?:python:)?(\w+(?:\.\w+)*):[\w.]+")
_OWN_CODE = ("memcheckup.resources.systems", "memcheckup.text")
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
    """Its module, the systems' and the text modules that it imports, and their bundled data, which
    is in a folder named as they begin."""
    hashes, waiting = dict[str, str](), [module]
    while waiting:
        package, _, stem = (name := waiting.pop()).rpartition(".")
        if name in hashes or package not in _OWN_CODE:
            continue
        code = read_code(Path(str(files(package))) / f"{stem}.py")
        hashes[name] = code_hash(code)
        data = Path(str(files("memcheckup.data"))) / stem.partition("_")[0]
        hashes |= {
            f"{data.name}/{path.name}": code_hash(read_code(path)) for path in data.glob("*.*")
        }
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module:
                waiting += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
    return sorted(hashes.items())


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
