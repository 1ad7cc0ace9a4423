"""Limits how far a compressed file may expand, so that a small one cannot waste time or memory."""

from pathlib import Path

from memcheckup.errors import InputError

# Logs shrink to between a fifth and a fiftieth.
MOST_GROWTH = 200
FREE_BYTES = 2**26
"""Any file may expand to this size, however small it is."""


def check_growth(path: Path, packed: int, unpacked: float, free: int | None = None) -> None:
    """Refuse a file that expands too far. Sizes are in bytes, and `free` replaces `FREE_BYTES`."""
    if unpacked > max(free or FREE_BYTES, MOST_GROWTH * packed):
        raise InputError.at(
            path,
            None,
            f"this unpacks to over {MOST_GROWTH} times its size. If it is what you meant to "
            "export, save it as CSV or JSON Lines, not compressed.",
        )
