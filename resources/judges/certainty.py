"""When a judge is unsure. Its verdict is then still its best guess."""

import math

ROOM = math.log(0.8 / 0.2)
"""In log odds, on each side of the threshold: a chance between 20% and 80% is no verdict."""
UNLIKELY = -0.5
"""The highest margin where an exact check speaks against the model's yes: an unsure no."""


def is_unsure(margin: float, threshold: float = 0.0) -> bool:
    return abs(margin - threshold) < ROOM
