"""From a model's logits and a few exact signs to the log odds of a yes."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from memcheckup.files import digest
from memcheckup.resources.models import tuning
from memcheckup.resources.models.local import Floats, Models, Pair


@dataclass(frozen=True)
class Case:
    """One input of a fitted judge."""

    pair: Pair
    """What the model reads."""
    signs: Mapping[str, float]
    """What is counted or compared exactly. Each has a fitted weight."""


@dataclass(frozen=True)
class Score:
    """A fitted judge's output. `margin` is the log odds of a yes."""

    margin: float
    other: int
    """Which of the model's two ways of saying no is the likelier: 1 or 2."""


@cache
def _fitted() -> dict[str, dict[str, float]]:
    return json.loads(files("memcheckup.data").joinpath("adapters/weights.json").read_bytes())


def revision(*questions: tuning.Question) -> str:
    """Changes whenever one of these judges is fitted again."""
    weights = {name: own for name, own in _fitted().items() if name.startswith(questions)}
    return digest([*map(tuning.revision, questions)], weights)


def weighed(name: str, signs: Mapping[str, float]) -> float:
    weights = _fitted()[name]
    return weights["bias"] + sum(weights[sign] * value for sign, value in signs.items())


def odds(logits: Floats) -> float:
    return float(logits[0] - np.logaddexp(logits[1], logits[2]))


def score(models: Models, question: tuning.Question, cases: Sequence[Case]) -> list[Score]:
    rows = models.ask(question, [case.pair for case in cases])
    return [
        Score(weighed(question, {"model": odds(row), **case.signs}), 1 + int(row[2] > row[1]))
        for case, row in zip(cases, rows, strict=True)
    ]
