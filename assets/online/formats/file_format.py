"""What a log file's format must provide, and what it is told of the file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

from memcheckup.assets.online.formats import layouts
from memcheckup.assets.online.formats.columns import own_keys
from memcheckup.assets.online.traces.convert import TRACE_COLUMNS, is_trace, may_be_traces
from memcheckup.readers.records import Batch, Fields, fold
from memcheckup.settings.logs import LogSettings


@dataclass(frozen=True)
class LogFile:
    path: Path
    """For its name and for errors. The bytes come from a private copy."""
    settings: LogSettings

    @property
    def column_names(self) -> set[str]:
        """The folded names by which a table's header is known."""
        own = self.settings.columns.model_dump().values()
        paths = [*own, *filter(None, [self.settings.messages, self.settings.answer])]
        return _folded(paths) | TRACE_COLUMNS | layouts.NAMES

    def pick(self, keys: Sequence[str]) -> dict[str, str] | None:
        """The key for each of our columns, or None where each record has to be read by itself."""
        if layouts.layout_of(keys, self.settings):
            return None
        found = own_keys(keys, self.settings)
        # A row that has a role is a message, whatever else it has.
        return None if may_be_traces(keys) and "role" not in (found or ()) else found

    def is_record(self, fields: Fields) -> bool:
        """False for an envelope around the records, such as `{"data": [...]}`."""
        if not self._record_keys.isdisjoint(map(fold, fields)) or is_trace(fields):
            return True
        return layouts.layout_of(fields, self._without_layout) is not None

    @cached_property
    def _record_keys(self) -> set[str]:
        columns = self.settings.columns
        # Not the version or the time, which an envelope may have too.
        speaker = self.settings.messages or columns.role
        return _folded([columns.user_id, columns.session_id, speaker, columns.text])

    @cached_property
    def _without_layout(self) -> LogSettings:
        return self.settings.model_copy(update={"messages": None, "answer": None})


def _folded(paths: Sequence[str]) -> set[str]:
    return {fold(name) for path in paths for name in (path, path.partition(".")[0])}


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    suffixes: tuple[str, ...]
    """A folder is searched for files with these endings."""
    is_text: bool
    """A text format is given the file as UTF-8 with \\n after each line, however it was saved."""
    recognizes: Callable[[bytes, Path], bool]
    """Whether a file is in this format, from its first few thousand bytes and its name."""
    read: Callable[[IO[bytes], LogFile], Iterator[Batch]]
    """`readers.records.batched` makes batches from pairs of a line number and a dict."""
