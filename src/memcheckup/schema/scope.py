"""What one command's verdict is about."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from memcheckup.errors import InputError, chosen
from memcheckup.steps import OFFLINE_STEPS, Step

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


def scope_of(
    version: str,
    steps: str | Iterable[str] | None,
    against: str | None,
    gate: str | Iterable[str] | None,
) -> Scope:
    """That of a run of the offline steps, from its options as they were given."""
    gates = GATES if gate is None else chosen("--gate", gate, GATES)
    if against is None:
        if gate is not None and "regression" in gates:
            raise InputError("--gate regression needs a version to compare with. Add --against.")
        gates = ("lines",)
    elif against == version:
        raise InputError("--against names the version itself. Name an older one.")
    asked = OFFLINE_STEPS if steps is None else chosen("--steps", steps, OFFLINE_STEPS)
    return Scope(asked, against=against, gate=gates)
