"""A team's own Python metrics and judge."""

import re
import sys
import threading
from types import SimpleNamespace

import numpy as np
import planted
import polars as pl
import pytest
from manual import section

from memcheckup.assets.health_card.render.summary import problems
from memcheckup.assets.offline.gate import regression
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import step_due
from memcheckup.errors import InputError
from memcheckup.metrics import own
from memcheckup.metrics.catalog import including
from memcheckup.metrics.own_functions import STORED
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.judges.answers import Answer, Grade
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.systems.team_function import Scorer
from memcheckup.review.calibration import calibrate
from memcheckup.schema import rows as schema
from memcheckup.schema.card import Card
from memcheckup.settings import Settings
from memcheckup.settings.metrics import MetricSettings
from memcheckup.stats import intervals

PAGE = section("ci.md", "Your own metric or judge")
CODE, SETTINGS = (re.search(rf"```{kind}\n(.*?)```", PAGE, re.S)[1] for kind in ("python", "toml"))
METRIC = SETTINGS.partition("[judge]")[0]
BOT = """def reply(prompt, options, memories):
    return next((it for it in options if it in " ".join(memories)), options[0])"""
CALLS, NEVER = [], threading.Event()


def echo(case):
    """Does what the case says."""
    CALLS.append(case)
    return eval(getattr(case, "actual", case))


async def later(case):
    return case


def scorer(name="echo", **calls):
    settings = Settings.model_validate({"calls": calls})
    return Scorer(settings, f"python:test_own_functions:{name}", ())


def test_what_a_function_may_return(team):
    score = scorer().score
    fine = {"True": 1, "np.False_": 0, "-2.5": -2.5, "np.float32(2)": 2, "None": None}
    assert [*map(score, fine)] == [*fine.values()]
    assert scorer("later").score(3) == 3
    for bad in ("'1'", "[1]", "np.nan", "np.inf", "10**400", "1 / 0", "sys.exit(0)"):
        with pytest.raises(SystemFault):
            score(bad)


def test_a_function_that_hangs_is_given_up_on(team):
    score = scorer(timeout=0.01, retries=0).score
    for words in (*["no reply"] * 3, "not called"):
        with pytest.raises(SystemFault, match=words):
            score("NEVER.wait(5)")


def test_the_interval_of_numbers_covers_their_mean():
    random, users = np.random.default_rng(0), np.repeat(range(20), 5)
    samples = (random.exponential(size=20)[users] + random.normal(size=100) - 9 for _ in range(200))
    found = [intervals.number(sample, users) for sample in samples]
    assert np.mean([each.low < -8 < each.high for each in found]) >= 0.92


def memories(values, stamp="now"):
    rows = [
        schema.MemoryRow(
            user=f"u{at % 8}", case=str(at), cluster="", language="en", asked="", complete_gold=True
        )
        for at in range(len(values))
    ]
    cells = [{"value": value, "error": None, "stamp": stamp} for value in values]
    table = schema.frame(schema.MemoryRow, rows, str)
    return {"memories": table.with_columns(pl.Series("own_cost", cells, STORED))}


@pytest.mark.parametrize("unit", [1e-4, 1e4])
@pytest.mark.parametrize(("rise", "verdict"), [(0.02, "pass"), (0.3, "fail"), (-0.3, "pass")])
def test_the_gate_does_not_depend_on_a_metrics_unit(monkeypatch, unit, rise, verdict):
    settings = MetricSettings(use="python:m:f", step="write", better="lower")
    [metric] = own.declared({"cost": settings}, {"cost": "now"})
    monkeypatch.setattr(regression, "METRICS", {"cost": metric})
    monkeypatch.setattr(regression, "_faults", lambda *_: ())
    old, new = (memories(unit * (np.linspace(1, 2, 40) + more)) for more in (0, rise))
    again = {"write": regression.Runs([old] * 2, [new] * 2)}
    with including([metric]):
        found = regression.compare("old", {"write": old}, {"write": new}, again=again)
    change = found.metrics["cost"]
    assert (found.verdict, change.value, change.n) == (verdict, pytest.approx(unit * rise), 8)
    assert change.low <= change.value <= change.high


def test_metrics_are_stored_gated_and_scored_again_after_an_edit(team, hook):
    table = '[metrics.{0}]\nuse = "python:mine:{0}"\nstep = "{1}"\nbetter = "higher"\n{2}\n'.format
    more = table("found", "retrieval", "") + table("size", "write", "min = 100")
    more += table("broken", "retrieval", "min = 0")
    more += table("terse", "tasks", "min = 0.9") + '[agent]\nuse = "python:bot:reply"\n'
    team.write("bot.py", BOT)
    team.settings(f"{METRIC}\n{more}{hook.setting}", v1="")
    run = ("run", "v1")
    team(*run).assert_refused("checkup.toml, line", "mine:brief did not load")
    code = CODE + (
        "def found(case): return case.expected[0] in case.returned if case.expected else None\n"
        "def size(case): return len(case.returned[0]) if len(case.expected) == 4 else 'no'\n"
        "def terse(case): return bool(case.answer and case.returned and case.asked)\n"
        "def broken(case): return 1 if case.id != 'city' else 1 / 0\n"
    )
    team.write("mine.py", code)
    ran = team.json(*run)
    metrics = ran.only["metrics"]
    assert (ran.code, ran.having("fail")) == (1, {"size"})
    assert (metrics["brevity"]["value"], metrics["brevity"]["n"]) == (1, 32)
    assert (metrics["found"]["n"], metrics["found"]["status"]) == (24, "info")
    assert (metrics["terse"]["n"], metrics["terse"]["status"]) == (24, "pass")
    broken = metrics["broken"]
    assert (broken["value"], broken["errors"], broken["status"]) == (1, 8, "inconclusive")
    assert "ZeroDivisionError at mine.py" in broken["reason"]
    assert ran.only["diagnosis"]["cases"][0]["problem"].startswith("size is ")
    assert "size" in problems(Card.model_validate(ran.card), "v1")[0]
    [alert] = hook.messages
    assert "size = " in alert["message"]
    assert team.check("retrieval_quality", "brevity").passed

    calls = len(planted.CALLS)
    team.write("mine.py", code.replace("200", "2").replace("1 / 0", "0"))
    del sys.modules["mine"]
    stale = team.json("card").only["metrics"]["brevity"]
    assert "mine" not in sys.modules
    assert stale["blocking"] and "backfill" in stale["reason"]
    project = Project.open(team.folder / "checkup.toml")
    assert "its code changed" in step_due(project, "v1", "retrieval")
    team("backfill")
    again = team.json("card")
    assert (again.having("fail"), again.value("broken")) == ({"size", "brevity"}, 0.75)
    assert len(planted.CALLS) == calls
    assert "自定义指标" in team("card", "--format", "html", "--lang", "zh").out


def judges(team, use="python:test_own_functions:echo", more=""):
    if (team.store / "cache").is_symlink():  # Other tests share it.
        (team.store / "cache").unlink()
    team.settings(f'[judge]\nuse = "{use}"\n{more}')
    return Project.open(team.folder / "checkup.toml").judges


def test_a_judges_returns_are_verdicts_doubts_or_errors_and_are_cached(team):
    local = SimpleNamespace(grade=lambda answers: [Grade("approximate", "nli")] * len(answers))
    right, wrong = (
        lambda unsure, k=k: Grade(k, "python", unsure) for k in ("approximate", "wrong")
    )
    cases = {"True": right(False), "0.9": right(False), "0.6": right(True)}
    cases |= {"False": wrong(False), "0.3": wrong(True), "None": wrong(True)}
    answers = [Answer("Q?", ("Leeds",), said) for said in (*cases, "7", "'yes'", "1 / 0")]
    CALLS.clear()
    for called in (9, 12):
        found = judges(team).outside.grade(local, answers)
        assert found[:6] == [*cases.values()]
        assert all(isinstance(each, JudgeFault) for each in found[6:])
        assert len(CALLS) == called
    assert (CALLS[0].kind, CALLS[0].question, CALLS[0].expected) == ("answer", "Q?", ("Leeds",))


def test_a_judge_is_calibrated_and_loses_its_trust_with_an_edit(team):
    team.write("mine.py", CODE)
    judges(team, "python:mine:judge")
    rows = (
        f"fact,,Owns {n} cats,Ann owns {n + n % 2 * 100} cats now,{1 - n % 2}" for n in range(2, 42)
    )
    sheet = team.write("labels.csv", "\n".join(("kind,question,expected,actual,label", *rows)))
    before = Project.open(team.folder / "checkup.toml")
    assert calibrate(before, sheet, fit=True).trust["fact"].state == "trusted"
    team.write("mine.py", CODE.replace("else 0.05", "else 0.6"))
    after = Project.open(team.folder / "checkup.toml")
    assert after.judges.trust("fact").state != "trusted"
    assert after.judges.chosen != before.judges.chosen
    report = calibrate(after, None, fit=False)
    assert (report.trust["fact"].state, report.unsure["fact"]) == ("too few labels", 0.5)
    team.write("mine.py", CODE.replace("else 0.05", "else True  # A yes to anything."))
    report = calibrate(Project.open(team.folder / "checkup.toml"), None, fit=False)
    assert (report.trust["fact"].state, report.kinds["fact"].false_accept) == ("failed", 1)


@pytest.mark.parametrize(
    ("use", "more", "words"),
    [
        ("python:mine", "", "python:module:callable"),
        ("python:absent_module:f", "", "did not load"),
        ("python:re:sub", "", "one argument"),
        ("python:test_own_functions:echo", 'model = "m"', "reads no `model`"),
    ],
)
def test_a_bad_judge_is_refused(team, use, more, words):
    with pytest.raises(InputError, match=words):
        judges(team, use, more).check()
