"""A version's soak, from its stored rows."""

from typing import get_args

from memcheckup.assets.offline.results import StepResult, fingerprint_now, finished, unfinished
from memcheckup.assets.project import Project
from memcheckup.assets.soak import figures
from memcheckup.lang import N_
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.soak import Checkpoint, Probing, Soak
from memcheckup.steps import OFFLINE_STEPS

_SYSTEM = N_("The system has changed since this soak. Run it again.")
_SETTINGS = N_("K, the token budget or the timeline has changed since this soak. Run it again.")
_JUDGES = N_("The judges have changed since this soak. `memcheckup soak --resume` rescores it.")


def result(project: Project, version: str) -> StepResult | None:
    attempt = project.store.current("soak", version)
    if attempt is None:
        return None
    if not attempt.done:
        return unfinished(project, attempt)
    readings = project.judge_attempt(figures.figures(attempt.tables), attempt)
    stale = _why_stale(project, version, attempt)
    return finished(project, attempt, readings, figures.tally(attempt.tables), stale)


def curves(found: StepResult) -> Soak | None:
    attempt = found.attempt
    if not attempt.done or attempt.basis is None:
        return None
    tables, asked = attempt.tables, attempt.start.settings["soak"]
    marks = figures.checkpoints(tables)
    early, late = figures.ends(marks)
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
        checkpoints=tuple(Checkpoint(turns=at, metrics=figures.at(tables, at)) for at in marks),
    )


def _why_stale(project: Project, version: str, attempt: Attempt) -> str | None:
    basis, settings, judges = attempt.basis, project.settings, project.judges
    assert basis is not None
    others = (project.store.current(step, version) for step in OFFLINE_STEPS)
    done = [attempt, *(other for other in others if other and other.done)]
    newest = max(done, key=lambda each: each.start.time)
    if attempt.start.fingerprint != fingerprint_now(project, version, newest):
        return _SYSTEM
    then = basis.k, basis.token_budget, attempt.start.settings["soak"]["timeline"]
    if then != (settings.k, settings.token_budget, settings.soak.timeline):
        return _SETTINGS
    return _JUDGES if (basis.chosen, basis.labels) != (judges.chosen, judges.labels) else None
