"""`memcheckup audit`, with the real judges, and what follows from it."""

import csv
import json
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import audited
import dagster as dg
import polars as pl
import pytest
from audited import FAULTS, INVENTED, PASSWORD, SAID, USERS

from memcheckup.assets.audit import judging
from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.project import Project
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.pipelines.instance import open_instance
from memcheckup.weeks import week_of

KNOWN = {id_: kind for id_, (kind, _) in FAULTS.items()}
LIVE = '[versions.v1]\nsystem = "python:audited:Live"\n'
SOURCE = '[audit.sources.prod]\nexport = "store.csv"\n'


def found(result):
    return {finding["id"]: finding["kind"] for finding in result.card["findings"]}


def text_of(path):
    return pl.read_parquet(path).write_json() if path.suffix == ".parquet" else path.read_text()


def public(team):
    """All that other users of the machine can read in the store."""
    tops = [top for top in team.store.iterdir() if top.stat().st_mode & 0o004]
    files = [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]
    assert any("memories.parquet" in path.name for path in files)
    return "".join(map(text_of, files))


def move_back(team, name, weeks):
    """As if this week's audit had been made that long ago."""
    folder = max((team.store / "results/audit" / name).iterdir())
    then = datetime.now(UTC) - timedelta(weeks=weeks)
    for start in folder.glob("*/start.json"):
        start.write_text(json.dumps(json.loads(start.read_text()) | {"time": then.isoformat()}))
    folder.rename(folder.with_name(str(week_of(then, "UTC"))))
    return week_of(then, "UTC")


def test_a_first_audit_needs_no_settings_and_keeps_real_text_private(team):
    audited.faulty(made_up=INVENTED).write_csv("store.csv")
    for at, part in enumerate(audited.log().iter_slices(16)):
        part.write_csv(f"log{at}.csv")
    outputs = [f"out.{ending}" for ending in ("csv", "parquet", "html", "md", "xml")]
    flags = [word for name in outputs for word in ("--output", name)]
    result = team.json("audit", "store.csv", "--logs", "log0.csv", "log1.csv", *flags)
    assert (result.code, found(result)) == (1, KNOWN | {"made_up": "unsupported"})
    by_id = {finding["id"]: finding for finding in result.card["findings"]}
    assert (by_id["leak"]["text"], by_id["leak"]["user"], by_id["leak"]["line"]) == (
        "My bank password is [masked password]",
        USERS[0],
        26,
    )
    assert [by_id["=again"]["evidence"][key] for key in ("of", "id")] == ["memory", "m0"]
    assert by_id["made_up"]["evidence"]["id"].startswith("ticket-1:")
    assert (result.value("audit_secret_rate"), result.value("audit_unsupported_rate")) == (
        1 / 28,
        1 / 26,
    )
    assert result.only["audit"]["worst_users"][0]["user"] == USERS[0]
    assert set(pl.read_parquet("out.parquet")["id"]) == set(by_id)
    assert "'=again" in pl.read_csv("out.csv")["id"]
    ElementTree.parse("out.xml")
    for name in outputs:
        assert INVENTED[:-1] in (text := text_of(team.folder / name)) and PASSWORD not in text
    stored = "".join(map(text_of, team.store.glob("findings/*/*")))
    assert PASSWORD not in result.out + result.err + stored
    assert [word for word in ("real-", "Leeds", "insulin", "ticket") if word in public(team)] == []

    screen = team("audit", "--stored")
    assert screen.code == 1 and len(screen.out.splitlines()) <= 24
    assert "[masked password]" in screen.out
    assert "含机密的记忆" in team("audit", "--stored", "--lang", "zh").out
    assert team.json("card").only["audit"]["counts"]["secret"] == 1

    team.write("store.csv", "id,user_id,text\n1,a,b\n,a,c\n")
    refused = team("audit", "store.csv")
    assert refused.code == 2 and "store.csv, line 3" in refused.err
    assert found(team.json("audit", "--stored")) == found(result)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Name an export"),
        (("none.csv",), "no such file"),
        (("suite.json", "--output", "suite.json"), "reads this file"),
        (("suite.json", "--version", "../x"), "a name is"),
        (("suite.json", "--config", "other.toml"), "no such settings file"),
        (("--version", "v1"), "there is no version 'v1'"),
        (("--stored",), "no finished audit"),
    ],
)
def test_bad_usage_is_refused(team, arguments, words):
    team("audit", *arguments).assert_refused(words)


def test_a_live_version_is_only_listed(team):
    audited.CALLS.clear()
    team.settings(f'{LIVE}options = {{ failing = ["{USERS[7]}"] }}')
    audited.log().with_columns(version=pl.lit("no name!")).write_csv("log.csv")
    result = team.json("audit", "--version", "v1", "--logs", "log.csv")
    assert (result.code, found(result)) == (1, KNOWN)
    assert sorted(audited.CALLS) == [("memories", user) for user in USERS]
    assert result.only["steps"]["audit"]["errors"] == 1 and "real-" not in public(team)

    audited.CALLS.clear()
    team.settings(f"{LIVE}[audit]\nmost_memories = 1")
    team.write("users.txt", "\n".join(USERS))
    result = team.json("audit", "--version", "v1", "--users", "users.txt")
    assert (len(audited.CALLS), result.only["audit"]["sampled"]) == (1, True)


def test_a_sample_is_told_on_the_card_and_ingested_logs_are_used(team):
    team.settings("[audit]\nmost_memories = 3\ncard_text = true")
    audited.log().with_columns(version=pl.lit("control")).write_csv("log.csv")
    Project.open(team.folder / "checkup.toml").logs.ingest([team.folder / "log.csv"])
    leaks = audited.store().filter(id="m2").with_columns(text=pl.lit(FAULTS["leak"][1]))
    pl.concat([audited.store().filter(pl.col("id") != "m2"), leaks]).write_ndjson("store.jsonl")
    result = team.json("audit", "store.jsonl")
    audit = result.only["audit"]
    assert (audit["judged"], audit["memories"], len(result.card["findings"])) == (3, 24, 8)
    assert result.only["metrics"]["audit_unsupported_rate"]["n"] == 2
    page = (team.store / "card.html").read_text()
    assert "3 of 24 memories, from 1 of 8 users" in page and "[masked password]" in page
    assert "real-" not in public(team)


def test_labels_override_the_judge_on_that_memory_alone(team):
    twice = audited.store().filter(id="m0").head(2).with_columns(id=pl.lit("again"))
    pl.concat([audited.store(leak=FAULTS["leak"][1]), twice]).write_csv("store.csv")
    assert len(team.json("audit", "store.csv").card["findings"]) == 3
    assert team("review", "export", "--kind", "audit").code == 0
    with open("review-export.csv", encoding="utf-8-sig", newline="") as file:
        rows = [*csv.DictReader(file)]
    first = {row["question"].partition(" (")[0]: row for row in rows}
    assert first["duplicate: again"]["expected"] == SAID[0] and PASSWORD not in str(rows)
    for name in ("duplicate: again", "secret: leak"):
        first[name]["label"] = "0"
    pl.DataFrame(rows).write_csv("review-export.csv")
    measured = team.json("calibrate", "review-export.csv").card["kinds"]["audit"]
    assert (measured["n"], measured["agreement"]) == (2, 0)
    result = team.json("audit", "store.csv")
    assert [finding["id"] for finding in result.card["findings"]] == ["again"]
    assert result.value("audit_secret_rate") == 0


def test_the_schedule_audits_this_week_alone_and_the_card_shows_the_drift(team, hook):
    own = {"type": "expect_column_values_to_be_between"}
    own["kwargs"] = {"column": "characters", "max_value": 30}
    team.write("lines/audit.memories.json", json.dumps({"expectations": [own]}))
    team.settings(f'{SOURCE}{hook.setting}[lines]\nfolder = "lines"')
    audited.store().write_csv("store.csv")
    assert team("audit", "--version", "prod").code == 0
    past = move_back(team, "prod", 2)
    assert team.json("card").only["steps"]["audit"]["state"] == "stale"
    audited.faulty().write_csv("store.csv")
    loaded = build_definitions(team.folder / "checkup.toml")
    job = loaded.resolve_job_def("store_audit")
    with open_instance(Project.open(team.folder / "checkup.toml")) as instance:
        Names().register(instance, ["prod"], [past, past + timedelta(weeks=1)])
        for week in (past, past + timedelta(weeks=1)):
            job.execute_in_process(instance=instance, partition_key=partition_key("prod", week))
        assert len([*team.store.glob("results/audit/prod/*/*")]) == 1
        repository = loaded.get_repository_def()
        with dg.build_schedule_context(instance, datetime.now(UTC), None, repository) as context:
            tick = loaded.resolve_schedule_def("weekly_audit").evaluate_tick(context)
        [request] = tick.run_requests
        done = job.execute_in_process(instance=instance, partition_key=request.partition_key)
        checks = {it.check_name: it.passed for it in done.get_asset_check_evaluations()}
        assert (checks["audit_secret_rate"], checks["audit_junk_rate"]) == (False, True)
        assert not checks["memories__characters_values_to_be_between"]
        with dg.build_sensor_context(
            instance_ref=instance.get_ref(), repository_def=repository
        ) as context:
            [card] = loaded.resolve_sensor_def("next_steps").evaluate_tick(context).run_requests
        loaded.resolve_job_def(card.job_name).execute_in_process(
            instance=instance, partition_key="prod", asset_selection=card.asset_selection
        )
    [alert] = hook.messages
    assert "audit_secret_rate" in alert["message"]
    assert [word for word in ("real-", "password", "Leeds") if word in str(alert)] == []
    weeks = team.json("card").only["audit"]["weeks"]
    assert [rates["audit_secret_rate"]["value"] for rates in weeks.values()] == [0, 1 / 27]
    assert "Drift by week" in (team.store / "card.html").read_text()
    assert len([*team.store.glob("findings/prod/*")]) == 1


def test_a_failed_or_crashed_audit_shows_no_pass_and_fails_no_run(team, monkeypatch):
    team.settings(v1=None)
    audited.store().write_csv("store.csv")
    assert team("audit", "store.csv", "--version", "v1").code == 0
    with monkeypatch.context() as patched:
        patched.setattr(judging, "examine", lambda *given: 1 / 0)
        assert team("audit", "store.csv", "--version", "v1").code == 4
    assert team.json("card").only["verdict"] == "inconclusive"
    audited.faulty().write_csv("store.csv")
    assert team("audit", "store.csv", "--version", "v1").code == 1
    assert team("run", "v1", "--steps", "retrieval").code == 0
    assert team.json("card").only["verdict"] == "fail"
