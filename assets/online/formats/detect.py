"""Opening a log file: its format is told by its content, since names are often wrong."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from memcheckup.assets.online.formats import layouts
from memcheckup.assets.online.formats.columns import own_keys
from memcheckup.assets.online.traces.convert import TRACE_COLUMNS, is_trace, may_be_traces
from memcheckup.errors import InputError
from memcheckup.readers import copies
from memcheckup.readers.delimited import read_delimited
from memcheckup.readers.json_files import looks_like_json, read_json
from memcheckup.readers.parquet import read_parquet
from memcheckup.readers.records import Batch, Fields, batched, fold
from memcheckup.readers.tables import read_workbook
from memcheckup.settings.logs import LogSettings

SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")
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


def read_batches(file: IO[bytes], path: Path, settings: LogSettings) -> Iterator[Batch]:
    """`file` is a private copy of `path`."""

    def pick(keys: Sequence[str]) -> dict[str, str] | None:
        if layouts.layout_of(keys, settings):
            return None
        found = own_keys(keys, settings)
        # A row that has a role is a message, whatever else it has.
        return None if may_be_traces(keys) and "role" not in (found or ()) else found

    raw = file.read(16)
    file.seek(0)
    paths = [
        *settings.columns.model_dump().values(),
        *filter(None, [settings.messages, settings.answer]),
    ]
    own = {fold(name) for path in paths for name in (path, path.partition(".")[0])}
    if raw.startswith(b"PAR1"):
        yield from read_parquet(file, path, pick)
        return
    if raw.startswith(b"PK\x03\x04"):
        yield from batched(
            read_workbook(copies.whole(file, path), path, own | TRACE_COLUMNS | layouts.NAMES)
        )
        return
    for mark, kind in _UNREAD.items():
        if raw.startswith(mark):
            cure = "Save it as CSV, JSON Lines, Parquet or xlsx, plain or gzipped."
            raise InputError.at(path, None, f"this file is {kind}. {cure}")

    columns = settings.columns
    # Not the version or the time, which an export's envelope may have too.
    marks = (columns.user_id, columns.session_id, settings.messages or columns.role, columns.text)
    telling = {fold(name) for mark in marks for name in (mark, mark.partition(".")[0])}
    unstated = settings.model_copy(update={"messages": None, "answer": None})

    def is_record(fields: Fields) -> bool:
        if not telling.isdisjoint(map(fold, fields)) or is_trace(fields):
            return True
        return layouts.layout_of(fields, unstated) is not None

    with copies.plain(file, path, settings.encoding) as text:
        parts = iter(lambda: text.read(4096), b"")
        start = next((part for part in parts if not part.isspace()), b"") + text.read(4096)
        text.seek(0)
        named_json = {".jsonl", ".ndjson", ".json"} & {*path.suffixes[-2:]}
        if named_json or looks_like_json(start.decode("utf-8", "ignore")):
            yield from read_json(text, path, is_record, pick)
        elif start:
            yield from read_delimited(text, path, own | TRACE_COLUMNS | layouts.NAMES, pick)
