"""The soak's figures from planted rows, and its parts against independent implementations."""

from types import SimpleNamespace

import numpy as np
import pytest
from line_samples import quick_validate
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

from memcheckup import Memory
from memcheckup.assets.soak import figures
from memcheckup.assets.soak.census import SAMPLE, Census
from memcheckup.assets.soak.verdicts import ProbeJudge
from memcheckup.assets.suite.generator.plan import TimelinePlan
from memcheckup.assets.suite.generator.timeline import generate
from memcheckup.context import assemble
from memcheckup.expectations import verdicts
from memcheckup.expectations.lines import load_lines
from memcheckup.metrics.soak import METRICS
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.schema.figure import Figure
from memcheckup.schema.rows import frame
from memcheckup.schema.soak_rows import CheckpointRow, ProbeRow, SampledRow, TopicRow
from memcheckup.settings import Settings
from memcheckup.stats import intervals

MARKS = range(100, 1001, 100)


def planted(probe=lambda turns, at: {}, listing=None, probing="twin"):
    """A sound and steady system, but for what `probe` and `listing` change."""
    rows = {CheckpointRow: [], ProbeRow: [], SampledRow: [], TopicRow: []}
    for turns in MARKS:
        own = {"user": "u", "language": "en", "asked": "", "case": "", "turns": turns}
        store = {"probing": probing, **(listing or {"active": 30})}
        rows[CheckpointRow].append(CheckpointRow(**own, cluster="u", **store))
        for at in range(30):
            own["cluster"] = f"d{at}"
            gold = {"needs": ["f"], "expected": [], "outdated": [], "about_change": True}
            found = {"recall": 1.0, "ndcg": 1.0, "stale": False, "latency_ms": 0.1}
            rows[ProbeRow].append(ProbeRow(**own, **gold | found | probe(turns, at)))
            if not listing:
                rows[SampledRow].append(SampledRow(**own, id="", text="", repeats=None))
                rows[TopicRow].append(TopicRow(**own, topic=f"t{at % 4}", topics=48, memories=1))
    names = ("checkpoints", "probes", "memories", "topics")
    return {name: frame(*pair, str) for name, pair in zip(names, rows.items(), strict=True)}


def judged(tables):
    settings = Settings()
    found = verdicts.read(
        figures.figures(tables), load_lines(settings), settings.lines, quick_validate
    )
    assert list(found) == [metric.id for metric in METRICS]
    open_lines = {n for n, r in found.items() if r.status in ("fail", "inconclusive") or r.blocking}
    return verdicts.verdict(found.values()), open_lines


@pytest.mark.parametrize(
    ("probe", "verdict", "lines"),
    [
        (lambda turns, at: {}, "pass", set()),
        (lambda turns, at: {"latency_ms": 0.1 + turns / 100 * (at < 5)}, "pass", set()),
        (lambda turns, at: {"latency_ms": turns / 5}, "fail", {"latency_drift_ms"}),
        (lambda turns, at: {"latency_ms": 400.0}, "fail", {"late_latency_p95_ms"}),
        (lambda turns, at: {"recall": 1 - turns / 4000}, "fail", {"recall_drift"}),
        (lambda turns, at: {"recall": 0.0, "ndcg": 0.0}, "fail", {"late_ndcg"}),
        (lambda turns, at: {"stale": at < 15}, "fail", {"late_stale_rate"}),
        (lambda turns, at: {"stale": turns > 500 and at < 5}, "fail", {"stale_drift"}),
        (lambda turns, at: {"about_change": turns > 300}, "inconclusive", {"stale_drift"}),
    ],
    ids=["steady", "noise", "slows", "slow", "rots", "bad", "stale", "goes stale", "one end"],
)
def test_each_fault_fails_its_own_line(probe, verdict, lines):
    assert judged(planted(probe)) == (verdict, lines)


def test_errors_and_disturbance_leave_the_lines_undecided():
    midway = judged(planted(lambda turns, at: {"error": "x"} if turns == 500 else {}))
    assert midway == judged(planted(probing="disturbed"))
    assert (midway[0], len(midway[1])) == ("inconclusive", 8)
    late = planted(lambda turns, at: {"error": "x"} if turns == 1000 and at < 6 else {})
    assert not figures.tally(late).doubts
    assert judged(late) == ("inconclusive", midway[1] - {"duplicate_drift"})


@pytest.mark.parametrize("why", ["hidden", "error"])
def test_a_store_that_was_not_listed_has_no_figure_and_no_pass(why):
    tables = planted(listing={why: "No."})
    assert judged(tables) == ("inconclusive", {"duplicate_drift"})
    point = figures.at(tables, 100)
    for name in ("store_size", "duplicate_rate", "topic_entropy"):
        assert (point[name].value, point[name].reason) == (None, "No.")
        assert (point[name].missing == "system") == (why == "hidden")


@pytest.mark.parametrize(("early", "late"), [(40, 50), (45, 20), (0, 3), (50, 50)])
def test_drift_between_independent_rates_is_newcombes_interval(early, late):
    def rate(hits):
        return Figure(**dict(intervals.share(np.arange(50) < hits, np.ones(50), range(50))))

    found = figures.drift(rate(early), rate(late))
    wanted = confint_proportions_2indep(late, 50, early, 50, method="newcomb")
    assert (found.low, found.high) == pytest.approx(wanted, abs=1e-6)


def test_entropy_is_scipys_and_its_interval_covers_clustered_stores():
    dice, covered = np.random.default_rng(0), 0
    for _ in range(200):
        truth = dice.dirichlet(np.full(48, 0.5))
        # Each session says one thing four times over.
        counts = 4.0 * dice.multinomial(1, truth, 150) + dice.multinomial(2, truth, 150)
        found = figures.entropy(counts)
        assert found.value == pytest.approx(stats.entropy(counts.sum(axis=0), base=2))
        covered += found.low <= stats.entropy(truth, base=2) <= found.high
    assert covered >= 180
    point = figures.at(planted(), 100)["topic_entropy"]
    assert point.value == pytest.approx(stats.entropy([8, 8, 7, 7], base=2))
    alike = figures.entropy(np.eye(48)[[0] * 30])
    assert alike.value == alike.low == 0 < alike.high


def test_duplicates_are_near_and_uncontradicted_and_a_sample_finds_their_rate(models):
    census = Census(models, FactMatcher(models))
    texts = [
        "My rent is 900 pounds a month.",
        "I have a dog.",
        "my rent is 900 pounds  a month.",
        "My rent is 900 pounds per month.",
        "My rent is 950 pounds a month.",
    ]
    found = census.repeats([Memory("", text) for text in texts])
    assert found == {0: None, 1: None, 2: 0, 3: 0, 4: None}
    assert census.repeats([]) == {}

    dice = np.random.default_rng(0)
    unlike = SimpleNamespace(embed=lambda new: dice.normal(size=(len(new), 64)).astype("f") / 12)
    found = Census(unlike, None).repeats([Memory("", f"m{at % 1500}") for at in range(2000)])
    assert len(found) == SAMPLE
    assert all(earlier == (at - 1500 if at >= 1500 else None) for at, earlier in found.items())
    assert np.mean([at >= 1500 for at in found]) == pytest.approx(0.25, abs=0.07)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_judging_by_a_probes_own_facts_gives_the_whole_judges_verdicts(language):
    user = generate(TimelinePlan(turns=300, language=language)).at(300)
    whole = GoldJudge(user, None)
    judge = ProbeJudge(SimpleNamespace(gold=lambda part: GoldJudge(part, None)), user.sessions)
    days = ["\n".join(f"{t.speaker}: {t.text}" for t in day.turns) for day in user.sessions]
    entries, stating = assemble([Memory("", day) for day in days], 99, 99_999), 0
    for query in user.queries[::5]:
        about = {*query.needs, *query.avoid}
        wanted = [sorted(it.facts & about) for it in whole.judge(days)]
        assert [found.states for found in judge.judge(user, about, entries)] == wanted
        stating += any(wanted)
    assert stating == len(user.queries[::5])
