"""A version's stored weeks, and the one that its verdict rests on."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from memcheckup.card.model import Reading, Week
from memcheckup.card.trust import ONLINE_KINDS
from memcheckup.expectations.readings import verdict
from memcheckup.resources.cards.offline import withheld
from memcheckup.resources.logs import figures
from memcheckup.resources.project import Project
from memcheckup.resources.store import Attempt

_CURE = "Run `memcheckup backfill`."


@dataclass(frozen=True)
class WeekResult:
    week: Week
    attempt: Attempt | None
    problem: str | None
    """Why it has no current figures."""
    full: bool = False


def read_weeks(project: Project, version: str) -> dict[date, WeekResult]:
    """Every week in which the version has log rows, measured or not."""
    logged = project.log_weeks().get(version, set())
    return {week: read_week(project, version, week) for week in sorted(logged)}


def judged_week(results: dict[date, WeekResult], among: Collection[date] | None) -> date | None:
    """The latest full week. One that is still to be measured may be full, so it counts too."""
    weeks = [week for week in results if among is None or week in among]
    return max([w for w in weeks if results[w].full or results[w].problem] or weeks, default=None)


def pooled(project: Project, results: Collection[WeekResult]) -> dict[str, Reading]:
    full = [result.attempt for result in results if result.attempt and result.full]
    # Real weeks are never pooled with simulated ones, nor with those of another judge.
    kinds = [(a.end and a.end.judge, project.week(a).simulated) for a in full]
    alike = [a for a, kind in zip(full, kinds, strict=True) if kind == kinds[-1]]
    if len(alike) < 2:
        return {}
    return project.judge(
        figures.pooled(project.cache, alike, project.settings.online, project.tested)
    )


def read_week(project: Project, version: str, week: date) -> WeekResult:
    attempt = project.store.current("online", version, week)
    if attempt is None or attempt.end is None or not attempt.done:
        problem = f"The week of {week} has log rows and no finished result. {_CURE}"
        return WeekResult(Week(verdict="inconclusive", metrics={}, notes=(problem,)), None, problem)
    found = project.week(attempt)
    readings, notes, stale = project.judge(found.figures), list(found.notes), None
    if attempt.end.inputs != project.week_inputs(week):
        stale = f"The log rows or settings of the week of {week} have changed since. {_CURE}"
        readings, notes = withheld(readings, stale), [stale, *notes]
    judges = (project.panel.trust(kind, attempt.end) for kind in ONLINE_KINDS)
    notes = [*notes, *(judge.sentence for judge in judges if judge.state == "failed")]
    shown = Week(
        verdict=verdict(readings.values()),
        metrics=readings,
        simulated=found.simulated,
        notes=tuple(notes),
    )
    return WeekResult(shown, attempt, stale, found.full and not stale)
