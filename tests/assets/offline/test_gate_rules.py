"""What the gate makes of several runs of two versions, and of the cases that must pass."""

import runpy
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from diagnosis_rows import NEW, OLD, RIGHT, WRONG, hit, tables, user
from paths import TOP
from scipy import stats

from memcheckup.assets.offline import must_pass
from memcheckup.assets.offline.gate import regression
from memcheckup.metrics.measures import UNJUDGED
from memcheckup.schema.rows import MemoryRow, QueryOutcome, QueryRow, TaskRow
from memcheckup.settings.gate import GateSettings
from memcheckup.stats import reruns

BENCHMARK = TOP / "benchmarks/gate.py"


def outcome(old, new, limit=0.05, most_runs=12):
    """Each run is the cases that went wrong, of 100 from 20 users."""
    old, new = (np.array([[at not in run for at in range(100)] for run in s]) for s in (old, new))
    old, new = old.astype(float), new.astype(float)
    scores = reruns.Scores(old, new, (new - old).mean(axis=0), np.arange(100) // 5)
    found = reruns.losses({"m": scores}, limit, most_runs)["m"]
    return found.verdict, found.rerun


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([()], [()], ("pass", False)),
        ([range(9)], [()], ("pass", False)),
        ([()], [range(5)], ("inconclusive", True)),
        ([()] * 2, [range(5)] * 2, ("inconclusive", True)),
        ([()] * 3, [range(5)] * 3, ("fail", False)),
        ([()], [range(4)], ("pass", True)),
        ([()] * 2, [range(4)] * 2, ("pass", False)),
        ([range(10, 14)] * 3, [range(8)] * 3, ("pass", False)),
        ([(), range(6)], [range(6), ()], ("pass", False)),
        ([()], [range(0, 100, 2)], ("fail", False)),
        # The older version's name has come to stand for the new code.
        ([(), range(6), range(6)], [range(6)] * 3, ("inconclusive", False)),
    ],
)
def test_a_loss_fails_once_it_has_repeated(old, new, expected):
    assert outcome(old, new) == expected


def test_the_size_of_a_loss_and_the_runs_are_settings():
    assert outcome([()] * 3, [range(9)] * 3, limit=0.1) == ("pass", False)
    assert outcome([()] * 3, [range(2)] * 3, limit=0.02) == ("fail", False)
    assert outcome([()], [range(9)], most_runs=1) == ("inconclusive", False)


def test_no_drop_of_the_limit_ever_passes():
    rng = np.random.default_rng(1)
    for runs in rng.integers(1, 13, 200):
        old, new = (
            [set(np.flatnonzero(rng.random(100) < p)) for _ in range(runs)] for p in (0.1, 0.15)
        )
        drop = (sum(map(len, new)) - sum(map(len, old))) / runs
        assert drop < 5 or outcome(old, new)[0] != "pass"


def test_the_chance_of_a_gap_is_that_of_students_test():
    old, new = np.random.default_rng(2).normal([[0.9], [0.8]], 0.05, (2, 5))
    error = reruns.standard_error(old[:, None], new[:, None])
    expected = stats.ttest_ind(old, new, alternative="greater").pvalue
    assert reruns.chance(old.mean() - new.mean(), error, 8) == pytest.approx(expected)


def test_noise_seldom_fails_and_a_loss_within_it_does():
    trials = runpy.run_path(str(BENCHMARK))["trials"]

    def verdicts(points, count):
        found = trials("22 users", "3% of cases", points, True, count)
        return Counter(verdict for verdict, _ in found)

    assert verdicts(0.0, 40)["pass"] >= 38
    assert verdicts(0.1, 20)["fail"] >= 19


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a", "a", ("pass", False)),
        ("a", "-", ("pass", False)),
        ("-", "a", ("inconclusive", True)),
        ("- -", "a -", ("pass", False)),
        ("- - -", "a a a", ("fail", False)),
        ("- - -", "a b c", ("fail", False)),
        ("b b b", "a a a", ("fail", False)),
        ("a b c d e", "f g h i j", ("pass", False)),
        ("a b c d e", "z zf zg z zh", ("fail", False)),
        # The older version shares the error once by chance, or has come to serve the new code.
        ("- a", "a a", ("inconclusive", True)),
        ("- a - - - - -", "a a a a a a a", ("fail", False)),
        ("-" + " a" * 11, "a " * 12, ("inconclusive", False)),
    ],
)
def test_new_errors_fail_if_they_repeat(old, new, expected):
    runs = ([set(run) - {"-"} for run in side.split()] for side in (old, new))
    assert reruns.new_errors(*runs, 3, 12)[:2] == expected


def version(step, kind=None, users=22, **change):
    """The first user's rows of that kind are changed."""
    made = [row for at in range(users) for row in user(at)]
    made = [replace(r, **change) if type(r) is kind and r.user == "u0" else r for r in made]
    return tables(made, [step])


FOREIGN = [NEW, hit("Bo's key is under the mat.", leaked_from="u1")]


@pytest.mark.parametrize(
    ("step", "kind", "change"),
    [
        ("write", MemoryRow, {"leaked_from": "u1"}),
        ("retrieval", QueryRow, {"results": FOREIGN, "leak": True}),
        ("tasks", TaskRow, {"results": FOREIGN}),
    ],
)
def test_one_new_leak_fails_wherever_it_shows(step, kind, change):
    leaking = version(step, kind, **change)
    found = regression.compare("old", version(step), leaking, GateSettings(loss=0.5))
    assert (found.verdict, [fault.kind for fault in found.faults]) == ("fail", ["leak"])
    assert regression.compare("old", leaking, leaking).verdict == "pass"


def test_a_listed_leak_that_both_versions_have_is_not_new_in_another_place():
    old, moved, other = (
        version("write", MemoryRow, leaked_from=owner, case=case)
        for owner, case in (("u1", "memory 1"), ("u1", "memory 2"), ("u2", "memory 2"))
    )
    assert regression.compare("old", old, moved).verdict == "pass"
    again = {"write": regression.Runs([old["write"]] * 2, [other["write"]] * 2)}
    [fault] = regression.compare("old", old, other, again=again).faults
    assert (fault.status, fault.cases) == ("fail", ("u0/memory 2",))


def test_a_failure_of_the_judge_is_no_new_error():
    new = version("retrieval", QueryRow, error=UNJUDGED.format(fault="time-out"))
    assert regression.compare("old", version("retrieval"), new).verdict == "pass"


def test_a_small_suite_passes_against_itself():
    same = version("tasks", users=2)
    found = regression.compare("old", same, same)
    assert (found.verdict, found.rerun) == ("pass", ())


@pytest.mark.parametrize(
    ("kind", "metric"), [("needs none", "memory_harm"), ("unanswerable", "decline_rate")]
)
def test_tasks_of_every_kind_are_compared(kind, metric):
    sound = version("tasks", TaskRow, users=2, memory=RIGHT)["tasks"]["tasks"]
    broken = version("tasks", TaskRow, users=2, memory=WRONG)["tasks"]["tasks"]
    old, new = ({"tasks": rows.with_columns(kind=np.array([kind] * 2))} for rows in (sound, broken))
    again = {"tasks": regression.Runs([old] * 2, [new] * 2)}
    found = regression.compare("old", {"tasks": old}, {"tasks": new}, again=again)
    assert (found.verdict, found.metrics[metric].status) == ("fail", "fail")


@pytest.mark.parametrize(
    ("kind", "change", "status"),
    [
        (QueryRow, {"essentials_found": True}, None),
        (QueryRow, {"essentials_found": False}, "fail"),
        (QueryRow, {"essentials_found": True, "stale": True, "results": [NEW, OLD]}, "fail"),
        (QueryRow, {"essentials_found": True, "results": FOREIGN}, "fail"),
        (QueryRow, {"needs": [], "results": []}, None),
        (QueryRow, {"needs": []}, "fail"),
        (QueryRow, {"error": "refused"}, "inconclusive"),
        (QueryRow, {"otherwise": [QueryOutcome(essentials_found=True)]}, "inconclusive"),
        (TaskRow, {}, None),
        (TaskRow, {"memory": WRONG}, "fail"),
    ],
)
def test_a_case_that_must_pass(kind, change, status):
    step = "tasks" if kind is TaskRow else "retrieval"
    marked = version(step, kind, users=2, must_pass=True, **change)[step]
    unmarked = version(step, kind, users=2, **change)[step]
    fault = must_pass.check(step, [unmarked, marked])
    assert (fault and fault.status) == status
    assert must_pass.check(step, [unmarked]) is None
