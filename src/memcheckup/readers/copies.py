"""Makes private temporary copies of a log file, decompressed and converted to UTF-8.

Unlike the original, a copy cannot grow or be rotated while it is read.
"""

import codecs
import gzip
import hashlib
import io
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from memcheckup.errors import InputError
from memcheckup.files import encoding_of, undecodable, unreadable
from memcheckup.readers.growth import check_growth
from memcheckup.readers.records import MAX_LINE_CHARACTERS
from memcheckup.readers.spill import room

BLOCK = 2**23
"""The bytes that are read at a time. It is under the limit on a line's length."""
CUT = "\uffff"
"""Added where a file ends inside a character. Unicode reserves it for such internal uses."""
MAX_WHOLE_BYTES = 2**31
"""The size limit for a file that has to be in memory all at once."""
_SAMPLE = 2**20
# In UTF-8, GB18030 and Big5 no other byte is part of a longer character.
_MAY_CONTINUE = bytes(range(0x30, 0x100))


class Fetched(type(Path())):  # type: ignore[misc]
    """A local copy of a log that lives elsewhere.

    It opens as the copy and prints as its source, so errors, reports and the store name the source.
    """

    _source = mark = content = ""

    @classmethod
    def of(cls, copy: Path, source: str, mark: str = "", content: str = "") -> "Fetched":
        """`mark` changes with the source. `content` stands for the hash of the copy's bytes."""
        made = cls(copy)
        made._source, made.mark, made.content = source, mark, content
        return made

    def __str__(self) -> str:
        return self._source or self.__fspath__()

    def __fspath__(self) -> str:
        return str(super().__str__())

    def resolve(self, strict: bool = False) -> "Fetched":
        return self


def unpacked(path: Path) -> Iterator[bytes]:
    """The file's bytes in blocks, decompressed if it is a gzip file."""
    try:
        with path.open("rb") as file:
            if file.peek(2)[:2] != b"\x1f\x8b":
                yield from iter(lambda: file.read(BLOCK), b"")
                return
            with gzip.GzipFile(fileobj=file) as packed:
                while block := packed.read(BLOCK):
                    check_growth(path, path.stat().st_size, packed.tell())
                    yield block
    except (gzip.BadGzipFile, EOFError, zlib.error):
        message = "this gzip file is damaged or cut short. Copy it again."
        raise InputError.at(path, None, message) from None
    except OSError as error:
        raise unreadable(path, error) from None


def content_of(path: Path) -> str:
    """The SHA-256 of the decompressed file, by which the event store recognizes it."""
    hashed = hashlib.sha256()
    for block in unpacked(path):
        hashed.update(block)
    return hashed.hexdigest()


@contextmanager
def copy_of(path: Path) -> Iterator[tuple[IO[bytes], str]]:
    """Yield a decompressed copy of the file, and its hash as `content_of` gives it.

    The copy has no name on disk, so it disappears even if the process is killed.
    """
    hashed = hashlib.sha256()
    with room(), tempfile.TemporaryFile() as copy:
        for block in unpacked(path):
            hashed.update(block)
            copy.write(block)
        copy.seek(0)
        yield copy, (isinstance(path, Fetched) and path.content) or hashed.hexdigest()


def line(file: IO[bytes]) -> bytes:
    """Read the next line of a UTF-8 file.

    A line over the limit is skipped, and replaced by one that is just long enough to be refused.
    """
    # A character takes up to four bytes.
    most = 4 * (MAX_LINE_CHARACTERS + 2)
    start = rest = file.readline(most)
    if len(start) < most or start.endswith(b"\n"):
        return start
    while rest and not rest.endswith(b"\n"):
        rest = file.readline(BLOCK)
    return start.decode("utf-8", "ignore")[0].encode() + b"?" * MAX_LINE_CHARACTERS + b"\n"


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Read the file in blocks of whole lines."""
    while block := file.read(BLOCK):
        ended = block.rfind(b"\n") + 1
        file.seek(ended - len(block), 1)
        yield block[:ended] + line(file)


def whole(file: IO[bytes], path: Path) -> bytes:
    """Read all of the file, or refuse it if it is over `MAX_WHOLE_BYTES`."""
    if file.seek(0, 2) > MAX_WHOLE_BYTES:
        cure = "Split it, or save it as Parquet, CSV or JSON Lines."
        raise InputError.at(path, None, f"this holds more than 2 GiB. {cure}")
    file.seek(0)
    return file.read()


@contextmanager
def plain(file: IO[bytes], path: Path, setting: str | None) -> Iterator[IO[bytes]]:
    """Yield a copy of a text file in UTF-8, with LF after every line.

    The copy has no byte-order mark and no end-of-file mark. `file` is emptied to save disk space.
    `setting` is the encoding that the user named, if any.
    """
    encoding = encoding_of(_sample(file), setting)
    decoder = codecs.getincrementaldecoder(encoding)()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    file.seek(0)
    with room(), tempfile.TemporaryFile() as copy:
        ended = True
        while block := file.read(BLOCK):
            try:
                text = newlines.decode(decoder.decode(block))
            except UnicodeError as error:
                copy.seek(0)
                before = sum(part.count(b"\n") for part in iter(lambda: copy.read(BLOCK), b""))
                raise undecodable(path, before + 1, encoding, error) from None
            text = text.rstrip("\x1a") if len(block) < BLOCK else text
            copy.write((text if copy.tell() else text.lstrip("\ufeff")).encode())
            ended = text.endswith("\n") if text else ended
        # A log that is still being written may end inside a character.
        cut = CUT * bool(decoder.getstate()[0])
        copy.write(f"{cut}\n".encode() if cut or not ended else b"")
        # Give back its room.
        file.truncate(0)
        copy.seek(0)
        yield copy


def _sample(file: IO[bytes]) -> bytes:
    """The first part of the file that is not plain ASCII, ending on a whole character."""
    file.seek(0)
    while (sample := file.read(_SAMPLE)).isascii() and b"\0" not in sample:
        if not sample:
            return b""
    sample = (sample + file.read(_SAMPLE)).rstrip(_MAY_CONTINUE)
    # The padding completes the last unit of UTF-16 or UTF-32.
    return sample + b"\0" * (-len(sample) % 4) if b"\0" in sample else sample
