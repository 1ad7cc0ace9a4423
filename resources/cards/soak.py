"""A version's soak, from its stored rows."""

from typing import Literal, get_args

from memcheckup.card.model import Reading, StepReport
from memcheckup.card.sections.soak_data import Checkpoint, Probing, Soak
from memcheckup.expectations.readings import verdict
from memcheckup.lang import N_
from memcheckup.metrics import soak_figures
from memcheckup.metrics.offline import Tally
from memcheckup.resources.cards.offline import UNFINISHED, StepResult, fingerprint_now, withheld
from memcheckup.resources.project import Project
from memcheckup.resources.store import Attempt
from memcheckup.steps import OFFLINE_STEPS

_SYSTEM = N_("The system has changed since this soak. Run it again.")
_SETTINGS = N_("K, the token budget or the timeline has changed since this soak. Run it again.")
_JUDGES = N_("The judges have changed since this soak. `memcheckup soak --resume` rescores it.")
_UNJUDGED = ("duplicate_drift", "entropy_drift", "latency_drift_ms", "late_latency_p95_ms")


def result(project: Project, version: str) -> StepResult | None:
    attempt = project.store.current("soak", version)
    if attempt is None:
        return None
    state: Literal["done", "stale", "unfinished"] = "unfinished"
    reason, readings, counts = attempt.end.error if attempt.end else UNFINISHED, {}, Tally(0, 0)
    if attempt.done:
        readings, counts = _readings(project, attempt), soak_figures.tally(attempt.tables)
        reason = _why_stale(project, version, attempt)
        state, readings = ("stale", withheld(readings, reason)) if reason else ("done", readings)
    report = StepReport(
        state=state,
        verdict=verdict(readings.values()),
        reason=reason,
        run_id=attempt.start.run_id,
        time=attempt.start.time,
        cases=counts.cases,
        errors=counts.errors,
        notes=attempt.end.notes if attempt.end else (),
        rows=attempt.folder.relative_to(project.store.root).as_posix(),
    )
    return StepResult(attempt, report, readings)


def curves(found: StepResult) -> Soak | None:
    attempt = found.attempt
    if not attempt.done or attempt.basis is None:
        return None
    tables, asked = attempt.tables, attempt.start.settings["soak"]
    marks = soak_figures.checkpoints(tables)
    early, late = soak_figures.ends(marks)
    return Soak(
        turns=asked["turns"],
        language=asked["timeline"]["language"],
        seed=asked["timeline"]["seed"],
        k=attempt.basis.k,
        basis=attempt.basis.id,
        # With two users, the less assured of the two.
        probing=max(tables["checkpoints"]["probing"], key=get_args(Probing).index),
        early=tuple(early),
        late=tuple(late),
        checkpoints=tuple(
            Checkpoint(turns=at, metrics=soak_figures.at(tables, at)) for at in marks
        ),
    )


def _readings(project: Project, attempt: Attempt) -> dict[str, Reading]:
    figures = soak_figures.figures(attempt.tables)
    for name, figure in figures.items():
        doubts = [] if figure.missing or name in _UNJUDGED else project.doubts(name, attempt)
        figures[name] = figure.model_copy(update={"doubts": (*doubts, *figure.doubts)})
    return project.judge(figures)


def _why_stale(project: Project, version: str, attempt: Attempt) -> str | None:
    basis, settings, panel = attempt.basis, project.settings, project.panel
    assert basis is not None
    others = (project.store.current(step, version) for step in OFFLINE_STEPS)
    done = [attempt, *(other for other in others if other and other.done)]
    newest = max(done, key=lambda each: each.start.time)
    if attempt.start.fingerprint != fingerprint_now(project, version, newest):
        return _SYSTEM
    then = basis.k, basis.token_budget, attempt.start.settings["soak"]["timeline"]
    if then != (settings.k, settings.token_budget, settings.soak.timeline):
        return _SETTINGS
    return _JUDGES if (basis.chosen, basis.labels) != (panel.chosen, panel.labels) else None
