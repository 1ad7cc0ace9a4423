"""Reads text files in any common encoding, writes files atomically, and hashes values."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memcheckup.errors import CheckupError, InputError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Of two that fit equally well, the earlier is taken.
_CODE_PAGES = ["gb18030", "cp950", "cp1252"]
_ASCII = bytes(range(128))
_IN_A_WORD = re.compile(rb"(?<![\x80-\xff])[A-Za-z][\x80-\xff](?![\x80-\xff])")
# The middle of a long run of ASCII. Both ends stay, since they are next to the telling bytes.
_LONG_ASCII = re.compile(rb"([\x01-\x7f]{16})(?:[\x01-\x7f]{4}(?=[\x01-\x7f]))++")


def read_bytes(path: Path) -> bytes:
    """Read a file. A failure is raised as an `InputError` that names the file."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> InputError:
    """The error for a file that cannot be opened or read."""
    message = f"cannot be read ({error.strerror}). Check the path and its permissions."
    return InputError.at(path, None, message)


def read_text(path: Path, encoding: str | None = None) -> str:
    """Read a text file in whatever encoding it was saved, with LF line endings."""
    return decode(read_bytes(path), path, encoding)


def decode(raw: bytes, path: Path, encoding: str | None = None) -> str:
    """As `read_text`, for bytes that are already read. `path` is for error messages."""
    encoding = encoding_of(raw, encoding)
    try:
        text = raw.decode(encoding)
    except UnicodeError as error:
        raise undecodable(path, 1, encoding, error) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(raw: bytes, setting: str | None) -> str:
    """Detect the encoding of a file's bytes, or of a sample of them.

    `setting` is the encoding that the user named. It applies only if the bytes are not valid UTF-8.
    If no encoding fits, the result is UTF-8, so that decoding reports the bad bytes.
    """
    from charset_normalizer import from_bytes

    # The library looks at five short parts, which in a table would be mostly ids and times.
    sample = _LONG_ASCII.sub(rb"\1", raw)
    # Left to choose, it takes UTF-8 with many emoji for Chinese.
    is_utf8 = sample.decode("utf-8", "ignore").encode() == sample
    if setting and not is_utf8:
        return setting
    # It also takes the last two bytes of "don’t" for a Chinese character.
    is_western = 3 * len(_IN_A_WORD.findall(sample)) >= len(sample.translate(None, _ASCII))
    choices = _UNICODE + ([] if is_utf8 else ["cp1252"] if is_western else _CODE_PAGES)
    matches = from_bytes(sample, cp_isolation=choices, preemptive_behaviour=False)
    tied = [match.encoding for match in matches if not matches[0] < match]
    return min(tied, key=choices.index, default="utf_8")


def undecodable(path: Path, line: int, encoding: str, error: UnicodeError) -> InputError:
    """The error for bytes that cannot be decoded. `line` is the line on which they begin."""
    if isinstance(error, UnicodeDecodeError):
        line += error.object[: error.start].decode(encoding, "replace").count("\n")
    cure = 'Save the file as UTF-8, or name its encoding in the settings, as in encoding = "big5".'
    return InputError.at(path, line, f"these bytes are not {encoding.replace('_', '-')}. {cure}")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` if the block ends without an error."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise CheckupError(
            f"{path}: cannot be written ({error.strerror or error}). "
            "Check the folder's permissions and free space."
        ) from None


def write_text(path: Path, text: str) -> None:
    """Write a UTF-8 file atomically: a reader sees the old text or the new, never a part."""
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def digest(*parts: object) -> str:
    """A short, stable hash of JSON-like values."""
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
