"""Coverage of the rate corrected for a judge's error, on simulated users. It needs no model.

python benchmarks/corrected_rates.py [RUNS]
"""

import sys
from functools import partial

import numpy as np
import polars as pl

from memcheckup.resources.labels import frames
from memcheckup.resources.labels.stored import Drawn, Item, Label
from memcheckup.review.pools import Pool
from memcheckup.review.sampling import Sampler
from memcheckup.stats import intervals

USERS, CASES = 24, 6
CORRELATION = 0.15
# The true rate, the judge's false accepts and false rejects, and the labels on each sheet.
SETTINGS = (
    (0.5, 0.02, 0.02, (36,)),
    (0.5, 0.4, 0.02, (14,)),
    (0.5, 0.4, 0.02, (36,)),
    (0.5, 0.4, 0.02, (36, 50)),
    (0.2, 0.3, 0.05, (36,)),
    (0.85, 0.05, 0.25, (36,)),
    (0.95, 0.5, 0.02, (36,)),
)


def simulate(
    rate: float, accepts: float, rejects: float, sheets: tuple[int, ...], runs: int
) -> dict[str, float]:
    """Sheets are drawn and read by the product's own code, and labelled with the truth."""
    draw, found = np.random.default_rng(0), []
    spread = 1 / CORRELATION - 1
    for run in range(runs):
        users = np.repeat(np.arange(USERS), CASES)
        truth = (
            draw.random(len(users)) < draw.beta(rate * spread, (1 - rate) * spread, USERS)[users]
        )
        said = truth ^ (draw.random(len(users)) < np.where(truth, rejects, accepts))
        names = [str(at) for at in range(len(users))]
        rows = pl.DataFrame({"unit": names, "verdict": said, "cluster": users})
        frame = frames.Frame("answer", "task_success", rows, str(run))
        pool = Pool(frame, {name: partial(Item, kind="answer", actual=name) for name in names})
        drawn, labels = Drawn(), dict[str, Label]()
        for size in sheets:
            urn = Sampler(pool, drawn, labels)
            urn.take(size)
            drawn = Drawn(items=drawn.items | urn.taken, samples=urn.record())
            labels |= {k: Label(item=v, label=truth[int(v.actual)]) for k, v in urn.taken.items()}
        fixed = frames.corrected(drawn.samples[frame.id], labels)
        raw = intervals.share(said, np.ones(len(said)), users)
        covers = [each.low <= rate <= each.high for each in (raw, fixed)]
        found.append((*covers, raw.value - rate, fixed.value - rate, fixed.high - fixed.low))
    keys = ("judge covers", "corrected covers", "judge bias", "corrected bias", "width")
    return dict(zip(keys, np.mean(found, axis=0), strict=True))


if __name__ == "__main__":
    for setting in SETTINGS:
        figures = simulate(*setting, runs=int(sys.argv[1]) if sys.argv[1:] else 500)
        print(setting, ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))
