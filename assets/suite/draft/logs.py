"""Reads log files for a draft, with no store, and masks what identifies their users."""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.identity import resolve, sightings
from memcheckup.assets.online.formats.read import read_logs
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.settings import Settings

KEY = b"draft"
"""A draft's pseudonyms are never written, so their key need be no secret."""
_EMAIL = r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
_LONG_NUMBER = r"(?<![\d.])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:\)?[ -]?\(?\d){8,}"
_TELLING_ID = 6


def read_messages(files: Sequence[Path], settings: Settings, notes: list[str]) -> pl.DataFrame:
    """With the log's own ids, and each row's `file`. What is left out is added to `notes`."""
    defaults = settings.logs.defaults
    if not (defaults.version or defaults.canary):
        # A draft has no use for arms, so a log need not name any.
        defaults = defaults.model_copy(update={"version": settings.online.control})
        logs = settings.logs.model_copy(update={"defaults": defaults})
        settings = settings.model_copy(update={"logs": logs})
    parts = list[pl.DataFrame]()
    readings = read_logs(files, settings, lambda at, rows: parts.append(rows.with_columns(file=at)))
    for reading in readings:
        if reading.refusal:
            raise InputError.at(reading.path, None, reading.refusal)
        if lost := reading.rejects.height:
            line, _, reason = reading.rejects.row(0)
            notes.append(f"{reading.path}: rows left out: {lost:,}. On line {line}, {reason}")
        notes += reading.notes
    return pl.concat(parts)


def sample_order(messages: pl.DataFrame) -> list[str]:
    """The users in a fixed order. Returning users come first, since only they can need memory."""
    spoken = messages.filter(pl.col("role") == "user")
    counts = spoken.group_by("user_id").agg(pl.col("session_id").n_unique()).iter_rows()
    return [user for user, _ in sorted(counts, key=lambda one: (one[1] < 2, digest(one[0])))]


def events_of(messages: pl.DataFrame) -> pl.DataFrame:
    """The messages as the store would hold them: what overlapping exports repeat counts once."""
    sources = messages.select(sources=pl.concat_list("file"))
    return resolve(sightings(messages, KEY).hstack(sources))


class Masks:
    """Replaces a user's id, e-mail addresses and long numbers, the same way at each mention."""

    def __init__(self, user: str, name: str) -> None:
        self._name, self._seen = name, dict[str, int]()
        own = rf"(?<![A-Za-z0-9]){re.escape(user)}(?![A-Za-z0-9])"
        own = own if len(user) >= _TELLING_ID else "(?!)"
        self._pattern = re.compile(rf"(?P<email>{_EMAIL})|(?P<own>{own})|{_LONG_NUMBER}")

    def apply(self, text: str) -> str:
        return self._pattern.sub(self._stand_in, text)

    def _stand_in(self, found: re.Match[str]) -> str:
        if found["own"]:
            return self._name
        spelled = found[0].casefold() if found["email"] else re.sub(r"\D", "", found[0])
        number = self._seen.setdefault(spelled, len(self._seen) + 1)
        if found["email"]:
            return f"{self._name}.{number}@example.com"
        return f"555{self._name.rpartition('-')[2]}{number:04d}"
