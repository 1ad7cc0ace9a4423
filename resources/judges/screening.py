"""Rough margins, made exact wherever that could change a verdict."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Case = TypeVar("Case")


def screened(
    cases: Sequence[Case],
    margins: Callable[[Sequence[Case], bool], list[float]],
    threshold: float,
    room: float,
) -> list[float]:
    """Each case's margin, on the right side of the threshold if no rough one is off by `room`.

    `margins` is given some cases, and whether it may be rough.
    """
    found = margins(cases, True)
    near = [at for at, margin in enumerate(found) if abs(margin - threshold) < room]
    for at, exact in zip(near, margins([cases[at] for at in near], False), strict=True):
        found[at] = exact
    return found
