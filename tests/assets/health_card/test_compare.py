"""The comparison of versions: its axes, its score, and when a lead is called."""

import json
import re

import numpy as np
import planted
import polars as pl
import pytest
from card_samples import HOSTILE
from harness import Team
from scipy import stats

from memcheckup.assets import provenance
from memcheckup.assets.health_card.build import build_card
from memcheckup.assets.health_card.compare import results as comparison
from memcheckup.assets.health_card.compare import scores as scoring
from memcheckup.assets.health_card.compare import section
from memcheckup.assets.health_card.compare.scores import AXES
from memcheckup.assets.health_card.render import html, markdown
from memcheckup.assets.offline.recording.collect import open_trial
from memcheckup.assets.offline.scoring import retrieval, tasks, write
from memcheckup.assets.project import Project
from memcheckup.lang import speaking
from memcheckup.resources.store.attempts import End
from memcheckup.schema.card import VersionCard
from memcheckup.settings import compare
from memcheckup.stats.records import Estimate

AGENT = '[agent]\nuse = "python:test_compare:reply"\n'
FAULTS = {"sound": None, "leaky": "leaks", "empty": "stores nothing"}


def reply(prompt, options, memories):
    return next((it for it in options if it in " ".join(memories)), "I don't know")


@pytest.fixture(scope="module")
def project(tmp_path_factory, shared_cache):
    """Three versions through the real steps, without Dagster."""
    team = Team(tmp_path_factory.mktemp("compared"), shared_cache, None)
    team.settings(AGENT, **FAULTS)
    project = Project.open(team.folder / "checkup.toml")
    for version in FAULTS:
        with open_trial(project, version) as trial:
            for step, module in (("write", write), ("retrieval", retrieval), ("tasks", tasks)):
                start = provenance.start(project, version, True, "test", False)
                end = End(basis=provenance.basis(project, step))
                project.store.begin(start, step, version).finish(module.run(trial), end)
    return project


@pytest.fixture(scope="module")
def card(project):
    return build_card(project, list(FAULTS))


@pytest.fixture
def compared(project, card):
    def compared(versions, **table):
        settings = project.settings.model_copy(update={"compare": compare.CompareSettings(**table)})
        found = comparison.read(Project(settings), versions)
        return card.model_copy(update={"versions": versions, "comparison": found})

    return compared


def changed(version, **updates):
    """Each keyword names a metric, a step or the basis, and holds changes to it."""
    parts = {"metrics": dict(version.metrics), "steps": dict(version.steps)}
    for name, update in updates.items():
        if name == "basis":
            parts[name] = version.basis.model_copy(update=update)
        else:
            holder = parts["steps" if name in version.steps else "metrics"]
            holder[name] = holder[name].model_copy(update=update)
    return version.model_copy(update=parts)


def test_the_score_is_the_weighted_mean_of_the_cards_figures(team, project, card):
    planted.CALLS.clear()
    flags = "--weights", "tasks=3, economy=1", "--config", project.settings.file
    result = team("compare", "empty", "sound", *flags, "--output", "card.json")
    whole = json.loads((team.folder / "card.json").read_text("utf-8"))
    found = whole["comparison"]
    assert (result.code, planted.CALLS, found["preset"]) == (0, [], None)
    assert re.search(r"(?s)sound +1 ✓ pass.*empty +2 ✗ fail", result.out), result.out
    assert found["weights"] == dict.fromkeys(AXES, 0) | {"tasks": 0.75, "economy": 0.25}
    assert (list(found["versions"]), found["winner"]) == (["sound", "empty"], "sound")
    sound, empty = found["versions"].values()
    assert (sound["score"]["value"], empty["score"]["value"]) == (1, 0.25)
    assert (sound["rank"], empty["rank"], sound["beats"]) == (1, 2, ["empty"])
    assert 0 < empty["behind"]["low"] < empty["behind"]["value"] == 0.75 < empty["behind"]["high"]
    assert sound["score"]["low"] < 0.9
    assert whole["versions"] == {
        n: card.versions[n].model_dump(mode="json") for n in whole["versions"]
    }
    assert card.comparison.preset == "equal"


def test_a_near_tie_is_no_win(card, compared):
    sound, _, empty = card.versions.values()
    twin = changed(sound, task_success={"value": 23 / 24})
    shown = compared({"twin": twin, "empty": empty, "sound": sound})
    ranks = [(name, it.rank) for name, it in shown.comparison.versions.items()]
    assert (ranks, shown.comparison.winner) == ([("sound", 1), ("twin", 1), ("empty", 3)], None)
    assert "is not shown to be ahead of twin." in section.panel(shown, 4).parts[0].notes[0]


def test_a_leak_fails_whatever_the_score(card, compared):
    shown = compared(
        {name: card.versions[name] for name in ("leaky", "empty")}, weights={"recall": 1}
    )
    top, part = shown.comparison.versions["leaky"], section.panel(shown, 4).parts[0]
    assert (top.rank, top.beats, top.failed[0]) == (1, ("empty",), "leak_rate")
    assert (shown.comparison.winner, top.verdict) == (None, "fail")
    rank = part.tables[0].sections[0].rows[0].cells[0]
    assert (rank.value, rank.mark.kind, "Leaks" in rank.details[0]) == ("1", "fail", True)
    assert "leaky fails its checkup" in part.notes[0]


def test_an_axis_that_one_version_lacks_is_left_out_for_all(card, compared):
    sound = card.versions["sound"]
    versions = {"sound": sound, "shy": changed(sound, retention={"value": None})}
    shown = compared(versions, preset="companion", weights={"speed": 0})
    found = shown.comparison
    assert found.axes_left_out == {"retention": ("shy",)}
    assert (sum(found.weights.values()), found.weights["tasks"]) == pytest.approx((1, 5 / 14))
    assert [it.score.value for it in found.versions.values()] == pytest.approx([1, 1])
    assert "as not measured for shy: Retention." in markdown.render(shown)
    shown = compared(versions, weights={"retention": 1})
    assert {(it.score, it.rank) for it in shown.comparison.versions.values()} == {(None, None)}
    assert (shown.comparison.winner, "There is no score" in markdown.render(shown)) == (None, True)


def test_stale_unfinished_unlike_and_erring_versions_are_not_ranked(card, compared):
    sound, _, empty = card.versions.values()
    absent = {
        "unlike": changed(sound, basis={"id": "other"}),
        "stale": changed(sound, tasks={"state": "stale"}),
        "unfinished": changed(sound, write={"state": "unfinished"}),
        "not run": VersionCard(verdict="inconclusive", covers=()),
    }
    erring = changed(empty, recall_at_k={"doubts": ("Errors.",)})
    found = compared(absent | {"sound": sound, "erring": erring}).comparison
    assert found.versions_left_out == {why: why for why in absent}
    assert (found.winner, found.versions["erring"].rank) == (None, None)
    alone = section.panel(compared({"sound": sound, "old": absent["stale"]}), 4)
    assert (alone.parts, "stale: old." in alone.empty) == ((), True)
    assert compared({"sound": sound}).comparison is None


def test_the_pictures_in_both_languages_and_names_stay_text(card, compared):
    radar, tokens, latency = section.panel(card, 4).parts[1].pictures
    assert (len(radar.axes), max(map(len, radar.axes)), len(radar.shapes)) == (7, 10, 3)
    for plot in (tokens, latency):
        assert (plot.log_x, plot.joined, len(plot.curves)) == (True, False, 3)
    with speaking("zh"):
        page = re.search('(?s)<section id="comparison".*?</section>', html.render(card))[0]
    words = set(re.findall("[A-Za-z]{3,}", re.sub("<[^>]*>", " ", page)))
    assert words <= {*FAULTS, "token", "NDCG"}
    renamed = compared({HOSTILE: card.versions["sound"], "b": card.versions["empty"]})
    assert "<script" not in html.render(renamed)


@pytest.mark.parametrize(
    ("flags", "table", "words"),
    [
        (["--weights", "recal=1"], "", ["--weights", "'recall'"]),
        (["--weights", "recall"], "", ["--weights", "axis=number"]),
        (["--weights", ""], "", ["--weights", "axis=number"]),
        (["--weights", "recall=-1"], "", ["--weights recall", "0"]),
        (["--weights", "recall=nan"], "", ["--weights recall"]),
        (["--weights", "recall=0"], "", ["--weights", "every weight is 0"]),
        (["--weights", "recall=1,recall=2"], "", ["twice"]),
        (["--preset", "suport"], "", ["--preset", "'support'"]),
        (["v1"], "", ["two or more"]),
        (["v1", "v3"], "", ["no version 'v3'"]),
        ([], "weights = { sped = 1 }", ["checkup.toml, line 7", "'speed'"]),
        ([], 'weights = { speed = "high" }', ["checkup.toml, line 7", "compare.weights.speed"]),
        ([], "weights = { speed = 0 }", ["checkup.toml, line 6", "every weight is 0"]),
    ],
)
def test_bad_weights_are_refused(team, flags, table, words):
    team.settings(f"\n[compare]\n{table}", v1=None)
    team("compare", *flags).assert_refused(*words)


def test_the_scales_are_fixed():
    assert tuple(AXES) == compare.AXES
    assert AXES["speed"].scaled([0, 20, 200, 2000, 1e9]) == pytest.approx([1, 1, 0.5, 0, 0])
    found = AXES["up_to_date"].estimate(Estimate(value=0.2, low=0.1, high=0.5, n=9))
    assert (found.value, found.low, found.high) == pytest.approx((0.8, 0.5, 0.9))


def lead(axis, one, other):
    """Each has a row for each user and a column for each case."""
    users = [f"u{user:03}" for user in range(len(one)) for _ in one[0]]
    cases = {
        name: {axis: pl.DataFrame({"cluster": users, "score": np.ravel(rows).astype(float)})}
        for name, rows in (("a", one), ("b", other))
    }
    figure = (lambda rows: np.quantile(rows, 0.95)) if axis == "speed" else np.mean
    scores = {
        "a": float(AXES[axis].scaled(figure(one))),
        "b": float(AXES[axis].scaled(figure(other))),
    }
    return scoring.leads(scores, cases, {axis: 1.0})["a", "b"]


def test_the_bootstrap_is_paired_by_user_and_agrees_with_a_t_test():
    chance = np.random.default_rng(1)
    base = chance.uniform(0.3, 0.7, (200, 1)) + np.zeros((200, 5))
    gain = chance.normal(0.03, 0.1, (200, 1))
    found = lead("recall", base + gain, base)
    low, high = stats.ttest_1samp(gain.ravel(), 0).confidence_interval()
    assert (found.gap.low, found.gap.high, found.gap.n) == pytest.approx(
        (low, high, 200), abs=0.002
    )
    assert found.clear


def test_resampled_percentiles_agree_with_numpy():
    chance = np.random.default_rng(2)
    times, draws = chance.lognormal(5, 0.5, (12, 50)), chance.multinomial(12, [1 / 12] * 12, 20)
    rows = pl.DataFrame({"cluster": np.repeat(list("abcdefghijkl"), 50), "score": times.ravel()})
    found = scoring._resampled(AXES["speed"], rows, np.array(list("abcdefghijkl")), draws)
    expected = [np.quantile(np.repeat(times, draw, axis=0), 0.95) for draw in draws]
    assert found == pytest.approx(AXES["speed"].scaled(expected), abs=0.02)
    # The same system, on a machine that was a third slower that day.
    assert not lead("speed", times, times * 1.33).clear


@pytest.mark.parametrize("users", [2, 5, 12])
def test_equal_versions_are_seldom_told_apart(users):
    chance, wins = np.random.default_rng(users), 0
    for _ in range(200):
        one, other = (chance.random((users, 6)) < chance.beta(2, 0.7, (users, 1)) for _ in "ab")
        wins += lead("tasks", one, other).clear
    assert wins <= 10
