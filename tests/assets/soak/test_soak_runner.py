"""The soak's calls: undisturbed probes, single writes and resuming. Nothing is judged here."""

import signal
from contextlib import closing
from functools import partial

import pytest
import soak_systems
from soak_systems import World

from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.record import LISTING
from memcheckup.assets.project import Project
from memcheckup.assets.soak import journal, runner, writer
from memcheckup.assets.soak.probe import CHANGED
from memcheckup.assets.soak.schedule import SoakPlan
from memcheckup.assets.suite.generator.plan import TimelinePlan
from memcheckup.errors import InputError
from memcheckup.resources.calls.retries import Outage
from memcheckup.settings import Settings

TURNS = 150


@pytest.fixture
def world(monkeypatch):
    monkeypatch.setattr(soak_systems, "WORLD", World())
    monkeypatch.setattr("memcheckup.assets.soak.schedule._CHECKPOINTS", 3)
    monkeypatch.setattr("memcheckup.resources.calls.retries.FIRST_WAIT", 0)
    monkeypatch.setattr(
        "memcheckup.assets.soak.schedule.TimelinePlan", partial(TimelinePlan, queries=12)
    )
    monkeypatch.setattr("os.fsync", lambda file: None)
    # A shell starts its background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield soak_systems.WORLD
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def soak(tmp_path, world):
    def run(system, resume=False, copies="auto", turns=TURNS, top=""):
        version = f'[versions.v1]\nsystem = "python:soak_systems:{system}"\nrevision = "1"'
        (tmp_path / "checkup.toml").write_text(f'{top}\n{version}\n[soak]\ncopies = "{copies}"')
        project = Project.open(tmp_path / "checkup.toml")
        kept = journal.choose(project, "v1", turns, resume)
        start = provenance.start(project, "v1", True, "", False)
        project.store.begin(
            start.model_copy(update={"settings": {"soak": kept.asked}}), "soak", "v1"
        )
        kept.begin()
        with closing(runner.SoakRunner(project, "v1", kept)) as going:
            walked = going.through("en")
            going.clean_up()
        return walked

    return run


def seen(walked):
    assert [page.error for page in walked.pages] == [None] * 3
    calls = [{n: c for n, c in page.calls.items() if n != CHANGED} for page in walked.pages]
    return [{name: [m.text for m in call.memories] for name, call in it.items()} for it in calls]


def users(walked):
    return {page.calls[LISTING].user for page in walked.pages}


@pytest.mark.parametrize("turns", [20, 25, 90, 170, 1000, 12_340])
def test_checkpoints_are_distinct_whole_days_up_to_the_end(turns):
    plan = SoakPlan(Settings(), turns)
    assert 0 <= plan.turns - turns < 10 and plan.marks[-1] == plan.turns
    assert len({mark // 10 for mark in plan.marks}) == min(10, plan.turns // 10)


def test_a_system_that_does_not_learn_is_probed_in_place_and_left_empty(soak, world):
    walked = soak("Durable")
    assert (walked.probing, len(users(walked)), world.disk) == ("twin", 1, {})
    assert [len(page[LISTING]) for page in seen(walked)] == [50, 100, 150]
    assert len(world.applied) == len(set(world.applied)) == 3 + 5 + 15 + 15


@pytest.mark.parametrize("system", ["Logging", "Reinforcing", "Fading"])
def test_a_system_that_learns_from_searches_is_measured_as_if_never_probed(soak, system):
    walked, in_place = soak(system), soak(system, copies="never")
    assert (walked.probing, len(users(walked))) == ("copies", 3)
    assert seen(walked) == seen(soak(system, copies="always")) != seen(in_place)
    assert in_place.probing == ("watched" if system == "Fading" else "disturbed")


def test_a_system_that_never_repeats_itself_gets_no_twin(soak, world):
    assert soak("Random").probing == "watched"
    assert len(world.applied) == 3 + 5 + 15


@pytest.mark.parametrize("looks", [True, False], ids=["small store", "large store"])
@pytest.mark.parametrize("fault", ["ctrl-c", "outage", "kill before", "kill after"])
def test_a_durable_store_goes_on_where_it_was(soak, world, monkeypatch, fault, looks):
    if not looks:
        monkeypatch.setattr(writer.Writer, "_look", lambda *_: None)
    world.faults["d13"] = fault
    with pytest.raises((KeyboardInterrupt, Outage)):
        soak("Durable")
    days, searched = {now for _, now in world.asked}, len(world.asked)
    walked = soak("Durable", resume=True, turns=None)
    assert (walked.probing, len(users(walked)), world.disk) == ("twin", 1, {})
    assert len(world.applied) == len(set(world.applied)) == 3 + 5 + 15 + 15
    assert not days & {now for _, now in world.asked[searched:]}
    assert len(seen(walked)[-1][LISTING]) == TURNS


@pytest.mark.parametrize(
    ("system", "fault"),
    [
        ("Volatile", "ctrl-c"),
        ("Durable", "kill amid"),
        ("Unlisted", "kill after"),
        ("Fading", "kill amid"),
        ("Logging", "kill before"),
    ],
)
def test_what_is_lost_or_in_doubt_is_replayed_to_the_same_result(soak, world, system, fault):
    whole = soak(system)
    world.faults["d13"] = fault
    with pytest.raises(KeyboardInterrupt):
        soak(system)
    walked = soak(system, resume=True)
    assert (walked.probing, seen(walked)) == (whole.probing, seen(whole))
    assert len(world.applied) == len(set(world.applied))


def test_writes_that_a_kill_took_back_are_noticed(soak, world):
    world.faults["d13"] = "kill before"
    with pytest.raises(KeyboardInterrupt):
        soak("Durable", copies="never")
    del world.disk[world.applied[-1][0]][-20:]
    assert len(seen(soak("Durable", resume=True, copies="never"))[-1][LISTING]) == TURNS


def test_a_copy_that_was_cut_off_while_probed_is_not_probed_again(soak, world):
    whole = seen(soak("Logging"))
    world.faults[SoakPlan(Settings(), TURNS).at("en", 100).asked_at] = "kill"
    with pytest.raises(KeyboardInterrupt):
        soak("Logging")
    half_probed = world.asked[-1][0]
    walked = soak("Logging", resume=True)
    assert seen(walked) == whole and half_probed not in users(walked)


@pytest.mark.parametrize(
    ("fault", "ids"), [("502 before", 1), ("502 after", 1), ("late", 2), ("restart", 2)]
)
def test_a_passing_fault_writes_nothing_twice_and_loses_nothing(soak, world, fault, ids):
    world.faults["d13"] = fault
    walked = soak("Durable", copies="never")
    assert [len(page[LISTING]) for page in seen(walked)] == [50, 100, 150]
    assert (len(users(walked)), len(world.applied)) == (ids, len(set(world.applied)))


def test_resuming_a_finished_soak_calls_nothing_and_a_changed_one_is_refused(soak, world):
    whole = seen(soak("Durable"))
    calls = len(world.applied), len(world.asked)
    assert seen(soak("Durable", resume=True)) == whole
    for changed, what in [
        ({"system": "Volatile"}, "the system"),
        ({"top": "k = 3"}, "K has"),
        ({"turns": 200}, "was 150 turns"),
        ({"top": "token_budget = 9"}, "the timeline or the token budget"),
    ]:
        with pytest.raises(InputError, match=what):
            soak(**{"system": "Durable", "resume": True} | changed)
    assert (len(world.applied), len(world.asked)) == calls
