"""The list of rows that could not be used. It says where each is and why, but not its content."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from memcheckup.assets.online.events.manifest import get
from memcheckup.assets.online.formats.read import ParsedLogs
from memcheckup.files import digest
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import StorePath


def source_name(path: Path) -> str:
    """A file's canonical name: its absolute path, with any undecodable bytes escaped."""
    return str(path.resolve()).encode(errors="backslashreplace").decode()


def record_rejects(folder: StorePath, parsed_files: Sequence[ParsedLogs]) -> StorePath | None:
    """Replace these files' entries. Returns the list's path if they have any."""
    for parsed in parsed_files:
        name = source_name(parsed.path)
        part = folder / "rejects" / f"{digest(name)}.parquet"
        if parsed.rejects.is_empty():
            storage.remove(part)
            continue
        storage.write_table(part, parsed.rejects.select(pl.lit(name).alias("file"), pl.all()))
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
    return listing if any(parsed.rejects.height for parsed in parsed_files) else None
