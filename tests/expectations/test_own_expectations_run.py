"""A team's own expectations through the commands: the card, the checks and the alerts."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import polars as pl
from harness import WEEK, with_support
from paths import TOP

from memcheckup.expectations.tables import CASE_TABLES

FOLDER = '[lines]\nfolder = "pass_lines"\n'
QUERIES = "pass_lines/retrieval_quality.queries.json"


def documented():
    page = (TOP / "docs" / "ci.md").read_text(encoding="utf-8")
    return json.loads(re.search(r'```json\n(\{"name": "queries".*?)```', page, re.DOTALL)[1])


def never(column, severity="critical", name="never"):
    return {
        "type": "expect_column_values_to_be_between",
        "kwargs": {"column": column, "max_value": -1},
        "severity": severity,
        "description": f"<b>{name}</b> is met",
        "meta": {"name": name},
    }


def test_expectations_over_queries(team, hook):
    team.settings(FOLDER + hook.setting, v1="")
    run = ("run", "v1", "--steps", "retrieval")
    team.write(QUERIES, json.dumps({"expectations": [never("latency")]}))
    team(*run).assert_refused("queries.json, line 1: expectation 1", "Did you mean 'latency_ms'")
    assert not (team.store / "results").exists()

    suite = documented()
    suite["expectations"] += [never("latency_ms"), never("tokens", "warning", "short")]
    team.write(QUERIES, json.dumps(suite))
    ran = team.json(*run)
    fast, failed, warned = ran.only["expectations"]
    assert (ran.code, ran.having("fail")) == (1, set())
    assert ran.only["steps"]["retrieval"]["verdict"] == "fail"
    assert [each["status"] for each in (fast, failed, warned)] == ["pass", "fail", "fail"]
    assert failed["unexpected"] == failed["checked"] == ran.only["steps"]["retrieval"]["cases"]
    [alert] = hook.messages
    assert "<b>never</b>" in alert["message"]
    assert "short" not in alert["message"]

    checks = [team.check("retrieval_quality", each["name"]) for each in (fast, failed, warned)]
    assert [(c.passed, c.severity.value, c.partition) for c in checks] == [
        (True, "WARN", "v1"),
        (False, "ERROR", "v1"),
        (False, "WARN", "v1"),
    ]

    for form in ("table", "markdown", "html", "junit"):
        for language, words in (("en", "rows unexpected"), ("zh", "行不符合")):
            shown = team("card", "--format", form, "--lang", language).out
            assert words in shown
            assert failed["cases"][0] in shown
            assert form == "table" or "<b>never" not in shown
    failures = ElementTree.fromstring(shown).findall(".//testcase[failure]")
    assert [case.get("name") for case in failures] == ["queries__never"]

    command = [sys.executable, "-X", "importtime", "-m", "memcheckup", "card"]
    again = subprocess.run(command, env=with_support(), capture_output=True, text=True, check=True)
    assert not re.search(r"\| +(great_expectations|dagster)$", again.stderr, re.MULTILINE)

    team.settings(FOLDER + hook.setting, top="k = 3", v1="")
    stale = team.json("card").only
    assert {(e["status"], e["problem"]) for e in stale["expectations"]} == {
        ("inconclusive", "stale")
    }
    assert stale["verdict"] == "inconclusive"

    team.settings(FOLDER, v1="")
    team.write(QUERIES, json.dumps({"expectations": [never("tokens", "warning")]}))
    assert team.json("card").only["verdict"] == "pass"
    team.settings(v1="")
    assert "expectations" not in team.json("card").only


def test_expectations_over_a_week_of_logs(team):
    team.settings(FOLDER + "[online]\ncanary_share = 0.5\n")
    suite = {"expectations": [never("turns")]}
    team.write("pass_lines/online_metrics.sessions.json", json.dumps(suite))
    ran = team.json("ingest", team.log("week.csv"))
    [found] = ran.only["expectations"]
    assert (ran.code, ran.only["weeks"][str(WEEK)]["verdict"]) == (1, "fail")
    assert (found["unexpected"], len(found["cases"])) == (200, 5)
    assert not team.check("online_metrics", found["name"]).passed

    for name, declared in CASE_TABLES["online"].items():
        [path] = team.store.glob(f"results/online_metrics/v2/*/*/{name}.parquet")
        assert dict(pl.read_parquet_schema(path)) == {**declared, "arm": pl.String}
