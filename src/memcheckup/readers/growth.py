"""How much a compressed file may stand for, so that a small one cannot take long or fill memory."""

from pathlib import Path

from memcheckup.errors import InputError

# Logs shrink to between a fifth and a fiftieth.
MOST_GROWTH = 200
FREE_BYTES = 2**26
"""What a file of any size may unpack to."""


def check_growth(path: Path, packed: int, unpacked: float, free: int | None = None) -> None:
    if unpacked > max(free or FREE_BYTES, MOST_GROWTH * packed):
        raise InputError.at(
            path,
            None,
            f"this unpacks to over {MOST_GROWTH} times its size. If it is what you meant to "
            "export, save it as CSV or JSON Lines, not compressed.",
        )
