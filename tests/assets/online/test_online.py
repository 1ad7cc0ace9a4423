from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from log_samples import label_week
from scipy.stats import hypergeom

from memcheckup import weeks
from memcheckup.assets.online.figures import compare as online
from memcheckup.assets.online.figures.notes import notes
from memcheckup.assets.online.figures.tables import tallied
from memcheckup.assets.online.simulate import simulate
from memcheckup.metrics.shortfall import shortfall
from memcheckup.schema.events import EVENTS
from memcheckup.schema.figure import Figure
from memcheckup.settings.online import OnlineSettings
from memcheckup.stats.arms import as_few
from memcheckup.stats.records import Estimate

WEEK = date(2026, 11, 2)
MONDAY = datetime(2026, 11, 2, tzinfo=UTC)
LATER = datetime(2027, 6, 1, tzinfo=UTC)
HALF = OnlineSettings(canary_share=0.5)
TESTED = (
    "repeat_question_rate",
    "corrections_per_100_turns",
    "turns_to_completion",
    "completion_rate",
    "personalization_consistency",
)
ASK = "Where is order 123?"


def chat(user, start, *texts, version="v1", **last):
    """A session of alternating turns, a second apart. `last` marks its last row."""
    start = MONDAY + timedelta(days=start) if isinstance(start, int | float) else start
    rows = [
        {
            "user_id": user,
            "session_id": f"{user} {start}",
            "timestamp": start + timedelta(seconds=at),
            "role": "assistant" if at % 2 else "user",
            "text": text,
            "version": version,
        }
        for at, text in enumerate(texts)
    ]
    rows[-1].update(last)
    return rows


def crowd(version, users, start=0, repeating=0):
    """Each user asks on a day from Monday to Saturday and again on Sunday, and the first
    `repeating` ask the same again."""
    return [
        chat(f"{version}{user}", start + day, f"Where is order {number}?", "Here.", version=version)
        for user in range(users)
        for day, number in ((user % 6, start), (6, start if user < repeating else start + 1))
    ]


@pytest.fixture
def label(models):
    def label(*chats, week=WEEK, settings=HALF, now=LATER, lost=()):
        rows = [row for each in chats for row in each]
        keyed = [{**row, "event_key": f"e{at}"} for at, row in enumerate(rows)]
        events = pl.DataFrame(keyed, schema=EVENTS)
        return label_week(events, week, "v1", settings, models, now, dict(lost))

    return label


def measure(tables, settings=HALF):
    tables = {name: tallied(name, table.lazy()) for name, table in tables.items()}
    return online.figures(tables, settings, TESTED)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2037, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["UTC", "Asia/Shanghai", "America/Santiago", "Asia/Tehran", "Pacific/Apia"]),
)
def test_every_instant_lies_in_its_week(time, zone):
    monday = weeks.week_of(time, zone)
    start, end = weeks.bounds(monday, zone)
    assert monday.weekday() == 0 and start <= time < end


def test_the_look_back_crosses_weeks_and_ends_at_7_days(label):
    tables = label(
        chat("across", -1, ASK),
        chat("across", 1, "where is order 123"),
        chat("just in", -5, ASK),
        chat("just in", 2, ASK),
        chat("just past", MONDAY - timedelta(days=5, seconds=1), ASK),
        chat("just past", 2, ASK),
        chat("another order", 1, ASK, "Here.", "Where is order 456?"),
        chat("greeter", 1, "How are you?", "Well.", "How are you?"),
        chat("next week", 6, ASK),
        chat("next week", 7, ASK),
    )
    assert sorted(tables["turns"].filter("repeat")["user_id"]) == ["across", "just in"]
    figure = measure(tables)["repeat_question_rate"]
    assert (figure.value, figure.n) == (2 / 6, 6)


def test_a_reworded_repeat_points_to_the_earlier_question(label):
    turns = label(
        chat("ann", -2, "How do I turn off notifications?"),
        chat("bob", 0, "How can I disable the notifications?"),
        chat("ann", 1, "How can I disable the notifications?"),
    )["turns"]
    assert turns.select("user_id", "repeat_of").rows() == [("ann", "e0"), ("bob", None)]


def test_a_week_in_which_the_clocks_go_back_has_169_hours(label):
    settings, week = OnlineSettings(timezone="America/New_York"), date(2026, 10, 26)
    start, end = weeks.bounds(week, settings.timezone)
    assert (start, end) == (datetime(2026, 10, 26, 4, tzinfo=UTC), MONDAY + timedelta(hours=5))
    second = timedelta(seconds=1)
    tables = label(
        chat("early", start - second, ASK),
        chat("ann", start, ASK),
        chat("ann", end - second, ASK),
        chat("bob", start + timedelta(hours=1), ASK),
        chat("bob", end - second, ASK),
        chat("late", end, ASK),
        week=week,
        settings=settings,
    )
    assert tables["turns"].select("user_id", "repeat").rows() == [
        ("ann", False),
        ("ann", False),
        ("bob", False),
        ("bob", True),
    ]
    assert online.is_full(tables)


def test_feedback_wins_over_the_words(label):
    disliked, liked = chat("c", 1, "Hi", "Paris.", "Hm."), chat("d", 1, "Hi", "Paris.", "Wrong!")
    disliked[1]["feedback"], liked[1]["feedback"] = -1, 1
    tables = label(
        chat("a", 1, "Hi", "你住在北京。", "不对，是杭州。", "Anything else?", "No, thanks."),
        chat("b", 1, "Hi", "Paris.", "Hm.", feedback=-1),
        disliked,
        liked,
        chat("e", 1, "Hi", "Paris.", feedback=-1),
        chat("e", 2, "That's wrong."),
    )
    assert tables["turns"].filter("correction")["user_id"].to_list() == ["a", "b", "c"]
    figures = measure(tables)
    assert figures["correction_count"].value == 3
    assert figures["corrections_per_100_turns"].value == pytest.approx(300 / 11)
    assert "1 in the canary and 0 in control" in notes(tables)[-1]


def test_a_session_belongs_to_the_week_in_which_it_began(label):
    thanked = chat("thanked", 1, "Hi", "Done.", "Thanks", "Bye.")
    thanked[1]["task_completed"] = True
    flat = [{**row, "task_completed": True} for row in chat("flat", 1, *"ababab")]
    second = timedelta(seconds=1)
    figures = measure(
        label(
            chat("before", MONDAY - second, *"abab", task_completed=True),
            chat("overrun", MONDAY + timedelta(days=7) - second, *"abab", task_completed=True),
            chat("gave up", 1, *"abababab"),
            thanked,
            flat,
        )
    )
    assert figures["completion_rate"].value == 3 / 4
    assert figures["turns_to_completion"].value == (2 + 1 + 3) / 3


def test_what_the_log_does_not_show_is_missing_and_not_zero(label):
    figures = measure(label(*crowd("v1", 2), *crowd("control", 2)))
    measured = {key for key, figure in figures.items() if figure.value is not None}
    assert measured == {"repeat_question_rate", "correction_count", "corrections_per_100_turns"}
    assert all(
        figures[key].missing == "data" and figures[key].reason for key in figures.keys() - measured
    )


def test_a_canary_that_never_completes_scores_zero_where_only_success_is_marked(label):
    tables = label(
        chat("a", 1, "a", "b"), chat("b", 1, "a", "b", version="control", task_completed=True)
    )
    figure = measure(tables)["completion_rate"]
    assert (figure.value, figure.control, figure.worsening.value) == (0, 1, 1)


def test_an_empty_week_measures_nothing(label):
    tables = label()
    assert {figure.missing for figure in measure(tables).values()} == {"data"}
    assert not online.is_full(tables) and not online.is_simulated(tables)


def test_retrieval_health(label):
    def lookup(*memories):
        found = [{"text": text, "retired": retired} for text, retired in memories]
        return chat("ann", 1, "Hi", "Hello.", retrieved=found)

    austin, seattle = "User lives in Austin.", "User lives in Seattle."
    figures = measure(
        label(
            lookup(),
            lookup((austin, False)),
            lookup((austin, True)),
            lookup((austin, True), (seattle, False)),
            chat("ann", 2, "Hi", "No look-up."),
        )
    )
    rates = [figures[f"online_{name}_rate"].value for name in ("hit", "stale", "conflict")]
    assert rates == [3 / 4, 2 / 4, 1 / 4]
    assert measure(label(lookup((austin, None))))["online_stale_rate"].missing == "data"


def test_a_user_who_is_moved_counts_in_the_arm_that_they_began_the_week_in(label):
    tables = label(
        chat("moved out", 1, ASK, task_completed=True),
        chat("moved out", 2, ASK, version="control", retrieved=[]),
        chat("moved on Monday", -1, ASK, version="control"),
        chat("moved on Monday", 1, ASK),
    )
    assert tables["turns"].select("user_id", "arm", "repeat").rows() == [
        ("moved on Monday", "canary", True),
        ("moved out", "canary", False),
    ]
    assert (len(tables["sessions"]), len(tables["lookups"])) == (2, 0)
    assert "count in their first: 1." in notes(tables)[1]


def test_a_sound_week_raises_no_doubt_and_a_worse_canary_shows(label):
    tables = label(*crowd("v1", 60, repeating=40), *crowd("control", 60, repeating=5))
    figure = measure(tables)["repeat_question_rate"]
    assert not figure.doubts and figure.worsening.low > 0
    alone = online.figures(tables, HALF, ["repeat_question_rate", "completion_rate"])
    assert alone["repeat_question_rate"].worsening.low > figure.worsening.low


def test_each_doubt(label):
    def doubts(*chats, settings=HALF, **options):
        figures = measure(label(*chats, settings=settings, **options), settings)
        return " ".join(figures["repeat_question_rate"].doubts)

    canary, control = crowd("v1", 30), crowd("control", 30)
    assert doubts(*canary, *control) == ""
    assert "only 29 users" in doubts(*canary[2:], *control)
    assert "Control has no" in doubts(*canary)
    assert "no rows on its Sunday" in doubts(*canary[::2], *control[::2])
    assert "had not ended" in doubts(*canary, *control, now=MONDAY + timedelta(days=6.9))
    tenth = OnlineSettings(canary_share=0.1)
    assert "do not fit" in doubts(*canary, *control, settings=tenth)
    others = [each for number in range(2, 10) for each in crowd(f"v{number}-", 30)]
    assert doubts(*canary, *control, *others, settings=tenth) == ""


def arm(version, *texts, users=70, days=range(7), **last):
    """Each user has one session, on one of the days."""
    return [
        chat(f"{version}{at}", days[at % len(days)], *texts, version=version, **last)
        for at in range(users)
    ]


TALK = ("Hi", "You live in Leeds.", "No, that's wrong.", "Sorry.")
CORRECTIONS = "corrections_per_100_turns"


@pytest.mark.parametrize(
    ("lost", "share"),
    [
        ({"v1": 14, "control": 14, "v9": 500}, None),
        ({"v1": 15}, "5.1% of the canary's"),
        ({"control": 70}, "20.0% of control's"),
        ({"v1": 10, None: 10}, "6.7% of the canary's"),
    ],
)
def test_a_week_that_lost_over_5_percent_of_an_arm_decides_nothing(label, lost, share):
    tables = label(*arm("v1", *TALK), *arm("control", *TALK), lost=lost)
    doubts = measure(tables)[CORRECTIONS].doubts
    assert share in doubts[0] if share else not doubts
    assert bool(online.pooled([tables], HALF, TESTED)) == (not share)
    assert f"counts: {lost.get('v1', 0)} in the canary" in notes(tables)[1]


def test_a_canary_that_replies_less_is_not_corrected_less(label):
    talking = arm("v1", *TALK)
    mute = [[row for row in each if row["role"] == "user"] for each in talking]

    def corrections(silent):
        tables = label(*mute[:silent], *talking[silent:], *arm("control", *TALK))
        figure = measure(tables)[CORRECTIONS]
        assert online.pooled([tables], HALF, TESTED)[CORRECTIONS].doubts == figure.doubts
        return figure

    assert (corrections(70).value, corrections(70).missing) == (None, "system")
    assert "50% of the canary's user turns and 100% of control's" in corrections(35).doubts[0]
    assert not corrections(3).doubts
    assert measure(label(*mute))["correction_count"].missing == "data"


def test_a_canary_that_stops_showing_what_control_shows_is_blocked(label):
    shown = {"retrieved": [{"text": "Likes tea.", "retired": False}], "task_completed": False}
    hidden = ("completion_rate", "online_hit_rate", "online_conflict_rate", "online_stale_rate")

    def missing(users):
        figures = measure(label(*arm("v1", *TALK, users=users), *arm("control", *TALK, **shown)))
        assert figures["personalization_consistency"].missing == "data"
        return {figures[name].missing for name in hidden}

    assert (missing(70), missing(1)) == ({"system"}, {"data"})


@given(st.integers(0, 400), st.integers(1, 400), st.floats(0, 1), st.floats(0, 1))
def test_chance_is_fishers_exact_test(own, others, ours, theirs):
    few, many = int(own * ours), int(others * theirs)
    chance = hypergeom.cdf(few, own + others, few + many, own)
    assert as_few(few, own, many, others) == pytest.approx(chance, rel=1e-6)


def test_turns_in_an_unknown_order_leave_only_the_lines_that_need_it_open(label):
    talk = ("Is order 1 late?", *TALK[1:])
    chats = [*arm("v1", *talk, task_completed=True), *arm("control", *talk, task_completed=True)]
    assert not any(measure(label(*chats))[name].doubts for name in TESTED)
    tied = [[row | {"timestamp": each[0]["timestamp"]} for row in each] for each in chats]
    figures = measure(label(*tied))
    assert {name for name in TESTED if figures[name].doubts} == {CORRECTIONS, "turns_to_completion"}
    assert figures[CORRECTIONS].value == 50
    assert not measure(label(*tied[:3], *chats[3:]))[CORRECTIONS].doubts


def test_each_arm_needs_a_full_week_where_an_empty_day_cannot_be_chance(label):
    def doubt(canary=range(7), control=range(7), users=140):
        tables = label(
            *arm("v1", "Hi", "Hello.", days=canary, users=users),
            *arm("control", "Hi", "Hello.", days=control, users=140),
        )
        return None if online.is_full(tables) else measure(tables)[CORRECTIONS].doubts[0]

    assert doubt() is None and doubt(range(6), users=30) is None
    assert "the canary has no rows on its Sunday." in doubt(range(6))
    assert "control has no rows on its Monday." in doubt(control=range(1, 7))
    assert "Tuesday, Wednesday" in doubt([0], users=30)
    assert "Friday or Saturday." in doubt([0, 6])


def test_pooling_counts_returning_users_once_and_pays_for_the_looks(label):
    def week(number, *more):
        start = 7 * number
        chats = (*crowd("v1", 40, start, 10), *crowd("control", 40, start, 10), *more)
        return label(*chats, week=WEEK + timedelta(days=start))

    first = week(0, chat("mover", 1, ASK, version="control"))
    unfinished = label(chat("ann", 29, ASK), week=WEEK + timedelta(days=28))
    assert online.pooled([unfinished], HALF, TESTED) == {}
    both = [first, week(2, chat("mover", 15, ASK)), unfinished]
    figure = online.pooled(both, HALF, TESTED)["repeat_question_rate"]
    assert (figure.n, figure.control_n, figure.users, figure.weeks) == (160, 161, 40, 2)
    weekly = measure(first)["repeat_question_rate"]
    looked = online.pooled([first], HALF, TESTED)["repeat_question_rate"]
    assert looked.worsening.high > weekly.worsening.high and looked.high > weekly.high


def test_shortfall():
    figure = Figure(worsening=Estimate(value=0, low=-0.4, high=0.5), users=100)
    assert shortfall(figure, 0.25) == (
        "About 300 more canary users, or 7 more weeks, would decide this."
    )
    assert "too few cases" in shortfall(Figure(), 0.25)


def test_the_simulated_logs_are_seeded_and_what_is_planted_is_found(models):
    options = {"weeks": 2, "users": 40, "share": 0.3, "truth": True}
    log = simulate(1, WEEK, **options)
    assert log.equals(simulate(1, WEEK, **options))
    events = log.with_columns(
        event_key=pl.int_range(pl.len()).cast(pl.String),
        feedback=pl.lit(None, pl.Int8),
        own=pl.lit(None, EVENTS["own"]),
    )
    tables = label_week(events, WEEK, "v1", HALF, models, LATER, {})
    assert online.is_simulated(tables) and online.is_full(tables)
    week = events.filter(pl.col("timestamp") >= MONDAY, pl.col("version") != "v2")

    def planted(name, key="event_key"):
        return set(week.filter(pl.col("planted") == name)[key])

    turns, preferences = tables["turns"], tables["preferences"]
    corrections = set(turns.filter("correction")["event_key"])
    assert len(corrections & planted("correction")) >= 0.8 * len(planted("correction")) > 0
    assert len(corrections - planted("correction")) <= 0.04 * len(turns)
    assert set(preferences.filter(~pl.col("kept"))["session_id"]) == planted("broken", "session_id")
    repeats = set(turns.filter("repeat")["event_key"])
    assert repeats <= planted("repeat") and len(repeats) >= 0.8 * len(planted("repeat")) > 0

    texts = set(events["text"])
    for table in tables.values():
        for column in table.select(pl.col(pl.String)):
            assert texts.isdisjoint(column)
