"""Log files behind a URL: what a listing says of them, and downloading one whole."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memcheckup.assets.online.sources.faults import expanded, guarded, reason
from memcheckup.assets.online.sources.urls import shown
from memcheckup.errors import CheckupError, InputError
from memcheckup.files import digest
from memcheckup.readers.copies import Fetched
from memcheckup.settings import Settings
from memcheckup.settings.secrets import redactor

if TYPE_CHECKING:
    from fsspec import AbstractFileSystem

# Each file system has its own word for what changes with a file's content.
_STAMPS = (
    "ETag",
    "etag",
    "Last-Modified",
    "last_modified",
    "mtime",
    "modify",
    "updated",
    "created",
)
_PACKAGES = {"http": "aiohttp", "https": "aiohttp", "sftp": "paramiko", "ssh": "paramiko"}


@dataclass(frozen=True)
class Remote:
    name: str
    """Its URL, without credentials."""
    mark: str
    """Changes when the file does."""
    fs: "AbstractFileSystem" = field(repr=False, compare=False)
    path: str = field(repr=False, compare=False)
    secrets: tuple[object, ...] = field(repr=False, compare=False)


def list_url(url: str, settings: Settings) -> list[Remote]:
    """The files that a URL names. Nothing is downloaded, and a listing that fails is an error."""
    from memcheckup.assets.online.sources.listing import files_at

    protocols = [link.partition("://")[0] for link in url.split("::")]
    given = {name: settings.logs.options.get(name, {}) for name in protocols}
    secrets, blank = (url, given), redactor({})

    def listed() -> list[Remote]:
        fs, path = _open(url, expanded(settings, ("logs", "options"), given))
        return [
            Remote(blank(_name(url, path, one["name"])), _mark(one), fs, one["name"], secrets)
            for one in files_at(fs, path)
        ]

    found = guarded(listed, partial(_unreached, blank(shown(url)), "listed", secrets))
    return sorted(found, key=lambda file: file.name)


def download(file: Remote, folder: Path) -> Fetched:
    """Copy a file into an empty folder."""
    # A file's ending and the two folders above it can tell its format.
    parts = re.split(r"[/\\]", file.name.partition("::")[0].partition("#")[0])[-3:]
    copy = folder.joinpath(*(re.sub(r"[^\w.-]|^\.*$", "_", part[-60:]) for part in parts))

    def info() -> dict[str, Any]:
        file.fs.invalidate_cache()
        return dict(file.fs.info(file.path))

    def whole() -> None:
        copy.parent.mkdir(parents=True)
        before = info()
        file.fs.get_file(file.path, str(copy))
        # A driver that resumes a download could join the halves of two versions.
        if _mark(info()) != _mark(before):
            raise OSError("it changed while it was being read")
        if copy.stat().st_size < (before["size"] or 0):
            raise OSError("it was cut short")

    guarded(whole, partial(_unreached, file.name, "read", file.secrets))
    return Fetched.of(copy, file.name, mark=file.mark)


def _open(url: str, options: dict[str, dict[str, Any]]) -> tuple["AbstractFileSystem", str]:
    import fsspec
    from fsspec.registry import known_implementations

    for protocol in options:
        if protocol not in fsspec.available_protocols() and protocol not in fsspec.registry:
            cure = "Begin it with s3://, gs://, abfs://, https:// or another protocol of fsspec."
            raise InputError.at(shown(url), None, f"this kind of URL is not known. {cure}")
        try:
            fsspec.get_filesystem_class(protocol)
        except ImportError as error:
            module = known_implementations[protocol]["class"].partition(".")[0]
            package = _PACKAGES.get(protocol, module)
            cure = f"{error}." if package == "fsspec" else f"Run: pip install {package}"
            raise InputError.at(shown(url), None, f"its driver is not installed. {cure}") from None
        if protocol in ("http", "https") and "?" in url:
            options[protocol].setdefault("encoded", True)  # A signature covers the exact spelling.
    # Making a cloud client is slow, so it is kept. Others may hold a connection that has died.
    kept = all(fsspec.get_filesystem_class(protocol).async_impl for protocol in options)
    fs, path = fsspec.url_to_fs(url, skip_instance_cache=not kept, **options)
    fs.invalidate_cache()
    return fs, path


def _name(url: str, asked: str, path: str) -> str:
    """The name of the file at `path`, which was found by listing `asked`, the path of `url`."""
    if "://" in path:
        return shown(path)
    first, *outer = map(shown, url.split("::"))
    if "://" not in first:  # A cache in front of another file system.
        return _name("::".join(outer), asked, path)
    server, tail = first.rstrip("/"), asked.strip("/")
    start = server.removesuffix(tail) if server.endswith(tail) else first.partition("//")[0] + "//"
    start += "" if start.endswith("/") else "/" if "/" in start else "//"
    return "::".join([start + path.lstrip("/"), *outer])


def _mark(entry: dict[str, Any]) -> str:
    # Where a server gives no stamp, a file is read again once a day.
    stamp = next(filter(None, map(entry.get, _STAMPS)), datetime.now(UTC).date())
    return digest(entry["size"], stamp.timestamp() if isinstance(stamp, datetime) else stamp)


def _unreached(name: str, verb: str, secrets: tuple[object, ...], error: Exception) -> CheckupError:
    # Over HTTP, fsspec calls every fault "not found".
    hidden = isinstance(error, FileNotFoundError) and isinstance(error.__cause__, Exception)
    why = reason(error.__cause__ or error if hidden else error, *secrets)
    return CheckupError(
        f"{name}: cannot be {verb} ({why}). Check the URL, the connection and [logs.options], and "
        "try again."
    )
