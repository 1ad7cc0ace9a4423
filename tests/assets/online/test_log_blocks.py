"""Logs are read in blocks and measured in buckets, some of it by Polars. None of it may show."""

import csv
import io
import json
import unicodedata
from datetime import date
from unittest import mock

import polars as pl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from log_samples import ALWAYS, counts, jsonl, row, store_at

from memcheckup.assets.online.events import store as log_store
from memcheckup.assets.online.events.identity import quick_hash
from memcheckup.assets.online.formats import file_format, read, rows
from memcheckup.assets.online.simulate import ARMS, simulate
from memcheckup.errors import InputError
from memcheckup.readers import copies, spill
from memcheckup.resources.judges import repeats
from memcheckup.resources.models.local import Models
from memcheckup.schema.events import EVENTS
from memcheckup.settings import Settings

TEXTS = st.text(st.sampled_from([*'ab ,;\t\n\r"\\é中😀\0\ufeff{[', "\u0301"]), max_size=6)
IDS = st.one_of(
    st.sampled_from(["007", " a", "NULL", None, True, 7.0, 0, -0.0]),
    st.integers(-(10**20), 10**20),
    st.floats(allow_nan=False),
    st.decimals(1, 10**12, places=6).map(float),
)
MEMORY = st.one_of(TEXTS, st.fixed_dictionaries({"text": TEXTS, "score": st.floats(0, 2)}))
ROWS = st.lists(
    st.builds(
        row,
        text=st.one_of(st.just("Hi"), TEXTS),
        timestamp=st.sampled_from(
            ["2026-11-02 09:15:00", "13/11/2026 9:15", "2/11/2026", 1.8e9 + 0.5]
        ),
        user_id=IDS,
        role=st.sampled_from(["user", "user", "assistant", "tool", ""]),
        retrieved=st.one_of(st.none(), st.lists(MEMORY, max_size=2)),
        extra=st.sampled_from([None, "x", {"role": ["a", {"text": 1}]}]),
    ),
    min_size=1,
    max_size=12,
)
DAMAGE = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([*'",\n }', "\n\n", "\\ud83d"])), max_size=2
)


def read_as(path, block, quick):
    parts = []
    with (
        mock.patch.object(copies, "BLOCK", block),
        mock.patch.object(spill, "MOST_HELD_BYTES", 0 if quick else 2**30),
        mock.patch.object(
            file_format, "own_keys", file_format.own_keys if quick else lambda *_: None
        ),
    ):
        try:
            [it] = read.read_logs([path], Settings(), lambda _, messages: parts.append(messages))
        except InputError as error:
            return str(error)
    return (
        pl.concat(parts).rows(),
        it.rejects.rows(),
        it.lost.rows(),
        it.skipped,
        it.notes,
        it.content,
    )


def as_csv(records, delimiter=",", quoting=csv.QUOTE_MINIMAL):
    table = io.StringIO()
    writer = csv.writer(table, delimiter=delimiter, quoting=quoting)
    writer.writerow(records[0])
    writer.writerows(
        [json.dumps(v) if isinstance(v, list) else v for v in r.values()] for r in records
    )
    return table.getvalue()


WRITERS = {
    "a.csv": as_csv,
    "joined.csv": lambda records: (
        as_csv(records, quoting=csv.QUOTE_ALL) + "\ufeff" + as_csv(records)
    ),
    "a.tsv": lambda records: as_csv(records, "\t"),
    "a.jsonl": lambda records: "".join(json.dumps(r) + "\n" for r in records * 2),
    "tight.jsonl": lambda records: "\n".join(
        json.dumps(
            {k: v for k, v in r.items() if v is not None}, ensure_ascii=False, separators=",:"
        )
        for r in records * 2
    ),
}


@pytest.mark.filterwarnings("ignore:invalid escape")
@settings(max_examples=100, phases=[Phase.generate])
@given(ROWS, st.sampled_from(sorted(WRITERS)), DAMAGE, st.sampled_from([150, 400, 2**20]))
def test_polars_and_small_blocks_read_what_python_reads_of_the_whole(
    tmp_path_factory, records, name, damage, block
):
    text = WRITERS[name](records)
    for where, mark in damage:
        text = text[: int(where * len(text))] + mark + text[int(where * len(text)) :]
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(text.encode())
    assert read_as(path, block, quick=True) == read_as(path, 2**20, quick=False)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl", "tight.jsonl"])
def test_a_plain_file_is_not_read_row_by_row(tmp_path, name, monkeypatch):
    records = [row(f'Say "hi",\n{at}', retrieved=[{"text": "é", "score": 0.5}]) for at in range(9)]
    (tmp_path / name).write_text(WRITERS[name](records), encoding="utf-8")
    monkeypatch.setattr(read, "to_columns", None)
    assert counts(store_at(tmp_path).ingest([tmp_path / name]))[0][0] == 9


def test_of_two_keys_with_one_name_the_last_counts(tmp_path):
    line = json.dumps(row("first"))[:-1] + ', "text": "last"}\n'
    (log := tmp_path / "a.jsonl").write_text(line * 2)
    assert read_as(log, 2**20, quick=True)[0][0][4] == "last"


def test_a_files_last_date_settles_its_first(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "BLOCK", 200)
    dates = [*(f"11/02/2026 09:{at}:01" for at in range(10, 30)), "11/13/2026 09:00:01"]
    store = store_at(tmp_path)
    store.ingest([jsonl(tmp_path / "a.jsonl", [row(timestamp=time) for time in dates])])
    assert store.events(*ALWAYS)["timestamp"].dt.month().unique().to_list() == [11]


def test_the_characters_that_skip_normalizing_are_those_that_it_cannot_change():
    every = pl.Series([chr(code) for code in range(0x10000) if not 0xD800 <= code < 0xE000])
    skipped = "".join(every.filter(~every.str.contains(rows._MAY_COMPOSE)))
    assert len(skipped) > 20_000 and unicodedata.is_normalized("NFC", skipped)
    assert not any(map(unicodedata.combining, skipped))


def test_a_days_hash_tells_apart_what_a_figure_does():
    found = [
        None,
        [],
        *([{"text": t, "retired": r}] for t in ("", "a") for r in (None, True, False)),
    ]
    days = [[{"retrieved": one}] for one in found]
    days += [
        [{"text": "a", "feedback": a}, {"text": "b", "feedback": b}] for a, b in ((1, -1), (-1, 1))
    ]
    assert len({quick_hash(pl.DataFrame(day, schema=EVENTS)) for day in days}) == len(days)


@pytest.fixture
def week(team):
    arms = {name: ARMS[name] for name in ("control", "v1")}
    log = simulate(2, date(2026, 11, 2), weeks=1, users=80, share=0.3, arms=arms)
    # One user alone shows that control's sessions can fail, which no other bucket can tell.
    shown = pl.col("task_completed") | (pl.col("user_id") == "user-00001")
    log.with_columns(task_completed=pl.when(shown).then("task_completed")).write_parquet(
        "week.parquet"
    )

    def measure(online=""):
        team.settings(f"[online]\ncanary_share = 0.3\n{online}")
        return team.json("ingest", "week.parquet").only["weeks"]["2026-11-02"]

    return measure


def test_the_number_of_buckets_changes_no_figure(team, week, monkeypatch):
    whole = week()
    assert all(figure["value"] is not None for figure in whole["metrics"].values())
    team.store.joinpath("results").rename(team.folder / "first")
    monkeypatch.setattr(log_store, "BUCKET_ROWS", 150)
    monkeypatch.setattr(spill, "MOST_HELD_BYTES", 0)
    assert week() == whole


def test_a_sample_of_control_is_fixed_and_stated_with_its_cost(team, week):
    def counted():
        latest = max(team.store.glob("results/online_metrics/v1/*/*/turns.parquet"))
        return set(pl.read_parquet(latest).filter(arm="control")["user_id"])

    whole, everyone = week(), counted()
    half, more = week("control_sample = 0.5"), counted()
    week("control_sample = 0.3")
    assert set() < counted() <= more < everyone
    assert more == {user for user in everyone if int(user[0], 16) < 8}
    for name, figure in half["metrics"].items():
        assert (figure["value"], figure["n"]) == (
            whole["metrics"][name]["value"],
            whole["metrics"][name]["n"],
        )
        assert not any("do not fit" in doubt for doubt in figure["doubts"])
    canary = half["metrics"]["completion_rate"]["users"]
    wider = ((1 / canary + 1 / len(more)) / (1 / canary + 1 / len(everyone))) ** 0.5 - 1
    assert half["notes"][0] == whole["notes"][0]
    assert (
        f"50.0%: {len(more)} users" in half["notes"][1] and f"{wider:.0%} wider" in half["notes"][1]
    )
    assert "固定抽取的 30.0%" in team("card", "--format", "markdown", "--lang", "zh").out


def test_the_models_get_each_text_once_and_none_of_a_user_with_one_question(team, monkeypatch):
    asked = {
        "ann": ["How do I mute alerts?", "How can I silence alerts?"],
        "cy": ["Is it a lone one?"],
    }
    asked["bob"] = asked["ann"]
    log = [
        row(text, f"2026-11-02T09:0{at}:01Z", user_id=user, version="v1")
        for user, texts in asked.items()
        for at, text in enumerate(texts)
    ]
    worked, run = [], Models._run

    def noting(self, role, job, items, compute):
        return run(self, role, job, items, lambda new: worked.extend(new) or compute(new))

    monkeypatch.setattr(Models, "_run", noting)
    monkeypatch.setattr(repeats, "gist", lambda text: text + "!" * ("lone" not in text or 1 // 0))
    team.settings()
    assert team.json("ingest", jsonl(team.folder / "a.jsonl", log)).only["weeks"]
    assert sorted(text for text in worked if isinstance(text, str)) == sorted(
        t + "!" for t in asked["ann"]
    )
    assert len(worked) <= 3
