"""A version's stored weeks, and the one that its verdict rests on."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from memcheckup.assets.online.figures import cached
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import week_stale
from memcheckup.expectations.verdicts import verdict, withheld
from memcheckup.lang import N_, join
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.card import MetricResult, Week
from memcheckup.schema.trust import ONLINE_KINDS
from memcheckup.weeks import last_ended

_CURE = N_("Run `memcheckup backfill`.")


@dataclass(frozen=True)
class WeekResult:
    week: Week
    attempt: Attempt | None
    problem: str | None
    """Why it has no current figures."""
    full: bool = False


def read_weeks(
    project: Project, version: str, among: Collection[date] | None = None
) -> tuple[dict[date, WeekResult], date | None]:
    """Every week in which the version has log rows, measured or not, and the one to judge it by.

    That is the log's latest week that has ended, of those `among`. An earlier one never stands in
    for it, since a canary that was pulled has a week that is not full, or has no rows at all.
    """
    logged = sorted(project.log_weeks().get(version, ()))
    results = {week: read_week(project, version, week) for week in logged}
    entry = project.settings.versions.get(version)
    known = logged if entry and not entry.active else project.logs.weeks()
    asked = [w for w in known if logged and w >= logged[0] and (among is None or w in among)]
    if not asked:
        return results, None
    ended = last_ended(project.settings.online.timezone)
    judged = min(asked[-1], ended) if asked[0] <= ended else asked[0]
    if judged not in results:
        problem = N_(
            "It has no log rows in the week of {week}, and an earlier week cannot stand "
            "in. If its canary is over, set `active = false` for this version.",
            week=judged,
        )
        results[judged] = _unmeasured(problem)
    return dict(sorted(results.items())), judged


def canaries(project: Project, weeks: Collection[date]) -> list[str]:
    """The versions that have rows in these weeks, or that should: they did in the week before, or
    they ever did and the settings have them as active."""
    logged, declared = project.log_weeks(), project.settings.versions

    def expected(version: str, own: set[date]) -> bool:
        if version in declared:
            return declared[version].active and any(min(own) < week for week in weeks)
        return any(week - timedelta(days=7) in own for week in weeks)

    return [
        version
        for version in project.versions()
        if (own := logged.get(version)) and (not own.isdisjoint(weeks) or expected(version, own))
    ]


def _unmeasured(problem: str) -> WeekResult:
    return WeekResult(Week(verdict="inconclusive", metrics={}, notes=(problem,)), None, problem)


def pooled(project: Project, results: Collection[WeekResult]) -> dict[str, MetricResult]:
    full = [result.attempt for result in results if result.attempt and result.full]
    # Real weeks are never pooled with simulated ones, nor with those of another judge.
    kinds = [(a.end and a.end.judge, project.week(a).simulated) for a in full]
    alike = [a for a, kind in zip(full, kinds, strict=True) if kind == kinds[-1]]
    if len(alike) < 2:
        return {}
    return project.judge(
        cached.pooled(
            project.cache, alike, project.settings.online, project.tested, project.columns
        )
    )


def read_week(project: Project, version: str, week: date) -> WeekResult:
    attempt = project.store.current("online", version, week)
    if attempt is None or attempt.end is None or not attempt.done:
        problem = N_("The week of {week} has log rows and no finished result.", week=week)
        return _unmeasured(join((problem, _CURE)))
    found = project.week(attempt)
    readings, notes, stale = project.judge(found.figures), list(found.notes), None
    if week_stale(project, week, attempt):
        changed = N_(
            "The log rows or settings of the week of {week} have changed since.", week=week
        )
        stale = join((changed, _CURE))
        readings, notes = withheld(readings, stale), [stale, *notes]
    judges = (project.judges.trust(kind, attempt.end) for kind in ONLINE_KINDS)
    notes = [*notes, *(judge.sentence for judge in judges if judge.state == "failed")]
    expectations = project.expectations("online", attempt, bool(stale))
    shown = Week(
        verdict=verdict(readings.values(), expectations),
        metrics=readings,
        expectations=expectations,
        simulated=found.simulated,
        notes=tuple(notes),
    )
    return WeekResult(shown, attempt, stale, found.full and not stale)
