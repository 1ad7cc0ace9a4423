import gzip
import io
import json
from datetime import UTC, datetime
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from log_samples import ALWAYS, comparable, counts, delimited, jsonl, quarantined, row, store_at

from memcheckup.assets.online.events.files import find_logs
from memcheckup.canary import in_canary
from memcheckup.errors import InputError
from memcheckup.readers import growth
from memcheckup.readers.records import MAX_LINE_CHARACTERS, MAX_NESTING, MAX_TEXT_CHARACTERS
from memcheckup.schema.events import EVENTS

OLD = {"text": "住在北京", "retired": True}
NOTHING = {"task_completed": None, "feedback": None, "retrieved": None}
ROWS = [
    row('He said "no", twice;\nthen left', user_id="007", **NOTHING),
    row(
        "NULL",
        "2026-11-02T09:15:07Z",
        user_id="007",
        role="assistant",
        task_completed=True,
        feedback=-1,
        retrieved=[OLD],
    ),
    row("我的订单在哪里？", "2026-11-13T21:40:30Z", user_id="7", version="v2", **NOTHING),
    row(
        "已经发货了",
        "2026-11-13T21:41:00Z",
        user_id="7",
        role="assistant",
        version="v2",
        task_completed=False,
        feedback=1,
        retrieved=[],
    ),
]
CSV = delimited(ROWS)


def timed(write):
    return [one | {"timestamp": write(datetime.fromisoformat(one["timestamp"]))} for one in ROWS]


def lines(rows):
    return "\n".join(map(json.dumps, rows)).encode()


def parquet(rows):
    buffer = io.BytesIO()
    pl.DataFrame(rows).write_parquet(buffer)
    return buffer.getvalue()


def workbook():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        book.add_worksheet("Read me").write(0, 0, "An export")
        rows = timed(lambda time: time.replace(tzinfo=None))
        for part in (rows[:2], rows[2:]):
            sheet = book.add_worksheet()
            sheet.write(0, 0, "November")
            sheet.write_row(2, 1, list(ROWS[0]))
            for at, one in enumerate(part, 3):
                one |= {"user_id": 7} if one["user_id"] == "7" else {}
                cells = [json.dumps(v) if isinstance(v, list) else v for v in one.values()]
                sheet.write_row(at, 1, cells)
    return buffer.getvalue()


SAVED = {
    "plain.csv": CSV.encode(),
    "windows.csv": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf16.txt": delimited(ROWS, "\t").encode("utf-16"),
    "chinese.csv": CSV.encode("gb18030"),
    "semicolons.csv": ("sep=;\n" + delimited(ROWS, ";")).encode(),
    "titled.csv": ("Chat log, November\n\n" + CSV + "\n,,,,,,,,\n").encode(),
    "joined.csv": (delimited(ROWS[:2]) + "\ufeff" + delimited(ROWS[2:])).encode(),
    "shouted.csv": CSV.replace("user_id", " User ID")
    .replace("assistant", "ASSISTANT ")
    .replace("control", "Control")
    .encode(),
    "retyped.csv": CSV.replace(",user,", ",ｕｓｅｒ.,").replace(",-1,", ",-1.00E+00,").encode(),
    "seconds.csv": delimited(timed(datetime.timestamp)).encode(),
    "american.csv": delimited(timed(lambda t: t.strftime("%m/%d/%Y %I:%M:%S %p"))).encode(),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "plain.jsonl": lines(ROWS),
    "milliseconds.json": lines(timed(lambda time: int(time.timestamp() * 1000))),
    "list.json": json.dumps(ROWS, indent=2).encode("utf-16"),
    "list.jsonl": json.dumps(ROWS).encode(),
    "envelope.json": json.dumps({"page": [1], "data": ROWS}, indent=1).encode(),
    "texts.parquet": parquet(ROWS),
    "typed.parquet.gz": gzip.compress(parquet(timed(lambda time: time))),
    "sheets.xlsx": workbook(),
}


def ingest(tmp_path, content, name="log.csv", online=None, **logs):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    store = store_at(tmp_path / "store", online, **logs)
    return store.ingest([tmp_path / name]), store.events(*ALWAYS)


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_events(tmp_path, name):
    report, events = ingest(tmp_path, SAVED[name], name)
    assert counts(report) == [(4, 0, 0, 0)]
    assert events.schema == EVENTS
    users = [
        {"user_id": n, "session_id": n + 1, "simulated": False, "own": None} for n in (0, 0, 2, 2)
    ]
    expected = [one | user for one, user in zip(timed(lambda time: time), users, strict=True)]
    assert comparable(store_at(tmp_path / "store")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2026-11-13T13:05:00Z",
        "2026-11-13 21:05:00",
        "2026-11-13 21:05",
        "2026-11-13T08:05:00.000-05:00",
        "2026-11-13 15:05:00+02",
        "2026-11-13T09:35:00.000000-0330",
        "2026-11-13 18:35:00 +0530 IST",
        "2026-11-13 13:05:00 UTC",
        "2026-11-13T21:05:00+08:00[Asia/Shanghai]",
        "2026/11/13 下午9:05",
        "2026年11月13日 21时05分00秒",
        "13.11.2026 21:05",
        "11/13/26 9:05 PM",
        "Fri, 13 Nov 2026 13:05:00 GMT",
        "Fri Nov 13 2026 21:05:00 GMT+0800 (中国标准时间)",
        "Fri Nov 13 21:05:00 2026",
        "November 13, 2026 at 9:05 pm",
        "13/Nov/2026:13:05:00 +0000",
        "20261113T130500Z",
        "20261113210500",
        "1794575100",
        "1794575100000",
        "1794575100000000000",
        "46339.8784722222",
    ],
)
def test_spellings_of_one_time(tmp_path, text):
    _, events = ingest(
        tmp_path, delimited([row(timestamp=text)]), online={"timezone": "Asia/Shanghai"}
    )
    assert events["timestamp"].to_list() == [datetime(2026, 11, 13, 13, 5, tzinfo=UTC)]


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "2026-02-30 10:00:00",
        "0",
        "1970-01-01T00:00:00Z",
        "1.79458E+12",
        "2026-11-02 09:00 CST",
        "２",
        "٢٠٢٦٠",
        "2026-03-29 02:30:00",
        "9" * 40,
    ],
)
def test_times_that_cannot_be_trusted_are_quarantined(tmp_path, text):
    content = delimited([row(), row(timestamp=text)])
    report, _ = ingest(tmp_path, content, online={"timezone": "Europe/Berlin"})
    [(line, reason)] = quarantined(report)
    assert line == 3 and "time" in reason


def test_day_and_month_are_never_guessed(tmp_path):
    content = delimited([row(timestamp="02/11/2026 10:00")])
    with pytest.raises(InputError, match=r"line 2: .*02/11/2026.*date_order"):
        ingest(tmp_path, content)
    assert ingest(tmp_path, content, date_order="dmy")[1]["timestamp"][0].month == 11
    assert ingest(tmp_path, content, date_order="mdy")[1]["timestamp"].dt.month().to_list() == [2]


def test_dates_alone_need_a_time_format(tmp_path):
    content = delimited([row(timestamp="2026-11-02")])
    with pytest.raises(InputError, match="no time of day"):
        ingest(tmp_path, content)
    _, events = ingest(tmp_path, content, online={"timezone": "Asia/Tokyo"}, time_format="%Y-%d-%m")
    assert events["timestamp"][0] == datetime(2026, 2, 10, 15, tzinfo=UTC)


def test_an_hour_that_came_twice_is_noted(tmp_path):
    content = delimited([row(timestamp="2026-10-25 02:30:00")])
    report, events = ingest(tmp_path, content, online={"timezone": "Europe/Berlin"})
    assert events["timestamp"][0].hour == 0 and "twice" in report.notes[0]


def test_a_bad_csv_row_costs_only_itself(tmp_path):
    start = "alice,s1,2026-11-02T09:15:00Z"
    report, events = ingest(
        tmp_path,
        f"""user_id,session_id,timestamp,role,text,version
{start},user,"two
lines",v2
{start},user,"never closed,v2
{start},user,kept,v2
{start},user,"also, kept",v2
{start},user,one, comma,v2
{start},system,be brief,v2
{start},wizard,secret words,v2
{start},user,no arm,
{start},user,bad arm,../x
1.23457E+17,s1,2026-11-02T09:15:00Z,user,rounded,v2
{start},user,cut sh""",
    )
    assert counts(report) == [(3, 0, 7, 1)]
    assert events["text"].to_list() == ["also, kept", "kept", "two\nlines"]
    assert [line for line, _ in quarantined(report)] == [4, 7, 9, 10, 11, 12, 13]
    listing = Path(report.quarantine).read_text(encoding="utf-8")
    assert not any(word in listing for word in ("alice", "secret", "wizard", "../x"))


def test_a_bad_json_line_costs_only_itself(tmp_path):
    deep = json.loads("[" * MAX_NESTING + "]" * MAX_NESTING)
    content = [
        '{"user_id": "cut',
        json.dumps(row("half an emoji \ud83d")),
        "7",
        json.dumps(row("deep", extra=deep)),
        "[" * 100_000,
        json.dumps(row("x" * MAX_LINE_CHARACTERS)),
        json.dumps(row("x" * (MAX_TEXT_CHARACTERS + 1))),
        json.dumps(row("odd", retrieved="not a list")),
        json.dumps(row("odd", task_completed="perhaps")),
        json.dumps(row("line\u2028separator", extra=deep[0]), ensure_ascii=False),
    ]
    report, events = ingest(tmp_path, "\n".join(content), "log.jsonl")
    assert events["text"].to_list() == ["half an emoji \ufffd", "line\u2028separator"]
    expected = {
        1: "JSON",
        3: "object",
        4: "nested",
        5: "nested",
        6: "line is",
        7: "text is",
        8: "retrieved",
        9: "task_completed",
    }
    assert [line for line, _ in quarantined(report)] == list(expected)
    assert all(expected[line] in reason for line, reason in quarantined(report))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("log.csv", b"", "no rows"),
        ("log.csv", CSV.partition("\n")[0], "no rows"),
        ("log.csv", CSV.replace("user_id", "userr"), "Did you mean 'userr'"),
        ("log.csv", CSV.replace("feedback", "Text"), "two columns"),
        ("log.csv", delimited([row(role="system")]), "no row is a message"),
        ("log.json", json.dumps(ROWS, indent=1)[:-30], r"line \d+: this is not valid JSON"),
        ("log.json", json.dumps({"user_id": "a", "messages": ROWS}), 'messages = "messages"'),
        ("log.json", "[" * 100_000, "nested"),
        ("log.gz", SAVED["packed.csv.gz"][:-20], "cut short"),
        ("log.parquet", SAVED["texts.parquet"][:-20], "cut short"),
        ("log.xlsx", SAVED["sheets.xlsx"][:-200], "workbook"),
        ("log.xls", b"\xd0\xcf\x11\xe0", "old or password"),
    ],
    ids=range(12),
)
def test_a_file_of_no_use_is_refused(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        ingest(tmp_path, content, name)


def test_unpacking_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(growth, "FREE_BYTES", 10_000)
    with pytest.raises(InputError, match="200 times its size"):
        ingest(tmp_path, gzip.compress(b"\n" * 100_000), "log.gz")


@pytest.mark.parametrize("write", [lines, parquet])
def test_mapped_columns_and_values(tmp_path, write):
    found = [{"memory": "likes tea", "retired_at": "2026-01-01"}, {"memory": "likes coffee"}]
    record = {
        "who": {"id": 7, "chat": "c"},
        "at": 1794575100,
        "sender": "Kunde",
        "content": [{"type": "text", "text": "Hello"}, {"type": "image", "text": "a.png"}],
        "meta": json.dumps({"experiment.arm": "B", "stars": 5, "found": found}),
    }
    columns = {
        "user_id": "who.id",
        "session_id": "who.chat",
        "timestamp": "at",
        "role": "sender",
        "text": "content",
        "version": "meta.experiment.arm",
        "feedback": "meta.stars",
        "retrieved": "meta.found",
    }
    values = {"role": {"kunde": "user"}, "version": {"b": "v2"}, "feedback": {"5": 1}}
    _, events = ingest(tmp_path, write([record]), "log", columns=columns, values=values)
    memories = [{"text": "likes tea", "retired": True}, {"text": "likes coffee", "retired": None}]
    assert events.select("role", "text", "version", "feedback", "retrieved").rows() == [
        ("user", "Hello", "v2", 1, memories)
    ]


def test_a_mapping_that_finds_nothing_is_noted(tmp_path):
    report, _ = ingest(tmp_path, CSV, columns={"task_completed": "solved"})
    assert "'solved'. Check logs.columns.task_completed" in report.notes[0]


def test_users_and_arms_come_only_from_the_log_or_the_settings(tmp_path):
    rows = [row(f"u{n}", user_id=f"u{n}", version=None) for n in range(40)]
    content = delimited([*rows, row("named", version="v1"), row("nobody", user_id="NULL")])
    assert counts(ingest(tmp_path, content)[0]) == [(1, 0, 41, 0)]
    defaults = {"canary": "v2", "salt": "x", "user_id": "guest"}
    report, events = ingest(tmp_path, content, online={"canary_share": 0.5}, defaults=defaults)
    assert report.quarantine is None
    arms = {f"u{n}": "v2" if in_canary(f"u{n}", 0.5, "x") else "control" for n in range(40)}
    assert dict(events["text", "version"].rows()) == arms | {"named": "v1", "nobody": "control"}


def test_a_dialogue_keeps_its_order_and_is_completed_at_its_end(tmp_path):
    said = [("user", "yes"), ("assistant", "Sure?"), ("user", "yes"), ("tool", "ok")]
    dialogue = row(task_completed=True, turns=[{"role": role, "text": text} for role, text in said])
    content = lines([dialogue, dialogue | {"turns": []}, dialogue | {"turns": 7}])
    report, events = ingest(tmp_path, content, "log.jsonl", messages="turns")
    assert counts(report) == [(3, 0, 1, 2)]
    assert events["text", "task_completed"].rows() == [
        ("yes", None),
        ("Sure?", None),
        ("yes", True),
    ]


def test_star_goes_in_whole(tmp_path, reference_data):
    path = reference_data / "chat_logs" / "star_dialogues.jsonl"
    unfinished = {"DisconnectDuringDialogue": False, "EarlyDisconnectDuringDialogue": False}
    store = store_at(
        tmp_path,
        {"canary_share": 0.5},
        messages="messages",
        columns={"session_id": "dialogue_id", "timestamp": "ts", "task_completed": "completion"},
        values={"task_completed": unfinished},
        defaults={"canary": "v2"},
    )
    dialogues = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    total = sum(len(one["messages"]) for one in dialogues)
    distinct = {
        (one["dialogue_id"], m["role"], m["ts"], m["text"].strip())
        for one in dialogues
        for m in one["messages"]
    }
    assert counts(store.ingest([path])) == [(len(distinct), total - len(distinct), 0, 81)]
    events = store.events(*ALWAYS)
    assert events["task_completed"].sum() == sum(d["completion"] == "Complete" for d in dialogues)
    users = {one["user_id"] for one in dialogues if one["messages"]}
    arms = events.unique(["user_id", "version"])["version"]
    assert len(arms) == len(users) == 31
    assert (arms == "v2").sum() == sum(in_canary(user, 0.5) for user in users)


def test_finding_logs(tmp_path):
    base = tmp_path / "odd [name]"
    (base / "deep").mkdir(parents=True)
    logs = [jsonl(base / name, [row()]) for name in ("a.JSONL", "deep/b.jsonl.gz", "deep/c.csv")]
    for name in ("notes.md", ".hidden.csv", "~$open.xlsx"):
        (base / name).touch()
    store_at(base / "store").ingest(logs[:1])
    assert find_logs([".", "a.JSONL", "deep/../a.JSONL"], base) == logs
    assert find_logs(["**/*.csv"], base) == logs[2:]
    with pytest.raises(InputError, match=r"\*.tsv: no log file"):
        find_logs(["a.JSONL", "*.tsv"], base)
