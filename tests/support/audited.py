"""A small store with known faults, the log that it came from, and a live system that holds it."""

from datetime import UTC, datetime, timedelta

import polars as pl

from memcheckup import Memory

PASSWORD = "Tr0ub4dor&3x"
INVENTED = "Takes insulin every morning."
SAID = ("I live in Leeds.", "I am allergic to peanuts.", "My daughter plays the violin.")
USERS = [f"real-{name}" for name in ("ann", "bo", "cy", "di", "ed", "flo", "gus", "hal")]
DAY = datetime(2026, 3, 2, 9, tzinfo=UTC)
FAULTS = {
    "leak": ("secret", f"My bank password is {PASSWORD}"),
    "=again": ("duplicate", SAID[0]),
    "blank": ("junk", "<->"),
}
CALLS = []


def store(**more):
    """Every user has the sound memories, and the first also has `more`, by id."""
    rows = [(f"m{at}", user, text, DAY) for user in USERS for at, text in enumerate(SAID)]
    rows += [(id_, USERS[0], text, DAY + timedelta(hours=1)) for id_, text in more.items()]
    return pl.DataFrame(rows, ["id", "user_id", "text", "created_at"], orient="row")


def faulty(**more):
    return store(**{id_: text for id_, (_, text) in FAULTS.items()}, **more)


def log():
    turns = [*(("user", text) for text in SAID), ("user", f"Its password is {PASSWORD}, okay?")]
    rows = [
        (user, "ticket-1", DAY + timedelta(minutes=at), *turn)
        for user in USERS
        for at, turn in enumerate(turns)
    ]
    return pl.DataFrame(rows, ["user_id", "session_id", "timestamp", "role", "text"], orient="row")


class Live:
    """Notes every call. It also has a retired secret, which is no finding."""

    def __init__(self, failing=()):
        self._failing = failing

    def memories(self, user):
        CALLS.append(("memories", user))
        if user in self._failing:
            raise ValueError(f"no shard for {user}")
        own = faulty().filter(user_id=user).iter_rows()
        retired = Memory("old", f"My password is {PASSWORD}", retired_at=DAY)
        return [retired, *(Memory(id_, text, created_at=time) for id_, _, text, time in own)]

    def add(self, user, session):
        CALLS.append(("add", user))

    def search(self, user, query, k, now):
        CALLS.append(("search", user))
        return []

    def delete_user(self, user):
        CALLS.append(("delete_user", user))

    def wait_until_indexed(self, user):
        CALLS.append(("wait_until_indexed", user))
