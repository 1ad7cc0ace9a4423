"""Seeded random choices that are the same on every version of Python."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Built on `random()` alone, the only method that Python keeps stable between versions."""

    def __init__(self, *seed: object) -> None:
        self.roll = random.Random("/".join(map(str, seed))).random

    def below(self, count: int) -> int:
        return int(self.roll() * count)

    def chance(self, share: float) -> bool:
        return self.roll() < share

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: list[T]) -> T:
        """Remove and return a random item, in constant time."""
        at = self.below(len(items))
        items[at], items[-1] = items[-1], items[at]
        return items.pop()

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())

    def even_rolls(self) -> Iterator[float]:
        """Numbers from 0 to 1, a golden ratio apart, so that even a short run is evenly spread."""
        roll = self.roll()
        while True:
            yield (roll := (roll + 0.6180339887498949) % 1)

    def deck(self, items: Sequence[T]) -> Iterator[T]:
        """The items in random order, endlessly. None repeats until all have come."""
        while True:
            yield from self.shuffled(items)
