"""The card's section on structure."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel


def panel(card: Card, columns: int) -> Panel:
    return Panel(id="structure", title="Structure", empty="Not measured.")
