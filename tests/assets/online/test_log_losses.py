"""Quarantined rows are counted once, in their week and arm, until they are mended."""

import shutil
from datetime import date

import pytest
from log_samples import ALWAYS, counts, jsonl, row, store_at

from memcheckup.weeks import bounds

FIRST, SECOND = date(2026, 11, 2), date(2026, 11, 9)
NEXT_WEEK = "2026-11-10T09:15:00Z"
GOOD = [row("one"), row("two"), row("three", user_id="bob", version="v2")]
FAULTS = {
    "feedback": "meh",
    "role": "wizard",
    "user_id": None,
    "timestamp": "soon",
    "version": "not an arm",
}


def by_week(store):
    return [store.losses(*bounds(week, "UTC")) for week in (FIRST, SECOND)]


def test_losses_are_placed_as_far_as_their_rows_can_be_read(tmp_path):
    rows = [
        *GOOD,
        row(timestamp=NEXT_WEEK),
        row("its own arm", feedback="meh"),
        row("its user's arm", NEXT_WEEK, user_id="bob", version=None),
        row("either week", "soon", version="v2"),
        row("a shifted row", user_id="eve", role="wizard", version="secret"),
    ]
    store = store_at(tmp_path)
    store.ingest([jsonl(tmp_path / "a.jsonl", rows)])
    assert by_week(store) == [{None: 1, "control": 1, "v2": 1}, {"v2": 2}]
    assert store.weeks() == {FIRST: {"control", "v2"}, SECOND: {"control", "v2"}}


@pytest.mark.parametrize("name", ["a.jsonl", "mended.jsonl"])
@pytest.mark.parametrize("column", FAULTS)
def test_no_loss_is_doubled_and_mending_clears_it(tmp_path, column, name):
    rows = [*GOOD, row("four") | {column: FAULTS[column]}]
    store, log = store_at(tmp_path), jsonl(tmp_path / "a.jsonl", rows)
    again = [shutil.copy(log, tmp_path / "copy.jsonl"), jsonl(tmp_path / "b.jsonl", rows[::-1])]
    for file in (log, log, *again):
        store.ingest([file])
        assert store.losses(*ALWAYS) == {"control": 1}
    store.ingest([jsonl(tmp_path / name, [*GOOD, row("four")])])
    assert store.losses(*ALWAYS) == {}
    store.ingest(again)
    assert store.losses(*ALWAYS) == {}


def test_overlapping_exports_share_a_loss_and_a_whole_copy_ends_it(tmp_path):
    store, bad = store_at(tmp_path), row("four", feedback="meh")
    store.ingest([jsonl(tmp_path / f"{at}.jsonl", [GOOD[at], bad]) for at in range(2)])
    assert store.losses(*ALWAYS) == {"control": 1}
    store.ingest([jsonl(tmp_path / "c.jsonl", [row("four", feedback="down")])])
    assert store.losses(*ALWAYS) == {}


def test_mended_settings_clear_a_loss(tmp_path):
    log = jsonl(tmp_path / "a.jsonl", [*GOOD, row(role="wizard")])
    store_at(tmp_path).ingest([log])
    store = store_at(tmp_path, values={"role": {"wizard": "skip"}})
    store.ingest([log])
    assert store.losses(*ALWAYS) == {}


def test_a_new_export_under_an_old_name_keeps_the_old_losses(tmp_path):
    store, log = store_at(tmp_path), tmp_path / "latest.jsonl"
    for rows in ([*GOOD, row(role="wizard")], [row("other")], [row(timestamp=NEXT_WEEK)]):
        store.ingest([jsonl(log, rows)])
        assert by_week(store) == [{"control": 1}, {}]


def test_deleting_a_line_that_was_no_message_mends_its_file(tmp_path):
    store, log = store_at(tmp_path), jsonl(tmp_path / "a.jsonl", GOOD)
    log.write_text(log.read_text() + "3 rows exported\n")
    store.ingest([log])
    assert store.losses(*ALWAYS) == {None: 1}
    store.ingest([jsonl(log, GOOD)])
    assert store.losses(*ALWAYS) == {}


def test_common_spellings_of_feedback_lose_no_row(tmp_path):
    up = ["thumbsUp", "thumbs_up", "THUMBS-UP", "like", "Positive", "upvote"]
    down = ["thumbsDown", "thumbs_down", "thumb down", "dislike", "Negative", "downvote"]
    rows = [row(f"{at:02}", feedback=word) for at, word in enumerate(up + down)]
    store = store_at(tmp_path)
    assert counts(store.ingest([jsonl(tmp_path / "a.jsonl", rows)])) == [(12, 0, 0, 0)]
    assert store.events(*ALWAYS)["feedback"].to_list() == [1] * 6 + [-1] * 6
