"""A version's experiments, from its stored rows."""

from typing import Any

from memcheckup.assets.experiments import figures as experiments
from memcheckup.assets.experiments.conclusions import conclusion
from memcheckup.assets.offline.results import UNFINISHED, WHY_STALE
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import Change, step_stale
from memcheckup.lang import N_, join
from memcheckup.resources.store.attempts import Attempt
from memcheckup.schema.experiments import Experiment, Experiments
from memcheckup.schema.rows import sentence
from memcheckup.settings.experiments import SETTINGS

_RUN_AGAIN = N_("The judges, the labels or the agent have changed since then. Run it again.")
# A backfill rescores the numbered steps, and no experiment.
_WHY_STALE = WHY_STALE | dict.fromkeys(
    (Change.JUDGES, Change.LABELS, Change.LATER_AGENT), _RUN_AGAIN
)


def read(project: Project, version: str) -> Experiments | None:
    """Each setting's latest experiment, so that trying one leaves the others on the card."""
    found: dict[str, Experiment] = {}
    for attempt in project.store.attempts("experiments", version):
        for setting in attempt.start.settings["experiments"].keys() - found.keys():
            found[setting] = _experiment(project, version, setting, attempt)
        if len(found) == len(SETTINGS):
            break
    return Experiments(margin=project.settings.experiments.margin, **found) if found else None


def conclusions(project: Project, version: str) -> dict[str, str]:
    found = read(project, version) or ()
    return {name: each.conclusion for name, each in found if isinstance(each, Experiment)}


def _experiment(project: Project, version: str, setting: str, attempt: Attempt) -> Experiment:
    margin, end = project.settings.experiments.margin, attempt.end
    about: dict[str, Any] = {
        "run_id": attempt.start.run_id,
        "time": attempt.start.time,
        "rows": project.store.relative(attempt.folder),
    }
    if end is None or not attempt.done:
        found = Experiment(state="unfinished", reason=end.error if end else UNFINISHED, **about)
        return found.model_copy(update={"conclusion": conclusion(setting, found, margin)})
    listed = [row for row in attempt.tables["levels"].to_dicts() if row["setting"] == setting]
    untried = [sentence(row, "untried") for row in listed if not row["configured"]]
    if all(untried):
        about |= {"state": "not_measured", "reason": untried[0]}
    else:
        doubts = {name: join(project.doubts(name, attempt)) for name in experiments.COMPARED}
        doubts = {name: doubt for name, doubt in doubts.items() if doubt}
        levels = experiments.levels(attempt.tables, setting, margin, doubts)
        now = next(at.value for at, row in zip(levels, listed, strict=True) if row["configured"])
        about |= {"state": "done", "levels": levels, "configured": now}
        about["smallest"] = experiments.smallest(levels, now)
        about["notes"] = tuple(filter(None, (sentence(listed[0], "note"), *end.notes)))
    if change := step_stale(project, version, "experiments", attempt):
        about |= {"state": "stale", "reason": _WHY_STALE[change], "smallest": None}
    found = Experiment(**about)
    return found.model_copy(update={"conclusion": conclusion(setting, found, margin)})
