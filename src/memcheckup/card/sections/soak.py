"""The card's section on soak."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel


def panel(card: Card, columns: int) -> Panel:
    return Panel(id="soak", title="Soak", empty="Not measured.")
