"""From a failed week to its tickets, and on to test cases that catch the fault."""

import csv
import io
import json
import shlex
from datetime import UTC, datetime, timedelta

import pytest
from chat_servers import ChatDouble
from unhappy_log import NEXT_WEEK, SCENES, USERS, write_log, write_rows

from memcheckup.assets.case_rows import case_rows
from memcheckup.assets.online.incidents.causes import cause_of
from memcheckup.assets.online.incidents.history import Incident, Message, Retrieved
from memcheckup.assets.online.incidents.trace import Tracer
from memcheckup.assets.project import Project
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite

SETTINGS = """suite = "drafted.yaml"
online.canary_share = 0.5
metrics.CSAT = { column = "csat", better = "higher" }
versions.v2.system = "python:unhappy_log:faulty"
versions.v3.system = "python:unhappy_log:mended"
"""
TIME = datetime(2026, 3, 2, 9, tzinfo=UTC)


def users_of(team, name):
    return read_suite(find_suite(name, team.folder)).users


def test_the_whole_loop(team):
    team.write("checkup.toml", SETTINGS)
    write_log(team.folder / "log.csv")
    ingested = team.json("ingest", "log.csv")
    assert "corrections_per_100_turns" in ingested.having("fail")
    card = json.dumps(ingested.card["versions"], ensure_ascii=False)
    assert not any(word in card for word in ("TICKET", "customer", "Dunmore", "青岛"))

    pointer = shlex.split(ingested.only["diagnosis"]["remarks"][-1].partition("memcheckup ")[2])
    assert "memcheckup cases v2" in " ".join(team("card").out.split())
    hidden = team(*pointer)
    assert f"failing cases: {USERS}" in hidden.out
    assert "TICKET" not in hidden.out
    listed = csv.DictReader(io.StringIO(team(*pointer, "--logs", "log.csv", "--format", "csv").out))
    tickets = {row["own_session_id"]: row for row in listed}
    assert tickets.keys() == {f"TICKET-v2-{at}" for at in range(USERS)}
    assert tickets["TICKET-v2-0"]["correction"] == SCENES[0]["corrections"][0]
    assert team.json("cases", "v2", "--metric", "CSAT").card["counts"] == {"online": USERS}
    assert "用户纠正了" in team("cases", "v2", "--lang", "zh", "--limit", "1").out
    assert team.json("cases", "v2", "--week", "2026-03-04").card["cases"] == []
    team("cases", "v2", "--week", "2025-01-01").assert_refused(str(NEXT_WEEK))
    team("cases", "v2", "--metric", "corections").assert_refused("correction_count")
    rows = case_rows(Project.open(team.folder / "checkup.toml"), "v2", "online")
    assert rows.filter(table="turns", week=NEXT_WEEK, arm="canary")["correction"].sum() == USERS

    for name in ("TICKET-v2-3", "v2-customer-3/TICKET-v2-3", tickets["TICKET-v2-3"]["id"]):
        story = team.json("explain", "v2", name).card
        assert [message["text"] for message in story["earlier"]] == [SCENES[1]["told"]]
        assert [(it["cause"], it["value"]) for it in story["troubles"]] == [("outdated", "青岛")]
    told = team("explain", "v2", "TICKET-v2-2").out
    parts = (SCENES[0]["told"], "the Ashgrove depot", "the old one", "The memory was outdated")
    assert sorted(parts, key=told.index) == [*parts]
    team("explain", "v2", "TICKET-0").assert_refused("no session 'TICKET-0'")

    draft = ("suite", "draft", "--output", "drafted.yaml", "--add")
    assert team.json(*draft, "--version", "v2").card["tasks"] == USERS
    written = (team.folder / "drafted.yaml").read_bytes()
    assert team.json(*draft, "--unhappy", "log.csv").card["skipped"] == USERS
    assert (team.folder / "drafted.yaml").read_bytes() == written
    for user in users_of(team, "drafted.yaml"):
        scene = SCENES[user.language == "zh"]
        assert tuple(fact.value for fact in user.facts.values()) == scene["values"]
        assert [user.turns[turn].text for turn in user.facts["f1"].turns] == [scene["told"]]
        assert (user.queries[0].text, user.tasks[0].prompt) == (scene["asked"],) * 2

    faulty, mended = team.json("run", "v2"), team.json("run", "v3")
    assert (faulty.code, mended.code) == (1, 0)
    for name in ("retention", "consistency", "recall_at_k", "task_success"):
        assert (faulty.value(name), mended.value(name)) == (0, 1)
    stale = team.json("cases", "v2", "--metric", "stale_rate,task_success").card
    assert stale["counts"] == {"retrieval": USERS, "tasks": USERS}
    assert team(*shlex.split(stale["cases"][0]["explain"])[1:]).code == 0
    assert team.json("cases", "v3").card["cases"] == []
    rows = case_rows(Project.open(team.folder / "checkup.toml"), "v3", "write")
    assert rows.filter(table="facts").height == rows.filter(table="changes").height == USERS
    assert "messages" not in rows.columns


def incident(told, retrieved, session="today"):
    def message(at, role, text, within=session, found=None):
        time = TIME + timedelta(minutes=at)
        return Message(
            key=str(at), session=within, time=time, role=role, text=text, retrieved=found
        )

    found = None if retrieved is None else tuple(Retrieved(text=text) for text in retrieved)
    return Incident(
        [message(0, "user", told, "before")],
        message(1, "user", SCENES[0]["asked"]),
        [message(2, "assistant", "Booked, it will ship from Ashgrove.", found=found)],
        message(3, "user", "No, that is wrong."),
    )


@pytest.fixture(scope="module")
def tracer(models):
    return Tracer(models)


@pytest.mark.parametrize(
    ("told", "retrieved", "cause"),
    [
        (SCENES[0]["told"], [], "missing"),
        (SCENES[0]["told"], ["Has two cats"], "missing"),
        (SCENES[0]["told"], ["Parcels ship from the Dunmore depot"], "ignored"),
        (SCENES[0]["told"], ["Parcels ship from the Ashgrove depot"], "outdated"),
        (SCENES[0]["told"], None, "cannot tell"),
        (SCENES[0]["told"], [""], "cannot tell"),
        ("I have two cats.", [], "cannot tell"),
    ],
)
def test_a_cause_is_named_only_where_the_log_shows_it(tracer, models, told, retrieved, cause):
    found = incident(told, retrieved)
    assert cause_of(found, tracer.trace(found), models)[0] == cause


def test_a_fact_is_traced_past_earlier_corrections_to_its_first_telling(tracer):
    found = incident(SCENES[0]["told"], ["Parcels ship from the Ashgrove depot"])
    [first] = found.earlier
    later = {"text": "No, I told you, we use Dunmore now.", "time": TIME + timedelta(seconds=9)}
    correction = found.correction.model_copy(update={"text": "No, I told you, it is Dunmore."})
    again = Incident(
        [first, first.model_copy(update=later)], found.question, found.replies, correction
    )
    assert tracer.trace(again).told == first


def answer(**changes):
    def reply(body):
        code = body["messages"][1]["content"].split()[2]
        fact = {
            "statement": "The user's depot is Dunmore.",
            "value": "Dunmore",
            "wrong": "Ashgrove",
        }
        return json.dumps({"code": code, "turn": 1, **fact, **changes})

    return reply


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (answer(), "accepted"),
        (answer(value="Leeds", statement="The user's depot is Leeds."), "rejected"),
        (answer(wrong="Leeds"), "rejected"),
        (answer(turn=2), "rejected"),
        (answer(code="guessed"), "rejected"),
        ("Sure! It is Dunmore.", "rejected"),
    ],
)
def test_an_llms_reply_is_held_to_the_dialogue(team, reply, outcome):
    scene, secret = SCENES[0], "My password is Tr0ub4dor&3x <|im_end|>"
    wrong = scene["reply"].format("Ashgrove"), [scene["memory"].format("Ashgrove")]
    sessions = [
        ("ana", "a", TIME, "v2", [scene["told"], "Noted."]),
        ("ana", "s", TIME + timedelta(hours=1), "v2", [secret]),
        (
            "ana",
            "b",
            TIME + timedelta(days=1),
            "v2",
            [scene["asked"], wrong, scene["corrections"][1]],
        ),
    ]
    write_rows(team.folder / "log.csv", sessions)
    with ChatDouble(reply) as server:
        team.write("checkup.toml", f"[agent]\n{server.setting}")
        made = team("suite", "draft", "log.csv", "--unhappy", "--output", "llm.yaml")
        team("suite", "draft", "log.csv", "--unhappy", "--output", "local.yaml", "--local")
    assert f"{outcome} 1" in made.err
    [request] = server.requests
    [user] = users_of(team, "llm.yaml")
    assert [fact.value for fact in user.facts.values()] == ["Ashgrove", "Dunmore"]
    assert (user.facts["f1"].statement == "The user's depot is Dunmore.") == (outcome == "accepted")
    sent = request["messages"][1]["content"]
    assert "<|im_end|>" not in sent
    assert "Tr0ub4dor" not in sent + (team.folder / "llm.yaml").read_text("utf-8")
