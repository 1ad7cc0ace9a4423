"""`memcheckup run NEW --against OLD`, as CI uses it."""

import json
from xml.etree import ElementTree

import planted
import pytest

RETRIEVAL = ("--steps", "retrieval")
LOW_LINE = {
    "expectations": [
        {
            "type": "expect_column_values_to_be_between",
            "kwargs": {"column": "ndcg_at_k", "min_value": 0.5},
        }
    ]
}


def users_written():
    return sum(call[0] == "add" for call in planted.CALLS) // 2


def test_a_regression_above_the_line_fails_and_lists_the_flips(team):
    team.write("lines/retrieval_quality.json", json.dumps(LOW_LINE))
    team.settings('[lines]\nfolder = "lines"', old=None, new="ranks second")
    reports = ("--output", "card.md", "--output", "junit.xml")
    result = team.json("run", "new", "--against", "old", *RETRIEVAL, *reports)
    against = result.only["against"]
    assert (result.code, result.only["verdict"], result.having("fail")) == (1, "fail", set())
    assert {n for n, c in against["metrics"].items() if c["status"] == "fail"} == {
        "ndcg_at_k",
        "mrr",
    }
    assert against["metrics"]["mrr"]["value"] == -0.5
    flips = [flip for flip in against["flipped"] if flip["metric"] == "mrr"]
    assert len(flips) == 24
    assert {(flip["before"], flip["after"], flip["worse"]) for flip in flips} == {(1, 0.5, True)}
    assert "What is my city" in (team.folder / "card.md").read_text()
    assert len(ElementTree.parse(team.folder / "junit.xml").findall(".//failure")) == 2
    assert users_written() == 16

    assert team("run", "new", "--against", "old", "--gate", "lines", *RETRIEVAL).code == 0
    assert users_written() == 24, "the old version's result was current, so it is not run again"


def test_the_regression_gate_ignores_lines_that_both_versions_miss(team):
    team.settings(old="never retires", new="never retires")
    result = team.json("run", "new", "--against", "old", "--gate", "regression", *RETRIEVAL)
    assert (result.code, result.only["against"]["flipped"]) == (0, [])
    assert "stale_rate" in result.having("fail")
    assert team("run", "new", "--against", "old", *RETRIEVAL).code == 1


def test_an_improvement_is_no_regression(team):
    team.settings(old="ranks second", new=None)
    result = team.json("run", "new", "--against", "old", *RETRIEVAL)
    assert (result.code, result.only["against"]["metrics"]["mrr"]["value"]) == (0, 0.5)


def test_a_loss_or_an_error_that_repeats_fails_though_it_falls_on_one_user(team):
    team.settings(old=None, lost="loses a user", erring="one search fails")
    flags = ("--against", "old", "--gate", "regression", *RETRIEVAL)
    result = team.json("run", "lost", *flags)
    against = result.only["against"]
    assert (result.code, against["runs"], users_written()) == (1, {"retrieval": 3}, 6 * 8)
    assert against["metrics"]["recall_at_k"]["value"] == -1 / 8
    assert sum(call[0] == "delete_user" for call in planted.CALLS) == 6 * 8

    result = team.json("run", "erring", *flags, "--output", "junit.xml")
    [fault] = result.only["against"]["faults"]
    assert (result.code, fault["kind"], fault["cases"]) == (1, "error", ["u0/none"])
    assert "u0/none" in ElementTree.parse(team.folder / "junit.xml").find(".//failure").text
    assert users_written() == 9 * 8, "the old version's reruns are used again"


def test_a_case_that_must_pass_fails_the_gate_though_both_versions_fail_it(team):
    suite = planted.suite()
    suite["users"][0]["queries"][0]["must_pass"] = True
    team.write("suite.json", json.dumps(suite))
    team.settings(old="loses a user", new="loses a user")
    flags = ("--against", "old", "--gate", "regression", "--output", "card.md")
    result = team.json("run", "new", *flags, *RETRIEVAL)
    assert (result.code, result.only["against"]["verdict"]) == (1, "pass")
    assert [fault["cases"] for fault in result.only["must_pass"]] == [["u0/city"]]
    assert "u0/city" in (team.folder / "card.md").read_text()


@pytest.mark.parametrize(
    ("old", "new", "steps"), [("raises", None, "retrieval"), (None, "cannot list", "write")]
)
def test_what_cannot_be_compared_never_clears_the_gate(team, old, new, steps):
    team.settings(old=old, new=new)
    assert (
        team("run", "new", "--against", "old", "--gate", "regression", "--steps", steps).code == 3
    )


def test_an_old_result_from_another_suite_is_measured_again(team):
    team.settings(old=None, new=None)
    team("run", "old", *RETRIEVAL)
    team.write("suite.json", json.dumps(planted.suite(7)))
    result = team.json("run", "new", "--against", "old", *RETRIEVAL)
    assert (users_written(), result.only["against"]["metrics"]["mrr"]["n"]) == (8 + 7 + 7, 21)


def test_fail_fast_stops_after_the_failing_step(team):
    team.settings(v1="stores nothing")
    result = team.json("run", "v1", "--fail-fast")
    assert (result.code, result.only["steps"]["write"]["verdict"]) == (1, "fail")
    assert "search" not in {call[0] for call in planted.CALLS}
    assert "failed first" in result.only["steps"]["tasks"]["reason"]


def test_a_failing_canary_cannot_fail_a_pull_request(team):
    team.settings("[online]\ncanary_share = 0.5", v2=None)
    assert team("ingest", team.log("log.csv", repeating=60)).code == 1
    result = team.json("run", "v2", *RETRIEVAL)
    assert (result.code, result.only["covers"]) == (0, ["retrieval"])
    assert team.json("card").only["verdict"] == "fail"


def test_init_writes_a_project_that_runs_and_overwrites_nothing(team):
    team.write("app/my_memory.py", "# mine\n")
    assert team("init", "app").code == 0
    assert (team.folder / "app/my_memory.py").read_text() == "# mine\n"
    assert team("init").code == 0
    settings = team.folder / "checkup.toml"
    settings.write_text(settings.read_text().replace("builtin:core", "suite.yaml", 1))
    result = team.json("run", "v2", "--steps", "write,retrieval")
    assert (result.code, result.value("retention"), result.value("consistency")) == (3, 1, 0)


def test_a_regression_that_stops_the_run_early_still_fails_it(team):
    team.settings(old=None, new="stores nothing")
    flags = ("--gate", "regression", "--fail-fast", "--steps", "write,retrieval")
    result = team.json("run", "new", "--against", "old", *flags)
    assert (result.code, result.only["against"]["metrics"]["retention"]["value"]) == (1, -1)
    assert result.only["steps"]["retrieval"]["state"] == "unfinished"
