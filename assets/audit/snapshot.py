"""What is taken of a store: a sample of whole users, and every memory that holds a secret."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

import polars as pl

from memcheckup.resources.judges.secrets import find_secrets

MEMORIES = pl.Schema(
    {
        "line": pl.Int64(),
        "id": pl.String(),
        "user_id": pl.String(),
        "text": pl.String(),
        "created_at": pl.Datetime("us", "UTC"),
    }
)


@dataclass(frozen=True)
class Snapshot:
    """Its ids are the real ones, and its secrets are not masked yet."""

    users: pl.DataFrame
    """Each `user_id` that was read, with its number of active `memories`."""
    sample: pl.DataFrame
    """The `MEMORIES` that the judges are to read."""
    secrets: pl.DataFrame
    """The `MEMORIES` that hold a secret, in the sample or not."""
    retired: int = 0
    content: str | None = None
    """A hash of the export."""
    failed: list[str] = field(default_factory=list)
    """The users whose memories a live version could not list."""
    unlisted_users: int = 0


def in_sample_order(users: Iterable[str]) -> list[str]:
    """An order that is random, and the same in every week and every store."""
    return sorted(users, key=lambda user: hashlib.blake2s(user.encode(), digest_size=8).digest())


def newest(memories: pl.DataFrame, most: int) -> pl.DataFrame:
    """One user may have more memories than the whole sample should. The order is kept."""
    if len(memories) <= most:
        return memories
    time = pl.col("created_at").dt.epoch().fill_null(0)
    return memories.filter(pl.len().over("user_id") - time.rank("ordinal").over("user_id") < most)


def with_secrets(memories: pl.DataFrame) -> pl.DataFrame:
    telling = [text for text in memories["text"].unique() if find_secrets(text)]
    return _copied(
        memories.filter(pl.col("text").is_in(pl.Series(telling, dtype=pl.String).implode()))
    )


def _copied(rows: pl.DataFrame) -> pl.DataFrame:
    """A few rows of a large frame would keep all its text in memory."""
    return pl.DataFrame(rows.rows(), MEMORIES, orient="row")


class Sampler:
    """Takes a snapshot of memories that come in parts."""

    def __init__(self, owners: pl.Series, most: int) -> None:
        """`owners` has the user of every memory. The last user may take the sample past `most`."""
        self._users = owners.value_counts(name="memories").cast({"user_id": pl.String})
        sizes, self._most, chosen, taken = dict(self._users.iter_rows()), most, [], 0
        for user in in_sample_order(sizes):
            if taken < most:
                chosen.append(user)
                taken += sizes[user]
        self._chosen = pl.col("user_id").is_in(pl.Series(chosen, dtype=pl.String).implode())
        self._sample, self._secrets = MEMORIES.to_frame(), [MEMORIES.to_frame()]

    def add(self, memories: pl.DataFrame) -> None:
        self._secrets.append(with_secrets(memories))
        own = _copied(newest(memories.filter(self._chosen), self._most))
        self._sample = newest(pl.concat([self._sample, own]), self._most)

    def snapshot(self, retired: int, content: str) -> Snapshot:
        return Snapshot(self._users, self._sample, pl.concat(self._secrets), retired, content)
