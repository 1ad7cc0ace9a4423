"""Recorded runs: reading the file, and showing what it lacks as not measured."""

import json
import re
import runpy

import manual
import planted
import pytest
from paths import TOP

from memcheckup.assets.offline.evidence import Evidence, layer_of_task
from memcheckup.assets.offline.recording.collect import open_trial
from memcheckup.assets.offline.replay.entries import read_entries
from memcheckup.assets.offline.replay.memeval import convert
from memcheckup.assets.offline.scoring import retrieval, tasks, write
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.metrics import offline

SETTINGS = (
    'suite = "suite.json"\n[versions.v]\nsystem = "replay"\noptions = { path = "run.jsonl" }\n'
)
STEPS = {"write": write.run, "retrieval": retrieval.run, "tasks": tasks.run}


def sound(users=2):
    """A run that holds and finds each current fact, and is right only with its memory."""
    lines = []
    for user in planted.suite(users)["users"]:
        values = {f["id"]: f["value"] for f in user["facts"] if not f["id"].startswith("old")}
        said = {topic: f"My {topic} is {value}." for topic, value in values.items()}
        lines.append({"user": user["id"], "stored": list(said.values())})
        for task in user["tasks"]:
            found = {"retrieved": [said[task["id"]]], "latency_ms": 12}
            answers = {"answer": task["answer"], "answer_without_memory": task["options"][2]}
            lines.append({"user": user["id"], "question": task["prompt"], **found, **answers})
        lines.append({"user": user["id"], "id": "none", "retrieved": [], "latency_ms": 12})
    return lines


def without(lines, *keys):
    return [{key: value for key, value in line.items() if key not in keys} for line in lines]


def recorded(team, lines, users=2, suite=None):
    team.write("suite.json", json.dumps(suite or planted.suite(users)))
    team.write("run.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
    return Project.open(team.write("checkup.toml", SETTINGS))


@pytest.fixture
def replay(team, models):
    def run(lines, *steps):
        project = recorded(team, lines)
        project.models = models
        with open_trial(project, "v") as trial:
            tables = {step: STEPS[step](trial).tables for step in steps}
        found = (offline.figures(step, own) for step, own in tables.items())
        return {name: figure for own in found for name, figure in own.items()}, Evidence(tables)

    return run


def unmeasured(figures, *names):
    return all((figures[name].value, figures[name].missing) == (None, "system") for name in names)


def test_sources_neither_raise_nor_lower_a_score(replay):
    def scores(sources):
        lines = sound()
        for line in lines:
            for key in line.keys() & {"stored", "retrieved"}:
                texts = [f"Noted that {text.replace('My', 'their')}" for text in line[key][1:]]
                line[key] = [{"text": text, "sources": sources} for text in texts + line[key][:1]]
        lines[0]["stored"][0]["text"] = "Had a chat about the weather."
        figures, _ = replay(lines, "write", "retrieval")
        return [figures[name].value for name in ("retention", "recall_at_k", "ndcg_at_k")]

    bare = scores([])
    assert 0.5 < bare[0] < 1 and scores(["s2"]) == bare


def test_a_recording_passes_with_no_agent_and_goes_stale_when_it_changes(team):
    recorded(team, sound(8), users=8)
    keyless = '[agent]\nuse = "openai"\nmodel = "m"\napi_key = "${UNSET_KEY}"\n'
    team.write("checkup.toml", f'{SETTINGS}revision = "1"\n{keyless}')
    result = team.json("run", "v")
    assert result.code == 0, result.err
    assert [result.value(name) for name in ("retention", "ndcg_at_k", "task_gain")] == [1, 1, 1]
    assert result.value("latency_p95_ms") == 12
    assert {"oracle_success", "reuse_rate", "audit_rate"} <= result.having("not_measured")

    team.write("run.jsonl", "".join(f"{json.dumps(line)}\n" for line in sound(8)[1:]))
    card = team.json("card", "v").only
    assert {step["state"] for step in card["steps"].values()} == {"stale"}
    assert card["verdict"] == "inconclusive"
    for command in ("doctor", "soak", "experiment"):
        team(command, "v").assert_refused("checkup.toml", "a recording cannot be asked")


def test_reading_a_recording_again_confirms_no_loss(team):
    lines = sound(8)
    team.write("old.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
    for line in lines[1:4]:
        line["retrieved"] = []
    recorded(team, lines, users=8)
    old = '[versions.old]\nsystem = "replay"\noptions = { path = "old.jsonl" }\n'
    team.write("checkup.toml", SETTINGS + old)
    result = team.json("run", "v", "--against", "old", "--gate=regression", "--steps=retrieval")
    assert (result.code, result.only["against"]["runs"]) == (3, {"retrieval": 1})
    assert "a recording cannot be run again" in result.only["against"]["reason"]


def test_what_no_line_has_is_not_measured(replay):
    lines = without(sound(), "latency_ms", "answer_without_memory")
    figures, _ = replay(lines, *STEPS)
    assert unmeasured(figures, "latency_p50_ms", "latency_p95_ms", "baseline_success", "task_gain")
    assert unmeasured(figures, "audit_rate", "succession_rate", "oracle_success", "reuse_rate")
    assert [figures[name].value for name in ("consistency", "task_success")] == [1, 1]

    answers = [line for line in without(lines, "retrieved") if "answer" in line]
    figures, evidence = replay(answers, *STEPS)
    assert unmeasured(figures, "retention", "recall_at_k", "hit_rate", "leak_rate")
    assert figures["task_success"].value == 1
    assert {task["in_prompt"] for task in evidence.tasks} == {None}


def test_what_some_lines_lack_is_an_error_and_never_a_miss(replay):
    lines = sound()
    del lines[2]["latency_ms"], lines[2]["answer_without_memory"]
    lines[3] = {"user": "u0", "question": lines[3]["question"], "error": "HTTP 500"}
    del lines[1]
    figures, _ = replay(lines, "retrieval", "tasks")
    counts = {name: (f.value, f.n, f.errors) for name, f in figures.items()}
    assert counts["recall_at_k"] == counts["task_success"] == (1, 4, 2)
    assert (counts["task_gain"], counts["latency_p50_ms"]) == ((1, 3, 3), (12, 5, 3))
    assert "ended in an error" in figures["task_gain"].doubts[0]


def test_an_active_old_fact_needs_a_search_that_shows_it(replay):
    lines, old = sound(), "My city is Leeds."
    lines[0]["stored"].append(old)
    figures, _ = replay(lines, "write")
    assert unmeasured(figures, "consistency") and figures["retention"].value == 1

    lines[1]["retrieved"].append(old)
    assert replay(lines, "write")[0]["consistency"].value == pytest.approx(5 / 6)

    lines[0]["stored"][-1] = {"text": old, "retired_at": "2026-03-02 10:00"}
    figures, _ = replay(lines, "write")
    assert [figures[name].value for name in ("consistency", "audit_rate")] == [1, 1 / 6]


def test_part_of_a_store_gives_no_share_of_the_whole(replay):
    lines = [line | {"gold_turns_only": True} if "stored" in line else line for line in sound()]
    figures, _ = replay(lines, "write")
    assert unmeasured(figures, "duplicate_rate", "store_precision")
    assert figures["retention"].value == 1


def test_each_failed_task_gets_its_layer_from_all_that_the_agent_was_given(replay):
    lines = sound()
    store, city, employer, sport = lines[:4]
    store["stored"].remove(city["retrieved"].pop())
    employer["retrieved"].clear()
    sport["retrieved"][:0] = ["My dog is Rex."] * 9
    for line in (city, employer, sport):
        line["answer"] = line["answer_without_memory"]
    failed = replay(lines, "tasks")[1].failed_tasks
    assert [(task["cause"], layer_of_task(task)) for task in failed] == [
        ("never stored", "write"),
        ("stored but not retrieved", "retrieval"),
        ("retrieved but still wrong", "agent"),
    ]


CITY = '{"user": "u0", "question": "What is my city?"'


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (CITY + ', "answer": "York"', "not valid JSON"),
        ('"York"', "no JSON object"),
        ('{"user": "u00", "stored": []}', "Did you mean 'u0'"),
        ('{"user": "u1", "stored": []}', "line 1 has this user's store already"),
        (CITY + ', "anwser": "York"}', "Did you mean 'answer'"),
        (CITY + "}", "Add `retrieved`, `answer` or `error`"),
        (CITY + ', "retrieved": "York"}', "should be a list"),
        (CITY + ', "retrieved": ["a", {"txt": "b"}]}', "memory 2 of `retrieved`.*mean 'text'"),
        (CITY + ', "retrieved": [{"text": "b", "created_at": "1/2/26"}]}', "created_at"),
        (CITY + ', "retrieved": [], "latency_ms": 0}', "greater than 0"),
        (CITY + ', "id": "sport", "answer": "York"}', "`id` and `question` disagree"),
        ('{"user": "u0", "stored": [], "answer": "York"}', "its own line"),
        ('{"user": "u0", "meta": ' + "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_line_is_named_with_its_cure(team, line, words):
    project = recorded(team, [])
    team.write("run.jsonl", f'{{"user": "u1", "stored": []}}\n\n{line}')
    with pytest.raises(InputError, match=f"run.jsonl, line 3: .*{words}"):
        project.check(["v"])


def test_questions_are_matched_to_the_suite(team):
    suite = planted.suite(1)
    suite["users"][0]["tasks"].append(suite["users"][0]["tasks"][0] | {"id": "again"})
    task = {"user": "u0", "question": " What is  my city?", "retrieved": ["a"], "answer": "York"}
    with pytest.raises(InputError, match=r"'city' and 'again'\. Add `id`"):
        recorded(team, [task], suite=suite).check(["v"])
    other = task | {"question": "Who am I?"}
    with pytest.raises(InputError, match="no store or question of the suite"):
        recorded(team, [other]).check(["v"])
    query = {"user": "u0", "id": "city", "retrieved": ["b"]}
    for lines in ([task, other, query], [query, other, task]):
        found = recorded(team, lines).recording("v")
        texts = [found.entries[kind, "u0", "city"].retrieved[0].text for kind in ("query", "task")]
        assert (texts, found.unmatched) == (["b", "a"], [2])


def test_files_read_the_same_however_they_were_saved(tmp_path):
    lines = [
        {"user": "7", "question": "哪一年？", "answer": "2022"},
        {"user": "7", "stored": ["茶"]},
    ]
    table = [{"user": 7, "question": None, "answer": float("nan")} | line for line in lines]
    table[0] |= {"user": 7.0, "answer": 2022}
    saved = [
        "\n".join(map(json.dumps, lines)).encode(),
        json.dumps(lines, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16"),
        json.dumps(table, ensure_ascii=False).encode("utf-8-sig"),
    ]
    read = []
    for raw in saved:
        (path := tmp_path / "run.json").write_bytes(raw)
        read.append([entry for _, entry in read_entries(path)])
    assert read[0] == read[1] == read[2] and read[0][0].answer == "2022"


def test_the_documented_example_fits_the_starter_suite(team):
    [example] = re.findall(
        r"```jsonl\n(.*?)```", manual.section("connect.md", "Recorded runs"), re.S
    )
    team.write("run.jsonl", example)
    team.write("suite.yaml", (TOP / "data/starter/suite.yaml").read_text("utf-8"))
    project = Project.open(team.write("checkup.toml", SETTINGS.replace("suite.json", "suite.yaml")))
    assert {kind for kind, _, _ in project.recording("v").entries} >= {"store", "query", "task"}


def test_memeval_becomes_a_recording_of_every_question(team, reference_data):
    locomo = reference_data / "locomo/locomo10.json"
    path = reference_data / "memeval/traces_conversation_1.json"
    conversations, lines = convert(locomo, [path])
    traces = json.loads(path.read_text("utf-8"))
    keyed = team.write("keyed.json", json.dumps({"1": traces}))
    assert convert(locomo, [keyed]) == (conversations, lines)
    store, *questions = lines
    assert [line["answer"] for line in questions] == [trace["qa_response"] for trace in traces]
    stored = {memory["text"] for memory in store["stored"]}
    assert {memory["text"] for line in questions for memory in line["retrieved"]} <= stored
    assert "Jon lost his job as a banker in October 2023." not in stored  # mem0 deleted it.
    project = recorded(team, lines, suite=conversations)
    recording, [user] = project.recording("v"), project.suite.users
    assert all(recording.get("task", user, task.id) for task in user.tasks)
    assert (len(user.queries), recording.unmatched) == (105, [])
    team("memeval", locomo, path, "--into", team.folder).assert_refused("holds other files")


def test_the_layer_benchmark_counts_its_part():
    script = runpy.run_path(str(TOP / "benchmarks/judges/memeval_layers.py"))
    causes = ["never stored", "never stored", "never stored", None, None]
    rows = [
        {"user": "conv-30", "case": f"qa{at}", "asked": "Q", "cause": cause}
        | {"memory": {"right": cause is None}}
        for at, cause in enumerate(causes)
    ]
    people = [{"qa_question": "Q", "labels": own} for own in (["2.1"], [], ["4.1"], [], ["3.1"])]
    lines = script["report"](script["paired"](rows, people, "dev"))
    counts = [re.search(r"\d+ of \d+", line)[0] for line in lines[:6]]
    assert counts == ["1 of 3", "0 of 3", "2 of 3", "1 of 2", "1 of 2", "1 of 3"]
