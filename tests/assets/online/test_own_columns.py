"""A log's column as a team's own metric: how it is read, stored, compared and shown."""

import json
import re
import zipfile
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from harness import WEEK
from log_samples import ALWAYS, delimited, jsonl, row, survey
from manual import section
from paths import TOP
from scipy import stats

from memcheckup.assets.health_card.render import html, junit, markdown
from memcheckup.assets.online.cases import Canary
from memcheckup.assets.online.events.store import LogStore
from memcheckup.assets.online.figures import cached
from memcheckup.assets.online.measure import measure_week
from memcheckup.assets.project import Project
from memcheckup.assets.provenance import start
from memcheckup.errors import InputError
from memcheckup.expectations.events import check_events
from memcheckup.expectations.lines import load_lines
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Card
from memcheckup.settings import Settings, load_settings
from memcheckup.stats import arms

HALF = "[online]\ncanary_share = 0.5\n"
CSAT = '[metrics.csat]\ncolumn = "csat"\nbetter = "higher"\n'
HAPPY, UNHAPPY = (5, 5, 4, 5, 3, 4, 5, 2, 5, 4), (5, 4, 4, 3, 3, 4, 5, 1, 2, 4)


def store_of(folder, logs=None, **metric):
    metrics = {"csat": {"column": "csat", "better": "higher"} | metric}
    return LogStore(folder, Settings.model_validate({"metrics": metrics, "logs": logs or {}}))


def stored(store):
    """Each message's values. "?" is a cell that could not be read."""
    own = store.events(*ALWAYS)["own"].to_list()
    return [["?" if it["unreadable"] else it["value"] for it in items or ()] for items in own]


def timed(cells):
    return [row(timestamp=f"2026-11-02T09:15:{at:02}Z", csat=it) for at, it in enumerate(cells)]


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet"])
def test_cells_read_alike_in_every_format(tmp_path, form):
    cells = {"4": 4, " 4.5 ": 4.5, "4,5": 4.5, "-1": -1, "80%": 0.8, "1,234.5": 1234.5, "0": 0}
    cells |= {"TRUE": 1, "no": 0, "是": 1, "Good": 5, "": None, "N/A": None, "99": None}
    cells |= {"great": "?", "1,234": "?", "inf": "?", "1e99": "?"}
    rows, path = timed(cells), tmp_path / f"log.{form}"
    if form == "parquet":
        pl.DataFrame(rows).write_parquet(path)
    elif form == "csv":
        path.write_text(delimited(rows), "utf-8")
    else:
        jsonl(path, rows)
    store = store_of(tmp_path, values={"good": 5, "99": "blank"})
    report = store.ingest([path], check_events)
    assert stored(store) == [[value] for value in cells.values()]
    [note] = report.notes
    assert path.name in note and "in 4 of its rows" in note and "great" not in note
    assert f"as on line {15 + (form == 'csv')}, " in note


def test_every_layout_gives_its_value_once(tmp_path):
    who = {"user_id": "a", "session_id": "s", "timestamp": "2026-11-02T09:15:00Z", "version": "v2"}
    talk = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    trace = {"id": "t", "name": "chat", "input": "Hi", "output": "Hello", "observations": []}
    layouts = {
        "pair": ({}, "meta.csat", who | {"question": "Hi", "answer": "Hello", "meta": {"csat": 4}}),
        "dialogue": ({"messages": "messages"}, "csat", who | {"messages": talk, "csat": 4}),
        "trace": ({}, "scores.csat", who | trace | {"scores": [{"name": "csat", "value": 4}]}),
    }
    for name, (logs, column, record) in layouts.items():
        store = store_of(tmp_path / name, logs, column=column)
        store.ingest([jsonl(tmp_path / f"{name}.jsonl", [record])])
        assert stored(store) == [[None], [4]], name


def test_a_survey_row_needs_no_words_and_a_later_export_adds_its_value(tmp_path):
    store = store_of(tmp_path)
    report = store.ingest([jsonl(tmp_path / "a.jsonl", [row()])])
    assert "no message has a value at 'csat'. Check metrics.csat.column" in report.notes[0]
    later = [row(csat=3), row("", "2026-11-02T09:16:00Z", role="assistant", csat=5)]
    store.ingest([jsonl(tmp_path / "b.jsonl", later)], check_events)
    assert [set(values) for values in stored(store)] == [{None, 3}, {5}]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (CSAT.replace("metrics.csat", "metrics.Retention"), "line 1.*already uses this name"),
        (CSAT.replace("metrics.csat", "metrics.x_worsening"), "already uses this name"),
        (CSAT.replace("metrics.csat", 'metrics."a b"'), "name is like"),
        (CSAT + "max = 4", "its bound is `min`"),
        (CSAT + "min = 4\nmargin = 0.1", "one line"),
        (CSAT + "colum = 4", "line 4.*Did you mean 'column'"),
        ('[metrics.csat]\ncolumn = "csat"', "better' is missing"),
    ],
)
def test_bad_settings_are_refused(tmp_path, table, words):
    (tmp_path / "checkup.toml").write_text(table)
    with pytest.raises(InputError, match=words):
        load_settings(tmp_path / "checkup.toml")


def test_a_suite_can_hold_the_line_unless_the_settings_do(team):
    line = {"type": "expect_column_values_to_be_between", "severity": "warning"}
    suite = {"expectations": [line | {"kwargs": {"column": "csat", "min_value": 4}}]}
    team.write("lines/online_metrics.json", json.dumps(suite))
    text = '[lines]\nfolder = "lines"\nwaive = ["csat"]\n' + CSAT
    found = load_lines(load_settings(team.write("checkup.toml", text)))["csat"]
    assert (found.min, found.relative, found.warning) == (4, False, True)
    with pytest.raises(InputError, match=r"line 7.*online_metrics\.json too"):
        load_lines(load_settings(team.write("checkup.toml", text + "min = 3")))


def test_the_change_is_welchs_where_users_are_independent_and_wider_where_not():
    random = np.random.default_rng(0)
    new, old = random.random(200), random.random(900)
    both = [arms.Arm.of(values, range(len(values))) for values in (new, old)]
    found, unit = arms.standard_change(*both, 0.05), min(new.std(), old.std())
    welch = stats.ttest_ind(new, old, equal_var=False).confidence_interval()
    assert (found.low * unit, found.high * unit) == pytest.approx(tuple(welch), abs=0.002)

    def arm(users):
        who = np.repeat(range(users), random.integers(1, 9, users))
        return arms.Arm.of(random.lognormal(size=users)[who] + random.random(len(who)), who)

    changes = [arms.standard_change(arm(60), arm(400), 0.05) for _ in range(300)]
    assert np.mean([change.low < 0 < change.high for change in changes]) >= 0.94


@pytest.fixture
def week(team):
    """Ingests rows and measures their week, without Dagster."""

    def measure(rows, metrics=CSAT, monday=WEEK, name="log.jsonl"):
        project = Project.open(team.write("checkup.toml", HALF + metrics))
        project.logs.ingest([jsonl(team.folder / name, rows)])
        begun = project.store.begin(
            start(project, "v2", False, "run", False), "online", "v2", monday
        )
        attempt = measure_week(project, Canary("v2", monday, project.settings.online), begun)
        return project.readings("online", attempt) | {"project": project, "attempt": attempt}

    return measure


@pytest.mark.parametrize(
    ("canary", "control", "users", "status", "words"),
    [
        (HAPPY, HAPPY, 300, "pass", ""),
        (UNHAPPY, HAPPY, 300, "fail", ""),
        ([-x for x in HAPPY], [-x for x in UNHAPPY], 300, "fail", ""),
        # A quarter of control's mean would be a whole star, and would pass this.
        ((*HAPPY[:-1], 1), HAPPY, 40, "inconclusive", "more canary users"),
        (UNHAPPY, (*HAPPY * 29, 10**9), 300, "inconclusive", ""),
        ((5, None, None, 4), (5, 4, 4, 5), 300, "inconclusive", "50% of the canary's cases"),
        ((1, 1, 1, None), HAPPY, 300, "fail", "cannot explain"),
        ((*HAPPY, "awful"), HAPPY, 300, "inconclusive", "are not numbers"),
        ((True, None), (True, None), 300, "inconclusive", "blank = 0"),
        ((None,), HAPPY, 40, "not_measured", "no number, yes or no in csat"),
        ((None,), (None,), 40, "not_measured", "Check metrics.csat"),
    ],
)
def test_verdicts(week, canary, control, users, status, words):
    found = week(survey(users, v2=canary, control=control))["csat"]
    assert (found.status, found.blocking) == (status, status == "not_measured")
    assert words in (found.reason or "")
    assert found.errors == (users // 11 if "awful" in canary else 0)


def test_sessions_messages_blanks_and_bounds(week):
    rows = survey(40, v2=(2, 4), control=(3,))
    later = timedelta(minutes=1)
    rows += [
        one | {"timestamp": str(datetime.fromisoformat(one["timestamp"]) + later), "csat": 5}
        for one in rows[:40:2]
    ]
    for at, one in enumerate(rows):
        one["escalated"] = "yes" if at % 4 == 0 and at < 80 else "no" if at >= 80 else ""
    table = '[metrics.{}]\ncolumn = "{}"\nbetter = "{}"\n{}\n'.format
    metrics = table("each", "csat", "higher", 'per = "message"\nmin = 4')
    found = week(rows, CSAT + metrics + table("up", "escalated", "lower", "blank = 0\nmax = 0.3"))
    assert (found["csat"].value, found["csat"].n, found["csat"].control) == (4.5, 40, 3)
    assert (found["each"].value, found["each"].n) == (pytest.approx(220 / 60), 60)
    assert found["each"].low < 220 / 60 < found["each"].high and found["each"].status == "fail"
    assert (found["up"].value, found["up"].n, found["up"].deviation) == (0.25, 40, None)


def test_a_week_that_was_partly_read_is_doubted_and_weeks_are_pooled(week):
    rows = survey(300, v2=HAPPY, control=HAPPY)
    week(rows[::3], metrics="", name="before.jsonl")
    found = week([one for at, one in enumerate(rows) if at % 3])
    assert found["csat"].status == "inconclusive"
    assert "33% of an arm's sessions were read without csat" in found["csat"].reason
    monday = WEEK + timedelta(weeks=1)
    second = week(survey(300, monday, v2=UNHAPPY, control=HAPPY), monday=monday, name="b.jsonl")
    project, attempts = second["project"], [found["attempt"], second["attempt"]]
    about = project.settings.online, project.tested, project.columns
    pooled = cached.pooled(project.cache, attempts, *about)["csat"]
    assert (pooled.n, pooled.weeks, pooled.value) == (500, 2, pytest.approx(3.78))
    assert pooled.worsening.low > 0


def test_a_released_store_stays_current_until_its_logs_are_read_again(team):
    zipfile.ZipFile(TOP / "tests/stores/format-1.zip").extractall(team.folder)
    config, log = team.folder / "checkup.toml", team.folder / "log.csv"
    before = Project.open(config)
    [monday] = before.log_weeks()["v2"]
    inputs, events = before.week_inputs(monday), before.logs.events(*ALWAYS)
    metric = (
        CSAT.replace('column = "csat"', 'column = "version"') + "values = {v2 = 4, control = 2}"
    )
    config.write_text(f"{config.read_text()}\n{metric}")
    project = Project.open(config)
    attempt = project.store.current("online", "v2", monday)
    assert project.week_inputs(monday) == inputs == attempt.end.inputs
    found = project.readings("online", attempt)["csat"]
    assert found.blocking and "Run `memcheckup ingest`" in found.reason
    project.logs.ingest([log], check_events)
    assert project.logs.events(*ALWAYS).drop("own").equals(events.drop("own"))
    assert {value for [value] in stored(project.logs)} == {2, 4}
    assert project.week_inputs(monday) != inputs


def test_a_csat_column_fails_its_line_and_raises_one_alert(team, hook):
    [documented] = re.findall(
        r"```toml\n(.*?)```", section("production.md", "Your own metrics"), re.S
    )
    label = 'label = "<b>Satisfaction|{x}"\nlabel_zh = "满意度"'
    team.settings(HALF + hook.setting + documented.replace('label = "Satisfaction"', label), v2="")
    monday = (today := datetime.now(UTC).date()) - timedelta(days=today.weekday() + 7)
    rows = survey(300, monday, v2=UNHAPPY, control=HAPPY)
    rows = [one | {"escalated": at % 20 == 0} for at, one in enumerate(rows)]
    team.write("log.csv", delimited(rows))
    ran = team.json("ingest", "log.csv")
    assert (ran.code, ran.having("fail"), ran.having("pass")) == (1, {"csat"}, {"escalation"})
    assert ran.value("csat") == pytest.approx(3.5)
    assert team("ingest", "log.csv").code == 1
    [alert] = hook.messages
    assert "csat = 3.50, control 4.20" in alert["message"]
    assert "margin 0.25 standard deviations" in alert["message"]
    assert team.check("online_metrics", "csat").passed is False

    assert "<b>Satisfaction|{x}" in team("card").out
    assert "满意度" in team("card", "--lang", "zh", "--format", "html").out
    (team.folder / "checkup.toml").unlink()
    card = Card.model_validate_json((team.store / "card.json").read_text("utf-8"))
    for text in (html.render(card), markdown.render(card)):
        assert "Satisfaction" in text and "<b>Satisfaction" not in text
        assert "0.70 worse" in text and "5.0%" in text
    failed = ElementTree.fromstring(junit.render(card)).findall(".//testcase[failure]")
    assert any("csat" in case.get("name") for case in failed)
    assert "csat" not in METRICS
