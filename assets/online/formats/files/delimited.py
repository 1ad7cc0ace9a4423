"""Logs in CSV or TSV. Any text that no other format recognizes is read as this."""

from memcheckup.assets.online.formats.file_format import FileFormat
from memcheckup.readers.delimited import read_delimited

FORMAT = FileFormat(
    suffixes=(".csv", ".tsv"),
    is_text=True,
    recognizes=lambda start, path: bool(start),
    read=lambda file, log: read_delimited(file, log.path, log.column_names, log.pick),
)
