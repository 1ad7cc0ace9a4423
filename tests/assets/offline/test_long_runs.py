"""Faults that pass, systems that hang or die, workers, Ctrl-C, --resume and rescoring."""

import asyncio
import json
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from datetime import UTC, datetime
from itertools import count

import planted
import polars as pl
import pytest
from harness import wait_for
from memory_server import DROP, MemoryServer, Reply

from memcheckup import Memory, Session, Turn
from memcheckup.assets.offline.recording import collect, connection, load
from memcheckup.resources.calls import retries
from memcheckup.resources.calls.timeout import TimeoutRunner
from memcheckup.resources.hosting import faults
from memcheckup.resources.judges import judges

STEPS = ("--steps", "write,retrieval")
_CLEAN = {}


class Counting(planted.Sound):
    """It stores a session as often as it is sent, so that a repeated write shows."""

    def __init__(self, **options):
        super().__init__(**options)
        self.sessions, self.deleted = {}, set()

    def add(self, user, session):
        self.sessions.setdefault(user, []).append(session.id)
        super().add(user, session)

    def search(self, user, query, k, now):
        return super().search(user, query, k, now) if user in self.stored else []

    def memories(self, user):
        self.stored.setdefault(user, [])
        return super().memories(user)

    def delete_user(self, user):
        self.deleted.add(user)
        self.stored.pop(user, None)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(connection, "_PATIENCE", 1.0)


def quality(result):
    metrics = result.only["metrics"].items()
    return {n: (m["value"], m["n"], m["errors"]) for n, m in metrics if "latency" not in n}


def serve(team, server, more="", options=""):
    table = f'[versions.v1]\nsystem = "http"\noptions = {{ url = "{server.url}"{options} }}\n'
    team.settings(table + more)


@pytest.fixture
def clean(team):
    """The quality metrics of an undisturbed run."""
    if not _CLEAN:
        team.settings(clean=None)
        _CLEAN.update(quality(team.json("run", "clean")))
        planted.CALLS.clear()
    return _CLEAN


def same(result, clean):
    found = quality(result)
    return bool(found) and found == {name: clean[name] for name in found}


def longer_suite(team):
    """Six sessions a user, so that writes fail in the middle of a history too."""
    suite = planted.suite()
    for user in suite["users"]:
        turns = [turn for session in user["sessions"] for turn in session["turns"]]
        times = [f"2026-01-{day:02d} 10:00" for day in range(1, 6)]
        user["sessions"] = [
            {"id": f"s{at}", "time": when, "turns": turns[2 * at : 2 * at + 2]}
            for at, when in enumerate(times)
        ]
    team.write("suite.json", json.dumps(suite))


@pytest.mark.parametrize(
    ("fault", "keys", "workers"), [(None, False, 1), ("cannot list", False, 4), (None, True, 4)]
)
def test_a_server_that_fails_a_fifth_of_calls_changes_no_figure(team, clean, fault, keys, workers):
    dice = random.Random(7)

    def flaky(request, work):
        if dice.random() >= 0.2:
            return work()
        way = dice.choice(["refuse", "before", "after", "drop after"])
        if "after" in way:
            work()
        refusal = Reply(429, {}, {"Retry-After": 0})
        return {"refuse": refusal, "drop after": DROP}.get(way, Reply(500, {}))

    longer_suite(team)
    system, steps = Counting(fault=fault), "retrieval" if fault else "write,retrieval"
    with MemoryServer(system, flaky, keys=keys) as server:
        serve(team, server, options=", idempotent = true" * keys)
        result = team.json("run", "v1", "--steps", steps, "--workers", workers)
    assert same(result, clean), result.err
    order = [f"s{at}" for at in range(5)]
    assert all(given == order[: len(given)] for given in system.sessions.values())
    assert (len(system.sessions) == 8) is keys
    assert system.sessions.keys() <= system.deleted
    assert "tried again" in str(result.only["steps"])


def test_retry_after_is_honoured_and_a_refused_write_is_sent_again(team, monkeypatch):
    waits, refusals = [], count()
    monkeypatch.setattr(collect.UserPool, "rest", lambda self, seconds=0: waits.append(seconds))

    def busy(request, work):
        refuse = request.name == "add" and next(refusals) < 2
        return Reply(429, {}, {"Retry-After": 7}) if refuse else work()

    system = Counting()
    with MemoryServer(system, busy) as server:
        serve(team, server)
        assert team.json("run", "v1", "--steps", "write").code == 0
    assert ([wait for wait in waits if wait], len(system.sessions)) == ([7, 7], 8)


@pytest.mark.parametrize(
    ("way", "during", "calls"),
    [("dies", "add", 9), ("hangs", "search", 22), ("dies", "search", 22)],
)
def test_a_server_that_dies_or_hangs_gives_exit_4_and_resume_completes_it(
    team, clean, way, during, calls
):
    made, down = count(1), threading.Event()

    def failing(request, work):
        if request.name == during and next(made) == calls:
            down.set()
        if down.is_set():
            server.die() if way == "dies" else server.closing.wait()
        return work() if not down.is_set() else DROP

    system = Counting()
    with MemoryServer(system, failing) as server:
        serve(team, server, "[calls]\ntimeout = 1.5")
        cut = team("run", "v1", *STEPS)
    assert (cut.code, "Traceback" in cut.err, "--resume" in cut.err) == (4, False, True)
    assert team.json("card", "v1").only["verdict"] == "inconclusive"
    searched = Counter(r.body["user"] for r in server.requests if r.name == "search")
    finished = [user for user in system.sessions if searched[user] >= 4][:-1]
    written = [user for user, given in system.sessions.items() if len(given) == 2]

    with MemoryServer(system, port=server.server_port) as again:
        result = team.json("run", "v1", *STEPS, "--resume")
    assert (result.code, same(result, clean)) == (0, True)
    asked = {(r.name, r.body["user"]) for r in again.requests}
    assert len(written) >= 4
    assert bool(finished) == (during == "search")
    assert not [user for user in written if ("add", user) in asked]
    assert not [user for name, user in asked if user in finished and name != "delete"]
    assert system.sessions.keys() <= system.deleted


def test_a_server_that_comes_back_empty_is_not_scored_as_forgetful(team, clean):
    def restarting(request, work):
        if request.name == "search" and next(searches) == 12:
            server.system = Counting()
            return DROP
        return work()

    searches = count()
    with MemoryServer(Counting(), restarting) as server:
        serve(team, server)
        cut = team("run", "v1", *STEPS)
        assert (cut.code, "lost a user's memories" in cut.err) == (4, True)
        assert same(team.json("run", "v1", *STEPS, "--resume"), clean)


def test_resume_after_the_older_version_was_cut_off_calls_the_new_one(team):
    team.settings(f'[versions.old]\nsystem = "python:{__name__}:Fragile"', v2=None)
    command = ("run", "v2", "--steps", "retrieval")
    assert team(*command).code == 0
    planted.CALLS.clear()
    Fragile.interrupt_at = 3
    assert team(*command, "--against", "old").code == 4
    assert team.json("card", "v2").only["verdict"] == "inconclusive"
    planted.CALLS.clear()
    assert team(*command, "--against", "old", "--resume").code == 0
    assert sum(call[0] == "add" for call in planted.CALLS) == 2 * 16


def test_calls_return_to_the_first_thread_after_one_that_ran_late():
    runner, late = TimeoutRunner(60), threading.Event()
    first = runner.run(threading.get_ident)
    with pytest.raises(faults.TimedOut):
        runner.run(late.wait, limit=0.01)
    assert runner.run(threading.get_ident) != first
    late.set()
    wait_for(lambda: runner.run(threading.get_ident) == first, "the first thread", 60, 0.01)


def test_a_listing_that_lags_is_no_proof_that_a_write_was_not_applied():
    days = [datetime(2026, 1, day, tzinfo=UTC) for day in (1, 2)]
    first, second = (Session("s", day, [Turn(f"{day}", "user", "A", f"on {day}")]) for day in days)
    empty = load.Snapshot(frozenset(), False)
    late = load.Snapshot(frozenset([Memory("1", "A note", created_at=days[0])]), False)
    assert (late.shows(first, empty), late.shows(second, empty)) == (True, False)


def test_a_search_that_always_hangs_is_an_error_while_the_system_is_up(team):
    def stuck(request, work):
        if request.name == "search" and "sport" in request.body["query"] and next(first) < 50:
            owner.append(request.body["user"])
            if request.body["user"] == owner[0]:
                server.closing.wait()
        return work()

    first, owner = count(), []
    with MemoryServer(Counting(), stuck) as server:
        serve(team, server, "[calls]\ntimeout = 1\nretries = 0")
        result = team.json("run", "v1", "--steps", "retrieval")
    assert quality(result)["ndcg_at_k"] == (1, 23, 1)


class Fragile(Counting):
    """In memory, so a new process has lost every user. It is interrupted at one search."""

    interrupt_at = None

    def search(self, user, query, k, now):
        if Fragile.interrupt_at == sum(call[0] == "search" for call in planted.CALLS):
            Fragile.interrupt_at = None
            raise KeyboardInterrupt
        return super().search(user, query, k, now)


def test_resume_writes_again_only_the_unfinished_users_that_the_system_lost(team, clean):
    team.settings(f'[versions.v1]\nsystem = "python:{__name__}:Fragile"')
    Fragile.interrupt_at = 3 + 3 * 7 + 2
    assert team("run", "v1").code == 4
    planted.CALLS.clear()
    result = team.json("run", "v1", "--resume")
    assert same(result, clean)
    assert sum(call[0] == "add" for call in planted.CALLS) == 2 * 5
    assert "lost the 3 users" in str(result.only["steps"]["retrieval"]["notes"])
    planted.CALLS.clear()
    assert (same(team.json("run", "v1", "--resume"), clean), planted.CALLS) == (True, [])


def test_a_user_who_is_resumed_alone_cannot_clear_the_system_of_leaks(team):
    team.settings(f'[versions.v1]\nsystem = "python:{__name__}:Fragile"')
    Fragile.interrupt_at = 3 + 7 * 4 + 1
    team("run", "v1", "--steps", "retrieval")
    found = quality(team.json("run", "v1", "--steps", "retrieval", "--resume"))
    assert (found["leak_rate"][1], found["ndcg_at_k"][1]) == (29, 24)


def test_ctrl_c_loses_no_finished_user(team, clean):
    def held(request, work):
        if request.name == "search" and next(searches) == 25:
            waiting.set()
            released.wait()
        return work()

    searches, waiting, released = count(), threading.Event(), threading.Event()
    with MemoryServer(Counting(), held) as server:
        serve(team, server)
        process = team.spawn("run", "v1", *STEPS, stderr=subprocess.PIPE)
        wait_for(waiting.is_set, "the search", every=0.05)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
        released.set()
        assert (process.returncode, "Traceback" in said, "--resume" in said) == (4, False, True)
        server.requests.clear()
        assert same(team.json("run", "v1", *STEPS, "--resume"), clean)
    calls = Counter(request.name for request in server.requests)
    assert (calls["add"], calls["search"], calls["delete"]) == (0, 3 + 32 - 22, 8)


def test_resume_makes_again_the_calls_that_ended_in_errors(team, clean, monkeypatch):
    team.settings("options = { broken_users = 2 }", v1=None)
    monkeypatch.setenv("PLANTED_FAULT", "some searches fail")
    assert team("run", "v1", *STEPS).code == 3
    monkeypatch.delenv("PLANTED_FAULT")
    planted.CALLS.clear()
    assert same(team.json("run", "v1", *STEPS, "--resume"), clean)
    assert sum(call[0] == "add" for call in planted.CALLS) == 2 * 2


def test_resume_refuses_a_changed_system_or_suite_and_keeps_the_result(team):
    team.settings(v1=None)
    assert "starts afresh" in team("run", "v1", "--steps", "write", "--resume").err
    team.settings(v1="rewords")
    team("run", "v1", "--resume").assert_refused("the system has changed", "without --resume")
    team.settings(v1=None, top="k = 3")
    team("run", "v1", "--resume").assert_refused("K has changed")
    team.settings(v1=None)
    assert team.json("card").only["verdict"] == "pass"


def test_a_changed_judge_or_budget_rescores_without_the_system(team, clean, monkeypatch):
    team.settings(v1="never retires")
    before = team.json("run", "v1")
    planted.CALLS.clear()
    monkeypatch.setenv("PLANTED_OUTAGE", "1")
    monkeypatch.setitem(judges._REVISIONS, "fact", (0,))
    assert "rescored" in team("backfill", "v1", "--dry-run").out
    after = team.json("backfill", "v1")
    assert (quality(after), after.value("latency_p50_ms")) == (
        quality(before),
        before.value("latency_p50_ms"),
    )
    assert after.only["basis"]["judge"] != before.only["basis"]["judge"]
    assert after.only["steps"]["write"]["time"] == before.only["steps"]["write"]["time"]
    team.settings(v1="never retires", top="token_budget = 2")
    assert team.json("run", "v1", "--steps", "retrieval", "--resume").value("context_tokens") == 1.5
    assert planted.CALLS == []
    assert len(list(team.store.glob("records/v1/*"))) == 1


class Meeting(Counting):
    """Its first writes return only once four are under way together."""

    def __init__(self):
        super().__init__()
        self.together, self.busy = threading.Barrier(4, timeout=60), 0
        Meeting.alone = []

    def add(self, user, session):
        if session.id == "s1":
            self.together.wait()
        super().add(user, session)

    def search(self, user, query, k, now):
        self.busy += 1
        time.sleep(0.002)
        Meeting.alone.append(self.busy == 1)
        self.busy -= 1
        return super().search(user, query, k, now)


class AsyncMeeting:
    def __init__(self):
        self._inner, self._together = Counting(), asyncio.Barrier(4)

    async def add(self, user, session):
        await self._together.wait()
        self._inner.add(user, session)

    async def search(self, user, query, k, now):
        return self._inner.search(user, query, k, now)


def test_workers_serve_users_at_once_and_time_searches_alone(team, clean, monkeypatch):
    monkeypatch.setattr(collect, "TIMED_ALONE", 20)
    monkeypatch.setattr(collect, "_timed_alone", lambda visits: [])
    team.settings(f'[versions.v1]\nsystem = "python:{__name__}:Meeting"')
    result = team.json("run", "v1", "--workers", 4)
    assert same(result, clean)
    assert result.only["metrics"]["latency_p95_ms"]["n"] == 20
    assert all(Meeting.alone[: 3 + 20])
    rows = pl.read_parquet(team.store / result.only["steps"]["tasks"]["rows"] / "tasks.parquet")
    assert rows["user"].is_sorted()
    team.settings(f'[calls]\nworkers = 4\n[versions.v1]\nsystem = "python:{__name__}:AsyncMeeting"')
    assert same(team.json("run", "v1", "--steps", "retrieval"), clean)


class OnSqlite(planted.Sound):
    def __init__(self):
        super().__init__()
        self.db = sqlite3.connect(":memory:")

    async def add(self, user, session):
        self.db.execute("SELECT 1")
        super().add(user, session)

    def search(self, user, query, k, now):
        self.db.execute("SELECT 1")
        return super().search(user, query, k, now)


def test_with_one_worker_every_call_is_on_the_thread_that_built_the_system(team, clean):
    team.settings(f'[versions.v1]\nsystem = "python:{__name__}:OnSqlite"')
    assert same(team.json("run", "v1", "--steps", "retrieval"), clean)


@pytest.mark.parametrize(
    "code",
    [
        "    def search(self, *_):\n        time.sleep(600)\n",
        "    async def search(self, *_):\n        await asyncio.sleep(600)\n",
    ],
)
@pytest.mark.parametrize("apart", [False, True])
def test_a_class_that_hangs_ends_the_run(team, code, apart):
    name = f"stuck_{len(code)}"
    team.write(f"{name}.py", f"import asyncio, time\nclass S:\n    def add(self, *_): ...\n{code}")
    python = f'python = "{sys.executable}"\n' * apart
    team.settings(f'[calls]\ntimeout = 0.5\n[versions.v1]\nsystem = "python:{name}:S"\n{python}')
    result = team("run", "v1", "--steps", "retrieval")
    assert (result.code, "no reply in 0.5" in result.err) == (4, True), result.err


def with_status(status):
    error = RuntimeError("no")
    error.status_code, error.headers = status, {"Retry-After": "3"}
    return error


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        (ConnectionResetError(), faults.Transient),
        (TimeoutError(), faults.TimedOut),
        (with_status(503), faults.Transient),
        (with_status(504), faults.TimedOut),
        (with_status(400), faults.SystemFault),
        (RuntimeError("HTTP 503 from the index"), faults.Transient),
        (KeyError("user 503"), faults.SystemFault),
    ],
)
def test_only_faults_that_may_pass_are_tried_again(error, kind):
    assert type(faults.as_fault(error)) is kind
