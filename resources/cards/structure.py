"""A version's structure, from its stored rows."""

from collections.abc import Mapping

from memcheckup.card.sections.structure_data import Structure
from memcheckup.resources.cards.offline import StepResult
from memcheckup.resources.project import Project
from memcheckup.steps import Step


def read(project: Project, version: str, steps: Mapping[Step, StepResult]) -> Structure | None:
    return None
