"""How often does the gate fail a version against itself, and how often does it catch a loss?

    python benchmarks/gate.py [TRIALS]

Seeded and simulated. Each case's score is drawn, and the gate's own rules then decide, rerun and
decide again, on all the gated metrics together. No system or judge is run.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from zlib import crc32

import numpy as np

from memcheckup.settings.gate import GateSettings
from memcheckup.stats import reruns
from memcheckup.stats.clusters import Numbers

# Each suite's users, and the cases that each user has. The first is the size of builtin:core.
SUITES = {
    "22 users": (22, {"facts": 10, "changes": 2, "queries": 6, "tasks": 5, "other tasks": 2}),
    "6 users": (6, {"facts": 6, "changes": 4, "queries": 4, "tasks": 4, "other tasks": 2}),
}
STEPS = {
    "write": ("retention", "consistency"),
    "retrieval": ("recall", "ndcg", "mrr", "hit rate", "stale", "conflict", "freshness"),
    "tasks": ("task success", "wrong answers", "declines", "harm"),
}
SOUND = 0.85
"""The share of cases that the older version gets right, before any noise."""


@dataclass(frozen=True)
class Noise:
    case: float = 0.0
    """The chance that a case goes wrong in one run."""
    user: float = 0.0
    """The chance that all of a user's cases do."""
    run: float = 0.0
    """The most that a whole run's bad day adds to `case`."""
    error: float = 0.0
    """The chance that a query ends in an error."""


NOISES = {
    "none": Noise(),
    "3% of cases": Noise(case=0.03),
    "15% of cases": Noise(case=0.15),
    "5% of users": Noise(user=0.05),
    "0 to 15% of cases, by run": Noise(run=0.15),
    "3% of cases, 2% errors": Noise(case=0.03, error=0.02),
    "0.5% errors": Noise(error=0.005),
}


@dataclass(frozen=True)
class Version:
    sound: dict[str, Numbers]
    """For each table, whether each case of each user is right before any noise."""
    noise: Noise

    def run(self, rng: np.random.Generator) -> dict[str, Numbers]:
        users = len(self.sound["facts"])
        kept = rng.random((users, 1)) >= self.noise.user
        rate = self.noise.case + rng.random() * self.noise.run
        right = {
            table: cases * kept * (rng.random(cases.shape) >= rate)
            for table, cases in self.sound.items()
        }
        found = right["queries"]
        rank = 1 + np.arange(found.size).reshape(found.shape) % 3
        rank = rank + (rng.random(found.shape) < rate)
        return {
            "retention": right["facts"],
            "consistency": right["changes"],
            "recall": found,
            "ndcg": found / np.log2(rank + 1),
            "mrr": found / rank,
            "hit rate": np.broadcast_to(kept, found.shape).astype(float),
            "stale": found[:, :2],
            "conflict": found[:, 1:3],
            "freshness": found[:, :1],
            "task success": right["tasks"],
            "wrong answers": np.maximum(right["tasks"], np.arange(right["tasks"].shape[1]) % 2),
            "declines": right["other tasks"][:, :1],
            "harm": right["other tasks"][:, 1:],
        }

    def errors(self, rng: np.random.Generator) -> set[int]:
        return set(np.flatnonzero(rng.random(self.sound["queries"].size) < self.noise.error))

    def damaged(self, points: float, clustered: bool, rng: np.random.Generator) -> "Version":
        """Only tasks that need memory are lost. The loss is in the mean over runs."""
        tasks, noise = self.sound["tasks"].copy(), self.noise
        worth = (1 - noise.case - noise.run / 2) * (1 - noise.user)
        right = np.flatnonzero(tasks)
        lost = (right if clustered else rng.permutation(right))[
            : int(np.ceil(points * tasks.size / worth - 1e-9))
        ]
        tasks.flat[lost] = 0
        return replace(self, sound=self.sound | {"tasks": tasks})


def gate(old: Version, new: Version, rng: np.random.Generator) -> tuple[str, int]:
    """The verdict, and the most runs of each version that any step took."""
    rules = GateSettings()
    runs: list[list[dict[str, Numbers]]] = [[], []]
    errors: list[list[set[int]]] = [[], []]
    made, again, scores = Counter[str](), set(STEPS), {}
    while True:
        made.update(again)
        for side, version in enumerate((old, new)):
            runs[side].append(version.run(rng))
            errors[side].append(version.errors(rng))
        for step, name in [(each, name) for each in sorted(again) for name in STEPS[each]]:
            before, after = (np.array([run[name] for run in side[: made[step]]]) for side in runs)
            count, users, each = before.shape
            before, after = before.reshape(count, -1), after.reshape(count, -1)
            clusters = np.repeat(np.arange(users), each)
            scores[name] = reruns.Scores(before, after, (after - before).mean(axis=0), clusters)
        outcomes = reruns.losses(scores, rules.loss, rules.runs)
        seen = (side[: made["retrieval"]] for side in errors)
        erring = reruns.new_errors(*seen, rules.loss / 2 * old.sound["queries"].size, rules.runs)
        verdicts = {outcome.verdict for outcome in (*outcomes.values(), erring)}
        again = {step for step, names in STEPS.items() if any(outcomes[n].rerun for n in names)}
        again |= {"retrieval"} if erring.rerun else set()
        if "fail" in verdicts or not again:
            return min(verdicts, key=("fail", "inconclusive", "pass").index), max(made.values())


def trials(
    suite: str, noise: str, points: float, clustered: bool, count: int
) -> Iterator[tuple[str, int]]:
    rng = np.random.default_rng(crc32(repr((suite, noise, points, clustered)).encode()))
    users, sizes = SUITES[suite]
    for _ in range(count):
        sound = {
            table: (rng.random((users, n)) < SOUND).astype(float) for table, n in sizes.items()
        }
        old = Version(sound, NOISES[noise])
        yield gate(old, old.damaged(points, clustered, rng), rng)


def main(count: int) -> None:
    losses = list(product((0.05, 0.10, 0.20), (False, True)))
    titles = [f"{points * 100:.0f}, {'clustered' if on else 'spread'}" for points, on in losses]
    print("| suite | noise | no loss | runs |", " | ".join(titles), "|")
    print("|---" * (4 + len(losses)) + "|")
    for suite, noise in [*product(["22 users"], NOISES), *product(["6 users"], [*NOISES][:3])]:
        cells = []
        for points, clustered in [(0.0, False), *losses]:
            n = count if points else 3 * count
            verdicts, runs = zip(*trials(suite, noise, points, clustered, n), strict=True)
            share, form = Counter(verdicts), ".0f" if points else ".1f"
            cells.append(
                " / ".join(f"{100 * share[v] / n:{form}}" for v in ("fail", "inconclusive"))
            )
            cells += [] if points else [f"{np.mean(runs):.1f}"]
        print("|", " | ".join((suite, noise, *cells)), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
