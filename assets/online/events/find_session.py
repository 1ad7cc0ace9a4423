"""Finds a stored session by its pseudonym or by the team's own id. That needs no kept ids."""

import re
from typing import NamedTuple

import polars as pl

from memcheckup.assets.online.events.identity import session_pseudonyms, user_pseudonyms
from memcheckup.assets.online.events.manifest import read_key
from memcheckup.assets.online.events.store import LogStore
from memcheckup.errors import InputError

_IDS = ("user_id", "session_id")


class FoundSession(NamedTuple):
    user: str
    session: str
    own_id: str | None
    """The team's own id of the session, where it was named by that."""


def find_session(logs: LogStore, name: str) -> FoundSession | None:
    """`name` is SESSION or USER/SESSION, or a message's `event_key`. An own id may hold a slash."""
    if hashed := re.fullmatch("(?:[0-9a-f]{24}/)?([0-9a-f]{24})", name):
        named = (pl.col("session_id") == hashed[1]) | (pl.col("event_key") == hashed[1])
        for user, session, _ in logs.distinct((*_IDS, "event_key"), named).iter_rows():
            return FoundSession(user, session, None)
    users = logs.distinct(["user_id"], pl.lit(True))["user_id"]
    if users.is_empty():
        return None
    # A session's pseudonym is made from its user's, so each user's is tried.
    key, tries = read_key(logs.folder), [(users, name)]
    for slash in re.finditer("/", name):
        user = user_pseudonyms(pl.Series([name[: slash.start()]]), key)
        tries.append((user, name[slash.end() :]))
    for users, own in tries:
        sessions = session_pseudonyms(users, own, key).implode()
        found = logs.distinct(_IDS, pl.col("session_id").is_in(sessions))
        if len(found) > 1:
            raise InputError(f"{len(found):,} users have a session '{name}'. Write USER/{name}.")
        if len(found):
            return FoundSession(found["user_id"][0], found["session_id"][0], own)
    return None
