"""Step 4's judging: some users' log rows in, one judged row per case out. No text leaves here.

Nothing here depends on which other users are in the bucket. `week` sees to what rests on an arm.
"""

from dataclasses import dataclass
from datetime import date

import polars as pl

from memcheckup import weeks
from memcheckup.assets.online.events.identity import in_sample
from memcheckup.assets.online.events.order import in_order, is_unordered
from memcheckup.assets.online.own_cases import own_cases
from memcheckup.resources.judges.conflicts import ConflictJudge
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.judges.preferences import PreferenceJudge
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.labels.stored import PERSON
from memcheckup.resources.models.local import Models
from memcheckup.settings.online import OnlineSettings

Tables = dict[str, pl.DataFrame]

CASE = ("event_key", "user_id", "session_id", "timestamp", "day", "arm")
_TIME = pl.col("timestamp")
_IS_USER = pl.col("role") == "user"
_SAYS = (pl.col("role") == "assistant") & (pl.col("text") != "")
LAST_REPLY = pl.when(_SAYS).then("text").forward_fill().over("session_id")


@dataclass(frozen=True)
class Canary:
    """One version in one week."""

    version: str
    week: date
    rules: OnlineSettings


def label(events: pl.DataFrame, canary: Canary, models: Models, judges: Judges) -> Tables:
    """`events` holds these users' rows of every version in `weeks.window`, in any order."""
    rules = canary.rules
    start, end = weeks.bounds(canary.week, rules.timezone)
    events = in_order(events).with_row_index("row")
    # Numbers are far quicker to group by than pseudonyms. A session's is its first row.
    events = events.with_columns(
        pl.col("text").fill_null(""),
        user=pl.col("user_id").rle_id(),
        session=pl.col("row").min().over("session_id"),
        is_user=_IS_USER,
        day=_TIME.dt.convert_time_zone(rules.timezone).dt.weekday(),
        in_week=_TIME.is_between(start, end, closed="left"),
    ).with_columns(began_in_week=pl.col("in_week").gather(pl.col("session")))
    users = _users(events, canary)
    counted = users.filter("counted")
    arm = pl.col("user").replace_strict(
        counted["user"], counted["arm"], default=None, return_dtype=pl.String
    )
    # What a user met in another arm is only the context of their own arm's cases.
    own = _arm_of_row(canary) == pl.col("arm")
    rows = (
        events.with_columns(arm=arm)
        .with_columns(
            pl.col("in_week") & own, pl.col("began_in_week") & own.gather(pl.col("session"))
        )
        .drop_nulls("arm")
    )
    talks = _as_talks(rows)

    week, dislike = pl.col("in_week"), pl.col("in_week") & pl.col("closing_dislike")
    counts = events.select(
        canary_rows=(week & (pl.col("version") == canary.version)).sum(),
        control_rows=(week & (pl.col("version") == rules.control)).sum(),
        looked_back=(start > _TIME).any(),
        **{
            f"before_{day}": pl.col("user").filter(start > _TIME, pl.col("day") == day).n_unique()
            for day in range(1, 8)
        },
        simulated=(week & pl.col("simulated")).any() | rows["simulated"].any(),
    ).hstack(
        talks.select(
            (dislike & (pl.col("arm") == name)).sum().alias(f"{name}_closing_dislikes")
            for name in ("canary", "control")
        )
    )
    repeats = _repeats(rows.filter("is_user", end > _TIME), judges)
    # Nobody is owed a reply to the "Thanks!" that ends a session.
    owed = ~pl.col("signs_off") | pl.col("repeat").is_not_null()
    turns = (
        _corrections(talks, judges)
        .join(repeats, on="row", how="left")
        .with_columns(answered=pl.when(pl.col("answered") | owed).then("answered"))
    )
    return {
        "counts": counts,
        "users": users.drop("user"),
        "turns": turns.sort("row").drop("row", "signs_off"),
        "sessions": _sessions(talks),
        "lookups": _lookups(rows, models),
        "preferences": _preferences(talks, models),
        **({"own": own_cases(talks, CASE)} if talks["own"].count() else {}),
    }


def judged_turns(events: pl.DataFrame, judges: Judges) -> pl.DataFrame:
    """The `turns` table of some users' rows, whatever their weeks and arms."""
    rows = in_order(events).with_row_index("row")
    rows = rows.with_columns(
        pl.col("text").fill_null(""),
        user=pl.col("user_id").rle_id(),
        session=pl.col("row").min().over("session_id"),
        is_user=_IS_USER,
        day=_TIME.dt.weekday(),
        arm="version",
        in_week=True,
    )
    repeats = _repeats(rows.filter("is_user"), judges)
    return _corrections(_as_talks(rows), judges).join(repeats, on="row", how="left")


def _arm_of_row(canary: Canary) -> pl.Expr:
    named = {canary.rules.control: "control", canary.version: "canary"}
    return pl.col("version").replace_strict(named, default="other", return_dtype=pl.String)


def _users(events: pl.DataFrame, canary: Canary) -> pl.DataFrame:
    """Everyone with rows in the week, in the `arm` that they began it in: "canary", "control" or
    "other". Going by the whole week would drop the users who were moved because they suffered.

    `days` are those on which the user has rows in that arm: 1 for Monday to 7 for Sunday. `moved`
    is whether they have rows in another too, and `joined` whether that is the canary. `arm_before`
    is their last in the week before. `counted` is whether their cases are judged.
    """
    arm, start = pl.col("arm"), weeks.bounds(canary.week, canary.rules.timezone)[0]
    rows = events.lazy().with_columns(arm=_arm_of_row(canary))
    before = rows.filter(start > _TIME).group_by("user").agg(arm_before=arm.last())
    return (
        rows.filter(pl.col("in_week") | pl.col("began_in_week"))
        .with_columns(own=arm == arm.first().over("user"))
        .with_columns(day=pl.when("in_week", "own").then("day"), ours=arm == "canary")
        .group_by("user", maintain_order=True)
        .agg(
            pl.first("user_id", "arm"),
            pl.all("own"),
            pl.any("ours"),
            days=pl.col("day").drop_nulls().unique().sort(),
        )
        .join(before, on="user", how="left", maintain_order="left")
        .select(
            "user",
            "user_id",
            "arm",
            "days",
            "arm_before",
            moved=~pl.col("own"),
            joined=pl.col("ours") & (arm != "canary"),
            counted=(arm == "canary")
            | ((arm == "control") & in_sample(canary.rules.control_sample)),
        )
        .collect()
    )


def _as_talks(rows: pl.DataFrame) -> pl.DataFrame:
    """One session after another, with each row's place in its own.

    Running totals over all the rows, less their value where a session opens, stand in for windows.
    """
    session, is_user = pl.col("session"), pl.col("is_user")
    talks = rows if rows["session"].is_sorted() else rows.sort("session", maintain_order=True)
    opens, total = (session != session.shift()).fill_null(True), is_user.cum_sum()
    closes = opens.shift(-1, fill_value=True)
    return talks.with_columns(
        says=_SAYS,
        opens=opens,
        turns_so_far=total - pl.when(opens).then(total - is_user).forward_fill(),
        closes=closes,
        closing_dislike=~is_user
        & (pl.col("feedback") < 0).fill_null(False)
        & (total == pl.when(closes).then(total).backward_fill()),
    )


def _repeats(turns: pl.DataFrame, judges: Judges) -> pl.DataFrame:
    """The week's questions. Those of the days before are only there to be repeated."""
    asking = [text for text in turns["text"].unique() if is_question(text)]
    questions = turns.filter(pl.col("text").is_in(asking)).select(
        "event_key", "timestamp", "text", place="row", user_id="user", judged="in_week"
    )
    return (
        questions.hstack(judges.repeats(questions, weeks.LOOK_BACK))
        .with_columns(repeat_of=pl.col("event_key").gather(pl.col("earlier")))
        .filter("judged")
        .select(
            row="place",
            repeat=pl.col("earlier").is_not_null(),
            repeat_of="repeat_of",
            repeat_judge="judge",
            repeat_unsure="unsure",
        )
    )


def _corrections(talks: pl.DataFrame, judges: Judges) -> pl.DataFrame:
    """`replied` is whether there is any reply beside the turn. `in_words` is whether its words
    correct the reply, whatever its `thumb` says."""
    opens, is_user, says = pl.col("opens"), pl.col("is_user"), pl.col("says")
    at = pl.int_range(pl.len(), dtype=pl.UInt32)
    last_reply = pl.when(says).then(at).forward_fill()
    # A reply may come as several messages, and a thumb on any of them is about the next turn.
    exchange = (opens | is_user.shift(fill_value=True)).cum_sum()
    thumb = pl.col("feedback").replace(0, None)
    turn_ends = (opens | is_user).shift(-1, fill_value=True)
    turns = talks.select(
        *CASE,
        "row",
        "text",
        "closes",
        wanted=is_user & pl.col("in_week"),
        reply=pl.col("text").gather(
            pl.when(last_reply >= pl.when(opens).then(at).forward_fill()).then(last_reply)
        ),
        unordered=is_unordered(talks),
        thumb=thumb.min().over(exchange) if talks["feedback"].count() else thumb,
        answered=pl.when(turn_ends).then(says.cum_sum()).backward_fill() > says.cum_sum(),
    ).filter("wanted")
    pairs = turns.select("reply", "text").drop_nulls().unique()
    schema = dict.fromkeys(("verdict", "labelled", "unsure"), pl.Boolean)
    verdicts = pl.DataFrame(judges.corrects(pairs.rows()), schema, orient="row")
    return turns.join(pairs.hstack(verdicts), on=["reply", "text"], how="left").select(
        "row",
        *CASE,
        "answered",
        "unordered",
        "thumb",
        signs_off=pl.col("closes") & pl.col("reply").is_not_null(),
        in_words=pl.col("verdict").fill_null(False),
        in_words_unsure=pl.col("unsure").fill_null(False),
        correction=pl.coalesce(pl.col("thumb") < 0, "verdict", False),
        correction_judge=pl.when(pl.col("thumb").is_not_null())
        .then(pl.lit("feedback"))
        .when(pl.col("reply").is_null())
        .then(pl.lit("no reply"))
        .when("labelled")
        .then(pl.lit(PERSON))
        .otherwise(pl.lit("model")),
        correction_unsure=pl.col("thumb").is_null() & pl.col("unsure").fill_null(False),
        replied=pl.col("answered") | pl.col("reply").is_not_null(),
    )


def _sessions(talks: pl.DataFrame) -> pl.DataFrame:
    """`marked` is whether the log says anything of its completion, and `denied` that it says no."""
    flag, so_far = pl.col("task_completed"), pl.col("turns_so_far")
    return (
        talks.lazy()
        .filter("began_in_week")
        .with_columns(done_at=pl.when(flag).then(so_far), done=flag.fill_null(False), denied=~flag)
        .group_by("session", maintain_order=True)
        .agg(
            pl.first(*CASE),
            pl.min("done_at"),
            pl.any("denied"),
            turns=so_far.max(),
            completed=pl.any("done"),
            throughout=pl.all("done"),
        )
        .filter(pl.col("turns") > 0)
        .select(
            *CASE,
            "turns",
            # A mark on every row describes the session and not a moment in it.
            pl.when("throughout").then("turns").otherwise("done_at").alias("turns_to_completion"),
            "completed",
            "denied",
            marked=pl.col("completed") | pl.col("denied"),
        )
        .collect()
    )


def _lookups(rows: pl.DataFrame, models: Models) -> pl.DataFrame:
    """`worded` and `flagged` are whether it shows any text, and any `retired`, true or not."""
    results, field = pl.col("retrieved").list, pl.element().struct.field
    lookups = rows.filter("in_week", pl.col("retrieved").is_not_null()).select(
        *CASE,
        hit=results.len() > 0,
        texts=results.eval(field("text").replace("", None).drop_nulls()),
        retired=results.eval(field("retired").drop_nulls()),
    )
    distinct = lookups.select("texts").filter(pl.col("texts").list.len() > 1).unique()
    conflicts = ConflictJudge(models).any_conflict(distinct["texts"].to_list())
    distinct = distinct.with_columns(conflict=pl.Series(conflicts, dtype=pl.Boolean))
    return lookups.join(distinct, on="texts", how="left", maintain_order="left").select(
        *CASE,
        "hit",
        pl.col("conflict").fill_null(False),
        conflict_judge=pl.lit("nli"),
        stale=pl.col("retired").list.any(),
        worded=pl.col("texts").list.len() > 0,
        flagged=pl.col("retired").list.len() > 0,
    )


def _preferences(talks: pl.DataFrame, models: Models) -> pl.DataFrame:
    """One row for each session of the week to which an earlier preference applies."""
    sessions = talks.filter("opens").select(*CASE, "user", "session", judged="began_in_week")
    returning = sessions.filter(pl.col("user").is_duplicated())
    messages = talks.filter(pl.col("is_user") | pl.col("says")).select(
        "session", "timestamp", "text", "is_user"
    )
    found = PreferenceJudge(models).check(returning, messages)
    stated_in = sessions.select(earlier="session", stated_in="session_id")
    return (
        returning.join(found, on="session", maintain_order="left")
        .join(stated_in, on="earlier", maintain_order="left")
        .select(*CASE, "kept", "stated_in", "judge")
    )
