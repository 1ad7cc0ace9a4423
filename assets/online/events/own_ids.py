"""A team's own user and session ids, beside the pseudonyms that stand for them in the store.

    logs/ids/<hash>.parquet    only with `logs.keep_ids`: the sessions of one ingest

From an id to its pseudonym needs only the key. The way back needs these files or the source logs.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.identity import with_pseudonyms
from memcheckup.assets.online.events.manifest import get, put, read_key
from memcheckup.assets.online.formats.read import read_logs
from memcheckup.errors import InputError
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath
from memcheckup.settings import Settings

OWN_IDS = pl.Schema(dict.fromkeys(("session_id", "own_user", "own_session"), pl.String()))
"""`session_id` is the pseudonym."""


def own_ids(messages: pl.DataFrame, key: bytes) -> pl.DataFrame:
    """One row for each session of messages that still have the log's ids."""
    ids = messages.select("user_id", "session_id").unique()
    ids = ids.with_columns(own_user="user_id", own_session="session_id")
    return with_pseudonyms(ids, key).select(OWN_IDS.names())


def keep(folder: StorePath, parts: Sequence[pl.DataFrame]) -> None:
    put(folder, "ids", pl.concat([OWN_IDS.to_frame(), *parts]).unique())


def forget(folder: StorePath) -> None:
    for name in storage.files(folder / "ids"):
        storage.remove(folder / "ids" / name)


def look_up(
    folder: StorePath, sessions: Collection[str], settings: Settings, files: Sequence[Path] = ()
) -> dict[str, tuple[str, str]]:
    """The own user and session id of each of these pseudonyms that the store or the files show."""
    if not sessions:
        return {}
    wanted, parts = pl.col("session_id").is_in(list(sessions)), [OWN_IDS.to_frame()]
    if settings.logs.keep_ids:
        names = (name for name in storage.files(folder / "ids") if name.endswith(".parquet"))
        parts += [get(folder, f"ids/{name}").filter(wanted) for name in names]
    if files:
        key = read_key(folder)
        readings = read_logs(
            files,
            settings,
            lambda _, rows: parts.append(rows.filter(wanted)),
            lambda rows: own_ids(rows, key),
        )
        for reading in readings:
            if reading.refusal:
                raise InputError.at(reading.path, None, reading.refusal)
    return {session: (user, own) for session, user, own in pl.concat(parts).iter_rows()}
