"""A version against an older one, from the stored runs of both."""

from collections.abc import Mapping, Sequence

from memcheckup.card import regression
from memcheckup.card.model import Comparison
from memcheckup.resources.cards.offline import StepResult, alike, read_steps
from memcheckup.resources.project import Project
from memcheckup.steps import OFFLINE_STEPS, TITLES, Step


def compare(
    project: Project, old_name: str, steps: Mapping[Step, StepResult], covers: Sequence[Step]
) -> Comparison:
    old = read_steps(project, old_name)
    compared, problems = [], []
    for step in (step for step in covers if step in OFFLINE_STEPS):
        both = [side[step] for side in (old, steps) if step in side]
        if [result.report.state for result in both] != ["done", "done"]:
            problems.append(f"{TITLES[step]} has no current result for one of the two.")
        elif not alike(both[0].attempt, both[1].attempt):
            problems.append(
                f"{TITLES[step]} was measured with different suites, settings or judges."
            )
        else:
            compared.append(step)
    before, after = ({s: side[s].attempt.tables for s in compared} for side in (old, steps))
    again = {}
    for step in compared:
        pairs = list(zip(old[step].reruns, steps[step].reruns, strict=False))
        again[step] = regression.Runs([a.tables for a, _ in pairs], [b.tables for _, b in pairs])
    found = project.doubted(
        regression.compare(old_name, before, after, project.settings.gate, again),
        {step: steps[step].attempt for step in compared},
    )
    if problems and found.verdict != "fail":
        return found.model_copy(update={"verdict": "inconclusive", "reason": " ".join(problems)})
    return found
