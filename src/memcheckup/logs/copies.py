"""A private copy of a log file, unpacked, which cannot grow or be rotated while it is read."""

import codecs
import gzip
import hashlib
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import polars as pl

from memcheckup.errors import InputError
from memcheckup.files import decode, is_wide, unreadable
from memcheckup.logs.spill import room

BLOCK = 2**23
"""The bytes that are read at a time. It is under the limit on a line's length."""
MAX_WHOLE_BYTES = 2**31
"""For what has to be in memory all at once."""
# Logs shrink to a fifth or a twentieth. What unpacks to far more would only fill the disk.
_MOST_GROWTH = 200


def unpacked(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            if file.peek(2)[:2] != b"\x1f\x8b":
                yield from iter(lambda: file.read(BLOCK), b"")
                return
            most = max(MAX_WHOLE_BYTES, _MOST_GROWTH * path.stat().st_size)
            with gzip.GzipFile(fileobj=file) as packed:
                while block := packed.read(BLOCK):
                    if (most := most - len(block)) < 0:
                        message = "this unpacks to more than 2 GiB. Split it into smaller files."
                        raise InputError.at(path, None, message)
                    yield block
    except (gzip.BadGzipFile, EOFError, zlib.error):
        message = "this gzip file is damaged or cut short. Copy it again."
        raise InputError.at(path, None, message) from None
    except OSError as error:
        raise unreadable(path, error) from None


def content_of(path: Path) -> str:
    """The hash by which the store knows a file."""
    hashed = hashlib.sha256()
    for block in unpacked(path):
        hashed.update(block)
    return hashed.hexdigest()


@contextmanager
def copy_of(path: Path) -> Iterator[tuple[IO[bytes], str]]:
    """The copy, and its `content_of`. It has no name, so not even a kill leaves it behind."""
    hashed = hashlib.sha256()
    with room(), tempfile.TemporaryFile() as copy:
        for block in unpacked(path):
            hashed.update(block)
            copy.write(block)
        copy.seek(0)
        yield copy, hashed.hexdigest()


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Each ends where a line does."""
    while block := file.read(BLOCK):
        yield block + file.readline(MAX_WHOLE_BYTES)


def whole(file: IO[bytes], path: Path) -> bytes:
    if file.seek(0, 2) > MAX_WHOLE_BYTES:
        cure = "Split it, or save it as Parquet, or as CSV or JSON Lines in UTF-8."
        raise InputError.at(path, None, f"this holds more than 2 GiB. {cure}")
    file.seek(0)
    return file.read()


def make_plain(file: IO[bytes], path: Path) -> None:
    """Rewrite text as UTF-8 with no mark at either end, and with \\n after every line."""
    wide = is_wide(file.read(4096))
    file.seek(0)
    if wide or not all(map(_is_utf8, blocks(file))):
        text = decode(whole(file, path), path).encode()
        file.seek(0)
        file.write(text)
        file.truncate()
    file.seek(0)
    read = written = 0
    for block in blocks(file):
        plain = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
        while not written and plain.startswith(codecs.BOM_UTF8):
            plain = plain[len(codecs.BOM_UTF8) :]
        if not block.endswith(b"\n"):
            plain = plain.rstrip(b"\x1a") + b"\n"
        if written < read or plain is not block:
            file.seek(written)
            file.write(plain)
        read, written = read + len(block), written + len(plain)
        file.seek(max(read, written))
    file.truncate(written)
    file.seek(0)


def _is_utf8(block: bytes) -> bool:
    try:
        return block.isascii() or pl.Series([block]).cast(pl.String).null_count() == 0
    except pl.exceptions.PolarsError:
        return False
