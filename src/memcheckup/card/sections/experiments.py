"""The card's section on experiments."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel


def panel(card: Card, columns: int) -> Panel:
    return Panel(id="experiments", title="Experiments", empty="Not measured.")
