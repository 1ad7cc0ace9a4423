"""The correction judge's rough screen against its exact margins, in processor time.

The pairs are 50 of Schema-Guided Dialogue and 50 of our own model-written ones in both languages.
"""

import csv
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from judges.sets import OWN, schema_guided
from timing import Row

from memcheckup.resources.judges import corrections
from memcheckup.resources.judges.scores import score
from memcheckup.resources.models.local import Models


def run(scratch: Path) -> Iterator[Row]:
    dice, models = random.Random(0), Models()
    with (OWN / "dev/online_corrections.tsv").open(encoding="utf-8") as file:
        own = [(row["reply"], row["turn"]) for row in csv.DictReader(file, delimiter="\t")]
    pairs = dice.sample([pair for pair, _ in schema_guided("dev")], 50) + dice.sample(own, 50)
    cases = [corrections.case(*pair) for pair in pairs]
    margins, seconds = [], []
    for each in (models.rough, models):
        score(each, "correction", cases[:1])
        began = time.process_time()
        margins.append(np.array([it.margin for it in score(each, "correction", cases)]))
        seconds.append(time.process_time() - began)
    off = np.abs(margins[0] - margins[1])
    source = f"{len(cases)} pairs, mean {off.mean():.3f}"
    yield Row(
        "the most that a rough margin is off", off.max(), "", source, most=corrections.ROUGH_MARGIN
    )
    source = f"{seconds[0]:.1f} s, and {seconds[1]:.1f} s"
    yield Row("rough margins, against exact ones", seconds[1] / seconds[0], "× as fast", source)
