"""The share of a cold `run` that `inference.trim_distances` saves. It is kept only for a fifth.

The run is `notes.Notes` on `builtin:core`, in this process, and its calls of the grader are noted.
Slices of those are then timed with and without the trimming. All times are processor times.
"""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

from timing import Row

from memcheckup import cli
from memcheckup.resources.models import inference, weights
from memcheckup.resources.models.local import Models, Pair

_SETTINGS = 'suite = "builtin:core"\n[versions.v1]\nsystem = "python:notes:Notes"\n'
_SLICES, _PAIRS = 20, 10


@dataclass(frozen=True)
class Call:
    question: Any
    pairs: Sequence[Pair]
    seconds: float


def run(scratch: Path) -> Iterator[Row]:
    calls, whole = _cold_run(scratch)
    grader, factor = sum(call.seconds for call in calls), slowdown(calls, _SLICES)
    extra = (factor - 1) * grader
    source = f"a run of {whole:.0f} s, whose {grader:.0f} s in the grader would be {factor:.2f}×"
    yield Row("saved by trimming distances", 100 * extra / (whole + extra), "%", source, least=20)


def _cold_run(scratch: Path) -> tuple[list[Call], float]:
    calls, kept = list[Call](), Models._kept

    def noted(self: Models, role: Any, job: str, items: Any, compute: Any) -> Any:
        def timed(pairs: Any) -> Any:
            weights.classifier(self.weights(role))  # Loading is no part of the call.
            began = time.process_time()
            found = compute(pairs)
            calls.append(Call(job.split()[1], pairs, time.process_time() - began))
            return found

        return kept(self, role, job, items, timed if role == "grader" else compute)

    (scratch / "checkup.toml").write_text(_SETTINGS)
    began = time.process_time()
    with (
        chdir(scratch),
        patch.object(Models, "_kept", noted),
        patch("sys.argv", ["memcheckup", "run", "v1"]),
        redirect_stdout(StringIO()),
        suppress(SystemExit),
    ):
        cli.main()
    return calls, time.process_time() - began


def slowdown(calls: Sequence[Call], slices: int) -> float:
    """How many times as long the calls take untrimmed. A call is drawn by its share of the time."""
    models, dice = Models(), random.Random(0)
    trimmed = weights.classifier(models.weights("grader"))
    with patch.object(inference, "trim_distances"):
        plain = weights.classifier.__wrapped__(models.weights("grader"))

    def seconds(loaded: Any, question: Any, pairs: Sequence[Pair]) -> float:
        with patch.object(weights, "classifier", return_value=loaded):
            began = time.process_time()
            models.ask(question, pairs)
            return time.process_time() - began

    for loaded in (plain, trimmed):
        seconds(loaded, calls[0].question, calls[0].pairs[:1])
    ratios = []
    for call in dice.choices(calls, [call.seconds for call in calls], k=slices):
        pairs = call.pairs[dice.randint(0, max(0, len(call.pairs) - _PAIRS)) :][:_PAIRS]
        ratios.append(seconds(plain, call.question, pairs) / seconds(trimmed, call.question, pairs))
    return sum(ratios) / slices
