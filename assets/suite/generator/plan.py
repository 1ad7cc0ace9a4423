"""The settings of a simulated dialogue."""

from dataclasses import dataclass

from memcheckup.errors import InputError

REVISION = 1
"""Increase it when a change to the code or to data/timeline alters what a plan generates."""
TURNS_A_DAY = 10
LANGUAGES = ("en", "zh")
_OF_FACT_TURNS = ("restatements", "changes", "withdrawals", "expiries")


@dataclass(frozen=True)
class TimelinePlan:
    """The length, language and mix of a simulated dialogue. The same plan gives the same text."""

    turns: int = 1000
    """The number of turns, counting both roles."""
    language: str = "en"
    seed: int = 0
    density: float = 0.5
    """The share of the user's turns that bear on a fact. The next four are shares of those
    turns, and the rest of them give a new, lasting fact."""
    restatements: float = 0.2
    changes: float = 0.2
    withdrawals: float = 0.06
    expiries: float = 0.08
    interference: float = 0.3
    """The share of facts that are followed by look-alike remarks about others."""
    reminders: float = 0.1
    """The share of days that open by restating the latest fact. The others begin with none."""
    min_distance: int = 0
    max_distance: int | None = None
    """Bounds on the turns between the last mention of a fact and a question about it."""
    queries: int = 40

    def __post_init__(self) -> None:
        if self.turns < TURNS_A_DAY or self.turns % TURNS_A_DAY:
            message = f"A simulated day has {TURNS_A_DAY} turns, and {self.turns} is no whole"
            raise InputError(f"{message} number of days. Use a multiple, such as 1000.")
        if self.language not in LANGUAGES:
            raise InputError(f"There is no wording for '{self.language}'. Use en or zh.")
        for name in ("density", "interference", "reminders", *_OF_FACT_TURNS):
            if not 0 <= getattr(self, name) <= 1:
                raise InputError(f"{name} is {getattr(self, name)}. Give a share from 0 to 1.")
        if sum(getattr(self, name) for name in _OF_FACT_TURNS) > 1 + 1e-9:
            raise InputError(f"{', '.join(_OF_FACT_TURNS)} add up to over 1. Lower one.")
        if self.min_distance < 0 or not self.reaches(self.min_distance):
            raise InputError("The least distance must be from 0 to the greatest. Change one.")
        if self.queries < 1:
            raise InputError(f"queries is {self.queries}. Ask for at least 1.")

    def reaches(self, distance: int) -> bool:
        """Whether a fact this many turns back may be asked about."""
        near = self.max_distance is None or distance <= self.max_distance
        return near and distance >= self.min_distance
