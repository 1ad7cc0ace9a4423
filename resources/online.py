"""Step 4's work: a week of log rows in, one judged row per case out. No text leaves here."""

from collections.abc import Mapping
from datetime import date, datetime

import polars as pl

from memcheckup import weeks
from memcheckup.logs.order import is_unordered
from memcheckup.resources.judges.conflicts import ConflictJudge
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.panel import Panel
from memcheckup.resources.judges.preferences import PreferenceJudge
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.models import Models
from memcheckup.resources.review.ledger import PERSON
from memcheckup.settings.online import OnlineSettings

REVISION = 2
"""Raised whenever a change here or in a judge can alter a stored row."""

_SESSION = ("user_id", "session_id")
_CASE = ("event_key", "user_id", "session_id", "timestamp", "arm")
_IS_USER = pl.col("role") == "user"
_IS_REPLY = pl.col("role") == "assistant"
_HAS_WORDS = pl.col("text") != ""
LAST_REPLY = pl.when(_IS_REPLY & _HAS_WORDS).then("text").forward_fill().over(_SESSION)


def label_week(
    events: pl.DataFrame,
    week: date,
    version: str,
    settings: OnlineSettings,
    models: Models,
    now: datetime,
    lost: Mapping[str | None, int],
    panel: Panel | None = None,
) -> dict[str, pl.DataFrame]:
    """`events` holds every version's rows in `weeks.window(week)`.

    `lost` counts the week's quarantined rows by version, with None where that is not known.
    `panel` brings people's labels and fitted thresholds.
    """
    start, end = weeks.bounds(week, settings.timezone)
    time = pl.col("timestamp")
    events = (
        events.filter(time.is_between(*weeks.window(week, settings.timezone), closed="left"))
        # Rows of one instant keep the order in which the log store gave them.
        .sort("user_id", "timestamp", maintain_order=True)
        .with_columns(
            pl.col("text").fill_null(""),
            in_week=time.is_between(start, end, closed="left"),
            began_in_week=time.min().over(_SESSION).is_between(start, end, closed="left"),
        )
    )
    users = _users(events, version, settings)
    compared = users.filter(pl.col("arm").is_in(["canary", "control"]))
    rows = events.join(compared, on="user_id", maintain_order="left")

    this_week = events.filter("in_week")
    closing = rows.filter(
        "in_week",
        _IS_REPLY,
        pl.col("feedback") < 0,
        _IS_USER.cum_sum(reverse=True).over(_SESSION) == 0,
    )
    about = {
        "week": week,
        "ended": now >= end,
        "canary_rows": int((this_week["version"] == version).sum()),
        "control_rows": int((this_week["version"] == settings.control).sum()),
        "canary_lost": lost.get(version, 0),
        "control_lost": lost.get(settings.control, 0),
        "unplaced_lost": lost.get(None, 0),
        "looked_back": bool((events["timestamp"] < start).any()),
        "users_in_both_arms": int((users["arm"] == "both").sum()),
        "canary_closing_dislikes": int((closing["arm"] == "canary").sum()),
        "control_closing_dislikes": int((closing["arm"] == "control").sum()),
        "simulated": bool(rows["simulated"].any() or this_week["simulated"].any()),
    }
    return {
        "week": pl.DataFrame([about]),
        "users": users,
        "turns": _corrections(rows, panel).join(
            _repeats(rows.filter(time < end), models, panel),
            on="event_key",
            how="left",
            maintain_order="left",
        ),
        "sessions": _sessions(rows),
        "lookups": _lookups(rows, models),
        "preferences": _preferences(rows, models),
    }


def _users(events: pl.DataFrame, version: str, settings: OnlineSettings) -> pl.DataFrame:
    """Everyone with rows in the week: "canary", "control", "other" or "both" (several arms).

    `days` are those on which the user has rows: 1 for Monday to 7 for Sunday.
    """
    seen, control = pl.col("version"), settings.control
    day = pl.col("timestamp").dt.convert_time_zone(settings.timezone).dt.weekday()
    return (
        events.filter(pl.col("in_week") | pl.col("began_in_week"))
        .group_by("user_id", maintain_order=True)
        .agg(
            arm=pl.when(~seen.is_in([version, control]).any())
            .then(pl.lit("other"))
            .when(seen.n_unique() > 1)
            .then(pl.lit("both"))
            .when(seen.first() == control)
            .then(pl.lit("control"))
            .otherwise(pl.lit("canary")),
            days=day.filter("in_week").unique().sort(),
        )
    )


def _repeats(rows: pl.DataFrame, models: Models, panel: Panel | None) -> pl.DataFrame:
    """The week's questions. Those of the days before are only there to be repeated."""
    turns = rows.filter(_IS_USER)
    asking = [text for text in turns["text"].unique() if is_question(text)]
    questions = turns.filter(pl.col("text").is_in(asking)).select(
        "event_key", "user_id", "timestamp", "text", judged="in_week"
    )
    found = (panel.repeats if panel else RepeatJudge(models).find)(questions, weeks.LOOK_BACK)
    return (
        questions.hstack(found)
        .with_columns(repeat_of=pl.col("event_key").gather(pl.col("earlier")))
        .filter("judged")
        .select(
            "event_key",
            repeat=pl.col("earlier").is_not_null(),
            repeat_of="repeat_of",
            repeat_judge="judge",
        )
    )


def _corrections(rows: pl.DataFrame, panel: Panel | None) -> pl.DataFrame:
    # A reply may come as several messages, and a thumb on any of them is about the next turn.
    exchange = (*_SESSION, "turns_before")
    turns = (
        rows.with_columns(
            reply=LAST_REPLY,
            turns_so_far=_IS_USER.cum_sum().over(_SESSION),
            unordered=is_unordered(),
            turns_before=(_IS_USER.cum_sum() - _IS_USER.cast(pl.UInt32)).over(_SESSION),
        )
        .with_columns(
            thumb=pl.col("feedback").replace(0, None).min().over(exchange),
            answered=(_IS_REPLY & _HAS_WORDS).any().over(*_SESSION, "turns_so_far"),
        )
        .filter(_IS_USER, "in_week")
    )
    pairs = turns.filter(pl.col("thumb").is_null()).select("reply", "text").drop_nulls().unique()
    asked = pairs.rows()
    found = (
        panel.corrects(asked) if panel else [(v, False) for v in CorrectionJudge().corrects(asked)]
    )
    verdicts = pl.DataFrame(found, {"verdict": pl.Boolean, "labelled": pl.Boolean}, orient="row")
    # An arm with no replies has nothing to correct, which is not a rate of zero.
    has_replies = (pl.col("answered") | pl.col("reply").is_not_null()).any().over("arm")
    return turns.join(
        pairs.hstack(verdicts),
        on=["reply", "text"],
        how="left",
        maintain_order="left",
    ).select(
        *_CASE,
        "answered",
        "unordered",
        correction=pl.when(has_replies).then(pl.coalesce(pl.col("thumb") < 0, "verdict", False)),
        correction_judge=pl.when(pl.col("thumb").is_not_null())
        .then(pl.lit("feedback"))
        .when(pl.col("reply").is_null())
        .then(pl.lit("no reply"))
        .when("labelled")
        .then(pl.lit(PERSON))
        .otherwise(pl.lit("cues")),
    )


def _sessions(rows: pl.DataFrame) -> pl.DataFrame:
    flag = pl.col("task_completed")
    sessions = (
        rows.filter("began_in_week")
        .group_by(_SESSION, maintain_order=True)
        .agg(
            pl.first("event_key", "timestamp", "arm"),
            turns=_IS_USER.sum(),
            completed=flag.any(),
            turns_to_completion=_turns_to_completion(),
            marked=flag.is_not_null().any(),
            denied=(~flag).any(),
        )
        .filter(pl.col("turns") > 0)
    )
    # An arm with no mark at all does not log completion. But where the log only ever marks
    # success, a canary with no mark may have had none, and that must not go unseen.
    only_success = pl.col("marked").any() & ~pl.col("denied").any()
    logged = pl.col("marked").any().over("arm") | (only_success & (pl.col("arm") == "canary"))
    return sessions.select(
        *_CASE, "turns", "turns_to_completion", completed=pl.when(logged).then("completed")
    )


def _turns_to_completion() -> pl.Expr:
    """User turns up to the first row marked as completed."""
    flag, turns = pl.col("task_completed").fill_null(False), _IS_USER.cum_sum()
    # A mark on every row describes the session and not a moment in it.
    return pl.when(flag.all()).then(turns.last()).otherwise(turns.filter(flag).first())


def _lookups(rows: pl.DataFrame, models: Models) -> pl.DataFrame:
    results, field = pl.col("retrieved").list, pl.element().struct.field
    lookups = rows.filter("in_week", pl.col("retrieved").is_not_null()).select(
        *_CASE,
        hit=results.len() > 0,
        texts=results.eval(field("text").replace("", None).drop_nulls()),
        retired=results.eval(field("retired").drop_nulls()),
    )
    conflicts = ConflictJudge(models).any_conflict(lookups["texts"].to_list())

    def shown(column: str) -> pl.Expr:
        """A log that never gives this field cannot show a rate of zero."""
        return (pl.col(column).list.len() > 0).any().over("arm")

    return lookups.with_columns(conflict=pl.Series(conflicts, dtype=pl.Boolean)).select(
        *_CASE,
        "hit",
        conflict=pl.when(shown("texts")).then("conflict"),
        conflict_judge=pl.lit("nli"),
        stale=pl.when(shown("retired")).then(pl.col("retired").list.any()),
    )


def _preferences(rows: pl.DataFrame, models: Models) -> pl.DataFrame:
    """One row for each session of the week to which an earlier preference applies."""
    sessions = (
        rows.filter(pl.col("session_id").n_unique().over("user_id") > 1)
        .group_by(_SESSION, maintain_order=True)
        .agg(
            pl.first("event_key", "timestamp", "arm"),
            judged=pl.first("began_in_week"),
            said=pl.col("text").filter(_IS_USER),
            said_at=pl.col("timestamp").filter(_IS_USER),
            replies=pl.col("text").filter(_IS_REPLY & _HAS_WORDS),
        )
    )
    return (
        sessions.hstack(PreferenceJudge(models).check(sessions))
        .with_columns(stated_in=pl.col("session_id").gather(pl.col("earlier")))
        .filter(pl.col("kept").is_not_null())
        .select(*_CASE, "kept", "stated_in", "judge")
    )
