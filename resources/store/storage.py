"""File operations that work both in a folder and on object storage.

A reader sees a file whole or not at all. In a folder, a file is written under another name and then
renamed. An object appears only once its upload is complete, so it needs no rename.

Only a file that is known to be absent counts as absent. Any other failure is an error, since a
failed listing must never look like an empty store.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

from pydantic import BaseModel

from memcheckup.errors import CheckupError
from memcheckup.files import atomic
from memcheckup.resources.store import messages
from memcheckup.settings import Settings
from memcheckup.settings.deploy_check import require
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import UnsetVariableError, expand, redactor

if TYPE_CHECKING:
    import polars as pl
    from upath import UPath

StorePath: TypeAlias = Union[Path, "UPath"]
Model = TypeVar("Model", bound=BaseModel)
PRIVATE = ("logs", "labels", "findings")
"""The folders of a store that hold what real users wrote."""


class Unreadable(Exception):
    """The file exists, but is not a Parquet table."""


def root_of(settings: Settings) -> StorePath:
    """The store's root, from the settings. No server is contacted."""
    scheme, is_url, rest = settings.store.partition("://")
    if not is_url:
        if settings.deploy.options:
            message = "`options` has no effect unless `store` is a URL, such as s3://bucket/folder."
            raise fault(settings, ("deploy", "options"), message)
        return settings.path(settings.store)
    if scheme != "s3" or not rest.strip("/") or set("@?#") & set(rest):
        message = "the store is a folder or s3://bucket/folder. Keys go in deploy.options."
        raise fault(settings, ("store",), message)
    require(settings, ("store",), "s3fs", "s3")
    from upath import UPath

    try:
        options = expand(settings.deploy.options)
    except UnsetVariableError as error:
        raise fault(settings, ("deploy", "options"), str(error)) from None
    # A remembered listing would hide what another machine has written since.
    return UPath(settings.store.rstrip("/"), **options | {"use_listings_cache": False})


def local_of(settings: Settings) -> Path:
    """The folder for this machine's own files. It is the store, unless the store is a URL."""
    return settings.path(settings.deploy.local if "://" in settings.store else settings.store)


def read(place: StorePath) -> bytes | None:
    """A file's bytes, or None if it does not exist."""
    with _reaching(place, "read"):
        try:
            return place.read_bytes() if isinstance(place, Path) else place.fs.cat_file(place.path)
        except FileNotFoundError as error:
            if _code(error) == "NoSuchBucket":
                raise
    return None


def read_model(place: StorePath, kind: type[Model]) -> Model | None:
    """Parse a JSON file, or return None if it does not exist. Raises `ValidationError`."""
    return None if (text := read(place)) is None else messages.load(text, kind)


def read_table(place: StorePath, columns: Sequence[str] | None = None) -> "pl.DataFrame":
    """Read a Parquet file. Raises `FileNotFoundError` or `Unreadable`."""
    import polars as pl

    with fetched(place) as path, path.open("rb") as file:
        try:
            return pl.read_parquet(file, columns=list(columns) if columns else None)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise Unreadable(place) from None


@contextmanager
def fetched(place: StorePath) -> Iterator[Path]:
    """Yield a local path to the file, downloading it if necessary. Raises `FileNotFoundError`."""
    if isinstance(place, Path):
        yield place
        return
    with tempfile.TemporaryDirectory(prefix="memcheckup-") as folder:
        copy = Path(folder, "copy")
        with _reaching(place, "read"), suppress(FileNotFoundError):
            place.fs.get_file(place.path, str(copy))
        if not copy.exists():
            raise FileNotFoundError(2, "No such file", str(place))
        yield copy


@contextmanager
def writing(place: StorePath) -> Iterator[Path]:
    """Yield a temporary local path, which replaces the file if the block ends without an error."""
    if isinstance(place, Path):
        with atomic(place) as scratch:
            yield scratch
            if any(each.name in PRIVATE and _is_private(each) for each in place.parents):
                keep_private(scratch)
        return
    with tempfile.TemporaryDirectory(prefix="memcheckup-") as folder:
        yield (scratch := Path(folder, place.name))
        with _reaching(place, "written"):
            place.fs.put_file(str(scratch), place.path)


def keep_private(place: StorePath) -> None:
    """Remove other users' access to a local file or folder.

    The group keeps its access if the folder has the setgid bit, which is how a team shares it.
    Failures are ignored: only the owner can change the mode, and nobody else needs to.
    """
    if isinstance(place, Path):
        with suppress(OSError):
            mode = place.stat().st_mode
            shared = (mode if stat.S_ISDIR(mode) else place.parent.stat().st_mode) & stat.S_ISGID
            place.chmod(stat.S_IMODE(mode) & ~(0o007 if shared else 0o077))


def private_folder(folder: StorePath) -> None:
    """Make a local folder that other users cannot read."""
    if isinstance(folder, Path):
        with _reaching(folder, "written"):
            folder.mkdir(parents=True, exist_ok=True)
        keep_private(folder)


def _is_private(folder: Path) -> bool:
    return not folder.stat().st_mode & stat.S_IRWXO


def write(place: StorePath, text: str) -> None:
    with writing(place) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def write_table(place: StorePath, table: "pl.DataFrame") -> None:
    with writing(place) as scratch:
        table.write_parquet(scratch, compression_level=1)


def claim(place: "UPath", content: bytes) -> bool:
    """Create an object, and return False if it exists. Of several who try at once, one succeeds."""
    with _reaching(place, "written"):
        try:
            place.fs.pipe_file(place.path, content, mode="create")
        except OSError as error:
            if _code(error) in ("PreconditionFailed", "ConditionalRequestConflict"):
                return False
            raise
    return True


def folders(parent: StorePath) -> list[StorePath]:
    """The folders in `parent` that are not hidden."""
    return [parent / name for name, mark in _listing(parent) if mark is None and name[0] != "."]


def files(parent: StorePath) -> dict[str, str]:
    """The files in a folder, by name, each with a mark that changes when the file does."""
    return {name: mark for name, mark in _listing(parent) if mark is not None}


def marks(place: StorePath) -> dict[str, str | None]:
    """As `files`, for one file, or for the files at any depth of a folder that are not hidden."""
    found: dict[str, str | None] = {}
    with _reaching(place, "listed"), suppress(FileNotFoundError, NotADirectoryError):
        if not isinstance(place, Path):
            return {name: _mark(it) for name, it in place.fs.find(place.path, detail=True).items()}
        if not place.is_dir():
            return {"": _local_mark(place.stat())}
        for folder, below, names in os.walk(place, followlinks=True):
            below[:] = [name for name in below if name[0] != "."]
            for path in (os.path.join(folder, name) for name in names if name[0] != "."):
                with suppress(FileNotFoundError):
                    found[path] = _local_mark(os.stat(path))
    return found


def remove(place: StorePath) -> None:
    with _reaching(place, "deleted"), suppress(FileNotFoundError):
        place.unlink() if isinstance(place, Path) else place.fs.rm_file(place.path)


def remove_folder(folder: StorePath) -> None:
    """Delete a folder. Anything that cannot be deleted now is left for the next time."""
    if isinstance(folder, Path):
        shutil.rmtree(folder, ignore_errors=True)
        return
    with suppress(CheckupError), _reaching(folder, "deleted"):
        folder.fs.rm(folder.fs.find(folder.path))


def _listing(parent: StorePath) -> list[tuple[str, str | None]]:
    found: list[tuple[str, str | None]] = []
    with _reaching(parent, "listed"), suppress(FileNotFoundError, NotADirectoryError):
        if isinstance(parent, Path):
            for child in parent.iterdir():
                with suppress(FileNotFoundError):
                    found.append(
                        (child.name, None if child.is_dir() else _local_mark(child.stat()))
                    )
        else:
            inside = f"{parent.path.rstrip('/')}/"
            found = [
                (name, _mark(entry))
                for entry in parent.fs.ls(inside, detail=True)
                if entry["name"].startswith(inside)
                and (name := entry["name"].removeprefix(inside).strip("/"))
            ]
    return sorted(found, key=lambda entry: entry[0])


def _code(error: OSError) -> str | None:
    """The server's own name for a fault."""
    return getattr(error.__cause__, "response", {}).get("Error", {}).get("Code")


def _local_mark(file: os.stat_result) -> str:
    return f"{file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}"


def _mark(entry: dict[str, Any]) -> str | None:
    return None if entry["type"] == "directory" else f"{entry['size']} {entry.get('ETag')}"


@contextmanager
def _reaching(place: StorePath, verb: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The S3 client's own errors are of many unrelated kinds.
        if isinstance(place, Path):
            if not isinstance(error, OSError):
                raise
            why, cure = error.strerror, "Check the folder's permissions and free space."
        else:
            redact = redactor({"secret": dict(place.storage_options)})
            why = shorten(redact(f"{type(error).__name__}: {error}"), 200, placeholder="…")
            cure = "Check the bucket's name, and the endpoint and the keys in deploy.options."
        raise CheckupError(f"{place}: cannot be {verb} ({why}). {cure}") from None
