"""The list of rows that could not be used: where each is and why, and nothing of what it says."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from memcheckup.files import atomic, digest
from memcheckup.logs.read import Reading


def source_name(path: Path) -> str:
    """A file's one name, whatever folder it is named from and whatever bytes its name holds."""
    return str(path.resolve()).encode(errors="backslashreplace").decode()


def record_rejects(folder: Path, readings: Sequence[Reading]) -> Path | None:
    """Replace these files' entries. Returns the list's path if they have any."""
    for reading in readings:
        name = source_name(reading.path)
        part = folder / "rejects" / f"{digest(name)}.parquet"
        if reading.rejects.is_empty():
            part.unlink(missing_ok=True)
            continue
        with atomic(part) as scratch:
            reading.rejects.select(pl.lit(name).alias("file"), pl.all()).write_parquet(scratch)
    # The CSV file is only ever written, so people may sort it and save it as they like.
    listing = folder / "quarantine.csv"
    parts = [pl.read_parquet(part, glob=False) for part in folder.glob("rejects/*.parquet")]
    if not parts:
        listing.unlink(missing_ok=True)
        return None
    # No cell can be taken for a formula: paths are absolute, and reasons are our own sentences.
    with atomic(listing) as scratch:
        pl.concat(parts).sort("file", "row").write_csv(scratch, include_bom=True)
    return listing if any(reading.rejects.height for reading in readings) else None
