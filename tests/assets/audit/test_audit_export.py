"""Reading an export, and sampling a large one."""

import gzip
import json
import subprocess
import sys
from datetime import UTC, datetime

import polars as pl
import pytest

from memcheckup.assets.audit.export import read_export
from memcheckup.assets.audit.live import read_users
from memcheckup.errors import InputError
from memcheckup.settings import Settings

ROWS = [
    {"id": "7", "user_id": "ann", "text": "Lives in Leeds", "created_at": "2026-03-02T09:00:00Z"},
    {"id": "7", "user_id": "博", "text": '喜欢"绿茶",\n不加糖', "created_at": None},
]
READ = [
    ("7", "ann", "Lives in Leeds", datetime(2026, 3, 2, 9, tzinfo=UTC)),
    ("7", "博", '喜欢"绿茶",\n不加糖', None),
]
HEADER = "id,user_id,text,created_at\n"
TABLE = pl.DataFrame(ROWS)
LINES = "\n".join(map(json.dumps, ROWS))
MEM0 = TABLE.rename({"text": "memory"}).with_columns(hash=pl.lit("a")).to_dicts()
SAVED = {
    "a.csv": TABLE.write_csv().encode(),
    "b.csv": ("Memories\n\n" + TABLE.write_csv(separator=";"))
    .replace("\n", "\r\n")
    .encode("utf-16"),
    "c.csv": TABLE.rename({"user_id": "User ID", "text": "Content"}).write_csv().encode("gb18030"),
    "a.jsonl": LINES.encode(),
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "pages.jsonl": f"{LINES}\n{LINES}".encode(),
    "a.json": json.dumps(ROWS, indent=1).encode(),
    "mem0.json": json.dumps({"results": MEM0, "relations": []}).encode(),
}


def read(path, content=None, **audit):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_export(path, Settings(audit=audit))


@pytest.mark.parametrize("name", SAVED)
def test_every_format_reads_the_same(tmp_path, name):
    assert read(tmp_path / name, SAVED[name]).sample.drop("line").rows() == READ


def test_parquet_with_typed_columns(tmp_path):
    time = pl.col("created_at").str.to_datetime(time_zone="UTC")
    TABLE.with_columns(pl.col("id").cast(int), time).write_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet").sample.drop("line").rows() == READ


def test_named_columns_reach_into_objects(tmp_path):
    row = {"key": 3, "value": {"says": "Has a cat"}, "text": "no", "made": "2026-03-02"}
    columns = {"id": "key", "text": "value.says", "created_at": "made"}
    taken = read(tmp_path / "a.json", json.dumps([row]), columns=columns, default_user="me")
    assert taken.sample.rows() == [(1, "3", "me", "Has a cat", datetime(2026, 3, 2, tzinfo=UTC))]


def test_retired_memories_are_skipped(tmp_path):
    gone = [{"retired": True}, {"replaced_by": "m9"}, {"deleted_at": "2026-01-05T10:00:00Z"}]
    kept = [{"retired": False}, {"is_deleted": 0}, {"replaced_by": None}, {"retired_at": "NULL"}]
    kept += [{"invalid_at": "9999-12-31"}, {"deleted_at": "0001-01-01T00:00:00Z"}]
    rows = [{"id": at, "user_id": "u", "text": "x"} | it for at, it in enumerate(gone + kept)]
    taken = read(tmp_path / "a.json", json.dumps(rows))
    assert (taken.retired, taken.sample["id"].to_list()) == (3, [*"345678"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no memories"),
        (HEADER, "no memories"),
        ('{"results": []}', "line 1: no memory is here"),
        ("1,ann,my password is hunter2!x\n2,bo,b\n", "no memory is here"),
        ("id,user_id,txet\n1,a,b\n", "audit.columns.text. Did you mean 'txet'"),
        (HEADER + "1,a,b,\n,a,b,\n", "line 3: this memory has no id"),
        (HEADER + "1,a,b,\n2,,b,\n", "line 3: this memory has no user_id"),
        (HEADER + "1,a,b,\n2,a,b,hunter2!x\n", "line 3: the timestamp cannot be read"),
        (HEADER + "1,a,b,01/02/2026\n", "line 2: .* date_order"),
        (HEADER + "1,a,b,\n2,a,b,c,d\n", "line 3: the row has 5 cells"),
        (HEADER + "1,a,b,\n2,a,b,\n1,a,c,\n", "line 4: .* line 2 has the same id"),
        (HEADER + "1.2E+17,a,b,\n", "line 2: an id was rounded"),
        (HEADER + "1,a,,\n", "no memory has any text"),
        (f'{LINES}\n{{"id": 3, "user_id": "a"}}', "line 3: there is no 'text'"),
        (f'{LINES}\n{{"id": 3, "text": "hunter2!x', "line 3: this is not valid JSON"),
        ("id,user_id,text,deleted\n1,a,b,true\n", "all its memories are marked as retired"),
    ],
)
def test_a_bad_export_is_refused_with_its_line(tmp_path, content, words):
    with pytest.raises(InputError, match=f"^{tmp_path}/store.txt.*{words}") as error:
        read(tmp_path / "store.txt", content)
    assert "hunter2" not in str(error.value)


def test_a_sample_is_of_whole_users_and_the_same_as_the_store_grows(tmp_path):
    def sampled(users, most, order=1):
        rows = [f"{n},u{u},note {n},\n" for n in range(4) for u in range(users)][::order]
        taken = read(tmp_path / "a.csv", HEADER + "".join(rows), most_memories=most)
        assert set(taken.sample["user_id"].value_counts()["count"]) == {4}
        return set(taken.sample["user_id"])

    assert (len(sampled(100, 38)), len(sampled(100, 400))) == (10, 100)
    assert sampled(100, 40) == sampled(100, 40, order=-1) < sampled(100, 80)
    assert sampled(200, 40) & sampled(100, 400) <= sampled(100, 40)


def test_of_a_user_past_the_limit_the_newest_are_taken(tmp_path):
    rows = [f"{day},u,note,2026-03-{day:02}\n" for day in (5, 1, 9, 3, 7)]
    taken = read(tmp_path / "a.csv", HEADER + "".join(rows), most_memories=2)
    assert (taken.sample["id"].to_list(), taken.users.rows()) == (["9", "7"], [("u", 5)])


def test_a_million_memories_are_sampled_in_little_memory_and_all_searched_for_secrets(tmp_path):
    number = pl.int_range(1_000_000)
    filler = pl.format("Likes blend {} of tea. " + "So they say. " * 10, number % 50)
    text = pl.when(number % 100_001 == 7).then(pl.lit("My password is hunter2!x")).otherwise(filler)
    pl.select(id=number, user_id=number % 50_000, text=text).write_csv(tmp_path / "a.csv")
    code = """
from pathlib import Path
from memcheckup.assets.audit.export import read_export
from memcheckup.settings import Settings
taken = read_export(Path("a.csv"), Settings())
print(len(taken.users), len(taken.sample), taken.sample["user_id"].n_unique(), len(taken.secrets))
print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    *counts, kilobytes = map(int, done.stdout.split())
    assert counts == [50_000, 10_000, 500, 10]
    assert kilobytes < 1_200_000


@pytest.mark.parametrize(
    "text",
    [
        "user_id_a\r\n\r\n bo \r\n",
        "User ID\nuser_id_a\nbo\n",
        "plan,user_id\nx,user_id_a\ny,bo\nz,bo\n",
    ],
)
def test_a_list_of_users(tmp_path, text):
    (tmp_path / "users.csv").write_text(text)
    assert read_users(tmp_path / "users.csv", Settings()) == {"user_id_a", "bo"}
