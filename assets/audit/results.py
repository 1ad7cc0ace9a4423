"""A version's stored audits, as its card shows them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

import polars as pl

from memcheckup.assets.audit import figures, findings
from memcheckup.assets.offline.results import StepResult, finished, unfinished
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import Change, audit_stale
from memcheckup.errors import CheckupError
from memcheckup.lang import N_
from memcheckup.metrics.measures import Tables
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.audit import FINDING_KINDS, Audit, FindingKind, WorstUser
from memcheckup.schema.figure import Figure

_WORST_USERS = 5
_WHY_STALE = {
    Change.JUDGES: N_("The judges have changed since this audit. Run it again."),
    Change.WEEK: N_("The store has a weekly audit, and it has not run for over a week."),
}


def latest(project: Project, version: str) -> Attempt | None:
    """Finished or not, so that an earlier week never stands in for one that crashed."""
    return next((attempt for _week, attempt in _by_week(project, version)), None)


def result(project: Project, version: str, week: date | None = None) -> StepResult | None:
    """That week's, or else the latest."""
    attempt = project.store.current("audit", version, week) if week else latest(project, version)
    if attempt is None:
        return None
    if not attempt.done:
        return unfinished(project, attempt)
    change = None if week else audit_stale(project, version, attempt)
    readings = project.judge(_figures(project, attempt))
    counts = figures.tally(attempt.tables)
    stale = _WHY_STALE[change] if change else None
    found = finished(project, "audit", attempt, readings, counts, stale)
    notes = (*_notes(attempt.tables), *_unchanged(project, version, attempt))
    return replace(found, report=found.report.model_copy(update={"notes": notes}))


def summary(project: Project, version: str, attempt: Attempt) -> Audit | None:
    """As a stored card has it: with no real id, and with text only if the settings ask."""
    if attempt.end is None or not attempt.done:
        return None
    users, rows = attempt.tables["users"], attempt.tables["memories"]
    counts = _counts(attempt.tables)
    audit = Audit(
        week=date.fromisoformat(attempt.folder.parent.name),
        memories=int(users["memories"].sum()),
        users=len(users),
        judged=len(rows),
        sampled=_is_sampled(attempt.tables),
        counts={kind: int(counts.filter(kind=kind)["n"].sum()) for kind in FINDING_KINDS},
        worst_users=tuple(_worst_users(users, counts)),
        weeks={
            str(week): _figures(project, each)
            for week, each in reversed([*_by_week(project, version)])
            if each.end and each.done and each.end.judge == attempt.end.judge
        },
    )
    if project.settings.audit.card_text:
        # Whoever may not read the findings, or has deleted them, still gets a card.
        with suppress(CheckupError):
            worst = findings.worst(findings.read(project.store, version, attempt), real_ids=False)
            return audit.model_copy(update={"worst_findings": worst})
    return audit


def revealed(audit: Audit, rows: pl.DataFrame) -> Audit:
    """With real ids and text, for the person who asked for it. `rows` are its findings."""
    real = dict(rows.select("pseudonym", "user").iter_rows())
    users = tuple(it.model_copy(update={"user": real[it.user]}) for it in audit.worst_users)
    worst = findings.worst(rows, real_ids=True)
    return audit.model_copy(update={"worst_users": users, "worst_findings": worst})


def _by_week(project: Project, version: str) -> Iterator[tuple[date, Attempt]]:
    """The latest first."""
    for week in sorted(project.store.weeks(version, "audit"), reverse=True):
        if attempt := project.store.current("audit", version, week):
            yield week, attempt


def _figures(project: Project, attempt: Attempt) -> dict[str, Figure]:
    name, kind = ("audit", str(attempt.folder)), dict[str, Figure]
    return project.cache.derived(
        kind, name, attempt.identity, lambda: figures.figures(attempt.tables)
    )


def _counts(tables: Tables) -> pl.DataFrame:
    """`n` for each `user` and `kind` that has findings."""
    judged = tables["memories"].filter(pl.col("kind") != "secret").group_by("user", "kind").len("n")
    secrets = tables["users"].select("user", kind=pl.lit("secret"), n="secrets")
    return pl.concat([secrets.filter(pl.col("n") > 0), judged], how="vertical_relaxed")


def _worst_users(users: pl.DataFrame, counts: pl.DataFrame) -> Iterator[WorstUser]:
    """Those with the most findings, and of equals the one with the fewest memories."""
    sums = counts.group_by("user").agg(pl.col("n").sum()).join(users, on="user")
    worst = sums.sort(-pl.col("n"), "memories", "user").head(_WORST_USERS)
    for user, memories in worst.select("user", "memories").iter_rows():
        own: dict[FindingKind, int] = dict(counts.filter(user=user).select("kind", "n").iter_rows())
        found = {kind: own[kind] for kind in FINDING_KINDS if kind in own}
        yield WorstUser(user=user, memories=memories, findings=found)


def _is_sampled(tables: Tables) -> bool:
    sound = tables["users"].filter(~pl.col("failed"))
    unread = sound["memories"].sum() > len(tables["memories"])
    return unread or figures.totals(tables).unlisted_users > 0


def _notes(tables: Tables) -> Iterator[str]:
    users, rows, about = tables["users"], tables["memories"], figures.totals(tables)
    sample = {"judged": len(rows), "some": rows["user"].n_unique()}
    if about.unlisted_users:
        yield N_(
            "This is a sample: {some:,} of {users:,} users were listed, and {judged:,} memories "
            "judged. `audit.most_memories` sets its size.",
            judged=len(rows),
            some=len(users),
            users=len(users) + about.unlisted_users,
        )
    elif _is_sampled(tables):
        yield N_(
            "This is a sample by user: {judged:,} of {memories:,} memories, from {some:,} of "
            "{users:,} users. All were searched for secrets. `audit.most_memories` sets its size.",
            memories=users["memories"].sum(),
            users=len(users),
            **sample,
        )
    if about.retired:
        yield N_("Retired memories that were skipped: {n:,}.", n=about.retired)
    if failed := users["failed"].sum():
        yield N_("Users who were left out after an error: {n:,}.", n=failed)
    if 0 < (logged := int(rows["logged"].sum())) < len(rows):
        yield N_("The logs can speak for {some:,} of {n:,} memories.", some=logged, n=len(rows))


def _unchanged(project: Project, version: str, attempt: Attempt) -> Iterator[str]:
    """An export that nobody refreshes would look like a store that never drifts."""
    week, content = attempt.folder.parent.name, attempt.end and attempt.end.inputs
    earlier = ((day, each) for day, each in _by_week(project, version) if str(day) < week)
    day, before = next(earlier, (None, None))
    if content and before and before.end and before.end.inputs == content:
        yield N_("The export is the very same file as in the week of {week}.", week=day)
