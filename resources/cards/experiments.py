"""A version's experiments, from its stored rows."""

from collections.abc import Mapping

from memcheckup.card.sections.experiments_data import Experiments
from memcheckup.resources.cards.offline import StepResult
from memcheckup.resources.project import Project
from memcheckup.steps import Step


def read(project: Project, version: str, steps: Mapping[Step, StepResult]) -> Experiments | None:
    return None
