"""Finding a suite's files, and the hash that stamps every result measured on them."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from memcheckup.errors import InputError, suggest
from memcheckup.files import digest, read_text

BUILTIN = "builtin:"
_BUNDLED = ("core",)
_ENDINGS = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class SuiteSource:
    name: str
    path: Path
    files: dict[Path, str]
    """Each file's text, in order of name."""

    @property
    def hash(self) -> str:
        return digest(*self.files.values())


def find_suite(spec: str, base: Path, errata: str | None = None) -> SuiteSource:
    """`spec` is `builtin:NAME`, or a file or a folder of files relative to `base`."""
    if spec.startswith(BUILTIN):
        if spec.removeprefix(BUILTIN) not in _BUNDLED:
            cure = suggest(spec, [BUILTIN + name for name in _BUNDLED])
            raise InputError(f"There is no bundled suite '{spec}'. {cure}")
        name, path = spec, Path(str(files("memcheckup.data") / spec.removeprefix(BUILTIN)))
    else:
        path = base / Path(spec).expanduser()
        name = path.name
    if not path.exists():
        raise InputError.at(path, None, "no such suite. Correct `suite` in the settings.")
    paths = [path]
    if path.is_dir():
        paths = sorted(
            file
            for file in path.iterdir()
            if file.suffix.lower() in _ENDINGS
            and not file.name.startswith(".")
            and not file.name.endswith(".schema.json")
        )
    return SuiteSource(name, path, {file: read_text(file) for file in paths})
