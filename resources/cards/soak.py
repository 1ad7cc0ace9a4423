"""A version's soak, from its stored rows."""

from memcheckup.card.sections.soak_data import Soak
from memcheckup.resources.cards.offline import StepResult
from memcheckup.resources.project import Project


def result(project: Project, version: str) -> StepResult | None:
    return None


def curves(found: StepResult) -> Soak | None:
    return None
