"""Which memories a log can speak for. One that was made outside the log must not look invented."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Literal

from memcheckup.contract import Memory, Session

Coverage = Literal["logged", "unknown", "outside"]
"""The log has the session that the memory came from. It may have. It does not."""

# A store's clock may be a little behind the log's, and extraction may run as a nightly job.
_CLOCKS_DIFFER = timedelta(minutes=10)
_EXTRACTED_WITHIN = timedelta(days=2)
_DAY = timedelta(days=1)
_MOSTLY = 0.6
_LEAST_TO_TELL = 3


def coverage(memories: Sequence[Memory], sessions: Sequence[Session]) -> list[Coverage]:
    """By each memory's time. `sessions` are one user's, in the order of time."""
    begins = [session.time for session in sessions]

    def of(made: datetime | None) -> Coverage:
        if made is None:
            return "unknown" if begins else "outside"
        # A date with no time of day reads as midnight.
        before = bisect_right(begins, made + (_DAY if made.time() == time() else _CLOCKS_DIFFER))
        if not before:
            return "outside"
        return "logged" if made - begins[before - 1] <= _EXTRACTED_WITHIN else "unknown"

    return [of(memory.created_at) for memory in memories]


def seems_whole(supported: Sequence[bool]) -> bool:
    """Whether the log seems to hold the sources of a user's memories of unknown coverage.

    It does if it supports most of them. The others are then findings, but unsure ones.
    """
    return len(supported) >= _LEAST_TO_TELL and sum(supported) >= _MOSTLY * len(supported)
