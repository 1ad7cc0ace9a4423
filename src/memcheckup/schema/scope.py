"""What one command's verdict is about."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from memcheckup.steps import Step

Gate = Literal["lines", "regression"]
GATES: tuple[Gate, ...] = ("lines", "regression")


@dataclass(frozen=True)
class Scope:
    """By default, all that was measured, against the pass lines."""

    steps: tuple[Step, ...] | None = None
    weeks: Collection[date] | None = None
    against: str | None = None
    gate: tuple[Gate, ...] = ("lines",)


EVERYTHING = Scope()
