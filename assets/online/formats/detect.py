"""Opening a log file: its format is told by its content, since names are often wrong.

To add a file format, write its module in `files/` and list it here.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import IO

from memcheckup.assets.online.formats.file_format import FileFormat, LogFile
from memcheckup.errors import InputError
from memcheckup.readers import copies
from memcheckup.readers.records import Batch

_MODULES = (
    "delimited",
    "json_text",
    "parquet",
    "xlsx",
)
"""Where two formats recognize a file, the later one reads it. So a new one goes at the end."""
_FORMATS: list[FileFormat] = [
    import_module(f"{__package__}.files.{name}").FORMAT for name in _MODULES
]
_START_BYTES = 4096

SUFFIXES = tuple(suffix for known in _FORMATS for suffix in known.suffixes)
WHAT_IS_READ = (
    "A log has a row for each message (user_id, session_id, timestamp, role, text), for each "
    "question and its answer, or for each dialogue. Name its columns under [logs.columns], and "
    "the answer or the list of messages in logs.answer or logs.messages. "
    "Exports of Dify, FastGPT, ChatGPT, LiteLLM, Langfuse, LangSmith, MLflow, Phoenix, Jaeger, "
    "Tempo and OpenTelemetry are recognized."
)

_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh9": "compressed with bzip2",
    b"SQLite format": "a database",
    b"%PDF-": "a PDF",
}


def read_batches(file: IO[bytes], log: LogFile) -> Iterator[Batch]:
    """`file` is a private copy of `log.path`."""
    path, settings = log.path, log.settings
    start = file.read(_START_BYTES)
    file.seek(0)
    if binary := _format_of(start, path, is_text=False):
        yield from binary.read(file, log)
        return
    for mark, kind in _UNREAD.items():
        if start.startswith(mark):
            cure = "Save it as CSV, JSON Lines, Parquet or xlsx, plain or gzipped."
            raise InputError.at(path, None, f"this file is {kind}. {cure}")
    with copies.plain(file, path, settings.encoding) as text:
        parts = iter(lambda: text.read(_START_BYTES), b"")
        start = next((part for part in parts if not part.isspace()), b"") + text.read(_START_BYTES)
        text.seek(0)
        if textual := _format_of(start, path, is_text=True):
            yield from textual.read(text, log)


def _format_of(start: bytes, path: Path, is_text: bool) -> FileFormat | None:
    candidates = (known for known in reversed(_FORMATS) if known.is_text == is_text)
    return next((known for known in candidates if known.recognizes(start, path)), None)
