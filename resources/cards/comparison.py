"""The versions on a card, compared."""

from collections.abc import Mapping

from memcheckup.card.model import VersionCard
from memcheckup.card.sections.comparison_data import Standings
from memcheckup.resources.project import Project


def read(project: Project, cards: Mapping[str, VersionCard]) -> Standings | None:
    return None
