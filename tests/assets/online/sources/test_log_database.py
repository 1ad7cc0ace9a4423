"""Logs from a SQL query, on a real PostgreSQL server."""

import json
import sqlite3
import tracemalloc
import uuid
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import psycopg2
import pytest
import servers
from harness import WEEK, stored_bytes
from log_samples import ALWAYS, comparable, jsonl, row, store_at, survey
from proxy import Proxy
from sqlalchemy import make_url
from ticking import Daemon

from memcheckup.assets.names import Names, partition_key
from memcheckup.assets.online.sources import due_weeks
from memcheckup.assets.online.sources.database import query_week
from memcheckup.assets.online.sources.ledger import WeekRead, record
from memcheckup.assets.online.sources.reading import Reading
from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.pipelines.instance import open_instance
from memcheckup.weeks import bounds, last_ended

HALF = "[online]\ncanary_share = 0.5\n"
DAYS = timedelta(days=7)
IN_WEEK = "WHERE timestamp >= :start AND timestamp < :end"
QUERY = f"SELECT * FROM chat {IN_WEEK}"
COLUMNS = "user_id text, session_id text, timestamp timestamptz, role text, text text, version text"


@pytest.fixture
def warehouse(postgres, team, monkeypatch):
    """A schema with an empty table `chat`, which the project reaches through a proxy."""
    schema, url = f"s{uuid.uuid4().hex}", make_url(postgres)
    with closing(psycopg2.connect(postgres)) as connection, Proxy(url.port) as proxy:
        connection.autocommit, cursor = True, connection.cursor()
        cursor.execute(f"CREATE SCHEMA {schema}; SET search_path = {schema}")
        cursor.execute(f"CREATE TABLE chat ({COLUMNS})")
        url = url.set(port=proxy.port, query={"options": f"-csearch_path={schema}"})
        monkeypatch.setenv("WAREHOUSE", url.render_as_string(hide_password=False))

        def project(query=QUERY, extra=HALF, url="${WAREHOUSE}"):
            team.settings(f'{extra}\n[logs.sql]\nurl = "{url}"\nquery = {json.dumps(query)}')
            return Project.open(team.folder / "checkup.toml")

        def load(week=WEEK, **shape):
            with team.log("rows.csv", week, **shape).open() as file:
                cursor.copy_expert("COPY chat FROM STDIN CSV HEADER", file)

        def fill(count, week=WEEK):
            cursor.execute(
                "INSERT INTO chat SELECT 'u' || n, 's', %s + n * interval '1 second', 'user', "
                "repeat(md5(n::text), 10), 'v2' FROM generate_series(1, %s) n",
                (bounds(week, "UTC")[0], count),
            )

        yield SimpleNamespace(
            run=cursor.execute, proxy=proxy, project=project, load=load, fill=fill
        )


def read(project, *weeks):
    reading = Reading(project, lambda events: None)
    reading.weeks(weeks)
    return reading


def repeats(card, week=WEEK):
    return card["versions"]["v2"]["weeks"][str(week)]["metrics"]["repeat_question_rate"]


def test_typed_columns_read_like_their_file_forms(warehouse, tmp_path):
    user = "6f1c2b1e-0000-4000-8000-00000000abcd"
    warehouse.run(
        "CREATE TABLE typed (user_id uuid, session_id numeric, timestamp timestamptz, role text,"
        " text jsonb, meta json, retrieved text[], feedback numeric, task_completed boolean,"
        " event_id bytea);"
        "INSERT INTO typed VALUES"
        " (%(u)s, 12345678901234567890, '2026-03-02 17:00:00.25+08', 'user', %(asked)s, %(arm)s,"
        "  NULL, NULL, false, 'a'),"
        " (%(u)s, 12345678901234567890, '2026-03-02 09:00:05Z', 'assistant', '\"在杭州。\"',"
        "  %(arm)s,"
        "  ARRAY['Lives in \"杭州\"', 'a,b'], -1.00, true, 'b'),"
        " (%(u)s, 7, '2026-03-02 09:00:09Z', 'assistant', '\"No.\"', %(arm)s,"
        "  '{}', 'NaN', NULL, NULL)",
        {"u": user, "asked": '[{"type": "text", "text": "Where?"}]', "arm": '{"arm": "v2"}'},
    )
    who = {"user_id": user, "session_id": "12345678901234567890", "version": "v2"}
    found = ['Lives in "杭州"', "a,b"]
    reply = who | {"role": "assistant"}
    rows = [
        row("Where?", "2026-03-02T09:00:00.25Z", **who, task_completed=False),
        row(
            "在杭州。",
            "2026-03-02T09:00:05Z",
            **reply,
            retrieved=found,
            feedback=-1,
            task_completed=True,
        ),
        row("No.", "2026-03-02T09:00:09Z", **reply | {"session_id": "7"}, retrieved=[]),
    ]
    (files := store_at(tmp_path / "files")).ingest([jsonl(tmp_path / "a.jsonl", rows)])
    mapped = '[logs.columns]\nversion = "meta.arm"'
    project = warehouse.project(f"SELECT * FROM typed {IN_WEEK}", mapped)
    assert read(project, WEEK).report.files[0].new == 3
    assert comparable(project.logs) == comparable(files)


@pytest.mark.parametrize("kind", ["timestamptz", "timestamp", "sqlite"])
def test_a_week_is_that_of_the_settings_zone(warehouse, team, kind):
    times = [
        "2026-03-01 23:59:59",
        "2026-03-02 00:00:01",
        "2026-03-08 23:59:59",
        "2026-03-09 00:00:01",
    ]
    insert = "INSERT INTO chat VALUES " + ", ".join(
        f"('u', 's', '{at}{'+08' * (kind == 'timestamptz')}', 'user', '{at} 50% :a', 'v2')"
        for at in times
    )
    if kind == "sqlite":
        with closing(sqlite3.connect(team.folder / "logs.db")) as database:
            database.executescript(f"CREATE TABLE chat ({COLUMNS}); {insert}")
    else:
        warehouse.run(f"ALTER TABLE chat ALTER timestamp TYPE {kind}; {insert}")
    project = warehouse.project(
        f"-- Bob's :note\n{QUERY} AND text LIKE '%50% :a' AND role <> ';'; -- the end",
        '[online]\ntimezone = "Asia/Shanghai"',
        "sqlite:///logs.db" if kind == "sqlite" else "${WAREHOUSE}",
    )
    reading = read(project, WEEK)
    assert (reading.error, reading.report.weeks) == (None, (WEEK,))
    assert project.logs.events(*ALWAYS)["text"].str.head(19).to_list() == times[1:3]


def test_a_dropped_result_loses_and_doubles_nothing(warehouse):
    warehouse.fill(5, WEEK - DAYS), warehouse.fill(3000)
    project, warehouse.proxy.cut_after = warehouse.project(), 700_000
    error = read(project, WEEK - DAYS, WEEK).error
    assert (error.exit_code, f"week of {WEEK}: cannot be read" in str(error)) == (4, True)
    assert (warehouse.proxy.cuts, project.logs.events(*ALWAYS).height) == (1, 5)
    assert due_weeks.lacking(project, [WEEK]) == [WEEK, WEEK + DAYS]
    warehouse.proxy.cut_after = None
    assert [file.new for file in read(project, WEEK - DAYS, WEEK).report.files] == [0, 3000]
    assert project.logs.events(*ALWAYS).height == 3005


def test_rows_are_streamed(warehouse, tmp_path):
    warehouse.fill(20_000)
    settings = warehouse.project().settings
    query_week(settings, WEEK - DAYS, tmp_path)
    tracemalloc.start()
    file, rows = query_week(settings, WEEK, tmp_path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (rows, peak < file.stat().st_size / 2) == (20_000, True)
    assert warehouse.proxy.asked.count(b"FETCH FORWARD") >= 20, "the server holds the rest"


def test_late_rows_are_added_and_a_mended_query_replaces_the_week(warehouse):
    warehouse.fill(3)
    read(project := warehouse.project(), WEEK)
    warehouse.run("DELETE FROM chat"), warehouse.fill(5)
    warehouse.run("DELETE FROM chat WHERE user_id = 'u1'")
    [file] = read(project, WEEK).report.files
    assert (file.new, file.duplicates, project.logs.events(*ALWAYS).height) == (2, 2, 5)
    columns = "user_id, session_id, timestamp, role, text, 'v3' AS version"
    project = warehouse.project(QUERY.replace("*", columns))
    assert WEEK in due_weeks.lacking(project, [WEEK])
    read(project, WEEK)
    assert project.logs.events(*ALWAYS)["version"].to_list() == ["v3"] * 4


def test_the_session_cannot_write(warehouse):
    warehouse.fill(1), warehouse.run("CREATE SEQUENCE counter")
    error = read(warehouse.project(QUERY.replace("*", "*, nextval('counter')")), WEEK).error
    assert "read-only transaction" in str(error)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("SELECT * FROM chat", ":start and :end"),
        ("SELECT * FROM chat WHERE timestamp >= :start -- AND timestamp < :end", ":start and :end"),
        ("SELECT * FROM chat WHERE timestamp BETWEEN ':start' AND ':end'", "unquoted"),
        (f"{QUERY} AND version = :arm", "no other"),
        (f"{QUERY}; COMMIT", "one statement"),
        (QUERY.replace("chat", "chats"), '"chats" does not exist'),
        (QUERY.replace("*", "*, role"), "two columns are called 'role'"),
    ],
)
def test_a_bad_query_is_refused_at_its_line(warehouse, query, said):
    with pytest.raises(InputError, match=r"checkup\.toml, line 8") as raised:
        raise read(warehouse.project(query), WEEK).error
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("postgres://checkup:Wr0ng-word@{place}/postgres", "password authentication failed"),
        ("postgresql://checkup:Wr0ng@word@{place}/postgres", "%40"),
        ("checkup Wr0ng-word", "cannot be read"),
        ("postgresql+pg8000://checkup:Wr0ng-word@{place}/postgres", "pip install pg8000"),
        ("sqlite:///gone.db", "no such database"),
        ("${{NOT_SET_ANYWHERE}}", "NOT_SET_ANYWHERE"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(warehouse, url, said):
    url = url.format(place=f"{servers.HOST}:{warehouse.proxy.port}")
    error = read(warehouse.project(url=url), WEEK).error
    assert (said in str(error), "Wr0ng" in str(error), error.__context__) == (True, False, None)


def test_the_default_is_the_week_just_ended_and_any_that_were_missed(warehouse):
    project, last = warehouse.project(), last_ended("UTC")
    assert due_weeks.by_default(project) == [last - DAYS, last, last + DAYS]
    how, before = due_weeks.query_stamp(project.settings), last - 3 * DAYS
    then = WeekRead(at=bounds(before, "UTC")[1] + timedelta(hours=6), rows=1, how=how)
    record(project, {}, dict.fromkeys([before - DAYS, before, before + DAYS], then))
    assert due_weeks.by_default(project) == [before + at * DAYS for at in range(5)]


def test_ingest_and_backfill_give_the_figures_of_the_files(warehouse, team, monkeypatch):
    warehouse.load(repeating=60), warehouse.load(WEEK + DAYS), warehouse.load(WEEK + 2 * DAYS)
    # Only the look-back shows that the next week's question is a repeat.
    late = f"'v2-{WEEK + DAYS}-14', 'late', '{WEEK + timedelta(days=6)} 20:00Z', 'user'"
    warehouse.run(f"INSERT INTO chat VALUES ({late}, 'How do I bake bread?', 'v2')")
    warehouse.project()
    asked = ("--weeks", f"{WEEK + DAYS}..{WEEK + DAYS}")
    around = [str(WEEK + at * DAYS) for at in range(3)]
    assert team.json("backfill", *asked, "--dry-run").card["backfill"]["fetch"] == around
    assert not warehouse.proxy.asked
    filled = team.json("backfill", *asked)
    assert repeats(filled.card, WEEK + DAYS)["value"] == 11 / 200
    assert team.json("backfill", *asked, "--dry-run").card["backfill"] == {
        "plan": [],
        "errors": {},
        "fetch": [],
    }

    done = team.json("ingest", "--weeks", WEEK)
    assert (done.code, done.only["week"], repeats(done.card)["n"]) == (1, str(WEEK), 201)
    assert [(f["path"], f["duplicates"]) for f in done.card["ingest"]["files"]] == [
        (f"logs.sql, week of {WEEK}", 401)
    ]
    empty = team("ingest")
    assert (empty.code, "The query gave no rows" in empty.err) == (2, True)
    team("ingest", "rows.csv", *asked).assert_refused("--weeks")
    seen = stored_bytes(team.store) + f"{filled}{done}{empty}".encode()
    assert servers.PASSWORD.encode() not in seen
    monkeypatch.delenv("WAREHOUSE")
    assert team("card").code == 0


def test_a_csat_column_fails_its_line_and_raises_exactly_one_alert(warehouse, team, hook):
    rows = survey(
        300, last_ended("UTC"), v2=(5, 4, 4, 3, 3, 4, 5, 1, 2, 4), control=(5, 4, 4, 5, 3)
    )
    warehouse.run(
        "ALTER TABLE chat ADD csat numeric(2, 1);"
        "INSERT INTO chat SELECT * FROM json_populate_recordset(NULL::chat, %s)",
        (json.dumps(rows, default=str),),
    )
    csat = '[metrics.csat]\ncolumn = "csat"\nbetter = "higher"\n'
    warehouse.project(extra=HALF + hook.setting + csat)
    for _ in range(2):
        done = team.json("ingest")
        assert (done.code, done.having("fail")) == (1, {"csat"})
    [alert] = hook.messages
    assert "csat = 3.50, control 4.20" in alert["message"]


def test_the_schedule_and_the_ui_read_the_database(warehouse, team, hook):
    last = last_ended("UTC")
    warehouse.load(last, repeating=60), warehouse.load(repeating=30), warehouse.load(WEEK - DAYS)
    project = warehouse.project(extra=HALF + hook.setting)
    with open_instance(project) as instance:
        loaded = build_definitions(team.folder / "checkup.toml")
        daemon, warehouse.proxy.cut_after = Daemon(loaded, instance), 0
        assert daemon.follow(daemon.tick("weekly"), "weekly_checkup")
        assert hook.messages == [], "a database that is down is not a week with no rows"
        assert str(last - 5 * DAYS) in instance.get_dynamic_partitions("memcheckup_week")
        warehouse.proxy.cut_after = None
        assert not daemon.follow(daemon.tick("weekly"), "weekly_checkup")
        [alert] = hook.messages
        assert "repeat_question_rate" in alert["message"]

        Names().register(instance, [], [WEEK])
        loaded.resolve_job_def("online_checkup").execute_in_process(
            instance=instance,
            partition_key=partition_key("v2", WEEK),
            tags={"dagster/backfill": "b"},
        )
    assert [*project.logs.weeks()] == [WEEK - DAYS, WEEK, last]
    assert repeats(team.json("card").card)["value"] == 30 / 200
    assert servers.PASSWORD.encode() not in stored_bytes(team.store)
