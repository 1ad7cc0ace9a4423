"""Logs in an Excel workbook."""

from memcheckup.assets.online.formats.file_format import FileFormat
from memcheckup.readers.copies import whole
from memcheckup.readers.records import batched
from memcheckup.readers.tables import read_workbook

FORMAT = FileFormat(
    suffixes=(".xlsx",),
    is_text=False,
    recognizes=lambda start, path: start.startswith(b"PK\x03\x04"),
    read=lambda file, log: batched(
        read_workbook(whole(file, log.path), log.path, log.column_names)
    ),
)
