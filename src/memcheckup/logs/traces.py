"""Turning traces into messages."""

from memcheckup.logs.records import Fields, Record
from memcheckup.settings.logs import LogSettings

TRACE_COLUMNS: set[str] = set()


def is_trace(fields: Fields) -> bool:
    return False


class Traces:
    def __init__(self, settings: LogSettings) -> None:
        self._settings = settings

    def take(self, file: int, records: list[Record]) -> list[Record]:
        return records

    def rows(self) -> tuple[dict[int, list[Record]], set[int]]:
        return {}, set()
