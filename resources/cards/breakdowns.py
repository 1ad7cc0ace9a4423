"""A version's breakdowns, from its stored rows."""

from collections.abc import Mapping

from memcheckup.card.sections.breakdowns_data import Breakdowns
from memcheckup.resources.cards.offline import StepResult
from memcheckup.resources.project import Project
from memcheckup.steps import Step


def read(project: Project, version: str, steps: Mapping[Step, StepResult]) -> Breakdowns | None:
    return None
