"""The card's section on comparison."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel


def panel(card: Card, columns: int) -> Panel:
    return Panel(id="comparison", title="Standings", empty="Not measured.")
