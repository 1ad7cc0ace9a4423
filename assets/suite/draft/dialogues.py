"""Builds a draft suite from logs: picks users, masks what identifies them, and proposes labels."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.identity import resolve, sightings
from memcheckup.assets.online.events.order import by_arrival
from memcheckup.assets.online.formats.read import read_logs
from memcheckup.assets.suite.draft.labels import Labeller
from memcheckup.assets.suite.formats.schema import SuiteFile
from memcheckup.assets.suite.write import MAX_CELL_CHARACTERS
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.progress import track
from memcheckup.resources.models.local import Models
from memcheckup.settings import Settings

_DESCRIPTION = (
    "Drafted from production logs. The facts, changes and queries were proposed by the models "
    "behind builtin:hybrid, so they favour that system until people add what it missed."
)
# More than this of one user is more than anyone will review.
_MOST_SESSIONS = 12
_LONGEST = MAX_CELL_CHARACTERS // 2
_EMAIL = r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
_LONG_NUMBER = r"(?<![\d.])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:\)?[ -]?\(?\d){8,}"
_TELLING_ID = 6


@dataclass(frozen=True)
class Draft:
    """A drafted suite."""

    suite: SuiteFile
    notes: tuple[str, ...]
    """What was left out of the logs."""


def draft(files: Sequence[Path], settings: Settings, models: Models, users: int) -> Draft:
    """Draft a suite from at most `users` of the logs' users."""
    messages, notes = _messages(files, settings)
    chosen = _choose(messages, users)
    labeller, entries, dropped, cut = Labeller(models), [], 0, 0
    for number, user in enumerate(track(chosen, "drafting, by user"), 1):
        name = f"user-{number:03d}"
        sessions = _sessions(messages.filter(pl.col("user_id") == user), _Masks(user, name))
        dropped += max(0, len(sessions) - _MOST_SESSIONS)
        sessions = _numbered(sessions[-_MOST_SESSIONS:])
        cut += sum(len(turn.text) == _LONGEST for session in sessions for turn in session.turns)
        entries.append(labeller.label(name, sessions))
    if not any(entry.get("facts") for entry in entries):
        message = f"No lasting fact was found in the messages of {len(chosen):,} users."
        raise InputError(f"{message} Give logs in which users tell of themselves, or more --users.")
    if (total := messages["user_id"].n_unique()) > len(chosen):
        notes.append(f"{len(chosen):,} of the logs' {total:,} users are in it. --users takes more.")
    if dropped:
        notes.append(
            f"Each user has their last {_MOST_SESSIONS} sessions: {dropped:,} are left out."
        )
    if cut:
        notes.append(f"Messages cut at {_LONGEST:,} characters: {cut:,}.")
    content = {"description": _DESCRIPTION, "draft": True, "users": entries}
    return Draft(SuiteFile.model_validate(content), tuple(notes))


def _messages(files: Sequence[Path], settings: Settings) -> tuple[pl.DataFrame, list[str]]:
    defaults = settings.logs.defaults
    if not (defaults.version or defaults.canary):
        # A draft has no use for arms, so a log need not name any.
        defaults = defaults.model_copy(update={"version": settings.online.control})
        logs = settings.logs.model_copy(update={"defaults": defaults})
        settings = settings.model_copy(update={"logs": logs})
    parts, notes = list[pl.DataFrame](), []
    readings = read_logs(files, settings, lambda at, rows: parts.append(rows.with_columns(file=at)))
    for reading in readings:
        if reading.refusal:
            raise InputError.at(reading.path, None, reading.refusal)
        if lost := reading.rejects.height:
            line, _, reason = reading.rejects.row(0)
            notes.append(f"{reading.path}: rows left out: {lost:,}. On line {line}, {reason}")
        notes += reading.notes
    messages = pl.concat(parts)
    return messages.filter(pl.col("text").str.strip_chars() != ""), notes


def _choose(messages: pl.DataFrame, users: int) -> list[str]:
    """A fixed sample of users. Returning users come first, since only they can need memory."""
    spoken = messages.filter(pl.col("role") == "user")
    counts = spoken.group_by("user_id").agg(pl.col("session_id").n_unique()).iter_rows()
    return [
        user for user, _ in sorted(counts, key=lambda one: (one[1] < 2, digest(one[0])))[:users]
    ]


class _Masks:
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


def _sessions(messages: pl.DataFrame, masks: _Masks) -> list[Session]:
    """One user's sessions in order of time, with what overlapping exports repeat counted once."""
    sources = messages.select(sources=pl.concat_list("file"))
    events = by_arrival(resolve(sightings(messages, os.urandom(32)).hstack(sources)))
    events = events.sort(
        pl.col("timestamp").min().over("session_id"),
        pl.int_range(pl.len()).min().over("session_id"),
        maintain_order=True,
    )
    sessions = []
    for _, group in groupby(events.iter_rows(named=True), key=lambda row: row["session_id"]):
        rows = list(group)
        turns = [Turn("", r["role"], r["role"], masks.apply(r["text"])[:_LONGEST]) for r in rows]
        sessions.append(Session("", rows[0]["timestamp"].replace(microsecond=0), turns))
    return sessions


def _numbered(sessions: Sequence[Session]) -> list[Session]:
    return [
        Session(
            f"s{at}",
            session.time,
            [Turn(f"s{at}:{n}", t.role, t.speaker, t.text) for n, t in enumerate(session.turns, 1)],
        )
        for at, session in enumerate(sessions, 1)
    ]
