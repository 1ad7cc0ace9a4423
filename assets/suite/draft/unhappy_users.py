"""The users who corrected a reply or repeated a question, from the store or from log files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl

from memcheckup import weeks
from memcheckup.assets.case_rows import chosen_week, rows_of
from memcheckup.assets.online.cases import judged_turns
from memcheckup.assets.online.events.identity import user_pseudonyms
from memcheckup.assets.online.incidents.history import Message, messages_of, stored_events
from memcheckup.assets.project import Project
from memcheckup.assets.suite.draft import logs
from memcheckup.errors import InputError

_USERS_AT_ONCE = 200
_UNHAPPY = pl.col("correction") | pl.col("repeat")
# A user's id in the suite comes from what they said, so it is not known while that is masked.
_STAND_IN = "user-000"


@dataclass(frozen=True)
class UnhappyUser:
    messages: Sequence[Message]
    """Of every week, and masked."""
    corrections: frozenset[str]
    repeats: Mapping[str, str]
    """Each repeated question's key, with that of its earlier asking."""


def from_store(
    project: Project, version: str, day: date | None, notes: list[str]
) -> Iterator[UnhappyUser]:
    """The canary's users in the week that holds `day`, or else in the week on the card."""
    project.versions([version])
    _, week = chosen_week(project, version, day)
    if week.attempt is None:
        raise InputError(f"{version}: {week.problem}")
    notes += filter(None, [week.problem])
    turns = rows_of(week.attempt, "turns", (pl.col("arm") == "canary") & _UNHAPPY)
    for some in _in_order(turns).iter_slices(_USERS_AT_ONCE):
        users = some["user_id"].to_list()
        yield from _users(users, stored_events(project.logs, users), turns, {})


def from_files(
    project: Project, files: Sequence[Path], version: str | None, day: date | None, notes: list[str]
) -> Iterator[UnhappyUser]:
    """Judging is slow, so it goes on only as long as more users are asked for."""
    messages = logs.read_messages(files, project.settings, notes)
    wanted = pl.col("arm") == version if version else pl.lit(True)
    if day:
        span = weeks.bounds(weeks.monday_of(day), project.settings.online.timezone)
        wanted &= pl.col("timestamp").is_between(*span, closed="left")
    active = messages.with_columns(arm="version").filter(wanted)
    ids = pl.Series("id", logs.sample_order(active), pl.String).to_frame()
    for some in ids.iter_slices(_USERS_AT_ONCE):
        own = dict(zip(user_pseudonyms(some["id"], logs.KEY), some["id"], strict=True))
        events = logs.events_of(messages.filter(pl.col("user_id").is_in([*own.values()])))
        turns = judged_turns(events, project.judges).filter(wanted, _UNHAPPY)
        yield from _users(_in_order(turns)["user_id"].to_list(), events, turns, own)


def _in_order(turns: pl.DataFrame) -> pl.DataFrame:
    """Users who corrected come first, since a correction shows more than a repeat."""
    ordered = turns.sort(~pl.col("correction").fill_null(False), "timestamp", "user_id")
    return ordered.select("user_id").unique(maintain_order=True)


def _users(
    users: Sequence[str], events: pl.DataFrame, turns: pl.DataFrame, own_ids: Mapping[str, str]
) -> Iterator[UnhappyUser]:
    for user in users:
        own, masks = turns.filter(user_id=user), logs.Masks(own_ids.get(user, ""), _STAND_IN)
        yield UnhappyUser(
            messages_of(events.filter(user_id=user), masks.apply),
            frozenset(own.filter("correction")["event_key"]),
            dict(own.filter("repeat").select("event_key", "repeat_of").iter_rows()),
        )
