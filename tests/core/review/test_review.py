"""The review loop from end to end: a sheet, its labels, and what they do to the card."""

import csv
import json
import runpy
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import openpyxl
import planted
import pytest
from harness import WEEK
from hypothesis import given, settings
from hypothesis import strategies as st
from line_samples import figure
from line_samples import judge as judged
from paths import TOP
from test_calibrate import answers, as_csv

from memcheckup import Memory
from memcheckup.assets.health_card.build import version_card
from memcheckup.assets.project import Project
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.labels import disputes
from memcheckup.resources.labels.stored import Drawn, Item
from memcheckup.review import origins, sampling, sheets
from memcheckup.review.calibration import calibrate
from memcheckup.schema.scope import Scope
from memcheckup.stats.agreement import Stratum, corrected
from memcheckup.stats.records import Estimate

AGENT = '[agent]\nuse = "python:test_review:reply"\n'


def reply(prompt, options, memories):
    named = [option for option in options if any(option in str(memory) for memory in memories)]
    return named[0] if named else min(options)


def declining(prompt, options, memories):
    return next((each for each in options if each in str(memories)), "Sorry, I don't know.")


class Merging(planted.Sound):
    """Folds each user's old and new city into one memory."""

    def memories(self, user):
        old, new = (memory for memory in self.stored[user] if "city" in memory.text)
        merged = Memory(id="both", text=f"{old.text} {new.text}", merged_from=(old.id, new.id))
        return [*self.stored[user], merged]


def read(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill(path, label):
    rows = [row | {"label": label(row)} for row in read(path)]
    Path(path).write_text(as_csv([row.values() for row in rows], rows[0]), encoding="utf-8")
    return rows


def truly(row):
    return int(row["expected"].rstrip(".").split()[-1] in row["actual"])


def rows_of(team, step, table, version="v1", week=None):
    project = Project.open(team.folder / "checkup.toml")
    return project.store.current(step, version, week).tables[table]


def test_the_judge_of_the_failed_line_earns_trust_on_one_sheet_and_the_other_on_the_next(team):
    # Its wrong replies are all one decline, so the sheet has to find other cases to reject.
    team.settings(AGENT.replace("reply", "declining"), v1="forgets employers")
    before = team.json("run", "v1", "--steps", "write,tasks").only
    assert before["trust"]["judges"]["answer"]["state"] == "uncalibrated"
    assert "review-v1.csv" in team("review", "v1").out
    rows = read("review-v1.csv")
    assert [*rows[0]] == ["id", "kind", "question", "expected", "actual", "label", "guide"]
    assert len({row["id"] for row in rows}) == 50 and {row["label"] for row in rows} == {""}
    assert rows == sorted(rows, key=lambda row: (row["kind"], row["id"]))
    team("review", "v1")
    assert read("review-v1.csv") == rows

    fill("review-v1.csv", truly)
    labelled = Path("review-v1.csv").read_bytes()
    team("review", "v1").assert_refused("have not been read in")
    team("review", "v1", "--output", "review-v1.csv").assert_refused("someone's work")
    planted.CALLS.clear()
    found = team.json("calibrate", "review-v1.csv").card
    assert {kind: f["agreement"] for kind, f in found["kinds"].items()} == {"answer": 1, "fact": 1}
    after = team.json("card").only
    states = {kind: judge["state"] for kind, judge in after["trust"]["judges"].items()}
    assert states == {"answer": "too few labels", "fact": "trusted"}
    assert (after["verdict"], planted.CALLS) == (before["verdict"], [])
    for name in ("task_success", "retention"):
        assert after["metrics"][name] == before["metrics"][name]
        rate = after["trust"]["corrected"][name]
        assert rate["low"] < rate["value"] == pytest.approx(before["metrics"][name]["value"])

    team("review", "v1")
    more = fill("review-v1-2.csv", truly)
    assert not {row["id"] for row in more} & {row["id"] for row in rows}
    project = Project.open(team.folder / "checkup.toml")
    assert calibrate(project, Path("review-v1-2.csv"), False).trust["answer"].state == "trusted"
    assert Path("review-v1.csv").read_bytes() == labelled

    # With no record of the sheet, the suite still gives each row all that its run knew.
    drawn = Drawn.read(project.store.root).items
    bare = [row.item for row in sheets.read(Path("review-v1.csv"), {})]
    found = origins.in_the_suite(project, origins.users(project), bare)
    assert found == [drawn[item.id] for item in bare]
    assert all(item.outdated or item.origin for item in found)


def test_labels_override_a_judge_in_every_version_and_if_it_fails_nothing_rests_on_it(team):
    team.settings(AGENT, v1=None, v2=None)
    assert team("run", "v2", "--steps", "write,tasks", "--against", "v1").code == 0
    labels = [
        *answers(12, 12, 8, 8),
        ("answer", "What is my city?", "York", "York", 0),
        ("fact", "", "The user's dog is Rex.", "My dog is  Rex.", 0),
    ]
    assert team("calibrate", team.write("own.csv", as_csv(labels))).code == 0
    for version, card in team.json("card").card["versions"].items():
        assert card["metrics"]["task_success"]["value"] == pytest.approx(23 / 24)
        assert card["metrics"]["retention"]["value"] == pytest.approx(31 / 32)
        assert card["trust"]["corrected"] == {}
        replies = rows_of(team, "tasks", "tasks", version)["memory"].struct.unnest()
        assert replies.filter(judge="person")["text"].to_list() == ["York"]
        memories = rows_of(team, "write", "memories", version)
        assert memories.filter(judge="person")["text"].to_list() == ["My dog is Rex."]

    card = team.json("card", "v2")
    assert "failed calibration" in card.only["metrics"]["task_gain"]["reason"]
    assert (card.only["verdict"], card.having("inconclusive")) == ("inconclusive", {"task_gain"})
    assert "retention" in card.having("pass")
    assert "failed calibration" in (team.store / "card.json").read_text()
    scope = Scope(against="v1", gate=("regression",))
    gated = version_card(Project.open(team.folder / "checkup.toml"), "v2", scope)
    assert gated.verdict == "inconclusive" and "failed calibration" in gated.against.reason
    offer = team.json("review", "v2").card
    assert sum(offer["files"][0]["cases"].values()) > 50 and "85%" in offer["notes"][0]


@pytest.mark.parametrize(
    ("short", "deciding", "shares"),
    [
        (["answer", "fact"], set(), (36, 14)),
        (["answer", "fact"], {"fact"}, (14, 36)),
        (["answer", "fact"], {"answer", "fact"}, (25, 25)),
        (["answer"], {"fact"}, (25, 25)),
    ],
)
def test_each_judge_that_a_failed_line_rests_on_gets_its_share(short, deciding, shares):
    assert tuple(sampling._shares(["answer", "fact"], short, deciding).values()) == shares


def test_no_diagnosis_stands_against_a_few_labels(team, monkeypatch):
    judge = GoldJudge.judge

    def blind(self, texts):
        return [replace(s, facts=s.facts - {"employer", "dog"}) for s in judge(self, texts)]

    monkeypatch.setattr(GoldJudge, "judge", blind)
    team.settings(v1=None)
    assert team.json("run", "v1", "--steps", "write").only["diagnosis"]["layer"] == "write"
    dogs = [("fact", "", f"The user's dog is {d}.", f"My dog is {d}.", 1) for d in planted.DOGS[:4]]
    found = team.json("calibrate", team.write("own.csv", as_csv(dogs))).card
    assert found["disagreeing"] == [2, 3, 4, 5]
    card = team.json("card")
    assert (card.having("fail"), card.only["diagnosis"]["layer"]) == (set(), None)
    assert card.only["verdict"] == "inconclusive" and card.value("retention") == 20 / 32


@pytest.mark.parametrize(
    ("value", "corrected", "status"),
    [
        (0.7, (0.9, 0.7, 1), "inconclusive"),
        (0.7, (0.8, 0.6, 0.9), "fail"),
        (0.9, (0.8, 0.6, 0.9), "pass"),
        (0.9, (0.6, 0.4, 0.8), "inconclusive"),
    ],
)
def test_a_line_is_open_where_the_corrected_rate_is_on_its_other_side(value, corrected, status):
    rate = Estimate(**dict(zip(("value", "low", "high"), corrected, strict=True)), n=36)
    found = disputes.by_corrected_rates(
        judged(retention=figure(value)), {"retention": rate}, lambda figures: judged(**figures)
    )
    assert found["retention"].status == status


def test_a_setting_makes_an_uncalibrated_judge_inconclusive(team):
    team.settings("[judge]\nrequire_calibration = true", v1=None)
    result = team.json("run", "v1", "--steps", "retrieval")
    assert result.code == 3
    assert "ndcg_at_k" in result.having("inconclusive") and "leak_rate" in result.having("pass")
    team("review", "v1", "--kind", "answer").assert_refused("no answer case")
    team("review", "v1")
    assert {row["kind"] for row in read("review-v1.csv")} == {"fact"}


def test_a_person_approves_or_rejects_each_conflicting_merge(team):
    team.settings('[versions.v1]\nsystem = "python:test_review:Merging"')
    team.write("suite.json", json.dumps(planted.suite(users=3)))
    team("run", "v1", "--steps", "write")
    team("review", "v1")
    rows = fill("review-v1-merges.csv", lambda r: {"Leeds": 1, "Porto": 0}.get(r["actual"][11:16]))
    assert len(rows) == 3 and {row["kind"] for row in rows} == {"merge"}
    assert "1 approved, 1 rejected" in team("calibrate", "review-v1-merges.csv").out
    assert rows_of(team, "write", "merges")["approved"].to_list() == [True, False, None]
    team("review", "v1")
    assert len(read("review-v1-merges-2.csv")) == 1


def test_users_text_is_offered_only_on_request_and_its_judges_only_warn(team):
    team.write("checkup.toml", "[online]\ncanary_share = 0.5\n")
    log = team.log("log.csv")
    with log.open("a", encoding="utf-8") as file:
        for minute, (role, text) in enumerate([("assistant", "It is red."), ("user", "Wrong!")]):
            when = f"{WEEK + timedelta(days=1)}T12:0{minute}:00Z"
            file.write(f"v2-{WEEK}-1,late,{when},{role},{text},v2\n")
    before = team.json("ingest", log).only
    team("review", "v2").assert_refused("--kind repeat,correction")
    team("review", "v2", "--kind", "repeat,correction")
    rows = fill("review-v2.csv", lambda row: int("bread" in row["actual"]))
    assert {(row["kind"], row["expected"], row["actual"]) for row in rows} == {
        ("repeat", "Where is my parcel?", "Where is my parcel?"),
        ("repeat", "Where is my parcel?", "How do I bake bread?"),
        ("correction", "It is red.", "Wrong!"),
    }
    bad = [
        ("correction", "", f"Reply {at}", f"That is wrong, it is {at}.", at % 2) for at in range(40)
    ]
    calibrate(Project.open(team.folder / "checkup.toml"), team.write("own.csv", as_csv(bad)), False)
    after = team.json("card").only
    assert after["metrics"] == before["metrics"] and after["verdict"] == before["verdict"]
    assert any("only a warning" in note for note in after["weeks"][str(WEEK)]["notes"])

    team("calibrate", "review-v2.csv")
    after = team.json("card").only["metrics"]
    assert (after["repeat_question_rate"]["value"], after["correction_count"]["value"]) == (0.45, 0)
    turns = rows_of(team, "online", "turns", "v2", WEEK)
    assert set(turns.filter(repeat=True)["repeat_judge"]) == {"person"}
    assert len(turns.filter(correction_judge="person")) == 1


def test_review_refuses_what_it_cannot_do(team):
    team.settings(v1=None)
    team("review", "v1").assert_refused("memcheckup run v1")
    team("review", "v9").assert_refused("no version 'v9'")
    team("review", "v1", "--kind", "facts").assert_refused("Did you mean 'fact'")
    team("review", "v1", "--output", "a.pdf").assert_refused(".csv or .xlsx")
    team("review", "v1", "--output", team.write("a.csv", "mine\n")).assert_refused("a.csv")


HOSTILE = ["=1+1", "+cmd|' /C calc'!A0", "-5", "@SUM(A1)", "\t=1", "a;=1", "a\r\n=1", "'=1", "＝1"]


@pytest.mark.parametrize("ending", sheets.ENDINGS)
def test_no_cell_can_run_as_a_formula(ending, tmp_path):
    items = [Item(kind="answer", question=text, expected=text, actual=text) for text in HOSTILE]
    sheets.write(path := tmp_path / f"a{ending}", items)
    if ending == ".csv":
        text = path.read_text("utf-8-sig").splitlines()
        cells = [c for mark in ",;\t" for row in csv.reader(text, delimiter=mark) for c in row]
    else:
        cells = [c.value or "" for row in openpyxl.load_workbook(path).active for c in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@＝"))] == []
    assert [row.item.key for row in sheets.read(path, {})] == [item.key for item in items]


@settings(max_examples=50)
@given(st.lists(st.text(st.sampled_from("=-'\",; \t\r\n\0\x1b|a1汉😀"), max_size=8), max_size=4))
def test_any_text_comes_back_as_the_same_case(tmp_path_factory, texts):
    items = [Item(kind="answer", question=text, expected="x", actual=text) for text in texts]
    sheets.write(path := tmp_path_factory.getbasetemp() / "any.csv", items)
    assert [row.item.key for row in sheets.read(path, {})] == [item.key for item in items]


@pytest.mark.parametrize(
    ("written", "saved", "restored"),
    [
        ("3/4", "4-Mar", True),
        ("2026-03-04", "2026/3/4", True),
        ("1-2", "1月2日", True),
        ("007", "7", True),
        ("13812345678901", "1.38123E+13", True),
        ("true", "TRUE", True),
        ("9:30", "9:30:00 AM", True),
        ("杭州 😀 now", "?? ?? now", True),
        ("3", "5", False),
        ("Leeds", "York", False),
        ("杭州", "北京", False),
    ],
)
def test_an_id_undoes_what_excel_did_and_not_what_a_person_did(written, saved, restored, tmp_path):
    item = Item(kind="answer", question="Which?", expected=written, actual="x")
    header = ("id", "kind", "question", "expected", "actual", "label")
    text = as_csv([(item.id, "answer", "Which?", saved, "x", 1)], header)
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    [row] = sheets.read(tmp_path / "a.csv", {item.id: item})
    assert row.item.expected == (written if restored else saved)


def test_the_corrected_rate_covers_the_truth_where_the_judges_own_does_not():
    script = runpy.run_path(str(TOP / "benchmarks/corrected_rates.py"))
    found = script["simulate"](0.5, 0.4, 0.02, (36,), runs=150)
    assert found["corrected covers"] >= 0.93 and found["judge covers"] < 0.3
    assert abs(found["corrected bias"]) < 0.02


def test_blanks_widen_a_corrected_rate():
    full = corrected([Stratum(100, [True] * 8 + [False] * 2), Stratum(50, [False] * 10)], 80)
    gaps = corrected(
        [Stratum(100, [True] * 8 + [False] * 2), Stratum(50, [False] * 8 + [None] * 2)], 80
    )
    assert full.value == gaps.value == pytest.approx(0.8 * 100 / 150)
    assert gaps.high > full.high + 0.05
