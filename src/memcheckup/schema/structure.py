"""The card's details on a system's links and summaries. Their figures are among the metrics."""

from memcheckup.lang import Translatable
from memcheckup.stats.records import Frozen


class Flaw(Frozen):
    """A wrong link, or a summary that cannot be traced or does not agree with its turns."""

    user: str
    id: str
    text: str
    problems: tuple[str, ...]
    claims: tuple[str, ...] = ()
    """What in a summary is at fault."""
    evidence: str = ""
    """The fact that replaced it, or else what comes nearest in the dialogue."""
    unsure: bool = False
    """What it says is at fault only by the judge's best guess."""


class Listing(Frozen):
    """Counts and example flaws, for either the links or the summaries."""

    listed: int
    retired: int
    duplicates: int
    not_sampled: int
    failed_users: int
    error: Translatable | None = None
    """The first of those users' errors."""
    uncited: int = 0
    """Right links whose `sources` are missing, or do not name their ends."""
    problems: dict[str, int] = {}
    flawed: int = 0
    flaws: tuple[Flaw, ...] = ()
    """Some of them, with each kind of problem among the first."""


class Structure(Frozen):
    """The details on links and on summaries. Each is None if the system lacks that method."""

    edges: Listing | None = None
    summaries: Listing | None = None
