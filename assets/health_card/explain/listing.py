"""`memcheckup cases`: the failing cases of any step. The JSON is public: only add keys to it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal

import polars as pl

from memcheckup import weeks
from memcheckup.assets.case_rows import chosen_week
from memcheckup.assets.health_card.explain.story import KINDS
from memcheckup.assets.offline import failing_cases
from memcheckup.assets.offline.results import StepResult, read_steps
from memcheckup.assets.online.events import own_ids
from memcheckup.assets.online.faults import PROBLEMS, faulty_rows
from memcheckup.assets.online.incidents.history import Message, incident_at, messages_of
from memcheckup.assets.project import Project
from memcheckup.display import wording
from memcheckup.errors import InputError
from memcheckup.lang import N_, Translatable, join
from memcheckup.metrics import online
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.measures import Difference, OfflineMetric, Reduction, Share, Tables
from memcheckup.metrics.online import OnlineMetric
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.card import FailingCase
from memcheckup.stats.records import Frozen
from memcheckup.steps import NUMBERED_STEPS, TITLES, Step

OWN_IDS_HINT = N_("For your own ids, add --logs with the source logs, or set logs.keep_ids.")


class ListedCase(FailingCase):
    """A live case is a session. Its `id` and `user` are pseudonyms, and its texts are those of its
    first fault: `returned` has the reply, and `context` what was retrieved."""

    metrics: tuple[str, ...] = ()
    """Those that it counts against."""
    time: datetime | None = None
    correction: str | None = None
    own_user_id: str | None = None
    own_session_id: str | None = None


class Listing(Frozen):
    format: Literal[1] = 1
    version: str
    week: date | None = None
    counts: dict[Step, int]
    """The failing cases of each step that was looked at, before any limit."""
    cases: tuple[ListedCase, ...]
    notes: tuple[Translatable, ...] = ()


def list_cases(
    project: Project,
    version: str,
    steps: Sequence[Step] = (),
    metrics: Sequence[str] = (),
    day: date | None = None,
    logs: Sequence[Path] = (),
    limit: int | None = None,
) -> Listing:
    """With no `steps`, of each step that has a result. `limit` applies to each step."""
    cases, counts, notes, week = list[ListedCase](), dict[Step, int](), list[str](), None
    results = read_steps(project, version, steps or NUMBERED_STEPS)
    if unrun := ", ".join(step for step in steps if step != "online" and step not in results):
        raise InputError(f"{version} has no result of: {unrun}. Run `memcheckup run {version}`.")
    for step, result in results.items():
        if result.report.reason:
            notes.append(N_("{head}: {text}", head=TITLES[step], text=result.report.reason))
        if result.attempt.done:
            found = _offline(version, step, result, metrics)
            counts[step] = len(found)
            cases += found[:limit]
    if "online" in steps or (not steps and version in project.log_weeks()):
        week, measured = chosen_week(project, version, day)
        if measured.problem:
            notes.append(N_("{head}: {text}", head=TITLES["online"], text=measured.problem))
        if measured.attempt:
            failed = [name for name, it in measured.week.metrics.items() if it.status == "fail"]
            sessions = _sessions(
                measured.attempt, [*online.METRICS, *project.columns], metrics, failed
            )
            counts["online"] = len(sessions)
            live = [*_live(project, version, week, sessions.slice(0, limit), logs)]
            if lacking := sum(case.own_session_id is None for case in live):
                unknown = N_("Sessions that these logs do not have: {n:,}.", n=lacking)
                notes.append(unknown if logs else OWN_IDS_HINT)
            cases += live
    if not counts:
        cure = f"Run `memcheckup run {version}`, or `memcheckup ingest`."
        raise InputError(" ".join([f"{version} has no stored cases.", *(notes or [cure])]))
    return Listing(
        version=version, week=week, counts=counts, cases=tuple(cases), notes=tuple(notes)
    )


def _offline(
    version: str, step: Step, result: StepResult, asked: Sequence[str]
) -> list[ListedCase]:
    """The card's failing cases, and any others of the metrics that were asked for or failed."""
    tables, k = result.attempt.tables, result.attempt.basis.k if result.attempt.basis else None
    listed = failing_cases.failing_cases(step, tables)
    found = {(case.user, case.id): case for case in listed}
    wanted = asked or [name for name, it in result.readings.items() if it.status == "fail"]
    against: dict[tuple[str, str], dict[str, None]] = {}
    for metric in OFFLINE:
        if metric.step != step or metric.measure.table not in tables:
            continue
        for row in _counted_against(metric, tables).iter_rows(named=True):
            against.setdefault(key := (row["user"], row["case"]), {})[metric.id] = None
            if metric.id in wanted and key not in found:
                label = wording.label_message(metric, k)
                found[key] = FailingCase(
                    step=step,
                    id=row["case"],
                    user=row["user"],
                    problem=N_("It counts against: {label}.", label=label),
                    asked=failing_cases.short(row["asked"] or row.get("text", "")),
                )
    told = {
        pair
        for name in KINDS.keys() & tables.keys()
        for pair in tables[name].select("user", "case").iter_rows()
    }
    return [
        ListedCase(
            **{name: value for name, value in case if name != "explain"},
            explain=wording.explain(version, *key) if key in told else None,
            metrics=tuple(against.get(key, ())),
        )
        for key, case in found.items()
        if not asked or not against.get(key, {}).keys().isdisjoint(asked)
    ]


def _counted_against(metric: OfflineMetric, tables: Tables) -> pl.DataFrame:
    """The cases that score under their best. With no best, those worse than the figure."""
    measure, higher = metric.measure, metric.better != "lower"
    rows, score = measure.scored(tables), measure.score
    if isinstance(measure, Reduction):
        return rows.filter(score > 1)
    if isinstance(measure, Difference):
        return rows.filter(~measure.of if higher else score > 0)
    if isinstance(measure, Share) and measure.ceiling is None:
        return rows.filter(score < measure.out_of - 1e-9 if higher else score > 0)
    figure = pl.lit(measure.estimate(rows).value if len(rows) else None, pl.Float64)
    return rows.filter(score < figure - 1e-9 if higher else score > figure)


def _sessions(
    attempt: Attempt, every: Sequence[OnlineMetric], asked: Sequence[str], failed: Sequence[str]
) -> pl.DataFrame:
    """The canary's sessions that have a fault: first those behind a failed line, then by time."""
    usual = [it.id for it in every if it.unit in ("share", "per_100") or it.id in failed]
    chosen = [metric for metric in every if metric.id in (asked or usual)]
    rows = pl.concat(faulty_rows(attempt, it, pl.col("arm") == "canary") for it in chosen)
    rank = pl.col("column").replace_strict({name: at for at, name in enumerate(PROBLEMS)})
    return (
        rows.sort(~pl.col("metric").is_in(list(failed)), rank, "timestamp", "event_key")
        .group_by("session_id", maintain_order=True)
        .agg(
            pl.first("user_id", "event_key", "timestamp"),
            pl.col("column", "metric").unique(maintain_order=True),
            pl.all("unsure"),
        )
    )


def _live(
    project: Project, version: str, week: date, sessions: pl.DataFrame, logs: Sequence[Path]
) -> Iterator[ListedCase]:
    names, talks = sessions["session_id"].to_list(), dict[str, list[Message]]()
    window = weeks.window(week, project.settings.online.timezone)
    for message in messages_of(project.logs.events(*window, pl.col("session_id").is_in(names))):
        talks.setdefault(message.session, []).append(message)
    own = own_ids.look_up(project.logs.folder, names, project.settings, logs)
    for row in sessions.iter_rows(named=True):
        session, key = row["session_id"], row["event_key"]
        corrections = [key] if row["column"][0] == "correction" else []
        # The rows of a stale week may be of messages that are gone.
        shown = incident_at(talks.get(session, ()), key, corrections)
        problems = [
            *map(PROBLEMS.get, row["column"]),
            failing_cases.UNSURE if row["unsure"] else None,
        ]
        own_user, own_session = own.get(session, (None, None))
        short = failing_cases.short
        yield ListedCase(
            step="online",
            id=session,
            user=row["user_id"],
            problem=join(problems),
            asked=short(shown.question.text) if shown else "",
            returned=(short(shown.reply),) if shown and shown.reply else (),
            context=tuple(short(it.text) for it in (shown and shown.retrieved) or ()),
            correction=short(shown.correction.text) if shown and shown.correction else None,
            unsure=row["unsure"],
            explain=wording.command("explain", version, session),
            metrics=tuple(row["metric"]),
            time=row["timestamp"],
            own_user_id=own_user,
            own_session_id=own_session,
        )
