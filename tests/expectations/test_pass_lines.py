import json
import math
from pathlib import Path

import polars as pl
import pytest
from line_samples import LINES, figure, judge

from memcheckup.errors import CheckupError, InputError
from memcheckup.expectations import gx
from memcheckup.expectations.lines import BETWEEN, load_lines
from memcheckup.expectations.suites import Expectation, bundled, read_suite
from memcheckup.expectations.verdicts import read, verdict
from memcheckup.metrics import offline
from memcheckup.schema.figure import Figure, too_few
from memcheckup.schema.rows import ChangeRow, FactRow, MemoryRow, MergeRow, frame
from memcheckup.settings import load_settings
from memcheckup.settings.model import LineSettings
from memcheckup.stats.records import Estimate
from memcheckup.steps import STEPS


def statuses(**figures):
    return {name: reading.status for name, reading in judge(**figures).items()}


def edited(tmp_path, *expectations, name="write_quality.json"):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / name).write_text(json.dumps({"expectations": expectations}, indent=1))
    (tmp_path / "checkup.toml").write_text('[lines]\nfolder = "lines"\n')
    return load_lines(load_settings(tmp_path / "checkup.toml"))


def between(column="retention", **arguments):
    return {"type": BETWEEN, "kwargs": {"column": column, **arguments}}


@pytest.mark.parametrize(
    ("column", "failed"),
    [(0, {"consistency", "normalization_rate", "ndcg_at_k", "latency_p95_ms"}), (1, set())],
)
def test_one_teams_published_card(column, failed):
    published = {
        "retention": (0.86, 0.92),
        "consistency": (0.88, 0.95),
        "normalization_rate": (0.18, 0.26),
        "recall_at_k": (0.78, 0.86),
        "precision_at_k": (0.35, 0.61),
        "ndcg_at_k": (0.72, 0.83),
        "latency_p95_ms": (260, 180),
        "task_success": (0.74, 0.83),
        "task_gain": (0.74 - 0.61, 0.83 - 0.61),
        "reuse_rate": (0.52, 0.76),
    }
    figures = {name: figure(values[column]) for name, values in published.items()}
    repeats = (0.098, 0.071)[column]
    worsening = figure(repeats / 0.124 - 1, 0.05)
    figures["repeat_question_rate"] = figure(repeats, control=0.124, worsening=worsening)
    readings = judge(**figures)
    assert {name for name, r in readings.items() if r.status == "fail"} == failed
    assert {r.status for name, r in readings.items() if name not in failed} == {"pass", "info"}
    assert verdict(readings.values()) == ("fail" if failed else "pass")


def test_a_value_on_its_line():
    assert statuses(
        retention=figure(17 / 20),
        task_gain=figure(0.3 - 0.2),
        latency_p95_ms=figure(200),
        consistency=figure(0.8999),
        leak_rate=figure(0.0001, 0),
    ) == {
        "retention": "pass",
        "task_gain": "pass",
        "latency_p95_ms": "fail",
        "consistency": "fail",
        "leak_rate": "fail",
    }


def test_marginal_and_strict():
    figures = {
        "retention": figure(0.87, 0.05),
        "consistency": figure(0.88, 0.05),
        "ndcg_at_k": figure(0.9, 0.05),
        "leak_rate": Figure(value=0, low=0, high=0.05, n=100),
    }
    assert [(r.status, r.marginal) for r in judge(**figures).values()] == [
        ("pass", True),
        ("fail", True),
        ("pass", False),
        ("pass", False),
    ]
    strict = judge(LineSettings(strict=True), **figures)
    assert [r.status for r in strict.values()] == ["inconclusive", "fail", "pass", "pass"]


@pytest.mark.parametrize(
    ("value", "reach", "status"),
    [(0.2, 0.1, "pass"), (0.2, 0.25, "inconclusive"), (0.05, 0.2, "fail")],
)
def test_a_gain_must_be_clear_of_zero(value, reach, status):
    assert statuses(task_gain=figure(value, reach)) == {"task_gain": status}


@pytest.mark.parametrize(
    ("value", "ceiling", "status"),
    [
        (0.0, 0.19, "not_measured"),
        (0.0, 0.2, "fail"),
        (0.5, 0.6, "pass"),
        (0.1, 0.6, "fail"),
        (0.45, 0.3, "fail"),
    ],
)
def test_normalization_is_held_to_what_the_suite_allows(value, ceiling, status):
    assert statuses(normalization_rate=figure(value, ceiling=ceiling)) == {
        "normalization_rate": status
    }


@pytest.mark.parametrize(
    ("low", "high", "status", "outcome"),
    [(-0.4, -0.1, "pass", "better"), (-0.1, 0.2, "pass", "no worse"), (0.01, 0.2, "fail", "worse")],
)
def test_a_canary_against_control(low, high, status, outcome):
    worsening = Estimate(value=(low + high) / 2, low=low, high=high, n=500)
    [reading] = judge(repeat_question_rate=figure(0.1, worsening=worsening)).values()
    assert (reading.status, reading.outcome) == (status, outcome)


@pytest.mark.parametrize("value", [math.nan, math.inf, None])
def test_what_is_not_a_number_never_passes(value):
    assert statuses(retention=Figure(value=value, n=100)) == {"retention": "inconclusive"}


def test_doubts_leave_a_line_open_either_way():
    doubted = {"retention": figure(1, doubts=("few",)), "consistency": figure(0, doubts=("few",))}
    assert set(statuses(**doubted).values()) == {"inconclusive"}


def sized(value, reach, n=100, **more):
    return Figure(value=value, low=value - reach, high=value + reach, n=n, **more)


def test_a_line_with_too_few_cases_asks_for_the_rest():
    whose = {"cluster": "u", "user": "u", "language": "en", "asked": ""}
    facts = [FactRow(**whose, case=str(at), stated_in=1, held_by=["it"]) for at in range(12)]
    empty = {"changes": ChangeRow, "memories": MemoryRow, "merges": MergeRow}
    tables = {name: frame(kind, [], str) for name, kind in empty.items()}
    tables["facts"] = frame(FactRow, facts, str)
    reading = judge(retention=offline.figures("write", tables)["retention"])["retention"]
    assert (reading.status, reading.more_cases) == ("inconclusive", 8)
    assert reading.reason == "A line needs 20 cases, and this one has 12. Add 8 more."
    # Twenty would not do for a gain that is far from clear of zero.
    assert judge(task_gain=sized(0.15, 0.4, 12, doubts=too_few(12)))["task_gain"].more_cases > 8


def test_an_open_line_says_how_many_more_cases_it_needs():
    figures = {
        "task_gain": sized(0.15, 0.2),
        "retention": sized(0.88, 0.06),
        "consistency": sized(0.87, 0.06),
        "normalization_rate": sized(0.37, 0.06),
        "latency_p95_ms": sized(180, 40),
    }
    for strict, statuses in [
        (False, "inconclusive pass fail pass pass"),
        (True, "inconclusive inconclusive fail inconclusive inconclusive"),
    ]:
        readings = judge(LineSettings(strict=strict), **figures).values()
        assert [reading.status for reading in readings] == statuses.split()
        for reading in readings:
            assert f"About {reading.more_cases:,} more cases, from new users," in reading.reason


def test_the_nearer_its_line_the_more_cases_a_value_needs():
    readings = [judge(retention=sized(v, 0.06))["retention"] for v in (0.905, 0.89, 0.87, 0.851)]
    needed = [reading.more_cases for reading in readings]
    assert needed == sorted(set(needed))
    assert needed[0] < 200 < 2000 < needed[-1] < 3000


@pytest.mark.parametrize(
    "figures",
    [
        {"retention": sized(0.95, 0.03)},
        {"retention": sized(0.5, 0.1)},
        {"retention": sized(0.85, 0.06)},
        {"retention": sized(0.87, 0.06, doubts=("9 of the step's 100 cases ended in an error.",))},
        {"retention": sized(0.87, 0.06, 12, doubts=(*too_few(12), "The judge failed."))},
        {"retention": Figure(missing="system")},
        {"leak_rate": Figure(value=0, low=0, high=0.05, n=100)},
        {"mrr": sized(0.5, 0.3, 5, doubts=too_few(5))},
        {"online_hit_rate": sized(0.82, 0.06)},
    ],
)
def test_no_cases_are_asked_for_where_they_would_not_help(figures):
    [reading] = judge(LineSettings(strict=True), **figures).values()
    assert reading.more_cases is None
    assert "About" not in (reading.reason or "")


def test_what_was_not_measured():
    passing, hidden, absent = figure(0.95), Figure(missing="system"), Figure(missing="data")
    assert verdict([]) == "inconclusive"
    assert verdict(judge(retention=absent, mrr=passing).values()) == "inconclusive"
    assert verdict(judge(retention=absent, hit_rate=passing).values()) == "pass"
    assert verdict(judge(retention=hidden, hit_rate=passing).values()) == "inconclusive"
    waived = judge(LineSettings(waive=("retention",)), retention=hidden, hit_rate=passing)
    assert (verdict(waived.values()), waived["retention"].status) == ("pass", "not_measured")


def test_an_edited_line_counts_and_a_warning_fails_nothing(tmp_path):
    warning = between("consistency", min_value=0.9) | {"severity": "warning"}
    lines = edited(tmp_path, between(min_value=0.5), warning)
    readings = judge(lines=lines, retention=figure(0.6), consistency=figure(0.1))
    assert [r.status for r in readings.values()] == ["pass", "info"]
    assert "warning" in readings["consistency"].reason
    assert lines["ndcg_at_k"] == LINES["ndcg_at_k"]


@pytest.mark.parametrize(
    ("expectations", "words"),
    [
        ([], "no expectations"),
        (
            [between(min_value=0.8) | {"type": "expect_column_values_to_be_betwen"}],
            "not a pass line",
        ),
        ([between(min_value=0.8) | {"severity": "critcal"}], "Did you mean 'critical'"),
        ([between("retension", min_value=0.8)], "Did you mean 'retention'"),
        ([between("ndcg_at_k", min_value=0.8)], "no metric of this step"),
        ([between(min_valeu=0.8)], "Did you mean 'min_value'"),
        ([between()], "no bound"),
        ([between(min_value=0.8, row_condition="a == 1")], "takes no 'row_condition'"),
        ([between(min_value=0.8, mostly=0)], "takes no 'mostly'"),
        ([between(min_value="0.8")], "not a number"),
        ([between(min_value=math.nan)], "not a number"),
        ([between("duplicate_rate", max_value=10)], "fraction"),
        ([between(min_value=0.9, max_value=0.1)], "Swap"),
        ([between(min_value=0.8), between(min_value=0.1)], "line 12: expectation 2"),
    ],
)
def test_a_suite_that_would_pass_in_silence_is_refused(tmp_path, expectations, words):
    with pytest.raises(InputError, match=words) as refusal:
        edited(tmp_path, *expectations)
    assert "write_quality.json" in str(refusal.value)


def test_a_misnamed_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"Did you mean 'write_quality\.json'"):
        edited(tmp_path, between(min_value=0.99), name="write-quality.json")


@pytest.mark.parametrize("step", STEPS)
def test_the_bundled_suites_load_whole_in_great_expectations(step):
    written = json.loads(bundled(step).read_text())["expectations"]
    suite = gx.load_suite(read_suite(bundled(step)))
    assert suite.name == bundled(step).stem
    assert [each.column for each in suite.expectations] == [e["kwargs"]["column"] for e in written]


def test_the_suite_validates_the_table_of_figures():
    seen = []

    def watched(table, suite):
        seen.append((table, suite))
        return gx.validate(table, suite)

    figures = {"retention": figure(0.9, 0.1, unsure=3, bounds=(0.7, 0.9)), "mrr": figure(0.5)}
    assert read(figures, LINES, LineSettings(), watched)["retention"].unsettled
    [(table, [expectation])] = seen
    assert table.columns == ["row", "retention"]
    rows = dict(table.iter_rows())
    assert (rows["value"], rows["low"], rows["unsure_least_value"]) == (0.9, 0.8, 0.7)
    assert (expectation.path, expectation.kwargs["min_value"]) == (bundled("write"), 0.85)


def suite_of(*items):
    return [Expectation(**item, path=Path("own.json"), number=1) for item in items]


def test_results_keep_their_order():
    frame = pl.DataFrame({"a": [1.0], "b": [1.0]})
    bounds = [("a", 2), ("b", 0), ("a", 0), ("b", 3), ("a", 1), ("a", 2)]
    found = gx.validate(frame, suite_of(*(between(name, min_value=low) for name, low in bounds)))
    assert [each.success for each in found] == [False, True, True, False, True, False]


@pytest.mark.parametrize(
    ("values", "expectation"),
    [
        ([], between("a", min_value=0)),
        ([1.0], between("b", min_value=0)),
        ([1.0], between("a", min_value=0) | {"type": "expect_nothing"}),
        (["text"], between("a", min_value=0)),
    ],
)
def test_the_runner_raises_where_it_could_not_check(values, expectation):
    with pytest.raises(CheckupError):
        gx.validate(pl.DataFrame({"a": values}), suite_of(expectation))
