"""Logs in Parquet."""

from memcheckup.assets.online.formats.file_format import FileFormat
from memcheckup.readers.parquet import read_parquet

FORMAT = FileFormat(
    suffixes=(".parquet",),
    is_text=False,
    recognizes=lambda start, path: start.startswith(b"PAR1"),
    read=lambda file, log: read_parquet(file, log.path, log.pick),
)
