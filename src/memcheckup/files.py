"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memcheckup.errors import CheckupError, InputError

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> InputError:
    message = f"cannot be read ({error.strerror}). Check the path and its permissions."
    return InputError.at(path, None, message)


def read_text(path: Path) -> str:
    """The file's text with plain newlines, whatever encoding it was saved in."""
    return decode(read_bytes(path), path).replace("\r\n", "\n").replace("\r", "\n")


def decode(raw: bytes, path: Path) -> str:
    """Decode UTF-8, UTF-16, UTF-32, GB18030 or Windows-1252, and refuse anything else."""
    encoding = _encoding(raw)
    try:
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"these bytes are not {encoding} text. Save the file as UTF-8."
        raise InputError.at(path, line, message) from None


def is_wide(raw: bytes) -> bool:
    """Whether a text that begins so is in UTF-16 or UTF-32."""
    return _shown_encoding(raw) not in (None, "utf-8-sig")


def _shown_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:4096]
    if head.count(0) > len(head) / 8:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return None


def _encoding(raw: bytes) -> str:
    if shown := _shown_encoding(raw):
        return shown
    text = raw.decode("utf-8", "replace")
    broken = text.count("\ufffd") - raw.count("\ufffd".encode())
    # Text that is mostly valid UTF-8 is damaged UTF-8, which must be refused and not garbled.
    if not broken or _non_ascii(text) - broken > 2 * broken:
        return "utf-8"
    return "gb18030" if _is_chinese(raw) else "cp1252"


def _non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _is_chinese(raw: bytes) -> bool:
    """An accented letter and the next one also decode as GB18030, but to rare characters."""
    text = raw.decode("gb18030", "replace")
    common = _non_ascii(text.encode("gb2312", "ignore").decode("gb2312"))
    return common > _non_ascii(text) / 2


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` once the block has written it."""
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
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def digest(*parts: object) -> str:
    """A short, stable hash of JSON-like values."""
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
