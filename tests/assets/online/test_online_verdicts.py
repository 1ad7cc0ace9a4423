"""Bad canaries that must not pass, and doubts that must not hide a failure."""

from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
from line_samples import quick_validate
from log_samples import label_week

from memcheckup.assets.online.figures import compare as online
from memcheckup.assets.online.figures.notes import notes
from memcheckup.assets.online.figures.tables import tallied
from memcheckup.assets.online.results import canaries, read_weeks
from memcheckup.assets.project import Project
from memcheckup.expectations.lines import load_lines
from memcheckup.expectations.verdicts import read
from memcheckup.schema.events import EVENTS
from memcheckup.settings import Settings
from memcheckup.settings.model import LineSettings
from memcheckup.settings.online import OnlineSettings
from memcheckup.weeks import last_ended

WEEK = date(2026, 11, 2)
MONDAY = datetime(2026, 11, 2, 9, 0, 7, tzinfo=UTC)
FIFTH = OnlineSettings(canary_share=0.2)
LINES = load_lines(Settings())
TESTED = [name for name, line in LINES.items() if line.relative]
CORRECTIONS, HITS = "corrections_per_100_turns", "online_hit_rate"
BOOK, WRONG, THANKS = "Book the table.", "No, that's wrong.", "Thanks."
FOUND = [{"text": "Likes tea.", "retired": False}]


def talk(user, version, day, *turns, at=0, **first_reply):
    """A session in which each turn gets a reply."""
    start = MONDAY + timedelta(days=day, minutes=at)
    rows = [
        {
            "user_id": user,
            "session_id": f"{user} {start}",
            "timestamp": start + timedelta(seconds=2 * number + answer),
            "role": "assistant" if answer else "user",
            "text": "I booked the steakhouse." if answer else text,
            "version": version,
        }
        for number, text in enumerate(turns)
        for answer in (0, 1)
    ]
    rows[1] |= first_reply
    return rows


def arm(version, wrong, days=range(7), users=None, marks=lambda tenth: {}, skip=0):
    """One session a user. `wrong` tenths of them correct the reply. `marks` mark it by tenth."""
    users = users or (140 if version == "v1" else 560)
    return [
        talk(
            f"{version}{at}",
            version,
            days[at // 10 % len(days)],
            BOOK,
            WRONG if at % 10 < wrong else THANKS,
            **marks(at % 10),
        )
        for at in range(skip, users)
    ]


@pytest.fixture
def judged(models):
    def judged(*talks, now=MONDAY + timedelta(days=30), lost=(), rules=FIFTH):
        rows = [row for each in talks for row in each]
        events = pl.DataFrame(rows, schema=EVENTS)
        events = events.with_columns(event_key=pl.int_range(pl.len()).cast(pl.String))
        stored = label_week(events, WEEK, "v1", rules, models, now, dict(lost), buckets=1)
        tables = {name: tallied(name, table.lazy()) for name, table in stored.items()}
        found = read(online.figures(tables, rules, TESTED), LINES, LineSettings(), quick_validate)
        return found | {"notes": " ".join(notes(tables))}

    return judged


GOOD, AWFUL, CONTROL = arm("v1", 1), arm("v1", 10), arm("control", 4)


def test_users_who_suffer_and_are_moved_stay_in_the_figures(judged):
    def status(turns):
        suffering = [talk(f"v1{at}", "v1", at % 7, BOOK, *turns, at=1) for at in range(28)]
        moved = [talk(f"v1{at}", "control", at % 7, BOOK, THANKS, at=9) for at in range(28)]
        reading = judged(*GOOD, *suffering, *moved, *CONTROL)[CORRECTIONS]
        assert "28 of the canary's 140 users" in reading.reason
        return reading.status, reading.n

    assert judged(*GOOD, *CONTROL)[CORRECTIONS].outcome == "better"
    assert status([WRONG] * 9) == ("fail", 560)
    assert status([THANKS]) == ("inconclusive", 336)


def test_users_who_were_moved_out_last_week_are_missed(judged):
    before = arm("v1", 0, days=range(-7, 0), users=170)
    out = [talk(f"v1{at}", "control", at % 7, BOOK) for at in range(140, 170)]
    assert "30 of the 170" in judged(*before, *out, *GOOD, *CONTROL)[CORRECTIONS].reason


def thumbs(down=(), up=()):
    return lambda tenth: {"feedback": -1 if tenth in down else 1 if tenth in up else None}


@pytest.mark.parametrize(
    ("canary", "control", "status", "figures"),
    [
        (thumbs(), thumbs(down=(6, 7, 8, 9)), "inconclusive", (5, 5)),
        (thumbs(down=(9,)), thumbs(down=(6, 7, 8, 9)), "inconclusive", (5, 5)),
        (thumbs(up=range(1, 8)), thumbs((8,), range(1, 8)), "inconclusive", (5, 5)),
        (thumbs(down=(6, 7, 8, 9)), thumbs(), "inconclusive", (5, 5)),
        (thumbs(down=(6, 7, 8, 9)), thumbs(down=(9,)), "fail", (25, 10)),
        (thumbs(up=(6, 7, 8, 9)), thumbs(down=(6, 7, 8, 9)), "pass", (5, 25)),
    ],
)
def test_thumbs_count_only_where_both_arms_log_them(judged, canary, control, status, figures):
    reading = judged(*arm("v1", 1, marks=canary), *arm("control", 1, marks=control))[CORRECTIONS]
    assert (reading.status, (reading.value, reading.control)) == (status, figures)


def test_a_canary_whose_users_give_a_thumbs_down_and_leave_does_not_pass(judged):
    leaving = [talk(f"v1{at}", "v1", at % 7, BOOK, at=5, feedback=-1) for at in range(60)]
    assert "may leave" in judged(*GOOD, *leaving, *CONTROL)[CORRECTIONS].reason


def hits(tenths):
    return lambda tenth: {"retrieved": FOUND if tenth < tenths else []}


@pytest.mark.parametrize(
    ("tenths", "bots", "found", "status"),
    [
        (4, 1, FOUND, "fail"),
        (7, 4, FOUND, "fail"),
        (9, 1, [], "inconclusive"),
        (9, 1, FOUND, "pass"),
    ],
)
def test_bots_sway_no_rate(judged, tenths, bots, found, status):
    pings = [
        talk(f"bot{at % bots}", "v1", at % 7, BOOK, at=at, retrieved=found) for at in range(400)
    ]
    week = judged(*arm("v1", 1, marks=hits(tenths)), *pings, *arm("control", 4, marks=hits(9)))
    assert (week[HITS].status, week[HITS].value) == (status, tenths / 10)
    assert week[CORRECTIONS].value == 5 and f"bots are: {bots} in the canary" in week["notes"]


def test_a_few_users_who_are_busy_because_they_suffer_are_no_bots(judged):
    suffering = [talk(f"v1{at}", "v1", at, BOOK, *[WRONG] * 29, at=1) for at in range(7)]
    assert judged(*arm("v1", 4), *suffering, *CONTROL)[CORRECTIONS].status != "pass"
    assert judged(*arm("v1", 7), *suffering, *CONTROL)[CORRECTIONS].n == 280 + 7 * 30


def test_a_canary_that_logs_only_its_hits_does_not_pass(judged):
    canary = arm("v1", 1, marks=lambda tenth: {"retrieved": FOUND if tenth < 4 else None})
    reading = judged(*canary, *arm("control", 4, marks=hits(9)))[HITS]
    assert (reading.value, reading.status) == (1, "inconclusive")


@pytest.mark.parametrize(
    ("days", "before", "said"),
    [
        ([0, 6], [], "no rows on its Tuesday, Wednesday, Thursday, Friday or Saturday"),
        ([0, 1, 3, 4, 5, 6], [-7, -6, -4, -3, -2, -1], "no rows on its Wednesday"),
        (range(5), range(-7, 0), "no rows on its Saturday or Sunday"),
        (range(5), range(-7, -2), None),
    ],
)
def test_a_week_needs_each_day_that_its_traffic_should_have_had(judged, days, before, said):
    earlier = arm("control", 0, before, users=70) if before else []
    reading = judged(*earlier, *arm("v1", 1, days), *arm("control", 4, days))[CORRECTIONS]
    assert said in reading.reason if said else reading.status == "pass"


def test_a_stray_user_does_not_fill_a_missing_day(judged):
    stray = [talk("stray", "v1", day, BOOK) for day in range(7)]
    pulled = arm("v1", 1, range(4))
    assert "canary has almost no rows" in judged(*pulled, *stray, *CONTROL)[CORRECTIONS].reason
    week = judged(*pulled, *stray, *arm("control", 4, range(4)))
    assert "log has almost no rows" in week[CORRECTIONS].reason


def test_nobody_is_owed_a_reply_to_a_closing_thanks(judged):
    def status(*talks):
        return judged(*(t[:-1] if t[2]["text"] == THANKS else t for t in talks))[CORRECTIONS]

    assert (status(*AWFUL, *CONTROL).status, status(*GOOD, *CONTROL).status) == ("fail", "pass")


def mute(talks):
    return [[row for row in each if row["role"] == "user"] for each in talks]


@pytest.mark.parametrize(
    ("talks", "more", "status"),
    [
        ([*arm("v1", 10, range(4), 80), *CONTROL], {}, "fail"),
        ([*AWFUL, *CONTROL], {"now": MONDAY + timedelta(days=6)}, "fail"),
        ([*arm("v1", 10, users=25), *arm("control", 1, users=100)], {}, "fail"),
        ([*arm("v1", 10, users=5), *arm("control", 0, users=20)], {}, "inconclusive"),
        ([*AWFUL, *CONTROL], {"lost": {"v1": 40}}, "fail"),
        ([*AWFUL, *CONTROL], {"lost": {"control": 600}}, "inconclusive"),
        ([*AWFUL, *arm("control", 1)], {"rules": OnlineSettings()}, "fail"),
        ([*AWFUL, *CONTROL], {"rules": OnlineSettings(canary_share=0.5)}, "inconclusive"),
        ([*mute(AWFUL[:42]), *AWFUL[42:], *CONTROL], {}, "fail"),
        ([*arm("v1", 4), *mute(CONTROL[:400]), *CONTROL[400:]], {}, "inconclusive"),
        # Monday and Tuesday are hard days for both arms, and the canary has only those.
        (
            [
                *arm("v1", 9, range(2), 40),
                *arm("control", 9, range(2), 160),
                *arm("control", 0, range(2, 7), skip=160),
            ],
            {},
            "inconclusive",
        ),
    ],
)
def test_a_doubt_hides_only_a_failure_that_it_can_explain(judged, talks, more, status):
    reading = judged(*talks, **more)[CORRECTIONS]
    assert reading.doubts and reading.status == status


def test_a_week_that_is_not_full_still_fails_on_its_hit_rate(judged):
    days = [0, 6]
    week = judged(*arm("v1", 1, days, marks=hits(4)), *arm("control", 4, days, marks=hits(9)))
    assert (week[HITS].status, week[CORRECTIONS].status) == ("fail", "inconclusive")


@pytest.mark.parametrize(
    ("canary", "control", "active", "judged_ago", "dark"),
    [
        ([2, 1], [2, 1], True, 1, False),
        ([2, 1, 0], [2, 1, 0], True, 1, False),
        ([0], [1, 0], True, 0, False),
        ([3], [3, 2, 1], True, 1, True),
        ([2, 0], [2, 0], True, 1, True),
        ([9], [9], True, 9, False),
        ([3], [3, 2, 1], False, 3, False),
    ],
)
def test_the_latest_week_that_has_ended_is_judged(
    tmp_path, canary, control, active, judged_ago, dark
):
    """Weeks are counted back from this one."""

    def monday(ago):
        return last_ended("UTC") - timedelta(weeks=ago - 1)

    rows = [
        f"{version},s{ago},{monday(ago)}T00:00:01Z,user,Hi,{version}\n"
        for version, weeks in (("v1", canary), ("control", control))
        for ago in weeks
    ]
    log, settings = tmp_path / "log.csv", tmp_path / "checkup.toml"
    log.write_text("user_id,session_id,timestamp,role,text,version\n" + "".join(rows))
    settings.write_text(f'[versions.v1]\nsystem = "builtin:flat"\nactive = {str(active).lower()}')
    project = Project.open(settings)
    project.logs.ingest([log])
    results, week = read_weeks(project, "v1")
    assert week == monday(judged_ago)
    assert ("cannot stand in" in results[week].problem) == dark
    assert canaries(project, [monday(control[-1])]) == ["v1"] * active
