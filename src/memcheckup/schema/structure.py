"""The card's data on a system's links and summaries. Their figures stand among the metrics."""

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
    listed: int
    retired: int
    duplicates: int
    not_sampled: int
    failed_users: int
    error: str | None = None
    """The first of those users' errors."""
    uncited: int = 0
    """Right links whose `sources` are missing, or do not name their ends."""
    problems: dict[str, int] = {}
    flawed: int = 0
    flaws: tuple[Flaw, ...] = ()
    """Some of them, with each kind of problem among the first."""


class Structure(Frozen):
    """Each is None where the system lacks the method."""

    edges: Listing | None = None
    summaries: Listing | None = None
