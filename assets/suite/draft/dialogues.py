"""Builds a draft suite from logs: picks users, masks what identifies them, and proposes labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.order import by_arrival
from memcheckup.assets.suite.draft import logs
from memcheckup.assets.suite.draft.labels import Labeller
from memcheckup.assets.suite.formats.schema import SuiteFile
from memcheckup.assets.suite.write import MAX_CELL_CHARACTERS
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError
from memcheckup.progress import track
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.resources.models.local import Models
from memcheckup.settings import Settings

_DESCRIPTION = "Drafted from production logs. Local models proposed the facts, changes and queries."
# More than this of one user is more than anyone will review.
MOST_SESSIONS = 12
LONGEST_TURN = MAX_CELL_CHARACTERS // 2


@dataclass(frozen=True)
class Draft:
    """A drafted suite."""

    suite: SuiteFile
    notes: tuple[str, ...]
    """What was left out of the logs."""


def draft(files: Sequence[Path], settings: Settings, models: Models, users: int) -> Draft:
    """Draft a suite from at most `users` of the logs' users."""
    messages = logs.read_messages(files, settings, notes := list[str]())
    messages = messages.filter(pl.col("text").str.strip_chars() != "")
    chosen = logs.sample_order(messages)[:users]
    labeller, entries, dropped, cut = Labeller(models), [], 0, 0
    for number, user in enumerate(track(chosen, "drafting, by user"), 1):
        name = f"user-{number:03d}"
        sessions = _sessions(messages.filter(pl.col("user_id") == user), logs.Masks(user, name))
        dropped += max(0, len(sessions) - MOST_SESSIONS)
        sessions = _numbered(sessions[-MOST_SESSIONS:])
        cut += sum(len(turn.text) == LONGEST_TURN for session in sessions for turn in session.turns)
        entries.append(labeller.label(name, sessions))
    if not any(entry.get("facts") for entry in entries):
        message = f"No lasting fact was found in the messages of {len(chosen):,} users."
        raise InputError(f"{message} Give logs in which users tell of themselves, or more --users.")
    if (total := messages["user_id"].n_unique()) > len(chosen):
        notes.append(f"{len(chosen):,} of the logs' {total:,} users are in it. --users takes more.")
    if dropped:
        notes.append(
            f"Each user has their last {MOST_SESSIONS} sessions: {dropped:,} are left out."
        )
    if cut:
        notes.append(f"Messages cut at {LONGEST_TURN:,} characters: {cut:,}.")
    content = {"description": _DESCRIPTION, "draft": True, "users": entries}
    return Draft(SuiteFile.model_validate(content), tuple(notes))


def _sessions(messages: pl.DataFrame, masks: logs.Masks) -> list[Session]:
    """One user's sessions in order of time."""
    events = by_arrival(logs.events_of(messages))
    events = events.sort(
        pl.col("timestamp").min().over("session_id"),
        pl.int_range(pl.len()).min().over("session_id"),
        maintain_order=True,
    )
    sessions = []
    for _, group in groupby(events.iter_rows(named=True), key=lambda row: row["session_id"]):
        rows = list(group)
        texts = ((row["role"], masks.apply(mask_secrets(row["text"]))) for row in rows)
        turns = [Turn("", role, role, text[:LONGEST_TURN]) for role, text in texts]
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
