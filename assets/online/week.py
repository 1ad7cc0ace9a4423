"""A week's tables, from its buckets' cases. They are never all in memory."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import polars as pl

from memcheckup import weeks
from memcheckup.assets.online.cases import Canary, Tables
from memcheckup.readers.spill import room

# Columns that say what a log shows at all. They are of an arm as a whole, and are not stored.
_SHOWN = {"turns": ("replied",), "sessions": ("marked", "denied"), "lookups": ("worded", "flagged")}


@contextmanager
def week_tables(
    buckets: Iterable[Tables], canary: Canary, now: datetime, lost: Mapping[str | None, int]
) -> Iterator[dict[str, pl.LazyFrame]]:
    """`lost` counts the week's quarantined rows by version, with None where that is not known."""
    with room():
        scratch = tempfile.TemporaryDirectory(prefix="memcheckup-")
    with scratch as folder:
        parts: dict[str, list[Path]] = {}
        arms: dict[str, set[str]] = {flag: set() for flags in _SHOWN.values() for flag in flags}
        for at, tables in enumerate(buckets):
            for name, table in tables.items():
                flags = _SHOWN.get(name, ())
                for flag in flags:
                    arms[flag].update(table["arm"].filter(table[flag]).unique())
                parts.setdefault(name, []).append(path := Path(folder, f"{name}-{at}.arrow"))
                with room():
                    table.drop(flags).write_ipc(path, compression="lz4")
        found = {name: pl.scan_ipc(paths, glob=False) for name, paths in parts.items()}
        about = _about(found.pop("counts").collect(), canary, now, lost)
        yield {"week": about.lazy(), **found, **_where_shown(found, arms)}


def _where_shown(
    tables: Mapping[str, pl.LazyFrame], arms: Mapping[str, set[str]]
) -> dict[str, pl.LazyFrame]:
    """An arm whose log never shows a thing does not have a rate of zero."""

    def only(column: str, showing: set[str]) -> pl.Expr:
        return pl.when(pl.col("arm").is_in(sorted(showing))).then(column)

    # Where the log only ever marks success, a canary with no mark may have had none, and that must
    # not go unseen.
    only_success = arms["marked"] and not arms["denied"]
    completing = arms["marked"] | ({"canary"} if only_success else set())
    return {
        "turns": tables["turns"].with_columns(only("correction", arms["replied"])),
        "sessions": tables["sessions"].with_columns(only("completed", completing)),
        "lookups": tables["lookups"].with_columns(
            only("conflict", arms["worded"]), only("stale", arms["flagged"])
        ),
    }


def _about(
    counts: pl.DataFrame,
    canary: Canary,
    now: datetime,
    lost: Mapping[str | None, int],
) -> pl.DataFrame:
    rules = canary.rules
    totals = counts.select(
        pl.selectors.integer().cast(pl.Int64).sum(), pl.selectors.boolean().any()
    )
    about = {
        "week": canary.week,
        "ended": now >= weeks.bounds(canary.week, rules.timezone)[1],
        "canary_lost": lost.get(canary.version, 0),
        "control_lost": lost.get(rules.control, 0),
        "unplaced_lost": lost.get(None, 0),
        "control_sample": float(rules.control_sample),
    }
    before = pl.selectors.starts_with("before_")
    totals = totals.select(~before, days_before=pl.concat_list(before))
    return pl.DataFrame([about]).hstack(totals)
