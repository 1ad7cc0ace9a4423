"""The card's panels, in order."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel
from memcheckup.card.sections import breakdowns, comparison, experiments, soak, structure


def panels(card: Card, columns: int) -> list[Panel]:
    """No table of versions has more than `columns` of them."""
    sections = (comparison, breakdowns, structure, soak, experiments)
    return [section.panel(card, columns) for section in sections]
