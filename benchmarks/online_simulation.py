"""False alarms and power of the online verdict, on simulated users. It needs no model.

python benchmarks/online_simulation.py [RUNS]
"""

import sys
from collections.abc import Callable

import numpy as np

from memcheckup.stats import arms

SHARE = 0.05
TESTED = 5
# Each metric's level in control, its cases per unit of a user's activity, and the sign of worse.
METRICS = {
    "repeats": (0.07, 1.0, 1),
    "corrections": (0.03, 2.5, 1),
    "completion": (0.75, 0.5, -1),
    "preferences": (0.85, 0.15, -1),
    "turns": (3.0, 0.4, 1),
}
Activity = Callable[[np.random.Generator, int], np.ndarray]
USERS: dict[str, Activity] = {
    "heavy and light": lambda draw, n: draw.lognormal(1.2, 1.0, n),
    "1 in 20 is 30 times as busy": lambda draw, n: np.where(draw.random(n) < 0.05, 60.0, 2.0),
    "power law": lambda draw, n: np.minimum(2 * (1 + draw.pareto(1.2, n)), 3000),
}


def totals(draw, activity, habit, name, level):
    """Each user's cases, their sum and their squares. Users differ in activity and in rate."""
    sizes = draw.poisson(activity * METRICS[name][1])
    if name == "turns":
        users = np.repeat(np.arange(len(sizes)), sizes)
        turns = 1 + draw.poisson((level - 1) * habit[users])
        return np.array(
            [sizes, *(np.bincount(users, each, len(sizes)) for each in (turns, turns**2))]
        )
    rare = draw.binomial(sizes, np.minimum(min(level, 1 - level) * habit, 1))
    sums = rare if level < 0.5 else sizes - rare
    return np.array([sizes, sums, sums], dtype=float)


def run(draw, people, activity, repeats=0.07, weeks=1, names=tuple(METRICS)):
    """For each weekly look: the interval of each metric's worsening, on all weeks so far."""
    busy, inside = activity(draw, people), draw.random(people) < SHARE
    looks = [{} for _ in range(weeks)]
    for name in names:
        level, _, sign = METRICS[name]
        habit = draw.gamma(2, 1 / 2, people)
        sides = ((inside, repeats if name == "repeats" else level), (~inside, level))
        so_far = [0, 0]
        for week, look in enumerate(looks, 1):
            for side, (members, rate) in enumerate(sides):
                so_far[side] += totals(draw, busy[members], habit[members], name, rate)
            pair = [arms.Arm(*side[:, side[0] > 0]) for side in so_far]
            # No minimum of users is applied, so that the intervals alone are put to the test.
            if all(arm.users for arm in pair):
                alpha = arms.ALPHA / TESTED * (arms.spent(week) if weeks > 1 else 1)
                change = arms.relative_change(*pair, name != "turns", alpha)
                high = np.inf if change.high is None else change.high
                look[name] = sorted((sign * change.low, sign * high))
    return looks


def ever(looks, test):
    return any(test(*interval) for look in looks for interval in look.values())


def main(runs):
    print("A/A: runs in which any of 5 lines fails, or is called better")
    for label, activity in USERS.items():
        for people, weeks in ((700, 1), (4000, 1), (2000, 12)):
            draw = np.random.default_rng(1)
            results = [run(draw, people, activity, weeks=weeks) for _ in range(runs)]
            fails = np.mean([ever(each, lambda low, high: low > 0) for each in results])
            better = np.mean([ever(each, lambda low, high: high < 0) for each in results])
            print(
                f"  {label}, {people} users, {weeks} looks: {fails:.1%}, {better:.1%}", flush=True
            )

    print("Repeats in one week: a rise from 7% to 12% fails; no rise passes as no worse")
    for canary in (100, 200, 300, 600, 1000):
        draw, people, activity = (
            np.random.default_rng(2),
            int(canary / SHARE),
            USERS["heavy and light"],
        )
        caught = np.mean(
            [
                run(draw, people, activity, 0.12, names=["repeats"])[0]["repeats"][0] > 0
                for _ in range(runs)
            ]
        )
        cleared = np.mean(
            [
                run(draw, people, activity, names=["repeats"])[0]["repeats"][1] <= 0.25
                for _ in range(runs)
            ]
        )
        print(f"  {canary} canary users: {caught:.1%}, {cleared:.1%}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
