"""Whether a user's turn rejects or corrects the reply before it.

The same words mean different things after different replies: "No" answers a question, declines an
offer, or corrects details that were read back. So the fitted model reads both, for every turn: a
screen on the turn's embedding that keeps 98% of corrections still passes over half of the rest.
"""

from collections.abc import Sequence

from memcheckup.resources.judges import passages
from memcheckup.resources.judges.certainty import ROOM
from memcheckup.resources.judges.scores import Case, score
from memcheckup.resources.models.local import Models, Pair

REVISION = 2
"""Raised whenever a change can alter a verdict."""
ROUGH_MARGIN = 2.0
"""Well over the most that a rough margin is off: `benchmarks/speed` measures that."""
_NEAR = ROOM + ROUGH_MARGIN
"""A rough margin this close to the threshold is asked again, so that no verdict rests on it."""


class CorrectionJudge:
    def __init__(self, models: Models, threshold: float = 0.0) -> None:
        self._models, self._threshold = models, threshold

    def corrects(self, pairs: Sequence[Pair]) -> list[bool]:
        """For each (reply, the user's next turn)."""
        return [margin > self._threshold for margin in self.margins(pairs)]

    def margins(self, pairs: Sequence[Pair]) -> list[float]:
        """The log odds of that."""
        cases = [case(*pair) for pair in pairs]
        found = [given.margin for given in score(self._models.rough, "correction", cases)]
        near = [at for at, margin in enumerate(found) if abs(margin - self._threshold) < _NEAR]
        again = score(self._models, "correction", [cases[at] for at in near])
        for at, given in zip(near, again, strict=True):
            found[at] = given.margin
        return found


def case(reply: str, turn: str) -> Case:
    return Case((passages.ends(reply), passages.ends(turn)), {})
