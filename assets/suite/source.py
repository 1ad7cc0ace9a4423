"""Finds a suite's files from the file or folder that was named, and lists the public sets."""

from importlib.resources import files
from pathlib import Path

from memcheckup.assets.suite.formats import sheet_cells
from memcheckup.assets.suite.public import locomo, longmemeval, madial, memora
from memcheckup.assets.suite.public.common import has_keys, head
from memcheckup.errors import InputError, suggest
from memcheckup.files import read_text
from memcheckup.schema.suite import SuiteSource

BUILTIN = "builtin:"
PUBLIC = {module.NAME: module for module in (locomo, longmemeval, madial, memora)}
"""The readers of public sets. The docstring of the `public` package has their interface."""

_BUNDLED = ("core", "stress")
_OWN_ENDINGS = (".yaml", ".yml", ".json", *sheet_cells.ENDINGS)
# A clone of Memora has its questions in data/PERIOD/PERSONA.
_MAX_DEPTH = 3


def find_suite(
    spec: str, base: Path, errata: str | None = None, encoding: str | None = None
) -> SuiteSource:
    """Find and load a suite's files, without parsing them.

    `spec` is `builtin:NAME`, or a file or a folder relative to `base`. `errata` names a file of
    corrections to LoCoMo.
    """
    if spec.startswith(BUILTIN):
        if spec.removeprefix(BUILTIN) not in _BUNDLED:
            cure = suggest(spec, [BUILTIN + name for name in _BUNDLED])
            raise InputError(f"There is no bundled suite '{spec}'. {cure}")
        name, path = spec, Path(str(files("memcheckup.data") / spec.removeprefix(BUILTIN)))
    else:
        path = base / Path(spec).expanduser()
        name = path.name or path.resolve().name
    if not path.exists():
        raise InputError.at(path, None, "no such suite. Correct the path.")
    public, paths = _contents(path)
    corrections = None
    if errata:
        file = base / Path(errata).expanduser()
        if public != locomo.NAME:
            message = f"errata apply only to LoCoMo, and the suite is {name}. Remove `errata`."
            raise InputError.at(file, None, message)
        corrections = file, read_text(file, encoding)
    read = read_text if public else sheet_cells.text_of
    texts = {file: read(file, encoding) for file in paths}
    return SuiteSource(name, path, texts, public, corrections)


def _contents(path: Path) -> tuple[str | None, list[Path]]:
    """The public set that is there, or None for a suite of one's own, and its files."""
    if not path.is_dir():
        return _public([path.absolute()]) or (None, [path])
    level = _inside(path.absolute())
    own = [
        path / file.name
        for file in level
        if file.suffix.lower() in _OWN_ENDINGS
        and not file.name.endswith(".schema.json")
        and file.is_file()
    ]
    if not any(map(_is_own, own)):
        # A folder of spreadsheets is a suite, whatever lies further down.
        sheets = any(file.suffix.lower() in sheet_cells.ENDINGS for file in own)
        for _ in range(1 if sheets else _MAX_DEPTH + 1):
            if found := _public([f for f in level if f.suffix.lower() in ("", ".json", ".jsonl")]):
                return found
            level = [file for folder in level if folder.is_dir() for file in _inside(folder)]
    return None, own


def _public(paths: list[Path]) -> tuple[str, list[Path]] | None:
    heads = {path: head(path) for path in paths if path.is_file() and not _is_own(path)}
    found = {
        name: files
        for name, module in PUBLIC.items()
        if (files := [p for p, h in heads.items() if h.startswith(("[", "{")) and module.detect(h)])
    }
    if len(found) > 1:
        choices = ", ".join(str(files[0]) for files in found.values())
        raise InputError(f"There are several public sets here. Name one of them: {choices}.")
    return next(((name, PUBLIC[name].files(files)) for name, files in found.items()), None)


def _is_own(path: Path) -> bool:
    text = head(path)
    return has_keys(text, "users", "sessions") or "\nusers:" in f"\n{text}"


def _inside(folder: Path) -> list[Path]:
    """A folder's contents, without hidden files and Excel's lock files."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        message = f"cannot be read ({error.strerror}). Check its permissions."
        raise InputError.at(folder, None, message) from None
