"""The list of rows that could not be used: where each is and why, and nothing of what it says."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.manifest import get
from memcheckup.assets.online.formats.read import ParsedLogs
from memcheckup.files import digest
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import Place


def source_name(path: Path) -> str:
    """A file's one name, whatever folder it is named from and whatever bytes its name holds."""
    return str(path.resolve()).encode(errors="backslashreplace").decode()


def record_rejects(folder: Place, readings: Sequence[ParsedLogs]) -> Place | None:
    """Replace these files' entries. Returns the list's path if they have any."""
    for reading in readings:
        name = source_name(reading.path)
        part = folder / "rejects" / f"{digest(name)}.parquet"
        if reading.rejects.is_empty():
            storage.remove(part)
            continue
        storage.write_table(part, reading.rejects.select(pl.lit(name).alias("file"), pl.all()))
    # The CSV file is only ever written, so people may sort it and save it as they like.
    listing = folder / "quarantine.csv"
    names = (name for name in storage.files(folder / "rejects") if name.endswith(".parquet"))
    parts = [get(folder, f"rejects/{name}") for name in names]
    if not parts:
        storage.remove(listing)
        return None
    # No cell can be taken for a formula: paths are absolute, and reasons are our own sentences.
    with storage.writing(listing) as scratch:
        pl.concat(parts).sort("file", "row").write_csv(scratch, include_bom=True)
    return listing if any(reading.rejects.height for reading in readings) else None
