"""Small logs and stores for the tests of log intake."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import polars as pl
from harness import WEEK

from memcheckup.assets.online.cases import Canary, label
from memcheckup.assets.online.events.store import LogStore
from memcheckup.assets.online.week import week_tables
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.labels.stored import StoredLabels
from memcheckup.settings import Settings
from memcheckup.weeks import window

ALWAYS = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)


def row(text="Where is my order?", timestamp="2026-11-02T09:15:00Z", **fields):
    who = {"user_id": "alice", "session_id": "s1", "timestamp": timestamp, "role": "user"}
    return who | {"text": text, "version": "control"} | fields


def survey(users, week=WEEK, **arms):
    """A full week with one session for each user. Each arm's users give its ratings in turn."""
    monday = datetime(week.year, week.month, week.day, 9, tzinfo=UTC)
    return [
        row(
            "Thanks.",
            str(monday + timedelta(days=at % 7)),
            user_id=f"{arm}-{week}-{at}",
            version=arm,
            csat=ratings[at % len(ratings)],
        )
        for arm, ratings in arms.items()
        for at in range(users)
    ]


def store_at(folder, online=None, **logs):
    return LogStore(folder, Settings.model_validate({"logs": logs, "online": online or {}}))


def label_week(events, week, version, rules, models, now, lost, buckets=2):
    """A week's stored tables, each row as one case. Users are dealt into buckets."""
    canary, judges = Canary(version, week, rules), Judges(Settings(), models, None, StoredLabels)
    events = events.filter(pl.col("timestamp").is_between(*window(week, rules.timezone), "left"))
    dealt = (events.filter(pl.col("user_id").hash() % buckets == at) for at in range(buckets))
    with week_tables(
        (label(part, canary, models, judges) for part in dealt), canary, now, lost
    ) as t:
        tables = {name: table.collect() for name, table in t.items()}
    return {
        name: table
        if name == "week"
        else table.sort("user_id", maintain_order=True).with_columns(cases=1)
        for name, table in tables.items()
    }


def jsonl(path, rows):
    lines = (json.dumps(one, ensure_ascii=False) + "\n" for one in rows)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def delimited(rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    for one in rows:
        writer.writerow({k: json.dumps(v) if isinstance(v, list) else v for k, v in one.items()})
    return text.getvalue()


def comparable(store):
    """A store's events with users and sessions numbered, since pseudonyms differ by store."""
    numbers = {}
    events = store.events(*ALWAYS).drop("event_key").to_dicts()
    for event in events:
        for name in ("user_id", "session_id"):
            event[name] = numbers.setdefault(event[name], len(numbers))
    return events


def counts(report):
    """New, duplicates, quarantined and skipped, for each file."""
    found = [(one.new, one.duplicates, one.quarantined, one.skipped) for one in report.files]
    assert [sum(one) for one in found] == [one.rows for one in report.files]
    assert min(map(min, found)) >= 0
    return found


def quarantined(report):
    with open(report.quarantine, encoding="utf-8-sig", newline="") as file:
        return [(int(one["line"]), one["reason"]) for one in csv.DictReader(file)]
