"""The sessions of a store's users, from log files or else from the ingested logs."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.identity import resolve, sightings, user_pseudonyms
from memcheckup.assets.online.events.order import in_order
from memcheckup.assets.online.formats.read import read_logs
from memcheckup.assets.project import Project
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError
from memcheckup.readers.spill import Spill
from memcheckup.readers.times import EARLIEST, LATEST
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.settings import Settings
from memcheckup.settings.logs import LogColumns, LogDefaults

# Some products keep one thread for months. What is said after such a pause is a new conversation.
_LONG_PAUSE = timedelta(hours=6)


class Dialogues:
    """Log files are read once, and wait on disk until it is known which users are wanted."""

    def __init__(self, project: Project, key: bytes) -> None:
        self._project, self._key, self._spill = project, key, Spill[int]()
        self._owners: list[pl.Series] = []
        self.rows = self.lost = 0
        self.notes: list[str] = []
        """What the person who named the files should know of them."""

    def read(self, files: Sequence[Path]) -> None:
        def keep(file: int, messages: pl.DataFrame) -> None:
            self._owners.append(messages["user_id"].cast(pl.Categorical).unique())
            self._spill.add(0, messages.with_columns(sources=pl.lit([file])))

        for read in read_logs(files, _without_arms(self._project.settings), keep):
            if read.refusal:
                raise InputError.at(read.path, None, mask_secrets(read.refusal))
            self.notes += read.notes
            self.rows += read.messages + len(read.rejects)
            self.lost += len(read.rejects)
            for line, _, reason in read.rejects.head(1).iter_rows():
                left_out = f"rows left out: {len(read.rejects):,}. On line {line}, {reason}"
                self.notes.append(f"{read.path}: {left_out}")

    def users(self) -> set[str]:
        """The real ids in the files."""
        return {user for owners in self._owners for user in owners}

    def of(self, users: pl.Series) -> dict[str, list[Session]]:
        """By real id, in the order of time. It can be asked once."""
        real = dict(zip(user_pseudonyms(users, self._key), users, strict=True))
        if self._owners:
            events, names = self._from_files(users)
        else:
            wanted = pl.col("user_id").is_in(pl.Series([*real], dtype=pl.String).implode())
            events, names = self._project.logs.events(EARLIEST, LATEST, wanted), {}
        by_user = events.partition_by("user_id", as_dict=True).items()
        return {real[user]: _sessions(own, names) for (user,), own in by_user}

    def close(self) -> None:
        self._spill.close()

    def _from_files(self, users: pl.Series) -> tuple[pl.DataFrame, dict[str, str]]:
        """Each message once, as the log store would have it, and the sessions' real ids."""
        wanted = pl.col("user_id").is_in(users.implode())
        messages = pl.concat(part.filter(wanted) for part in self._spill.take(0))
        seen = sightings(messages, self._key).with_columns(messages["sources"])
        names = dict(zip(seen["session_id"], messages["session_id"], strict=True))
        return in_order(resolve(seen)), names


def _without_arms(settings: Settings) -> Settings:
    """An audit has no use for arms, so a log needs none, and may call them anything."""
    logs, named = settings.logs, settings.logs.columns.model_fields_set - {"version"}
    columns = LogColumns.model_construct(named, **dict(logs.columns) | {"version": "\0"})
    defaults = LogDefaults(user_id=logs.defaults.user_id, version=settings.online.control)
    logs = logs.model_copy(update={"columns": columns, "defaults": defaults})
    return settings.model_copy(update={"logs": logs})


def _sessions(events: pl.DataFrame, names: dict[str, str]) -> list[Session]:
    """`events` are one user's, in order."""
    time = pl.col("timestamp")
    events = events.with_columns(
        number=pl.int_range(1, pl.len() + 1).over("session_id"),
        part=(time.diff() > _LONG_PAUSE).fill_null(False).cum_sum().over("session_id"),
    )
    events = events.with_columns(began=time.min().over("session_id", "part"))
    events = events.filter(pl.col("text") != "").sort("began", "session_id", "number")
    rows, sessions = events.select("session_id", "began", "number", "role", "text").rows(), []
    for (session, began), said in groupby(rows, key=lambda row: row[:2]):
        name = mask_secrets(names.get(session, session))
        turns = [Turn(f"{name}:{number}", role, role, text) for *_, number, role, text in said]
        sessions.append(Session(name, began, turns))
    return sessions
