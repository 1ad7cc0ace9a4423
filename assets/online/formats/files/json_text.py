"""Logs in JSON or JSON Lines."""

from pathlib import Path

from memcheckup.assets.online.formats.file_format import FileFormat
from memcheckup.readers.json_files import looks_like_json, read_json

_SUFFIXES = (".json", ".jsonl", ".ndjson")


def _recognizes(start: bytes, path: Path) -> bool:
    named = any(suffix in _SUFFIXES for suffix in path.suffixes[-2:])
    return named or looks_like_json(start.decode("utf-8", "ignore"))


FORMAT = FileFormat(
    suffixes=_SUFFIXES,
    is_text=True,
    recognizes=_recognizes,
    read=lambda file, log: read_json(file, log.path, log.is_record, log.pick),
)
