"""For each of one user's messages, the most alike of those just before it."""

import numpy as np
from numpy.typing import NDArray

from memcheckup.resources.models import Floats

Integers = NDArray[np.int64]

CANDIDATES = 3
"""How many earlier texts are offered for each message."""
MOST_BEHIND = 2000
"""How many earlier messages are searched. It keeps the work linear for a bot's endless stream."""
_BLOCK = 256


def nearest_earlier(
    vectors: Floats,
    text_ids: Integers,
    times: Integers,
    wanted: NDArray[np.bool_],
    reach: int,
    least: float,
) -> list[tuple[int, int]]:
    """(later, earlier) positions at most `reach` apart with a cosine of `least`, best first.

    The messages are in order of time, and `text_ids` are their rows in `vectors`. A plain product
    serves here and an index does not, since each message has a window of its own.
    """
    count = len(text_ids)
    # Of several messages with one text only the latest is offered, or they would fill the list.
    order = np.argsort(text_ids, kind="stable")
    again = text_ids[order[1:]] == text_ids[order[:-1]]
    next_use = np.full(count, count)
    next_use[order[:-1][again]] = order[1:][again]

    found = []
    asked = np.flatnonzero(wanted)
    for block in np.split(asked, np.flatnonzero(np.diff(asked // _BLOCK)) + 1):
        if not len(block):
            continue
        later = block[:, None]
        earlier = np.arange(max(block[0] - MOST_BEHIND, 0), block[-1])
        cosines = vectors[text_ids[block]] @ vectors[text_ids[earlier]].T
        allowed = (
            (cosines >= least)
            & (earlier < later)
            & (earlier >= later - MOST_BEHIND)
            & (next_use[earlier] >= later)
            & (times[later] - times[earlier] <= reach)
        )
        for at in np.flatnonzero(allowed.any(axis=1)):
            near = np.flatnonzero(allowed[at])
            best = near[np.argsort(-cosines[at, near], kind="stable")[:CANDIDATES]]
            found += [(int(block[at]), int(earlier[each])) for each in best]
    return found
