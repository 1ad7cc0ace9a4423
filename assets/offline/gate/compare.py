"""A version against an older one, from the stored runs of both."""

from collections.abc import Mapping, Sequence
from itertools import product

from memcheckup.assets.offline.gate import regression
from memcheckup.assets.offline.results import StepResult, read_steps
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import alike
from memcheckup.lang import N_, join
from memcheckup.metrics.catalog import including
from memcheckup.metrics.own_functions import NOT_CURRENT
from memcheckup.resources.systems.spec import is_replay
from memcheckup.schema.card import Comparison
from memcheckup.schema.scope import Scope
from memcheckup.steps import OFFLINE_STEPS, TITLES, Step


def fails(project: Project, version: str, step: Step, scope: Scope) -> bool:
    """Whether one finished step is enough to fail the version."""
    steps = read_steps(project, version)
    result = steps[step]
    if result.must_pass and result.must_pass.status == "fail":
        return True
    if "lines" in scope.gate and result.report.verdict == "fail":
        return True
    old = scope.against if "regression" in scope.gate else None
    return bool(old and compare(project, version, old, steps, [step]).verdict == "fail")


def compare(
    project: Project,
    version: str,
    old_name: str,
    steps: Mapping[Step, StepResult],
    covers: Sequence[Step],
) -> Comparison:
    old = read_steps(project, old_name)
    compared, problems = [], []
    for step in (step for step in covers if step in OFFLINE_STEPS):
        both = [side[step] for side in (old, steps) if step in side]
        if [result.report.state for result in both] != ["done", "done"]:
            problems.append(
                N_("{step} has no current result for one of the two.", step=TITLES[step])
            )
        elif not alike(both[0].attempt, both[1].attempt):
            problems.append(
                N_(
                    "{step} was measured with different suites, settings or judges.",
                    step=TITLES[step],
                )
            )
        else:
            compared.append(step)
            for own, side in product(project.own_measures(step), both):
                if not own.is_current(side.attempt.tables):
                    problems.append(NOT_CURRENT.format(name=own.name))
                elif faults := own.faults(side.attempt.tables):
                    problems.append(N_("{head}: {text}", head=own.name, text=faults[0]))
    before, after = ({s: side[s].attempt.tables for s in compared} for side in (old, steps))
    again = {}
    for step in compared:
        pairs = list(zip(old[step].reruns, steps[step].reruns, strict=False))
        again[step] = regression.Runs([a.tables for a, _ in pairs], [b.tables for _, b in pairs])
    rules = project.settings.gate
    # Reading a recording again would make its noise look like a loss that repeats.
    recorded = is_replay(project.settings, version) or is_replay(project.settings, old_name)
    if recorded:
        rules = rules.model_copy(update={"runs": 1})
    # A team that has switched the line off means its system to keep secrets.
    secrets = "secret_count" in project.lines and not project.lines["secret_count"].warning
    with including(project.own_metrics):
        found = project.doubted(
            regression.compare(old_name, before, after, rules, again, recorded, secrets),
            {step: steps[step].attempt for step in compared},
        )
    if problems and found.verdict != "fail":
        return found.model_copy(
            update={"verdict": "inconclusive", "reason": join(dict.fromkeys(problems))}
        )
    return found
