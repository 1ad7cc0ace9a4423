"""A version's soak, from its stored rows."""

from typing import get_args

from memcheckup.assets.offline.results import StepResult, finished, unfinished
from memcheckup.assets.project import Project
from memcheckup.assets.soak import figures
from memcheckup.assets.staleness import Change, step_stale
from memcheckup.lang import N_
from memcheckup.schema.soak import Checkpoint, Probing, Soak

_SYSTEM = N_("The system has changed since this soak. Run it again.")
_SETTINGS = N_("K, the token budget or the timeline has changed since this soak. Run it again.")
_JUDGES = N_("The judges have changed since this soak. `memcheckup soak --resume` rescores it.")
_WHY_STALE = {
    Change.SYSTEM: _SYSTEM,
    Change.CONTEXT: _SETTINGS,
    Change.TIMELINE: _SETTINGS,
    Change.JUDGES: _JUDGES,
    Change.LABELS: _JUDGES,
}


def result(project: Project, version: str) -> StepResult | None:
    attempt = project.store.current("soak", version)
    if attempt is None:
        return None
    if not attempt.done:
        return unfinished(project, attempt)
    readings = project.judge_attempt(figures.figures(attempt.tables), attempt)
    change = step_stale(project, version, "soak", attempt)
    stale = _WHY_STALE[change] if change else None
    return finished(project, "soak", attempt, readings, figures.tally(attempt.tables), stale)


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
