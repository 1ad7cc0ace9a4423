"""Opening a log file: its format is told by its content, since names are often wrong."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from memcheckup.errors import InputError
from memcheckup.files import decode, read_bytes
from memcheckup.logs.json_files import looks_like_json, read_json
from memcheckup.logs.records import MAX_FILE_BYTES, Fields, Record, fold
from memcheckup.logs.tables import read_delimited, read_parquet, read_workbook
from memcheckup.logs.traces import TRACE_COLUMNS, is_trace
from memcheckup.settings.logs import LogSettings

SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")

_TOO_LARGE = "this holds more than 2 GiB. Split it into smaller files."
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh9": "compressed with bzip2",
    b"SQLite format": "a database",
    b"%PDF-": "a PDF",
}


def unpack(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise InputError.at(path, None, _TOO_LARGE)
    raw = read_bytes(path)
    if not raw.startswith(b"\x1f\x8b"):
        return raw
    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(raw)) as packed:
            while chunk := packed.read(2**24):
                unpacked.write(chunk)
                if unpacked.tell() > MAX_FILE_BYTES:
                    raise InputError.at(path, None, _TOO_LARGE)
    except (OSError, EOFError, zlib.error):
        message = "this gzip file is damaged or cut short. Copy it again."
        raise InputError.at(path, None, message) from None
    return unpacked.getvalue()


def read_records(raw: bytes, path: Path, settings: LogSettings) -> Iterator[Record]:
    paths = [*settings.columns.model_dump().values(), *filter(None, [settings.messages])]
    own = {fold(name) for path in paths for name in (path, path.partition(".")[0])}
    if raw.startswith(b"PAR1"):
        return read_parquet(raw, path)
    if raw.startswith(b"PK\x03\x04"):
        return read_workbook(raw, path, own | TRACE_COLUMNS)
    for mark, kind in _UNREAD.items():
        if raw.startswith(mark):
            cure = "Save it as CSV, JSON Lines, Parquet or xlsx, plain or gzipped."
            raise InputError.at(path, None, f"this file is {kind}. {cure}")
    text = decode(raw, path).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text or text.isspace():
        return iter(())

    columns = settings.columns
    # Not the version or the time, which an export's envelope may have too.
    marks = (columns.user_id, columns.session_id, settings.messages or columns.role, columns.text)
    telling = {fold(name) for mark in marks for name in (mark, mark.partition(".")[0])}

    def is_record(fields: Fields) -> bool:
        return not telling.isdisjoint(map(fold, fields)) or is_trace(fields)

    if looks_like_json(text) or {".jsonl", ".ndjson", ".json"} & {*path.suffixes[-2:]}:
        return read_json(text, path, is_record)
    return read_delimited(text, path, own | TRACE_COLUMNS)
