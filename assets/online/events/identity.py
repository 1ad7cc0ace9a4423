"""Decides when two rows are the same message, and merges them. No rule depends on row order.

A sighting is one message as one export showed it. The store keeps sightings and merges them only on
reading, since a later row may show that two of them are the same message.

Two rows with the same user, session, role and arm are one message if they have the same `event_id`
on the same UTC day, or the same time and text and no ids that differ. The message keeps the
earliest time, the longest text and the longest `retrieved`. A completion wins over none, and a
thumb down over a thumb up. It keeps every value for a team's own metrics.
"""

import hashlib

import polars as pl

from memcheckup.assets.online.events.precision import with_finest_times
from memcheckup.schema.events import EVENTS

SIGHTINGS = pl.Schema([*EVENTS.items(), ("has_id", pl.Boolean())])

_WHO = ("user_id", "session_id", "role", "version")
_CONTENT = (*_WHO, "timestamp", "text")


def sightings(messages: pl.DataFrame, key: bytes) -> pl.DataFrame:
    """Turn messages into sightings, with keyed hashes in place of user, session and event ids."""
    rows, time = with_pseudonyms(messages, key), pl.col("timestamp")
    # Ids are often unique only within a session, and some start again each day.
    which = pl.coalesce(
        pl.format("id {} {}", time.dt.epoch("d"), "event_id"),
        pl.format("at {} {}", time.dt.epoch("us"), "text"),
    )
    names = rows.select(pl.concat_str("session_id", "role", "version", which, separator="\n"))
    return rows.with_columns(
        event_key=_hashes(names.to_series(), key, b"event"), has_id=pl.col("event_id").is_not_null()
    ).select(SIGHTINGS.names())


def with_pseudonyms(rows: pl.DataFrame, key: bytes) -> pl.DataFrame:
    """The rows with keyed hashes in place of `user_id` and `session_id`."""
    users = user_pseudonyms(rows["user_id"], key)
    return rows.with_columns(
        user_id=users, session_id=session_pseudonyms(users, rows["session_id"], key)
    )


def user_pseudonyms(ids: pl.Series, key: bytes) -> pl.Series:
    return _pseudonyms(ids, key, b"user")


def session_pseudonyms(users: pl.Series, ids: pl.Series | str, key: bytes) -> pl.Series:
    """`users` are pseudonyms. Those have one length, so joining one to an id is unambiguous."""
    return _pseudonyms(users + ids, key, b"session")


def in_sample(share: float) -> pl.Expr:
    """Whether a row's user is in a fixed sample of this share. Larger samples include smaller."""
    return pl.lit(True) if share >= 1 else pl.col("user_id") < f"{int(share * 2**32):08x}"


def _pseudonyms(ids: pl.Series, key: bytes, kind: bytes) -> pl.Series:
    distinct = ids.unique()
    return ids.replace_strict(distinct, _hashes(distinct, key, kind), return_dtype=pl.String)


def _hashes(texts: pl.Series, key: bytes, kind: bytes) -> pl.Series:
    keyed = hashlib.blake2s(key=key, person=kind, digest_size=12)
    digests = []
    for text in texts.cast(pl.Binary).to_list():
        hashed = keyed.copy()
        hashed.update(text)
        digests.append(hashed.digest())
    return pl.Series(digests, dtype=pl.Binary).bin.encode("hex")


def all_differ(keys: pl.Series) -> bool:
    """Whether no key repeats. Hashes are compared first, which is faster."""
    return keys.hash().n_unique() == len(keys) or keys.n_unique() == len(keys)


def compact(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each distinct sighting, with all its `sources`.

    Sightings that differ in any field stay apart, so that one file's can later be removed.
    """
    if all_differ(rows["event_key"]):
        return rows
    repeated = rows["event_key"].is_duplicated()
    fields = pl.struct(SIGHTINGS.names()).struct.json_encode()
    merged = (
        rows.filter(repeated)
        .group_by(fields.alias("fields"))
        .agg(
            pl.col(SIGHTINGS.names()).first(),
            pl.col("sources").explode().drop_nulls().unique().sort(),
            pl.col("origin").min(),
        )
    )
    return pl.concat([rows.filter(~repeated), merged.select(rows.columns)])


def resolve(rows: pl.DataFrame) -> pl.DataFrame:
    """Merge sightings into one row for each message.

    An `origin` column, if there is one, keeps its lowest value. With a `sources` column, exports
    whose times differ in precision are matched too.
    """
    if "sources" in rows.columns:
        rows = with_finest_times(rows).drop("sources")
    if rows["has_id"].any() and not rows["has_id"].all():
        named, nameless = rows.filter("has_id"), rows.filter(~pl.col("has_id"))
        ids = named.select(*_CONTENT, found="event_key").unique()
        nameless = nameless.with_row_index().join(ids, on=_CONTENT, how="left")
        if "origin" in rows.columns:
            # A row that matches two ids is still one row in the counts.
            once = pl.when(pl.col("index").is_first_distinct()).then("origin")
            nameless = nameless.with_columns(origin=once)
        nameless = nameless.with_columns(event_key=pl.coalesce("found", "event_key"))
        rows = pl.concat([named, nameless.select(rows.columns)])
    return _merged(rows.drop("has_id"))


def _merged(rows: pl.DataFrame) -> pl.DataFrame:
    if all_differ(rows["event_key"]):
        return rows
    repeated = rows["event_key"].is_duplicated()
    retrieved = pl.col("retrieved")
    kept = {
        "timestamp": pl.col("timestamp").min(),
        # The longest, since an export may catch a reply half written.
        "text": pl.col("text").sort_by(pl.col("text").str.len_chars(), "text").last(),
        "task_completed": pl.col("task_completed").max(),
        "retrieved": retrieved.sort_by("results", "retired", "marked", "listing").last(),
        "feedback": pl.col("feedback").min(),
        "simulated": pl.col("simulated").max(),
        "origin": pl.col("origin").min(),
    }
    merged = (
        rows.filter(repeated)
        .with_columns(
            results=retrieved.list.len(),
            retired=retrieved.list.eval(pl.element().struct.field("retired")).list.sum(),
            marked=retrieved.list.eval(pl.element().struct.field("retired").count()).list.sum(),
            listing=pl.struct(retrieved).struct.json_encode(),
        )
        .group_by("event_key")
        .agg(kept.get(name, pl.col(name).first()) for name in rows.columns if name != "event_key")
    )
    if rows["own"].count():
        items = rows.filter(repeated).select("event_key", "own").explode("own").drop_nulls("own")
        own = items.unique().sort("own").group_by("event_key").agg("own")
        merged = merged.drop("own").join(own, on="event_key", how="left")
    return pl.concat([rows.filter(~repeated), merged.select(rows.columns)])


def _as_first_stored(rows: pl.DataFrame) -> pl.DataFrame:
    """An empty `own` is no part of a hash, so that weeks measured without it stay current."""
    return rows.drop("own") if "own" in rows.columns and not rows["own"].count() else rows


def quick_hash(rows: pl.DataFrame) -> str:
    """A hash of the rows that ignores their order.

    Another version of Polars may give another hash. So it may be compared with stored hashes, but
    never recomputed to verify one.
    """
    return hashlib.sha256(
        _as_first_stored(rows).hash_rows().sort().to_numpy().tobytes()
    ).hexdigest()[:32]


def content_hash(rows: pl.DataFrame) -> str:
    """A hash of the values. Unlike a Parquet file's bytes, it survives a library's upgrade."""
    hashed = hashlib.sha256()
    plain = _as_first_stored(rows).with_columns(pl.selectors.datetime().dt.epoch("us"))
    for part in plain.iter_slices(100_000):
        hashed.update(part.write_ndjson().encode())
    return hashed.hexdigest()[:32]
