"""The decision, the comparison with the version before, and what each format opens with."""

import io
import json
import re

import card_samples as samples
import pytest
from rich.cells import cell_len
from rich.console import Console

from memcheckup.assets.health_card import trend
from memcheckup.assets.health_card.decision import decide
from memcheckup.assets.health_card.render import html, markdown, opening, screen
from memcheckup.lang import speaking
from memcheckup.metrics.shortfall import shortfall
from memcheckup.schema.card import Change, Comparison, Fault, PassLine, VersionCard, Week
from memcheckup.schema.figure import Figure
from memcheckup.stats.records import Estimate

WEEK = str(samples.LAST_WEEK)
FLIPS = samples.comparison().flipped
LEAK = Fault(step="retrieval", kind="leak", status="fail", text="It leaks.", cases=("u/q",))


def terminal(card, **options):
    console = Console(file=io.StringIO(), width=80, color_system=None)
    screen.render(card, console, **options)
    return console.file.getvalue()


def first_views(card):
    """What each format shows before anything is unfolded."""
    page = re.sub(r"(?s)<style>.*?</style>", "", html.render(card)).partition('class="folds"')[0]
    views = terminal(card), markdown.render(card).partition("<details>")[0], page
    return [" ".join(re.sub(r"<[^>]*>|&#8203;|[*\\]", "", view).split()) for view in views]


def live(value, status, simulated=False, **changes):
    metrics = {"repeat_question_rate": samples.canary(value, 0.124, status)}
    week = Week(verdict=status, metrics=metrics, simulated=simulated)
    fields = {"verdict": status, "covers": ["online"], "metrics": metrics, "week": WEEK}
    return VersionCard(**fields | {"weeks": {WEEK: week}} | changes)


def moved(value, p, status="pass"):
    return Change(value=value, before=0.5, after=0.5 + value, n=99, p_value=p, status=status)


@pytest.mark.parametrize(
    ("version", "action"),
    [
        (samples.version(True), "ship"),
        (samples.version(False), "hold"),
        (samples.version(True, verdict="inconclusive"), "hold"),
        (live(0.2, "fail"), "roll back"),
        (live(0.13, "inconclusive"), "hold"),
        (live(0.2, "fail", verdict="pass", covers=["write"]), "roll back"),
    ],
)
def test_the_action_is_never_kinder_than_the_verdict(version, action):
    assert decide("v", version, None).action == action


def test_a_canary_that_is_over_is_not_rolled_back():
    assert decide("v", live(0.2, "fail"), None, active=False).action == "hold"


@pytest.mark.parametrize(
    ("verdict", "metrics", "more", "outcome", "action"),
    [
        ("pass", {"mrr": moved(0, 1)}, {}, "unchanged", "ship"),
        ("pass", {"mrr": moved(0.2, 0.06)}, {"flipped": FLIPS}, "no clear change", "ship"),
        ("pass", {"mrr": moved(0.2, 0.01)}, {}, "better", "ship"),
        ("pass", {"stale_rate": moved(-0.2, 0.01)}, {}, "better", "ship"),
        ("pass", {"stale_rate": moved(0.02, 0.01)}, {}, "worse", "ship"),
        ("fail", {"mrr": moved(-0.2, 0.3, "fail")}, {}, "worse", "hold"),
        ("fail", {"mrr": moved(0.2, 0.01)}, {"faults": [LEAK]}, "mixed", "hold"),
        ("inconclusive", {"mrr": moved(-0.2, 0.01, "inconclusive")}, {}, "unknown", "hold"),
        ("inconclusive", {"mrr": moved(0.2, 0.01, "inconclusive")}, {}, "unknown", "ship"),
        ("inconclusive", {}, {"reason": "The suites differ."}, "unknown", "ship"),
    ],
)
def test_only_a_paired_test_calls_a_version_better(verdict, metrics, more, outcome, action):
    found = trend.of(Comparison(version="old", verdict=verdict, metrics=metrics, **more))
    assert (found.outcome, decide("v", samples.version(True), found).action) == (outcome, action)


@pytest.mark.parametrize(
    ("value", "changes", "helps", "words"),
    [
        (0.22, {}, "yes", "Yes, by 22.0 pts"),
        (0.05, {}, "not shown", "No clear gain (+5.0 pts)"),
        (0.08, {"bounds": (-0.01, 0.1)}, "not shown", "No clear gain (+8.0 pts)"),
        (-0.2, {}, "harms", "No, it costs 20.0 pts"),
        (0.22, {"doubts": ("Too many errors.",)}, "unknown", "Cannot tell"),
    ],
)
def test_memory_helps_only_where_the_interval_says_so(value, changes, helps, words):
    gain = samples.reading(value, PassLine(min=0.1), 0.07, **changes)
    version = samples.version(True, metrics=samples.version(True).metrics | {"task_gain": gain})
    assert decide("v", version, None).helps == helps
    assert opening.opening(samples.card({"v": version})).helps.answer == words


def test_a_card_of_logs_alone_answers_from_the_canary_and_marks_simulated_ones():
    for view in first_views(samples.card({"v": live(0.2, "fail", simulated=True)})):
        assert "Roll back v (on simulated logs)" in view
        assert "Control: those who do not." in view
        assert "No, live users fare worse (simulated)" in view
    for view in first_views(samples.card({"v": live(0.07, "pass")})):
        assert "Ship v" in view and "simulated" not in view
        assert "Not checked: write quality, retrieval quality, task gain." in view


def test_no_format_folds_away_a_failed_line_or_a_caveat():
    card = samples.failing()
    lead = opening.opening(card)
    assert len(lead.findings) > 20
    for view in first_views(card):
        for words in (*(it.label for it in lead.findings), *card.versions, *card.warnings):
            assert words in view
        for words in ("simulated", "Stale, since", "uncalibrated", "stand-in agent"):
            assert words in view


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("sample", [samples.example, samples.flagged, samples.troubled])
def test_the_terminal_gets_one_screen_unless_it_asks_for_all(sample, language):
    with speaking(language):
        lines, full = terminal(sample()).splitlines(), terminal(sample(), full=True)
    assert len(lines) <= 40
    assert max(map(cell_len, lines)) <= 80
    assert full.startswith(lines[0]) and "n=240" in full


def test_a_change_that_moves_nothing_gets_a_few_lines_which_name_what_fails():
    same = Comparison(version="old", verdict="pass", metrics={"mrr": moved(0, 1)})
    version = samples.version(False, 0, against=same, gate=("lines", "regression"))
    card = samples.card({"new": version}, decision=decide("new", version, trend.of(same)))
    shown = markdown.render(card)
    assert shown.split("\n\n")[1].startswith("**Better than old?** Nothing changed.")
    assert len(shown) < 700 and "<details>" not in shown
    assert "Consistency 88.0%, needs ≥ 90%" in shown


def test_rows_and_advice_that_do_not_apply_are_left_out():
    assert "Store precision" not in html.render(samples.example())
    far = Figure(worsening=Estimate(value=0.02, low=-2, high=3), users=200)
    assert shortfall(far, 0.25) == "A canary of this size cannot decide it, even in a year."


def test_the_card_leads_with_what_was_run_and_else_with_the_newest_active_version(team):
    def lead(*arguments):
        found = team.json(*arguments).card["decision"]
        since = found["trend"] or {}
        return found["version"], found["action"], since.get("version"), since.get("outcome")

    steps = ("--steps", "write")
    team.settings(v1="never retires", v2=None)
    assert lead("run", "v2", *steps) == ("v2", "ship", None, None)
    ran = team("run", "v1", *steps)
    assert ran.out.startswith("v1: ✗ fail → Hold v1")
    assert len(ran.err.splitlines()) <= 4
    assert json.loads((team.store / "card.json").read_text())["decision"]["version"] == "v1"
    assert lead("card") == ("v2", "ship", "v1", "better")

    [case, *_] = team.json("card", "v1").only["diagnosis"]["cases"]
    [user] = [
        it
        for it in json.loads((team.folder / "suite.json").read_text())["users"]
        if it["id"] == case["user"]
    ]
    assert len(case["turns"]) >= 2
    for turn in case["turns"]:
        assert turn["text"] in json.dumps(user)
        assert turn["text"] in (team.store / "card.html").read_text()

    team.settings("active = false", v1="never retires", v2=None)
    assert lead("card")[0] == "v1"
    team.settings(v1="loses a user", v2=None)
    assert lead("card")[2:] == ("v1", "unknown")
