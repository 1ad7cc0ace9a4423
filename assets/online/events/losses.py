"""Records the time and arm of quarantined rows, so that each week can report what it lost.

A row with no readable time counts in every week in which its file has messages. A row with no known
arm counts in its user's arm if the file shows just one, and otherwise against both arms.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import datetime

import polars as pl

from memcheckup.assets.online.events.identity import sightings
from memcheckup.assets.online.events.manifest import Manifest, Source, get, put
from memcheckup.assets.online.formats.read import ParsedLogs
from memcheckup.resources.store.storage import StorePath

LOST = pl.Schema(
    [
        ("source", pl.String()),
        # The key that the message would have had. Entries that share one are one loss.
        ("event_key", pl.String()),
        ("timestamp", pl.Datetime("us", "UTC")),
        # Null where the rows may be of any arm.
        ("version", pl.String()),
        ("rows", pl.Int64()),
    ]
)


def load_losses(folder: StorePath, manifest: Manifest) -> pl.DataFrame:
    """All recorded losses, in the `LOST` schema."""
    return get(folder, manifest.lost) if manifest.lost else LOST.to_frame()


def count_losses(
    folder: StorePath, manifest: Manifest, start: datetime, end: datetime
) -> dict[str | None, int]:
    """How many rows of this time span were lost, by arm. None stands for an unknown arm."""
    lost = load_losses(folder, manifest).filter(pl.col("timestamp").is_between(start, end, "left"))
    # A message that another file gave whole is not lost.
    for day in manifest.days.keys() & set(lost["timestamp"].dt.date().unique()):
        stored = get(folder, manifest.days[day].file, ["event_key"])
        lost = lost.join(stored, on="event_key", how="anti")
    once = lost.group_by("event_key").agg(pl.max("version", "rows"))
    return dict(once.group_by("version").agg(pl.sum("rows")).sort("version").iter_rows())


def record_losses(
    folder: StorePath,
    manifest: Manifest,
    read: Mapping[str, ParsedLogs],
    named: Collection[str],
    key: bytes,
) -> None:
    """Replace the losses of the files that were `read`, once their messages are in the manifest.

    `named` are the arms that the settings name.
    """
    arms = {*named, *(arm for day in manifest.days.values() for arm in day.versions)}
    parts = [load_losses(folder, manifest).filter(~pl.col("source").is_in(list(read)))]
    for name, parsed in read.items():
        if parsed.lost.height:
            parts.append(_losses(parsed, name, manifest.sources[name], arms, key))
    lost = pl.concat(parts)
    superseded = [
        name for name in lost["source"].unique() if _is_superseded(folder, manifest, name, read)
    ]
    lost = lost.filter(~pl.col("source").is_in(superseded)).sort(LOST.names())
    manifest.lost = put(folder, "lost", lost) if lost.height else None


def _losses(
    parsed: ParsedLogs, name: str, source: Source, arms: Collection[str], key: bytes
) -> pl.DataFrame:
    version, time = pl.col("version"), pl.col("timestamp")
    # In a shifted row any cell may stand where the arm should, so only a known one is believed.
    own = pl.when(version.is_in(list(arms))).then(version)
    usual = parsed.arms.group_by("user_id").agg(
        usual=pl.when(version.n_unique() == 1).then(version.first())
    )
    lost = parsed.lost.join(usual, on="user_id", how="left").with_columns(
        version=pl.coalesce(own, "usual")
    )
    timed = lost.drop_nulls("timestamp")
    blanked = timed.with_columns(pl.col("user_id", "session_id", "role", "version").fill_null(""))
    timed = (
        timed.with_columns(sightings(blanked, key)["event_key"])
        .group_by("event_key", "version")
        .agg(time.min(), rows=pl.len())
    )
    # A row with no time may be of any day on which its file has messages.
    times = pl.DataFrame({"timestamp": [at for span in source.days.values() for at in span]})
    untimed = (
        lost.filter(time.is_null())
        .group_by("version")
        .agg(rows=pl.len())
        .with_columns(event_key=pl.lit(f"{name} ") + version.fill_null(""))
        .join(times.unique(), how="cross")
    )
    return pl.concat(
        part.with_columns(source=pl.lit(name)).select(LOST.names()).cast(LOST)
        for part in (timed, untimed)
    )


def _is_superseded(folder: StorePath, manifest: Manifest, name: str, read: Collection[str]) -> bool:
    """Whether another file is a corrected or newer export of this one, and replaces its losses."""
    old = manifest.sources[name]
    needed = {}
    for other in manifest.sources if name in read else read:
        new = manifest.sources[other]
        if other == name or not _covers(new, old):
            continue
        if new.path == old.path and name not in read:
            # Mending may have deleted some rows and changed others.
            needed[other] = old.messages // 2 + 1
        elif _may_hold(new, old) and (
            (new.messages, new.rejects, other) > (old.messages, old.rejects, name)
        ):
            needed[other] = old.messages
    shared = Counter[str]()
    for day in old.days if needed else ():
        rows = get(folder, manifest.days[day].file, ["event_key", "sources"])
        own = rows.filter(pl.col("sources").list.contains(name))
        givers = rows.join(own, on="event_key", how="semi").explode("sources").unique()
        shared.update(dict(givers["sources"].value_counts().iter_rows()))
    return any(shared[other] >= least for other, least in needed.items())


def _may_hold(new: Source, old: Source) -> bool:
    """Whether `new` could contain `old`.

    A longer file may share a few good rows by chance, so then most of the old file's rows must be
    good.
    """
    more = new.messages + new.rejects - old.messages - old.rejects
    return more == 0 or (more > 0 and old.messages > old.rejects)


def _covers(new: Source, old: Source) -> bool:
    if not new.days or not old.days:
        return False
    (first, _), (_, last) = min(new.days.values()), max(new.days.values())
    return all(first <= opening and closing <= last for opening, closing in old.days.values())
