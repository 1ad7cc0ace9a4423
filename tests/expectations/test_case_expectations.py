"""A team's own expectations over cases: what they decide, and what they may never pass."""

import json
import math

import polars as pl
import pytest

from memcheckup.errors import InputError
from memcheckup.expectations.case_suites import load_case_suites, require_runnable
from memcheckup.expectations.cases import check_table
from memcheckup.expectations.tables import CASE_TABLES
from memcheckup.resources.store.cache import Cache
from memcheckup.settings import load_settings

QUERIES = "retrieval_quality.queries.json"


def expect(kind, column=None, **arguments):
    return {"type": f"expect_{kind}", "kwargs": ({"column": column} if column else {}) | arguments}


def between(column="latency_ms", **arguments):
    return expect("column_values_to_be_between", column, **arguments)


FAST = between(max_value=100)
MEAN = expect("column_mean_to_be_between", "latency_ms", min_value=5)


@pytest.fixture
def load(tmp_path):
    def load(*expectations, name=QUERIES):
        (tmp_path / "lines").mkdir(exist_ok=True)
        (tmp_path / "lines" / name).write_text(json.dumps({"expectations": expectations}, indent=1))
        (tmp_path / "checkup.toml").write_text('[lines]\nfolder = "lines"\n')
        [suite] = load_case_suites(load_settings(tmp_path / "checkup.toml"))
        require_runnable([suite], Cache(tmp_path / "cache" / "work.sqlite"))
        return suite

    return load


def check(suite, rows, without=()):
    rows = [{"user": "u", "case": f"q{at}", "language": "en", **r} for at, r in enumerate(rows)]
    table = pl.DataFrame(rows, schema=CASE_TABLES[suite.step][suite.table])
    return check_table(suite, table.drop(without).lazy())


def timed(*latencies):
    return [{"latency_ms": each} for each in latencies]


def test_expectations_of_every_kind(load):
    chinese = {"type": "comparison", "column": {"name": "language"}, "operator": "=="}
    suite = load(
        FAST,
        between(max_value=100, mostly=0.3),
        between(max_value=100, row_condition="language == 'zh'", condition_parser="pandas"),
        between(max_value=100, row_condition=chinese | {"parameter": "zh"}),
        between(max_value=100, row_condition="tags.str.contains('vip')", condition_parser="pandas"),
        MEAN,
        expect("column_values_to_not_be_null", "latency_ms"),
        expect("column_values_to_be_in_set", "stale", value_set=[False]),
        expect("column_mean_to_be_between", "stale", max_value=0.4),
        expect("column_pair_values_a_to_be_greater_than_b", column_A="k", column_B="needs_count"),
        expect("compound_columns_to_be_unique", column_list=["user", "case"]),
        expect("table_row_count_to_be_between", min_value=5),
    )
    common = {"k": 2, "needs": ["a"], "tags": []}
    rows = [
        common | {"latency_ms": 10, "tags": ["new", "vip"], "stale": False},
        common | {"latency_ms": 200, "stale": True},
        common | {"needs": ["a", "b"]},
        common | {"latency_ms": 300, "language": "zh"},
    ]
    found = check(suite, rows)
    assert [(r.status, r.checked, r.unexpected, r.observed, r.cases) for r in found] == [
        ("fail", 3, 2, None, ("u/q1", "u/q3")),
        ("pass", 3, 2, None, ("u/q1", "u/q3")),
        ("fail", 1, 1, None, ("u/q3",)),
        ("fail", 1, 1, None, ("u/q3",)),
        ("pass", 1, 0, None, ()),
        ("pass", 3, None, 170, ()),
        ("fail", 4, 1, None, ("u/q2",)),
        ("fail", 2, 1, None, ("u/q1",)),
        ("fail", 2, None, 0.5, ()),
        ("fail", 4, 1, None, ("u/q2",)),
        ("pass", 4, 0, None, ()),
        ("fail", 4, None, 4, ()),
    ]
    assert len({result.name for result in found}) == len(found)
    assert (found[0].name, found[0].missing) == ("queries__latency_ms_values_to_be_between", 1)


@pytest.mark.parametrize(
    ("expectation", "rows", "problem"),
    [
        (FAST, [], "no rows"),
        (MEAN, [], "no rows"),
        (expect("table_row_count_to_be_between", max_value=5), [], "no rows"),
        (FAST, timed(None, None), "no rows"),
        (
            between(max_value=100, row_condition="language == 'zn'", condition_parser="pandas"),
            timed(10),
            "no rows",
        ),
        (between(max_value=100, row_condition="stale"), timed(10), "not computed"),
        (FAST, timed(10, math.nan), "not finite"),
        (between(min_value=1), timed(10, math.inf), "not finite"),
        (MEAN, timed(10, math.inf), "not finite"),
        (FAST, [*timed(10), {"error": "It timed out."}], "errors"),
        (between(max_value=100, mostly=0.5), [*timed(10), {"error": "It timed out."}], None),
        (between("recall", min_value=1), [{"recall": 1, "otherwise": [{"recall": 0}]}], "unsure"),
        (between("recall", min_value=1), [{"recall": 0, "otherwise": [{"recall": 1}]}], "unsure"),
        (
            between("recall", min_value=0.5),
            [{"recall": 1, "otherwise": [{"recall": 0.5}]}, {"recall": 1, "otherwise": []}],
            None,
        ),
    ],
)
def test_what_was_not_seen_does_not_pass(load, expectation, rows, problem):
    [result] = check(load(expectation), rows)
    assert (result.status, result.problem) == ("inconclusive" if problem else "pass", problem)


def test_a_column_that_an_older_result_lacks_leaves_only_its_expectations_open(load):
    marked = between(max_value=100, row_condition="must_pass == True", condition_parser="pandas")
    found = check(
        load(between("ranks", max_value=3), marked, FAST), timed(10), ["ranks", "must_pass"]
    )
    assert [result.problem for result in found] == ["no column", "no column", None]


def test_an_error_breaks_only_an_expectation_about_errors(load):
    some = between("results_count", min_value=1, mostly=0.5)
    suite = load(some, expect("column_values_to_be_null", "error"))
    rows = [{"error": "It timed out.", "results": []}, {"results": []}, *[{"results": [{}]}] * 2]
    assert [(r.status, r.cases, r.missing) for r in check(suite, rows)] == [
        ("pass", ("u/q1",), 1),
        ("fail", ("u/q0",), 0),
    ]


def test_the_fields_of_a_reply_are_columns(load):
    right = expect("column_values_to_be_in_set", "memory_right", value_set=[True])
    rows = [{"memory": {"right": True}}, {"memory": {"right": False}}, {}]
    [result] = check(load(right, name="task_gain.tasks.json"), rows)
    assert (result.status, result.cases, result.missing) == ("fail", ("u/q1",), 1)


def test_only_the_canarys_turns_count_and_an_unsure_one_decides_nothing(load):
    never = expect("column_values_to_be_in_set", "repeat", value_set=[False])
    suite = load(never, name="online_metrics.turns.json")

    def result(unsure):
        turns = {"event_key": ["a", "b", "c"], "arm": ["control", "canary", "canary"], "day": 1}
        turns |= {"repeat": [True, False, True], "repeat_unsure": [False, False, unsure]}
        return check_table(suite, pl.LazyFrame(turns))[0]

    assert (result(False).status, result(False).cases) == ("fail", ("c",))
    assert result(True).problem == "unsure"


@pytest.mark.parametrize(
    "name",
    ["write_quality.memories", "write_quality.edges", "online_metrics.sessions", "soak.probes"],
)
def test_each_step_takes_a_suite(load, name):
    suite = load(expect("table_row_count_to_be_between", min_value=1), name=f"{name}.json")
    assert suite.table == name.partition(".")[2]


@pytest.mark.parametrize(
    ("expectation", "words"),
    [
        (FAST | {"type": "expect_column_values_to_be_betwen"}, "Did you mean 'expect_column_val"),
        (FAST | {"severity": "critcal"}, "Did you mean 'critical'"),
        (between("latency", max_value=1), "Did you mean 'latency_ms'"),
        (between(max_value=1, mostli=0.9), "Did you mean 'mostly'"),
        (between(max_value=1, mostly=95), "refused its arguments"),
        (between(max_value=1, mostly=0), "anything would pass"),
        (expect("column_mean_to_be_between", "k"), "no bound"),
        (between(max_value=math.inf), "Write a number"),
        (between("language", max_value=1), "cannot compute"),
        (between(max_value=1, row_condition="lang == 'zh'", condition_parser="pandas"), "'lang'"),
        (between(max_value=1, row_condition="k >", condition_parser="pandas"), "row_condition"),
        (between(max_value=1, result_format="BOOLEAN_ONLY"), "Take it out"),
        (FAST | {"meta": {"name": "too slow"}}, "Use only"),
    ],
)
def test_a_bad_expectation_is_refused_with_its_place(load, expectation, words):
    with pytest.raises(InputError, match=words) as refusal:
        load(FAST, expectation)
    assert f"{QUERIES}, line 12: expectation 2: " in str(refusal.value)


def test_a_file_named_after_no_table_is_refused(load):
    with pytest.raises(InputError, match=f"Did you mean '{QUERIES}'"):
        load(FAST, name="retrieval_quality.query.json")
