"""`memcheckup calibrate`: reading labels, the figures, fitting, and the rules of trust."""

import csv
import io
import json
import math
import string
from datetime import datetime

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats.proportion import proportion_confint

from memcheckup.assets.project import Project
from memcheckup.resources.judges import judges, pairs
from memcheckup.resources.labels import counting
from memcheckup.resources.labels import trust as judge_trust
from memcheckup.resources.labels.stored import Item, Measurement
from memcheckup.review import sheets
from memcheckup.stats import agreement as stats

HEADER = ("kind", "question", "expected", "actual", "label")
# The judge accepts the first three, and people accept the first two and the last.
ROWS = [
    ("answer", "Where do I live?", "Leeds | 利兹", "Leeds", 1),
    ("answer", "我住在哪里？", "杭州", "杭州", 1),
    ("answer", "How many cats, in all?", "3", "3", 0),
    ("answer", "我的预算是多少？", "3000元", "我不知道", 0),
    ("answer", "What is my sport?", "golf", "I don't know.", 1),
]
FIGURES = {"n": 5, "agreement": 0.6, "kappa": 1 / 6, "false_accept": 0.5, "false_reject": 1 / 3}
FIGURES |= {"unsure": 0}


def as_csv(rows, header=HEADER, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *rows])
    return text.getvalue()


def answers(right=0, wrong=0, accepted=0, rejected=0):
    """So many of each: agreed to be right or wrong, falsely accepted, and falsely rejected."""
    cases = [(True, 1)] * right + [(False, 0)] * wrong
    cases += [(True, 0)] * accepted + [(False, 1)] * rejected
    return [
        ("answer", f"Question {at}?", f"{at}", f"{at if says else at + 5000}", label)
        for at, (says, label) in enumerate(cases)
    ]


@pytest.fixture
def calibrate(team):
    team.write("checkup.toml", "")

    def run(rows, *flags):
        result = team.json("calibrate", team.write("labels.csv", as_csv(rows)), *flags)
        assert result.code == 0, result.err
        return result.card

    return run


def test_the_figures_need_no_run_and_are_never_helped_by_kept_labels(calibrate, team):
    assert calibrate(ROWS)["kinds"] == {"answer": pytest.approx(FIGURES)}
    again = calibrate(ROWS)
    assert again["kinds"] == {"answer": pytest.approx(FIGURES)}
    assert again["disagreeing"] == [4, 6]
    table = team("calibrate", "labels.csv").out
    assert table.splitlines()[1].split() == [
        "answer",
        "5",
        "60.0%",
        "0.17",
        "50.0%",
        "33.3%",
        "0.0%",
    ]
    assert "too few labels" in table


def test_every_kind_is_judged_and_an_undefined_figure_is_null(calibrate):
    kinds = calibrate(
        [
            ("fact", "", "I live in Leeds.", "I live in Leeds.", 1),
            ("repeat", "", "Where is my parcel?", "where is my parcel", 1),
            ("correction", "", "You live in York.", "No, that's wrong.", 1),
            ("correction", "", "Done.", "Thanks!", 0),
        ]
    )["kinds"]
    one_class = {"n": 1, "agreement": 1, "kappa": None, "false_accept": None, "false_reject": 0}
    both = {"n": 2, "agreement": 1, "kappa": 1, "false_accept": 0, "false_reject": 0}
    assert all(figures.pop("unsure") == 0 for figures in kinds.values())
    assert kinds == {"fact": one_class, "repeat": one_class, "correction": both}


def relabelled(yes, no):
    return [(*row[:4], yes if row[4] else no) for row in ROWS]


SAVED = {
    "bom": as_csv(ROWS).encode("utf-8-sig"),
    "utf-16 and tabs": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "gb18030": as_csv(relabelled("是", "否")).encode("gb18030"),
    "semicolons": ("sep=;\r\n" + as_csv(relabelled("1,0", "0,0"), delimiter=";")).encode(),
    "floats": as_csv(relabelled(1.0, 0.0)).encode(),
    "truth values": as_csv(relabelled("TRUE", "FALSE")).encode(),
    "words": as_csv(relabelled(" Yes", "no ")).encode(),
    "chinese": as_csv(relabelled("对", "错")).encode(),
    "full width": as_csv(relabelled("１", "０")).encode(),
    "blanks": as_csv(
        [*ROWS, (*ROWS[0][:3], "York", ""), ("",) * 5, ("Total", "", "", "", 3)]
    ).encode(),
    "rearranged": (
        "Labels for v2\n\n"
        + as_csv(
            [("note", *row[:0:-1], "Answer") for row in ROWS[::-1]],
            ("Notes", *(name.title() for name in HEADER[::-1])),
        )
    ).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_labels_read_the_same_however_they_were_saved(how, tmp_path):
    (tmp_path / "labels.csv").write_bytes(SAVED[how])
    rows = [row for row in sheets.read(tmp_path / "labels.csv", {}) if row.label is not None]
    read = {(r.item.kind, r.item.question, r.item.expected, r.item.actual, r.label) for r in rows}
    assert (len(rows), read) == (len(ROWS), set(ROWS))


def test_a_workbooks_numbers_dates_and_truth_values_are_text(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "d-mmm"}) as book:
        book.add_worksheet("About").write(0, 0, "Read me")
        sheet = book.add_worksheet()
        rows = [("answer", "?", 3.0, 2.5, True), ("answer", "?", datetime(2026, 3, 4), "x", 0)]
        for at, row in enumerate([HEADER, *rows]):
            sheet.write_row(at, 0, row)
    read = [(r.item.expected, r.item.actual, r.label) for r in sheets.read(tmp_path / "a.xlsx", {})]
    assert read == [("3", "2.5", True), ("2026-03-04", "x", False)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (as_csv([("answer", "Two\nlines", "a", "a", 1), (*ROWS[0][:4], "maybe")]), "line 4: the"),
        (as_csv([ROWS[0], (*ROWS[1][:4], 0.5)]), "line 3: the label is '0.5'"),
        (as_csv([(*ROWS[1][:4], 10)]), "line 2: the label is '10'"),
        (as_csv([("anser", *ROWS[0][1:])]), "line 2: 'anser' is not a kind. Did you mean 'answer'"),
        (as_csv([("fact", "I live in Leeds", "", "Leeds", 1)]), "line 2: a fact row needs"),
        (as_csv([row[:4] for row in ROWS], HEADER[:4]), "no column 'label'"),
        ("kind,expected,actual,label\nanswer,a,a,1", "needs a `question` column"),
        (as_csv(relabelled("", "")), "no row has a label"),
        (as_csv([]) + 'answer,"Where,a,b,1\n', "line 2: a quotation mark"),
        ("", "no row has a label"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_kept(team, text, words):
    team.write("checkup.toml", "")
    team("calibrate", team.write("labels.csv", text)).assert_refused("labels.csv", words)
    team("calibrate").assert_refused("No labels are kept")


def test_later_labels_replace_earlier_ones_and_disputed_ones_are_dropped(calibrate, team):
    calibrate(ROWS)
    found = calibrate([(*ROWS[2][:4], 1), ROWS[0], ROWS[0], ROWS[1], (*ROWS[1][:4], 0)])
    assert found["conflicting"] == [[5, 6]]
    assert found["kinds"]["answer"]["n"] == 5
    kept = found["trust"]["answer"]
    assert (kept["n"], kept["labelled_1"], kept["agreement"]) == (4, 3, 0.75)
    assert team.json("calibrate").card["kinds"]["answer"]["agreement"] == 0.75


def test_copies_of_a_label_earn_no_trust(calibrate):
    assert calibrate(answers(1, 1) * 20)["trust"]["answer"]["state"] == "too few labels"


@pytest.mark.parametrize(
    ("counts", "state"),
    [
        ((17, 10, 0, 3), "trusted"),
        ((16, 10, 0, 4), "failed"),
        ((19, 10, 0, 0), "too few labels"),
        ((91, 9, 0, 0), "too few labels"),
        ((90, 3, 7, 0), "failed"),  # 93% agreement, and κ 0.44.
        ((30, 2, 0, 18), "failed"),  # Lopsided, and plainly bad.
        ((92, 0, 8, 0), "failed"),  # It accepts everything.
        ((26, 0, 0, 4), "too few labels"),
        ((2, 1, 1, 2), "too few labels"),
    ],
)
def test_the_rule_of_trust(calibrate, counts, state):
    assert calibrate(answers(*counts))["trust"]["answer"]["state"] == state


def checked(texts, label, kind="answer", verdict=None, unsure=False, expected="Leeds"):
    said = label if verdict is None else verdict
    items = (
        Item(kind=kind, question=f"{at}?", expected=expected, actual=text)
        for at, text in enumerate(texts)
    )
    return [counting.Checked(item, label, said, unsure) for item in items]


def state_of(*cases):
    return judge_trust.state(counting.counted([case for some in cases for case in some]).figures)


RIGHT = checked([f"Leeds {at}" for at in range(25)], True)


@pytest.mark.parametrize(
    ("texts", "state"),
    [
        ([f"York {at}" for at in range(12)], "trusted"),
        (["Thanks for asking!", "thanks for asking"] * 9, "too few labels"),
        ([f"An agent will reply under the ticket {at}." for at in range(17)], "too few labels"),
    ],
)
def test_canned_texts_count_once_toward_trust(texts, state):
    assert state_of(RIGHT, checked(texts, False)) == state


def test_declines_count_once_however_they_are_worded(calibrate):
    asked = ("city", "dog", "job", "car", "bank", "team", "size", "plan", "name", "shop")
    rows = [("answer", f"My {it}?", "Leeds", f"I don't know your {it}.", 0) for it in asked]
    found = calibrate([*answers(25), *rows])
    assert found["kinds"]["answer"]["agreement"] == 1
    judge = found["trust"]["answer"]
    assert (judge["state"], judge["n"], judge["repeats"]) == ("too few labels", 26, 9)


def test_a_canned_text_that_is_misjudged_each_time_still_fails_the_judge():
    wrong = checked([f"York {at}" for at in range(12)], False)
    assert state_of(RIGHT, wrong, checked(["Hello!"] * 9, False, verdict=True)) == "failed"


def test_a_memory_counts_once_for_each_fact_that_it_states():
    def of(memory, label, count):
        facts = (f"{label} {word}" for word in string.ascii_lowercase[:count])
        return [checked([memory], label, "fact", expected=fact)[0] for fact in facts]

    long = [case for text in "abc" for label in (True, False) for case in of(text, label, 6)]
    assert state_of(long) == "trusted"
    assert state_of(of("a", True, 26), of("Said hello", False, 17)) == "too few labels"


def test_the_unsure_cases_that_lead_a_sheet_do_not_fail_the_judge():
    wrong, missed = [f"York {at}" for at in range(12)], [f"L{at}" for at in range(12)]
    for unsure, state in ((True, "trusted"), (False, "failed")):
        guesses = checked(missed, True, verdict=False, unsure=unsure)
        assert state_of(RIGHT, checked(wrong, False), guesses) == state


def test_a_near_miss_does_not_read_as_the_mark():
    figures = stats.agreement([True] * 1211 + [False] * 898, [True] * 1000 + [False] * 1109)
    sentence = judge_trust.describe("answer", Measurement(figures=figures, judge=""), True).sentence
    assert "failed calibration: 89.9% agreement" in sentence


def trust(team):
    return Project.open(team.folder / "checkup.toml").judges.trust("answer")


def test_a_changed_judge_is_uncalibrated_until_it_is_measured_again(calibrate, team, monkeypatch):
    calibrate(answers(20, 20))
    assert trust(team).state == "trusted"
    monkeypatch.setitem(judges._REVISIONS, "answer", (-1,))
    assert (trust(team).state, trust(team).n) == ("uncalibrated", 0)
    assert "memcheckup calibrate" in trust(team).sentence
    assert team("calibrate").code == 0
    assert (trust(team).state, trust(team).n) == ("trusted", 40)
    team.write("checkup.toml", '[models]\nnli = "another"\n')
    assert trust(team).state == "uncalibrated"


@pytest.fixture
def scored(monkeypatch):
    """A miscalibrated judge, whose margin is the number in `actual`."""
    monkeypatch.setattr(pairs, "margins", lambda _, rows: [float(row.actual) for row in rows])
    return lambda cases: [("answer", "?", "x", f"{margin}", int(label)) for margin, label in cases]


def test_a_fit_moves_the_threshold_after_the_figures_are_taken(
    calibrate, team, scored, monkeypatch
):
    rows = scored((at / 10, at > 20) for at in range(1, 41))
    found = calibrate(rows, "--fit")
    assert found["kinds"]["answer"]["agreement"] == 0.5
    assert found["kinds"]["answer"]["unsure"] == 13 / 40
    assert found["thresholds"] == {"answer": pytest.approx(2.05)}
    assert (trust(team).state, trust(team).cross_validated) == ("trusted", True)
    assert calibrate(rows)["kinds"]["answer"]["agreement"] == 1

    fitted = Project.open(team.folder / "checkup.toml").judges
    assert fitted.chosen and fitted.threshold("answer") == pytest.approx(2.05)
    monkeypatch.setitem(judges._REVISIONS, "answer", (-1,))
    assert fitted.threshold("answer") == 0


def test_a_fit_that_only_flatters_its_own_labels_earns_no_trust(calibrate, team, scored):
    labels = [False] * 12 + [True, False] * 3 + [True] * 12
    rows = scored(enumerate(labels, 1))
    calibrate(rows, "--fit")
    again = calibrate(rows)
    assert again["kinds"]["answer"]["agreement"] == 0.9
    assert again["trust"]["answer"]["agreement"] < 0.9
    assert trust(team).state == "failed"


def test_too_few_labels_fit_nothing(calibrate, scored):
    found = calibrate(scored((at, at > 5) for at in range(1, 12)), "--fit")
    assert found["thresholds"] == {} and "was not fitted" in found["notes"][0]


def test_a_damaged_or_newer_ledger_is_never_overwritten(calibrate, team):
    calibrate(ROWS)
    path = team.store / "labels" / "labels.json"
    assert json.loads(path.read_text())["format"] == 1
    for text, code, words in (('{"format": 2}', 2, "Upgrade"), ('{"form', 4, "damaged")):
        path.write_text(text)
        result = team("calibrate", "labels.csv")
        assert (result.code, path.read_text()) == (code, text) and words in result.err


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=40)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_the_figures_equal_scikit_learns(cases):
    verdicts, labels = zip(*cases, strict=True)
    found = stats.agreement(verdicts, labels)
    kappa = cohen_kappa_score(verdicts, labels, labels=[False, True])
    assert found.kappa == (None if math.isnan(kappa) else pytest.approx(kappa))
    rates = confusion_matrix(labels, verdicts, labels=[False, True], normalize="true")
    assert (found.false_accept or 0, found.false_reject or 0) == (rates[0, 1], rates[1, 0])
    wilson = proportion_confint(sum(labels), len(labels), method="wilson")
    assert stats.wilson(np.mean(labels), len(labels)) == pytest.approx(wilson, abs=1e-9)


MARGINS = st.one_of(st.integers(-5, 5), st.sampled_from([math.inf, -math.inf]))


@given(st.lists(st.tuples(MARGINS, st.booleans()), max_size=30))
def test_no_threshold_beats_the_fitted_one(cases):
    def right(threshold):
        return sum((margin > threshold) == label for margin, label in cases)

    fitted = stats.fit_threshold([m for m, _ in cases], [label for _, label in cases])
    assert right(fitted) == max(right(at / 2) for at in range(-12, 12))
    assert fitted == 0 or right(fitted) > right(0)


def test_a_judge_that_often_gives_no_verdict_is_not_trusted():
    labels = [True, False] * 20
    assert judge_trust.state(stats.agreement([*labels[:36], *[None] * 4], labels)) == "uncalibrated"
