import json
import random
import subprocess
import threading

import doctor_systems as systems
import pytest
from adapter_contract import version
from doctor_systems import CLOCK, FAULTS, lagging, listing, searching, slow
from harness import free_port
from memory_server import DROP, MemoryServer, Reply
from word_memory import WordMemory

from memcheckup.doctor import crowding, probes, sizes
from memcheckup.doctor.examine import examine
from memcheckup.resources.calls import retries
from memcheckup.resources.systems.adapters.traits import embeds_by_default
from memcheckup.resources.systems.reference import flat
from memcheckup.resources.systems.reference.hybrid import memory as hybrid
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import load_settings
from memcheckup.settings.model import VersionSettings

SOUND = [
    WordMemory,
    systems.Keywords,
    systems.Substring,
    systems.Threshold,
    systems.Recent,
    systems.Rewording,
    systems.IntoEnglish,
    systems.IntoChinese,
    systems.PerSession,
    systems.Profile,
    systems.Slots,
    systems.Strict,
    systems.Apologetic,
    systems.Chunks,
]
# One has a single memory to give, and the other keeps too few for a long list.
UNSHOWN = {systems.Profile: {"k": "not_measured"}, systems.Slots: {"listing": "not_measured"}}
UNSHOWN[systems.IntoChinese] = {"long_turn": "not_measured"}
# What a leak keeps from being checked.
HIDDEN = {"isolation": dict.fromkeys(("sharing", "crowding"), "inconclusive")}
OUTWAITED = {"lag of 12 s": {"listing": "inconclusive"}}
KEY = "sk-live-0123456789"
PLANTED = "python:doctor_systems:build"


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Examines a system, or a class of one, in virtual time. The crowd is the smallest that counts,
    unless `crowd` asks for more."""

    def doctor(system, top="", seconds=55, crowd=0, name=PLANTED):
        monkeypatch.setattr(crowding, "_MOST", crowd)
        systems.CURRENT[:] = [system() if isinstance(system, type) else system]
        path = tmp_path / "checkup.toml"
        path.write_text(top + "\n" + version("v1", name, {}))
        return examine(SystemSpec.of(load_settings(path), "v1"), seconds, CLOCK)

    return doctor


def unpassed(report):
    return {name: it.status for name, it in report.checks.items() if it.status != "pass"}


@pytest.mark.parametrize("kind", SOUND, ids=lambda kind: kind.__name__)
def test_a_sound_system_is_cleared_and_left_empty(doctor, kind):
    system = kind()
    report = doctor(system, crowd=240)
    assert (report.verdict, system.stored) == ("pass", {})
    assert unpassed(report) == UNSHOWN.get(kind, {})
    lacking = ["edge_precision", "summary_trace_rate", "summary_agreement_rate"]
    assert [name for name, why in report.metrics.items() if why] == [*lacking, "consultation_rate"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named_and_no_other(doctor, fault):
    check, plant = FAULTS[fault]
    report = doctor(plant(WordMemory), crowd=240 * (check == "crowding"))
    hidden = HIDDEN.get(check, {}) | OUTWAITED.get(fault, {})
    assert (unpassed(report), report.verdict) == ({check: "fail"} | hidden, "fail")
    assert report.checks[check].cure and report.seconds < 60


SIX = (
    "one pool",
    "first 20 listed",
    "lag of 2 s",
    "always 10 results",
    "today's dates",
    "Chinese latin-1",
)


@pytest.mark.parametrize(
    "fault", [*SIX, "one copy of a text", "filtered after 4 K", "long turn cut"]
)
@pytest.mark.parametrize(
    "kind", [systems.Keywords, systems.Rewording, systems.PerSession, systems.Slots]
)
def test_faults_are_named_in_other_kinds_of_system(doctor, kind, fault):
    check, plant = FAULTS[fault]
    expected = UNSHOWN.get(kind, {}) | HIDDEN.get(check, {}) | {check: "fail"}
    assert unpassed(doctor(plant(kind))) == expected


def test_six_faults_at_once_are_all_named(doctor):
    kind = WordMemory
    for fault in (SIX[2], *SIX[:2], *SIX[3:]):
        kind = FAULTS[fault][1](kind) if fault != SIX[0] else FAULTS["padded by others"][1](kind)
    checks = doctor(kind).checks
    assert {name for name in checks if checks[name].status == "fail"} == {
        FAULTS[it][0] for it in SIX
    }
    assert "cut at 20" in checks["listing"].finding


def test_it_says_how_soon_writes_show(doctor):
    late = doctor(lagging(WordMemory, seconds=4)).checks["indexing"]
    assert 4 <= float(late.finding.split("about ")[1].split()[0]) <= 5
    assert "Add wait_until_indexed" in late.cure
    report = doctor(lagging(WordMemory, seconds=4, waits=1, listing=True))
    assert unpassed(report) == {} and "in 4.0 s" in report.checks["indexing"].finding


@pytest.mark.parametrize(
    "kind",
    [lagging(WordMemory, seconds=600), systems.storing(systems.Apologetic, lambda text: "")],
    ids=["too late", "stores nothing"],
)
def test_where_nothing_is_ever_found_nothing_about_search_passes(doctor, kind):
    report = doctor(kind)
    assert [name for name, status in unpassed(report).items() if status == "fail"] == ["indexing"]
    assert report.checks["k"].status == "inconclusive" and report.seconds < 60


def test_a_missing_ability_is_no_fault_and_costs_its_metrics(doctor):
    report = doctor(systems.Minimal)
    assert unpassed(report) == dict.fromkeys(("listing", "dates", "cleanup"), "not_measured")
    assert report.verdict == "pass"
    assert "memories(user)" in report.metrics["retention"] and report.metrics["ndcg_at_k"] is None


def test_an_agent_with_its_own_memory(doctor):
    class AlwaysOn(systems.Agent):
        def answer(self, user, prompt, options, now, memory):
            return super().answer(user, prompt, options, now, True)

    own = '[agent]\nuse = "system"'
    report = doctor(systems.Agent, own)
    assert (report.verdict, report.checks["answers"].status) == ("pass", "pass")
    assert report.metrics["task_gain"] is None and report.metrics["ndcg_at_k"]
    assert doctor(AlwaysOn, own).checks["answers"].status == "fail"
    assert doctor(FAULTS["one pool"][1](systems.Agent), own).checks["isolation"].status == "fail"
    assert unpassed(doctor(WordMemory, own)) == {"answers": "fail"}


@pytest.mark.parametrize("fault", ["one copy of a text", "long turn dropped", "long turn cut"])
def test_an_agent_that_shows_no_memories_is_judged_by_its_answers(doctor, fault):
    check, plant = FAULTS[fault]
    sound, faulty = (
        unpassed(doctor(kind, '[agent]\nuse = "system"'))
        for kind in (systems.Agent, plant(systems.Agent))
    )
    assert check not in sound and faulty == sound | {check: "fail"}


def test_a_quick_system_is_crowded_past_a_pool_of_a_thousand(doctor):
    kind = systems.filtering_late(WordMemory, lambda k: 1000)
    assert unpassed(doctor(kind, crowd=crowding._MOST)) == {"crowding": "fail"}


@pytest.mark.parametrize(
    ("pace", "unchecked"),
    [
        ({"add": 3, "search": 0.3}, set()),
        ({"turn": 0.2, "search": 0.1}, set()),
        ({"turn": 1}, {"long_turn", "listing"}),
        ({"add": 9}, {"sharing", "crowding", "long_turn", "listing", "k"}),
        ({"search": 4}, {"sharing", "crowding", "long_turn", "listing", "k"}),
    ],
    ids=lambda given: str(sorted(given) if isinstance(given, set) else given),
)
def test_a_slow_system_is_never_failed_and_is_told_what_was_not_checked(doctor, pace, unchecked):
    system = slow(WordMemory, **pace)()
    report = doctor(system)
    assert unpassed(report) == dict.fromkeys(unchecked, "inconclusive")
    assert all("--seconds" in report.checks[name].cure for name in unchecked)
    assert report.seconds < 60 and system.stored == {}


def test_a_limit_that_could_be_the_stores_own_is_undecided(doctor):
    class Small(WordMemory):
        def add(self, user, session):
            super().add(user, session)
            del self.stored[user][:-20]

    assert unpassed(doctor(Small)) == {"listing": "inconclusive"}


def test_faults_of_keys_and_of_deletion(doctor):
    class SharedKeys(WordMemory):
        def add(self, user, session):
            ids = {memory.id for memory in self.made(session)}
            self.stored = {u: [m for m in it if m.id not in ids] for u, it in self.stored.items()}
            super().add(user, session)

    class Keeps(WordMemory):
        def delete_user(self, user):
            pass

    class DeletesByPrefix(WordMemory):
        def delete_user(self, user):
            self.stored = {u: it for u, it in self.stored.items() if not u.startswith(user)}

    assert doctor(SharedKeys).checks["isolation"].status == "fail"
    assert unpassed(doctor(Keeps)) == unpassed(doctor(DeletesByPrefix)) == {"cleanup": "fail"}


def test_a_deletion_takes_all_of_one_user_and_nothing_of_another(doctor):
    class OnePage(WordMemory):
        def delete_user(self, user):
            del self.stored.get(user, [])[:100]

    class ByText(WordMemory):
        def delete_user(self, user):
            gone = {memory.text for memory in self.stored.pop(user, [])}
            self.stored = {
                u: [m for m in it if m.text not in gone] for u, it in self.stored.items()
            }

    assert unpassed(doctor(systems.Linked)) == {}
    for system, words in (
        (systems.Linked(keeps="links"), "links are still there"),
        (systems.Linked(keeps="summaries"), "summaries are still there"),
        (systems.Linked(takes="links"), "took the links of another"),
        (systems.Linked(takes="summaries"), "took the summaries of another"),
        (OnePage, "memories are still there"),
        (ByText, "had said the same"),
    ):
        report = doctor(system)
        assert unpassed(report) == {"cleanup": "fail"}
        assert words in report.checks["cleanup"].finding


def test_an_extractor_that_skips_facts_by_chance_is_not_taken_for_a_shared_store(doctor):
    for seed in range(5):
        dice = random.Random(seed)
        kind = systems.storing(
            systems.Chunks, lambda it, d=dice: it * (d.random() > 0.2 or len(it) > 99)
        )
        checks = doctor(kind).checks
        assert {checks[name].status for name in ("sharing", "crowding", "long_turn")} == {"pass"}


def test_a_broken_method_fails_its_own_check(doctor):
    assert unpassed(doctor(listing(WordMemory, lambda *_: 1 / 0))) == {"listing": "fail"}
    report = doctor(searching(WordMemory, lambda *_: [{"text": "x"}]))
    assert unpassed(report) == {"indexing": "fail", "crowding": "inconclusive", "k": "inconclusive"}
    assert "Return Memory" in report.checks["indexing"].finding


def test_an_interrupted_visit_still_deletes_its_users(doctor):
    def interrupt(find, user, k, system):
        if len(system.stored) >= 4:
            system.search = lambda *arguments: []
            raise KeyboardInterrupt
        return find(user, k)

    system = searching(WordMemory, interrupt)()
    with pytest.raises(KeyboardInterrupt):
        doctor(system)
    assert system.stored == {}


def test_a_search_that_hangs_is_left_behind_and_the_users_are_still_deleted(doctor):
    release = threading.Event()

    def hang(find, user, k, system):
        if len(system.stored) == 3:
            release.wait()
        return find(user, k)

    system = searching(WordMemory, hang)()
    report = doctor(system, seconds=2)
    release.set()
    assert "search gave no reply" in report.error
    assert (report.verdict, system.stored) == ("inconclusive", {})


def test_no_probe_can_be_taken_for_another():
    facts, every = probes.many(), probes.EVERY
    crowd = {probes.crowd_fact(number) for number in range(600)}
    assert len(crowd) == 600 and not any(map(probes.names_in, (*crowd, probes.LONG_TURN)))
    assert {probe for probe in every for text in crowd if probe.is_in(text)} == {probes.CROWD}
    start = probes.LONG_TURN[:3000]
    assert [probe for probe in every if probe.is_in(start)] == [probes.LONG_START]
    assert len({name for fact in facts for name in probes.names_in(fact)}) == len(facts)
    for probe in every:
        assert [text for text in (*facts, *(it.text for it in every)) if probe.is_in(text)] == [
            probe.text
        ]
        assert not probes.names_in(probe.text)


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        (hybrid.HybridMemory, "builtin:hybrid", {}),
        (flat.FlatMemory, "builtin:flat", {"long_turn": "not_measured"}),
        # As a team's own system, whose real embedder reads only 128 tokens.
        (flat.FlatMemory, PLANTED, {"long_turn": "fail"}),
    ],
)
def test_the_reference_systems(doctor, models, kind, name, expected, monkeypatch):
    facts = probes.many()[:24]
    monkeypatch.setattr(probes, "many", lambda: facts)
    monkeypatch.setattr(sizes, "_ENOUGH", len(facts))
    monkeypatch.setattr(crowding, "_FACTS_EACH", 4)
    system = kind()
    system.models = models
    monkeypatch.setattr(f"{kind.__module__}.{kind.__name__}", systems.build)
    assert unpassed(doctor(system, "k = 2", seconds=3600, name=name)) == expected


@pytest.mark.parametrize(
    ("system", "default", "own"),
    [
        ("mem0", {"config": {"llm": {}}}, {"config": {"embedder": {}}}),
        ("mem0", {}, {"api_key": KEY}),
        ("langgraph", {}, {"store": "theirs:store"}),
        ("graphiti", {"llm": {}}, {"llm": {"embedding_model": "theirs"}}),
        ("graphiti", {"llm": {}}, {"client": "theirs:graph"}),
    ],
)
def test_only_the_default_embedder_is_excused_its_window(system, default, own):
    assert embeds_by_default(VersionSettings(system=system, options=default))
    assert not embeds_by_default(VersionSettings(system=system, options=own))


def test_the_command_on_a_flaky_server(team, monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    dice = random.Random(0)

    def flaky(request, work):
        if dice.random() > 0.2:
            return work()
        return dice.choice([Reply(429), Reply(503), DROP])

    with MemoryServer(WordMemory(), flaky) as server:
        team.settings(version("v1", "http", {"url": server.url}))
        result = team.json("doctor", "v1")
        first = {request.body["user"] for request in server.requests}
        server.requests.clear()
        shown = team("doctor", "v1")
        assert not first & {request.body["user"] for request in server.requests}
    assert (result.code, result.card["verdict"], server.system.stored) == (0, "pass", {}), (
        result.err
    )
    assert {check["status"] for check in result.card["checks"].values()} == {"pass"}
    assert "retention" in result.card["metrics"]["allowed"]
    assert shown.code == 0 and "Users are isolated" in shown.out


def test_exit_codes_and_no_secret_in_the_output(team, monkeypatch):
    monkeypatch.setenv("MEMORY_KEY", KEY)
    options = {"headers": {"Authorization": "Bearer ${MEMORY_KEY}"}}

    def echo(request, work):
        return Reply(401, {"detail": f"\x1b[31m bad key {request.headers['Authorization']}"})

    with MemoryServer(hook=echo) as server:
        down = version("down", "http", options | {"url": f"http://127.0.0.1:{free_port()}"})
        refused = version("refused", "http", options | {"url": server.url})
        team.settings(down + refused + "[calls]\nretries = 0")
        results = [
            team("doctor", "refused"),
            team.json("doctor", "refused"),
            team.json("doctor", "down"),
        ]
    assert [result.code for result in results] == [1, 1, 4]
    assert "401" in results[0].out and "Cure:" in results[0].out
    assert "could not connect" in results[2].err
    assert "pass" not in {check["status"] for check in results[2].card["checks"].values()}
    assert not any(KEY in it.out + it.err or "\x1b" in it.out for it in results)
    team("doctor", "dwon").assert_refused("Did you mean 'down'")


def test_it_loads_no_model_and_prints_json_alone(team, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    team.settings(v1="prints")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = team.spawn("doctor", "v1", "--format", "json", **pipes)
    out, err = process.communicate()
    loaded = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert "chatter" in loaded and not loaded & {"dagster", "torch", "sentence_transformers"}
    assert json.loads(out)["checks"]["isolation"]["status"] == "pass"


LINGERING = """
import __main__, atexit, threading, time
from concurrent.futures import ThreadPoolExecutor
from word_memory import WordMemory

trace = open("trace.txt", "w")
trace.write("begun")
atexit.register(trace.write, ", ended")


class SlowToDie:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)  # Other threads wake while Python shuts down.


last = SlowToDie()


class Computes(WordMemory):
    def close(self):
        import torch

        def compute():
            while True:
                torch.ones(200, 200) @ torch.ones(200, 200)

        threading.Thread(target=compute, daemon=True).start()


class Hangs(WordMemory):
    def delete_user(self, user):
        raise ValueError

    def close(self):
        __main__._SECONDS_FOR_THREADS = 0.2
        ThreadPoolExecutor().submit(time.sleep, 3600)
"""


@pytest.mark.parametrize(("kind", "code"), [("Computes", 0), ("Hangs", 1)])
def test_a_thread_that_is_left_does_not_change_how_the_command_ends(team, kind, code):
    team.write("lingering.py", LINGERING)
    team.settings(version("v1", f"python:lingering:{kind}", {}))
    process = team.spawn("doctor", "v1", "--format", "json", stdout=subprocess.PIPE)
    report = json.loads(process.communicate()[0])
    assert (process.returncode, report["verdict"]) == (code, ["pass", "fail"][code])
    assert (team.folder / "trace.txt").read_text().startswith("begun")
    assert kind == "Hangs" or (team.folder / "trace.txt").read_text() == "begun, ended"
