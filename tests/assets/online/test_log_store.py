import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from log_samples import ALWAYS, comparable, counts, jsonl, quarantined, row, store_at

from memcheckup.assets.online.events import store as log_store
from memcheckup.errors import CheckupError, InputError
from memcheckup.expectations.events import check_events
from memcheckup.weeks import bounds

SIGHTINGS = st.builds(
    row,
    text=st.sampled_from(["yes", "yes indeed"]),
    timestamp=st.sampled_from(
        ["2026-11-01T23:59:59Z", "2026-11-02T00:00:00Z", "2026-11-02T00:00:01Z"]
    ),
    event_id=st.sampled_from([None, "1", "2"]),
    task_completed=st.sampled_from([None, True, False]),
    feedback=st.sampled_from([None, 1, -1]),
    retrieved=st.sampled_from([None, [], ["a"], ["b"], [{"text": "a", "retired": True}]]),
)


@settings(max_examples=25)
@given(st.lists(SIGHTINGS, min_size=3, max_size=12), st.randoms())
def test_no_order_or_overlap_changes_the_result(tmp_path_factory, rows, random):
    folder = tmp_path_factory.mktemp("order")
    whole, pieces = store_at(folder / "whole"), store_at(folder / "pieces")
    whole.ingest([jsonl(folder / "all.jsonl", rows)])
    shutil.copytree(
        folder / "whole/logs", folder / "pieces/logs", ignore=lambda _, names: {*names} - {"key"}
    )
    random.shuffle(rows)
    cut = random.randrange(1, len(rows) - 1)
    for name, part in (("a.jsonl", rows[: cut + 1]), ("b.jsonl", rows[cut:])):
        counts(pieces.ingest([jsonl(folder / name, part)]))
    assert pieces.events(*ALWAYS).equals(whole.events(*ALWAYS))
    assert pieces.fingerprint(*ALWAYS) == whole.fingerprint(*ALWAYS)
    assert counts(pieces.ingest([folder / "all.jsonl"])) == [(0, len(rows), 0, 0)]


def test_ids_and_times_tell_identical_messages_apart(tmp_path):
    rows = [
        row("yes", event_id="1"),
        row("yes", event_id="2"),
        row("yes"),
        row("yes", "2026-11-02T09:15:00.001Z"),
        row("yes", event_id="1", session_id="s2"),
        row("yes", event_id="1", user_id="bob"),
        row("yes", "2026-11-02T09:16:00Z", event_id="1"),
    ]
    store = store_at(tmp_path)
    assert counts(store.ingest([jsonl(tmp_path / "a.jsonl", rows)])) == [(5, 2, 0, 0)]
    assert store.events(*ALWAYS)["session_id"].n_unique() == 3


def test_a_later_export_adds_what_it_knows(tmp_path):
    first = jsonl(tmp_path / "a.jsonl", [row(feedback=1, task_completed=False)])
    later = jsonl(tmp_path / "b.jsonl", [row(event_id=9, task_completed=True, retrieved=["tea"])])
    store = store_at(tmp_path)
    assert counts(store.ingest([first, later])) == [(1, 0, 0, 0), (0, 1, 0, 0)]
    assert store.events(*ALWAYS)["task_completed", "feedback", "retrieved"].rows() == [
        (True, 1, [{"text": "tea", "retired": None}])
    ]


def test_one_id_with_two_texts_is_noted(tmp_path):
    rows = [row("Hel", event_id=1), row("Hello", event_id=1)]
    store = store_at(tmp_path)
    assert "more than one text" in store.ingest([jsonl(tmp_path / "a.jsonl", rows)]).notes[0]
    assert store.events(*ALWAYS)["text"].to_list() == ["Hello"]


def test_reading_a_file_again_under_mended_settings_replaces_it(tmp_path):
    log = jsonl(tmp_path / "a.jsonl", [row(timestamp="2026-11-02 03:00:00")])
    store_at(tmp_path).ingest([log])
    mended = store_at(tmp_path, {"timezone": "Asia/Shanghai"})
    assert "replaced" in mended.ingest([shutil.copy(log, tmp_path / "b.jsonl")]).notes[0]
    assert mended.events(*ALWAYS)["timestamp"].to_list() == [datetime(2026, 11, 1, 19, tzinfo=UTC)]
    assert mended.ingest([log]).notes == ()


def test_a_mended_mapping_replaces_optional_fields_and_keeps_what_other_files_gave(tmp_path):
    marks = {"task_completed": "closed", "feedback": "x", "found": ["tea"]}
    log = jsonl(tmp_path / "a.jsonl", [row("one", **marks), row("two", **marks)])
    other = jsonl(tmp_path / "b.jsonl", [row("two", task_completed=True, found=["rye"])])
    values = {"task_completed": {"closed": True}, "feedback": {"x": -1}}
    store_at(tmp_path, values=values, columns={"retrieved": "found"}).ingest([log, other])
    store = store_at(tmp_path, values={"task_completed": {"closed": False}, "feedback": {"x": 1}})
    assert "replaced" in store.ingest([log]).notes[0]
    assert store.events(*ALWAYS)["task_completed", "feedback", "retrieved"].rows() == [
        (False, 1, None),
        (True, 1, [{"text": "rye", "retired": None}]),
    ]


def test_a_message_outlives_the_mending_of_one_file_that_gave_it(tmp_path):
    local = jsonl(tmp_path / "a.jsonl", [row(timestamp="2026-11-02 09:15:00")])
    store_at(tmp_path).ingest([local, jsonl(tmp_path / "b.jsonl", [row()])])
    store = store_at(tmp_path, {"timezone": "Asia/Shanghai"})
    store.ingest([local])
    assert store.events(*ALWAYS)["timestamp"].dt.hour().to_list() == [1, 9]
    unrelated = store_at(tmp_path, {"timezone": "Asia/Shanghai", "canary_share": 0.5})
    report = unrelated.ingest([local])
    assert (counts(report), report.notes) == ([(0, 1, 0, 0)], ())


@pytest.mark.parametrize(
    "minutes", ["ua ua", "u au au a", "uaua", "u aua", "uau a", "u . ua", "a ua"]
)
def test_turns_and_replies_of_one_minute_alternate(tmp_path, minutes):
    roles = {"u": "user", "a": "assistant"}
    rows = [
        row(f"{minute} {at}", f"2026/11/02 09:0{minute}", role=roles[letter])
        for minute, letters in enumerate(minutes.split())
        for at, letter in enumerate(letters.strip("."))
    ]
    store = store_at(tmp_path)
    assert store.ingest([jsonl(tmp_path / "a.jsonl", rows[::-1])]).notes == ()
    assert store.events(*ALWAYS)["text"].to_list() == [one["text"] for one in rows]


def test_rows_merged_for_want_of_seconds_are_noted(tmp_path):
    def notes(time):
        log = jsonl(tmp_path / "a.jsonl", [row("yes", time)] * 2)
        return " ".join(store_at(tmp_path).ingest([log]).notes)

    assert "no seconds, and 1 of its rows were merged" in notes("2026/11/02 09:15")
    assert notes("2026/11/02 09:15:07") == ""


def test_a_new_export_under_an_old_name_adds_to_the_store(tmp_path):
    store = store_at(tmp_path)
    for text in ("one", "two"):
        store.ingest([jsonl(tmp_path / "latest.jsonl", [row(text)])])
    assert store.events(*ALWAYS)["text"].to_list() == ["one", "two"]


def test_weeks_and_fingerprints_follow_the_time_zone(tmp_path):
    store = store_at(tmp_path, {"timezone": "Asia/Kolkata"})
    first, second = date(2026, 11, 2), date(2026, 11, 9)
    sunday, monday = (
        row(timestamp="2026-11-08T18:29:59Z"),
        row(timestamp="2026-11-08T18:30:00Z", version="v2"),
    )

    def after(*rows):
        weeks = store.ingest([jsonl(tmp_path / "a.jsonl", rows)]).weeks
        return weeks, *(
            store.fingerprint(*bounds(week, "Asia/Kolkata")) for week in (first, second)
        )

    one, two = after(sunday, row()), after(monday)
    assert (one[0], two[0]) == ((first,), (second,))
    assert one[1] == two[1] and one[2] != two[2]
    assert after(monday, sunday) == ((first, second), *two[1:])
    late = after(row(task_completed=True))
    assert late[1] != two[1] and late[2] == two[2]
    assert store.weeks() == {first: {"control"}, second: {"v2"}}
    assert store_at(tmp_path).weeks() == {first: {"control", "v2"}}
    assert store.events(*bounds(second, "Asia/Kolkata"))["version"].to_list() == ["v2"]


def test_ids_are_pseudonyms_and_the_order_does_not_depend_on_their_key(tmp_path):
    rows = [
        row(f"{role} {n}", user_id=f"alice{n}", session_id="chat-1", event_id="alice-1", role=role)
        for role in ("assistant", "user")
        for n in range(9)
    ]
    log = jsonl(tmp_path / "a.jsonl", rows)
    one, two = store_at(tmp_path / "one"), store_at(tmp_path / "two")
    one.ingest([log]), two.ingest([log])
    assert comparable(one) == comparable(two)
    assert one.events(*ALWAYS)["text"].to_list()[:3] == ["user 0", "assistant 0", "user 1"]
    assert not {*one.events(*ALWAYS)["user_id"]} & {*two.events(*ALWAYS)["user_id"]}
    stored = "".join(
        pl.read_parquet(path).write_json() for path in tmp_path.glob("one/**/*.parquet")
    )
    assert "user 0" in stored and "alice" not in stored and "chat-1" not in stored
    assert (tmp_path / "one/logs/key").stat().st_mode & 0o077 == 0


def test_a_refusal_stores_nothing_and_the_quarantine_is_not_doubled(tmp_path):
    good = jsonl(tmp_path / "good.jsonl", [row(), row(role="wizard")])
    bad = jsonl(tmp_path / "=bad.jsonl", [row(user_id=None)])
    store = store_at(tmp_path)
    with pytest.raises(InputError, match=r"=bad.jsonl: .*user_id.*quarantine.csv"):
        store.ingest([good, bad])
    assert store.weeks() == {} and store.events(*ALWAYS).is_empty()
    assert [line for line, _ in quarantined(store.ingest([good]))] == [1, 2]
    assert store.ingest([jsonl(good, [row()]), jsonl(bad, [row()])]).quarantine is None
    assert not (tmp_path / "logs/quarantine.csv").exists()


def test_the_guard_runs_before_anything_is_stored(tmp_path):
    log = jsonl(tmp_path / "a.jsonl", [row(), row(), row("Here", role="assistant")])
    store = store_at(tmp_path)

    def spoiled(events):
        nulls = events["timestamp"].clear(2)
        check_events(events.with_columns(timestamp=nulls, user_id=pl.lit("alice")))

    with pytest.raises(CheckupError, match="has its timestamp; every user_id is a pseudonym"):
        store.ingest([log], spoiled)
    assert store.weeks() == {}
    assert counts(store.ingest([log], check_events)) == [(2, 1, 0, 0)]


@pytest.mark.parametrize("lost", ["key", "manifest.json", "days/*/*"])
@pytest.mark.parametrize("how", [os.remove, lambda path: path.write_text("x")])
def test_a_damaged_store_says_so(tmp_path, lost, how):
    store, log = store_at(tmp_path), jsonl(tmp_path / "a.jsonl", [row()])
    store.ingest([log])
    how(next((tmp_path / "logs").glob(lost)))
    with pytest.raises(CheckupError, match="backup"):
        store.ingest([log])


def test_a_reader_outlives_an_ingest_that_replaces_its_files(tmp_path, monkeypatch):
    store = store_at(tmp_path)
    store.ingest([jsonl(tmp_path / "a.jsonl", [row("one")])])

    def overtaken(*place):
        monkeypatch.undo()
        store.ingest([jsonl(tmp_path / "b.jsonl", [row("two")])])
        return log_store.get_day(*place)

    monkeypatch.setattr(log_store, "get_day", overtaken)
    assert store.events(*ALWAYS)["text"].to_list() == ["one", "two"]


# For each line of its input, this forks an ingest that is killed just before its nth change to
# the file system. Forking saves an import each time; Polars has started no thread by then.
INGESTS = """
import os, signal, sys
from pathlib import Path
from memcheckup.assets.online.events.store import LogStore
from memcheckup.settings import Settings

for line in sys.stdin:
    root, log, left = line.split("\\t")
    left = int(left)
    if child := os.fork():
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        continue

    def count(event, arguments):
        global left
        if event in ("os.rename", "os.remove") and (left := left - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)
    LogStore(Path(root), Settings()).ingest([Path(log)])
    os._exit(0)
"""


def ingester():
    command = [sys.executable, "-c", INGESTS]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def days_of(user, count):
    start = datetime(2026, 11, 2, tzinfo=UTC)
    return [row(user, (start + timedelta(days=n)).isoformat(), user_id=user) for n in range(count)]


def test_a_kill_at_any_point_leaves_the_store_whole(tmp_path):
    store_at(tmp_path / "before").ingest([jsonl(tmp_path / "a.jsonl", days_of("a", 1))])
    log = jsonl(tmp_path / "b.jsonl", [*days_of("b", 2), row(role="wizard")])
    before = store_at(tmp_path / "before").fingerprint(*ALWAYS)
    clean = store_at(shutil.copytree(tmp_path / "before", tmp_path / "clean"))
    clean.ingest([log])

    def files(root):
        return {path.relative_to(root) for path in root.rglob("*")}

    left = []
    with ingester() as process:
        for point in range(1, 100):
            root = shutil.copytree(tmp_path / "before", tmp_path / str(point))
            print(root, log, point, sep="\t", file=process.stdin, flush=True)
            if (code := int(process.stdout.readline())) == 0:
                break
            assert code == -signal.SIGKILL
            store = store_at(root)
            left.append((store.fingerprint(*ALWAYS), store.events(*ALWAYS).height))
            assert len(quarantined(store.ingest([log]))) == 1
            assert store.events(*ALWAYS).equals(clean.events(*ALWAYS))
            assert files(root) == files(tmp_path / "clean")
    assert code == 0
    assert set(left) == {(before, 1), (clean.fingerprint(*ALWAYS), 3)}


def test_two_ingests_at_once_lose_nothing(tmp_path):
    users = [[f"{side}{n}" for n in range(3)] for side in "ab"]
    with ingester() as one, ingester() as two:
        for process, names in zip((one, two), users, strict=True):
            for name in names:
                log = jsonl(tmp_path / f"{name}.jsonl", days_of(name, 8) + days_of("both", 8))
                print(tmp_path / "store", log, 0, sep="\t", file=process.stdin, flush=True)
        assert [process.communicate()[0].split() for process in (one, two)] == [["0"] * 3] * 2
    events = store_at(tmp_path / "store").events(*ALWAYS)
    assert events["user_id"].value_counts()["count"].to_list() == [8] * 7
