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

from memcheckup.metrics.catalog import OFFLINE
from memcheckup.resources.doctor import abilities, probes, sizes
from memcheckup.resources.doctor.examine import examine
from memcheckup.resources.systems import flat, hybrid, retries
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import load_settings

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
]
# One has a single memory to give, and the other keeps too few for a long list.
UNSHOWN = {systems.Profile: {"k": "not_measured"}, systems.Slots: {"listing": "not_measured"}}
KEY = "sk-live-0123456789"


@pytest.fixture
def doctor(tmp_path):
    """Examines a system, or a class of one, in virtual time."""

    def doctor(system, top="", seconds=55):
        systems.CURRENT[:] = [system() if isinstance(system, type) else system]
        path = tmp_path / "checkup.toml"
        path.write_text(top + "\n" + version("v1", "python:doctor_systems:build", {}))
        return examine(SystemSpec.of(load_settings(path), "v1"), seconds, CLOCK)

    return doctor


def unpassed(report):
    return {name: it.status for name, it in report.checks.items() if it.status != "pass"}


@pytest.mark.parametrize("kind", SOUND, ids=lambda kind: kind.__name__)
def test_a_sound_system_is_cleared_and_left_empty(doctor, kind):
    system = kind()
    report = doctor(system)
    assert (report.verdict, system.stored) == ("pass", {})
    assert unpassed(report) == UNSHOWN.get(kind, {})
    lacking = ["edge_precision", "summary_trace_rate", "summary_agreement_rate"]
    assert [name for name, why in report.metrics.items() if why] == [*lacking, "consultation_rate"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_named_and_no_other(doctor, fault):
    check, plant = FAULTS[fault]
    report = doctor(plant(WordMemory))
    assert (unpassed(report), report.verdict) == ({check: "fail"}, "fail")
    assert report.checks[check].cure and report.seconds < 60


SIX = (
    "one pool",
    "first 20 listed",
    "lag of 2 s",
    "always 10 results",
    "today's dates",
    "Chinese latin-1",
)


@pytest.mark.parametrize("fault", SIX)
@pytest.mark.parametrize(
    "kind", [systems.Keywords, systems.Rewording, systems.PerSession, systems.Slots]
)
def test_faults_are_named_in_other_kinds_of_system(doctor, kind, fault):
    check, plant = FAULTS[fault]
    assert unpassed(doctor(plant(kind))) == UNSHOWN.get(kind, {}) | {check: "fail"}


def test_six_faults_at_once_are_all_named(doctor):
    kind = WordMemory
    for fault in (SIX[2], *SIX[:2], *SIX[3:]):
        kind = FAULTS[fault][1](kind) if fault != SIX[0] else FAULTS["padded by others"][1](kind)
    checks = doctor(kind).checks
    assert {name for name in checks if checks[name].status == "fail"} == checks.keys() - {"cleanup"}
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
    named = (*abilities._FROM_LISTING, *abilities._FROM_SEARCH, *abilities._FROM_THE_PROMPT)
    assert set(named) <= {metric.id for metric in OFFLINE}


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


@pytest.mark.parametrize(
    ("pace", "unchecked"),
    [
        ({"add": 3, "search": 0.3}, set()),
        ({"turn": 0.2, "search": 0.1}, set()),
        ({"turn": 1}, {"listing"}),
        ({"add": 9}, {"listing"}),
        ({"search": 4}, {"listing", "k"}),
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


def test_a_broken_method_fails_its_own_check(doctor):
    assert unpassed(doctor(listing(WordMemory, lambda *_: 1 / 0))) == {"listing": "fail"}
    report = doctor(searching(WordMemory, lambda *_: [{"text": "x"}]))
    assert unpassed(report) == {"indexing": "fail", "k": "inconclusive"}
    assert "Return Memory" in report.checks["indexing"].finding


def test_an_interrupted_visit_still_deletes_its_users(doctor):
    def interrupt(find, user, k, system):
        if len(system.stored) == 4:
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
    facts, every = (
        probes.many(),
        (*probes.EARLIER, *probes.LATER, *probes.NEIGHBOUR, *probes.CHINESE),
    )
    assert len({name for fact in facts for name in probes.names_in(fact)}) == len(facts)
    for probe in every:
        assert [text for text in (*facts, *(it.text for it in every)) if probe.is_in(text)] == [
            probe.text
        ]
        assert not probes.names_in(probe.text)


@pytest.mark.parametrize("kind", [flat.FlatMemory, hybrid.HybridMemory])
def test_the_reference_systems_are_cleared(doctor, models, kind, monkeypatch):
    facts = probes.many()[:24]
    monkeypatch.setattr(probes, "many", lambda: facts)
    monkeypatch.setattr(sizes, "_ENOUGH", len(facts))
    system = kind()
    system.models = models
    assert unpassed(doctor(system, seconds=3600)) == {}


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
