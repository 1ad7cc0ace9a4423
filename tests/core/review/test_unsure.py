"""Unsure verdicts: a figure's bounds, the lines that they leave open, and what they may not do."""

from dataclasses import replace
from itertools import product

import polars as pl
import pytest
from chat_servers import ChatDouble
from diagnosis_rows import CHAT, PET, RIGHT, WRONG, diagnosed, rows, tables
from hypothesis import given, settings
from hypothesis import strategies as st
from line_samples import LINES, figure, judge
from test_calibrate import as_csv
from test_llm_judge import case_of, votes
from test_review import AGENT, fill, truly

from memcheckup.assets.health_card.diagnosis import roots
from memcheckup.assets.offline import unsure as rescoring
from memcheckup.assets.offline.evidence import Evidence
from memcheckup.assets.offline.gate import regression
from memcheckup.assets.online.figures import compare as online
from memcheckup.assets.online.figures.tables import arm_of, cases_of, tallied
from memcheckup.assets.project import Project
from memcheckup.expectations.lines import PassLines
from memcheckup.metrics import offline
from memcheckup.metrics.catalog import OFFLINE_BY_ID
from memcheckup.resources.judges import answers, facts
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.judges.scores import Score
from memcheckup.schema.rows import (
    FactOutcome,
    FactRow,
    MemoryOutcome,
    MemoryRow,
    TaskOutcome,
    TaskRow,
    frame,
)


def fact(at, turns, guess, *others):
    who = {"user": f"u{at}", "cluster": f"u{at}", "language": "en", "case": "f", "asked": ""}
    otherwise = [FactOutcome(held_by=["m"] * holders) for holders in others]
    return FactRow(**who, stated_in=turns, held_by=["m"] * guess, otherwise=otherwise)


HOLDERS = st.lists(st.integers(0, 3), min_size=1, max_size=3, unique=True)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 4), HOLDERS), min_size=1, max_size=4))
def test_the_bounds_are_the_ends_of_every_way_to_settle_the_cases(cases):
    cases = [(2, [1]), *cases]
    made = [fact(at, turns, *holders) for at, (turns, holders) in enumerate(cases)]
    retention, normalization = [], []
    for way in product(*(holders for _, holders in cases)):
        kept = [(held, turns) for held, (turns, _) in zip(way, cases, strict=True) if held]
        retention.append(len(kept) / len(cases))
        normalization.append(1 - sum(held for held, _ in kept) / sum(turns for _, turns in kept))
    for name, values in (("retention", retention), ("normalization_rate", normalization)):
        found = OFFLINE_BY_ID[name].measure.bounded({"facts": frame(FactRow, made, str)})
        assert found.value == pytest.approx(values[0])
        assert (found.bounds or [found.value] * 2) == pytest.approx((min(values), max(values)))


@pytest.mark.parametrize(
    ("name", "value", "bounds", "status"),
    [
        ("retention", 0.9, (0.85, 0.95), "pass"),
        ("retention", 0.9, (0.84, 0.95), "inconclusive"),
        ("retention", 0.8, (0.7, 0.85), "inconclusive"),
        ("retention", 0.8, (0.7, 0.84), "fail"),
        ("stale_rate", 0.0, (0.0, 0.2), "inconclusive"),
        ("normalization_rate", 0.1, (0.1, 0.5), "inconclusive"),
        ("normalization_rate", 0.5, (0.45, 0.6), "fail"),
        ("task_gain", 0.2, (0.05, 0.2), "inconclusive"),
    ],
)
def test_a_line_is_open_only_where_its_unsure_cases_could_turn_it(name, value, bounds, status):
    reading = judge(**{name: figure(value, unsure=7, bounds=bounds)})[name]
    assert (reading.status, reading.unsettled) == (status, status == "inconclusive")
    assert ("unsure of 7" in (reading.reason or "")) == reading.unsettled


def test_a_line_on_links_is_not_sent_to_a_sheet_that_has_none():
    lines = PassLines(
        {"edge_precision": LINES.expectations["retention"].with_kwargs(column="edge_precision")}
    )
    found = judge(lines=lines, edge_precision=figure(0.9, unsure=7, bounds=(0.8, 0.9)))
    reason = found["edge_precision"].reason
    assert 'cases = "unsure"' in reason and "review" not in reason


def test_rows_stored_without_the_new_columns_are_sure():
    old = {name: table.drop("otherwise") for name, table in tables(rows())["write"].items()}
    reading = judge(**offline.figures("write", old))["retention"]
    assert (reading.status, reading.unsure, reading.bounds) == ("pass", 0, (1, 1))
    assert regression.compare("v1", {"write": old}, tables(rows(), ["write"])).verdict == "pass"


@pytest.mark.parametrize(
    ("lost", "unsure", "verdict"), [(12, 0, "fail"), (12, 12, "pass"), (30, 30, "inconclusive")]
)
def test_unsure_cases_count_in_no_regression(lost, unsure, verdict):
    def version(made):
        return {"write": tables([], ["write"])["write"] | {"facts": frame(FactRow, made, str)}}

    old = [fact(at, 1, 1) for at in range(60)]
    new = [fact(at, 1, int(at >= lost), *[1] * (at < unsure)) for at in range(60)]
    again = {"write": regression.Runs(*([version(made)["write"]] * 2 for made in (old, new)))}
    found = regression.compare("v1", version(old), version(new), again=again)
    assert (found.verdict, found.metrics["retention"].unsure) == (verdict, unsure)
    assert len(found.flipped) == lost - unsure


def test_a_task_that_is_surely_wrong_blames_no_layer_where_its_cause_is_unsure():
    made = rows(store=(PET,), found=())
    assert diagnosed(made, ["tasks"])[1].layer == "write"
    for row in (row for row in made if isinstance(row, TaskRow)):
        stored = replace(row, stored=True, store_right=True, cause="stored but not retrieved")
        row.otherwise = rescoring.otherwise(TaskOutcome, row, [stored])
    failed, found = diagnosed(made, ["tasks"])
    assert (failed, found.layer, found.flags, found.causes) == ({"task_gain"}, None, (), {})
    assert [(cost.layer, cost.points) for cost in found.costs if cost.tasks] == [(None, 1)]
    assert "unsure of most of the cases" in found.remarks[0]


def test_a_memory_that_may_state_a_fact_is_neither_junk_nor_a_search_that_missed():
    made = rows(store=(CHAT, PET), found=())
    assert {flag.id for flag in diagnosed(made, ["write"])[1].flags} >= {"junk"}
    for row in (row for row in made if isinstance(row, MemoryRow) and not row.states):
        row.unsure, row.otherwise = ["new"], [MemoryOutcome(states=["new"])]
    assert "junk" not in {flag.id for flag in diagnosed(made, ["write"])[1].flags}
    evidence = Evidence(tables(made, ["write", "retrieval"]))
    assert roots.root("ndcg_at_k", evidence).layer is None


@pytest.mark.parametrize(("guesses", "said"), [(False, True), (True, False)])
def test_right_answers_from_no_memory_point_at_the_judge_unless_the_agent_guesses(guesses, said):
    unseen = {"found": (CHAT,), "store": (CHAT, PET), "cause": None}
    lucky = unseen | {"memory": WRONG, "baseline": RIGHT, "cause": "never stored"}
    made = rows((6, unseen | {"memory": RIGHT, "baseline": WRONG}), (5 * guesses, lucky))
    remarks = " ".join(diagnosed(made, ["tasks"])[1].remarks)
    assert ("no memory: 6. That points at the judge" in remarks) == said


def week(canary, control):
    """Each arm has 400 users of 10 turns. So many of them ask again: surely, by a guess, or
    perhaps though the guess is no."""
    turns = []
    for arm, (sure, guessed, perhaps) in (("canary", canary), ("control", control)):
        kinds = [(True, False)] * sure + [(True, True)] * guessed + [(False, True)] * perhaps
        kinds += [(False, False)] * (4000 - len(kinds))
        turns += [(f"{arm}{at % 400}", arm, *kind) for at, kind in enumerate(kinds)]
    found = pl.DataFrame(turns, ["user_id", "arm", "repeat", "repeat_unsure"], orient="row")
    found = found.with_columns(correction=False, correction_judge=pl.lit("cues"))
    found = found.with_columns(answered=True, unordered=False)
    metric = next(m for m in online.METRICS if m.id == "repeat_question_rate")
    cases = cases_of({"turns": tallied("turns", found.lazy())}, metric)
    made = online._figure(metric, cases, arm_of(cases, "canary", pl.col("value")), 0.05, 0.05)
    return judge(repeat_question_rate=made)["repeat_question_rate"]


@pytest.mark.parametrize(
    ("canary", "control", "status"),
    [
        ((400, 200, 200), (400, 200, 200), "pass"),
        ((800, 200, 200), (400, 200, 200), "fail"),
        ((400, 400, 0), (400, 0, 0), "inconclusive"),
        ((400, 0, 400), (400, 0, 0), "inconclusive"),
    ],
)
def test_online_the_unsure_cases_count_the_same_way_in_both_arms(canary, control, status):
    reading = week(canary, control)
    assert (reading.status, reading.unsure) == (status, 400)
    assert reading.bounds == pytest.approx((canary[0] / 4000, sum(canary) / 4000))


@pytest.fixture
def doubting(monkeypatch):
    """The judges are unsure of employers, and guess that no memory states one. They are also
    unsure whether a memory of a dog gives the city, and whether "York" is right."""
    judge_texts, grade = GoldJudge.judge, Judges.grade_without_labels

    def stated(text, found):
        if "My employer" in text and "employer" in found.facts:
            doubt = {"margins": {"employer": -0.5}, "rejected": {"employer": "another value"}}
            return replace(found, facts=frozenset(), unsure=found.facts, **doubt)
        return replace(found, unsure=frozenset({"city"})) if "dog" in found.facts else found

    def graded(self, given):
        pairs = zip(given, grade(self, given), strict=True)
        return [replace(found, unsure=answer.actual == "York") for answer, found in pairs]

    monkeypatch.setattr(
        GoldJudge, "judge", lambda self, texts: [*map(stated, texts, judge_texts(self, texts))]
    )
    monkeypatch.setattr(Judges, "grade_without_labels", graded)


def test_a_run_with_unsure_judges(team, doubting):
    team.settings(AGENT, v1=None)
    result = team.json("run", "v1")
    metrics = result.only["metrics"]
    assert (result.code, result.having("fail")) == (3, set())
    expected = {
        # The city is surely held by its own memory, whatever the dog's may say.
        "retention": (8, 24 / 32, 24 / 32, 1),
        "consistency": (8, 16 / 24, 16 / 24, 1),
        "ndcg_at_k": (8, 16 / 24, 16 / 24, 1),
        "store_state_rate": (8, 16 / 24, 16 / 24, 1),
        "task_success": (1, 1, 23 / 24, 1),
        "stale_rate": (0, 0, 0, 0),
        "leak_rate": (0, 0, 0, 0),
    }
    for name, numbers in expected.items():
        found = metrics[name]
        assert (found["unsure"], found["value"], *found["bounds"]) == pytest.approx(numbers), name
    assert {"retention", "consistency", "ndcg_at_k"} <= result.having("inconclusive")
    assert {"task_gain", "leak_rate", "stale_rate"} <= result.having("pass")
    assert "8 unsure, so 75.0–100.0%" in team("card", "--format", "markdown").out
    diagnosis = result.only["diagnosis"]
    assert (diagnosis["layer"], diagnosis["flags"]) == (None, [])
    assert "points at the judge" in diagnosis["remarks"][0]
    assert {case["unsure"] for case in result.only["failing_cases"]} == {True}

    task, query, stored = team.json("explain", "v1", "u0/employer").card["stories"]
    assert [(s["unsure"], s["layer"]) for s in (query, stored)] == [(True, None)] * 2
    assert task["facts"][-1]["nearest"]["text"] == "My employer is Nokia."
    told = team("explain", "v1", "u0/employer").out
    assert 'another value; unsure): "My employer is Nokia."' in told

    notes = team.json("review", "v1").card["notes"]
    sheet = fill("review-v1.csv", truly)
    first = int(notes[0].split()[7])
    assert {row["actual"].split(" is ")[0] for row in sheet[:first]} == {
        "York",
        "My employer",
        "My dog",
    }
    assert team.json("calibrate", "review-v1.csv").card["kinds"]["fact"]["unsure"] > 0
    after = team.json("card")
    assert (after.only["verdict"], after.value("retention")) == ("pass", 1)
    assert {reading["unsure"] for reading in after.only["metrics"].values()} == {0}


def test_one_setting_sends_only_the_unsure_cases_to_the_llm_judge(team, monkeypatch):
    margins = {"surely": 9, "perhaps": -0.5, "hardly": -9}

    def score(_, __, cases):
        said = (next(word for word in margins if word in case.pair[0]) for case in cases)
        return [Score(margins[word], 2) for word in said]

    for module in (answers, facts):
        monkeypatch.setattr(module, "score", score)
    (team.store / "cache").unlink()
    replies, memories = ([f"{text} {w} Rex" for w in margins] for text in ("It is", "My dog is"))
    with ChatDouble(votes(lambda case: "yes" if "fact" in case else "right")) as double:
        team.settings(f'[judge]\n{double.setting}cases = "unsure"')
        project = Project.open(team.folder / "checkup.toml")
        user = project.suite.users[0]
        grades = project.judges.grade([answers.Answer("Dog?", ("Rex",), it) for it in replies])
        stated = project.judges.gold(user).judge(memories)
        assert [grade.kind for grade in grades] == ["approximate", "approximate", "wrong"]
        assert [grade.judge for grade in grades] == ["nli", "llm", "nli"]
        assert ["dog" in each.facts for each in stated] == [True, True, False]
        assert not any(each.unsure for each in (*grades, *stated))

        # The second fact is not the suite's, so it is judged on its text alone.
        gold = [("fact", "", it) for it in (user.facts["dog"].statement, "Has a dog, Rex.")]
        cases = [(("answer", "Dog?", "Rex"), replies), *((each, memories) for each in gold)]
        labels = [(*case, it, int("hardly" not in it)) for case, texts in cases for it in texts]
        found = team.json("calibrate", team.write("labels.csv", as_csv(labels))).card["kinds"]
    assert [(each["agreement"], each["unsure"]) for each in found.values()] == [(1, 0)] * 2
    sent = {case.get("answer") or case["memory"] for case in map(case_of, double.requests)}
    assert sent == {replies[1], memories[1]}
