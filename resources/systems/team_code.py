"""Hashes a team's own code, to tell when its results are stale. The code is read, never run."""

import ast
import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from memcheckup.files import digest
from memcheckup.validation import python_target

# A system that is loaded in this process may change sys.path, which must not change its hash.
_PATH_AT_START = list(sys.path)
_SETS_PATH = re.compile(rb"\bsys\b[^\n]*\bpath\b|addsitedir|__path__|PYTHONPATH")
_LOADS_BY_NAME = re.compile(rb"import_module|__import__|run_module|resolve_name|import_string")
_MODULE = re.compile(r"([A-Za-z_]\w*)(?:[.:]\w+)*")
_PATH = re.compile(r"[^\0\n]{1,200}")
# Not every file that the code names: a system's own state and logs change with each run.
_TEXT = re.compile(r"(?i)\.(?:txt|md|json|xml|toml|ya?ml|ini|cfg)$")
_CODE = re.compile(r"(?i)\.(?:py|j2|jinja2?|prompt|tmpl)$")
_RULES = re.compile(
    r"(?i)^(?:prompt|template|config)s?/|/.*(?:prompt|template|instruction|config|setting)"
)
_OUTPUT = re.compile(r"(?i)(?<![a-z])(?:logs?|cache|history|last|debug|dump)(?![a-z])[^/]*$")
_OF_PROMPTS = re.compile(r"(?i)(?:prompt|template)s?/?$")


class _Source(NamedTuple):
    imports: frozenset[str]
    texts: frozenset[str]
    """Its string literals, any of which may be a part of a path."""


def source_hash(
    module: str, folder: Path, this_environment: bool = True, given: Iterable[str] = ()
) -> list[tuple[str, str]]:
    """The name and hash of each file that a module depends on. Empty if the module is not found.

    That is the module's whole package, all that it imports from outside site-packages, and the
    prompts and configuration files that this code names. `given` are the strings that the module is
    called with, which may be paths too.
    """
    top, given = module.partition(".")[0], frozenset(given)
    listing, installed = cache(_listing), cache(_installed)

    def find(name: str) -> list[tuple[Path, Path]]:
        path = tuple(sys.path if name == top else _PATH_AT_START)
        roots = (folder, installed(name, path) if this_environment else None, folder / "src")
        for root in filter(None, roots):
            # The module that is named counts wherever it is. Its dependencies there do not.
            if (name == top or not _is_installed(root)) and (paths := _beside(root, name)):
                return [(root, path) for path in paths]
        return []

    names, added, waiting = {top}, set[Path](), find(top)
    seen, hashes = set[tuple[Path, Path]](), set[tuple[str, str]]()
    while waiting:
        root, path = waiting.pop()
        if (root, path) in seen:
            continue
        seen.add((root, path))
        code = read_code(path)
        hashes.add((path.relative_to(root).as_posix(), code_hash(code)))
        if path.suffix != ".py" or _is_installed(root):
            continue
        imports, texts = _read(code)
        texts |= given
        new_names, new_roots = imports - names - {"memcheckup", *sys.stdlib_module_names}, set()
        sets_path = _SETS_PATH.search(code)
        if sets_path or any(_may_name_a_file(text) for text in texts):
            reached = _reached({folder, *_around(path, folder)}, texts, listing)
            waiting += [(file.parent, file) for file in _named_files(reached, texts, listing)]
            if sets_path:
                # Which of them it adds is known only when it runs, so each one counts.
                new_roots = {place for place in reached if listing(place)} - added
        names |= new_names
        waiting += [found for name in new_names for found in find(name)]
        for roots, wanted in ((added, new_names), (new_roots, names - {top})):
            waiting += [
                (root, file)
                for root in roots
                for name in wanted & {entry.partition(".")[0] for entry in listing(root)}
                for file in _beside(root, name)
            ]
        added |= new_roots
    return sorted(hashes)


def function_stamp(use: str, revision: str | None, folder: Path) -> str | None:
    """A hash of the function that `python:module:callable` names. None if its code is not there."""
    source = revision or source_hash(python_target(use)[0], folder)
    return digest(use, source) if source else None


def read_code(path: Path) -> bytes:
    """A file's bytes with LF line endings, so that its hash is the same on every platform."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def code_hash(code: bytes) -> str:
    return hashlib.sha256(code).hexdigest()


@lru_cache(maxsize=4096)
def _read(code: bytes) -> _Source:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        nodes = []
    modules, texts = [], []
    for node in nodes:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.append(node.value)
    if _LOADS_BY_NAME.search(code):
        modules += [found[1] for text in texts if (found := _MODULE.fullmatch(text.rstrip(".")))]
    return _Source(
        frozenset(name.partition(".")[0] for name in modules),
        frozenset(filter(_PATH.fullmatch, texts)),
    )


def _may_name_a_file(text: str) -> bool:
    return bool(_CODE.search(text) or _OF_PROMPTS.search(text) or _TEXT.search(text))


def _around(path: Path, folder: Path) -> Iterator[Path]:
    """The folders above a file and above the settings, up to the top of their repository."""
    for start in (path.resolve().parent, folder.resolve()):
        for place in (start, *start.parents)[:-1]:
            yield place
            if os.path.exists(place / ".git"):
                break


def _reached(
    starts: set[Path], texts: frozenset[str], listing: Callable[[Path], frozenset[str]]
) -> set[Path]:
    """Every existing path that can be built from these folders, the strings, and the environment
    variables that they name.

    Only a whole string can lead out of the folders, which keeps the search small.
    """
    values = (os.environ.get(text, "").split(os.pathsep) for text in texts if text.isidentifier())
    spelled = [os.path.expanduser(text) for text in texts.union(*values) if _PATH.fullmatch(text)]
    whole = {Path(text) for text in spelled if os.path.isabs(text) and len(Path(text).parts) > 2}
    whole |= {start / text for start in starts for text in spelled if text.startswith("../")}
    # In f"{here}/../lib" and here + "/lib" the literal starts with a slash.
    steps = [
        parts
        for text in spelled
        if (parts := [part for part in re.split(r"[/\\]", text) if part not in ("", ".", "..")])
    ]
    found, waiting = set[Path](), [*starts, *whole]
    while waiting:
        place = Path(os.path.realpath(waiting.pop()))
        if place in found or _is_installed(place) or not os.path.exists(place):
            continue
        if place.parent != place:
            found.add(place)
            waiting += [place.joinpath(*parts) for parts in steps if parts[0] in listing(place)]
    return found


def _named_files(
    reached: set[Path], texts: frozenset[str], listing: Callable[[Path], frozenset[str]]
) -> Iterator[Path]:
    """The files among `reached` that count.

    A folder of prompts counts as a whole, since their names are often built at run time.
    """
    folders = {Path(text).name for text in texts if _OF_PROMPTS.search(text)}
    for place in reached:
        inside = [place / name for name in listing(place)] if place.name in folders else []
        for file in (place, *inside):
            name = f"{file.parent.name}/{file.name}"
            rules = _TEXT.search(name) and _RULES.search(name) and not _OUTPUT.search(name)
            if (rules or _CODE.search(name)) and os.path.isfile(file) and os.access(file, os.R_OK):
                yield file


def _listing(place: Path) -> frozenset[str]:
    with suppress(OSError):
        return frozenset(os.listdir(place))
    return frozenset()


def _is_installed(root: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(root.parts)


def _beside(root: Path, name: str) -> list[Path]:
    modules = [*root.glob(f"{name}.py"), *root.glob(f"{name}.*.so"), *root.glob(f"{name}.*.pyd")]
    return [path for path in (*modules, *root.glob(f"{name}/**/*.py")) if path.is_file()]


def _installed(name: str, path: tuple[str, ...]) -> Path | None:
    """The folder that holds a top-level module, regardless of what is already imported."""
    others = (f for f in sys.meta_path if f is not PathFinder and hasattr(f, "find_spec"))
    try:
        found = PathFinder.find_spec(name, path) or next(
            filter(None, (finder.find_spec(name, None) for finder in others)), None
        )
    except (ImportError, ValueError):
        return None
    place = next(iter(found.submodule_search_locations or ()), found.origin) if found else None
    return Path(place).parent if place else None
