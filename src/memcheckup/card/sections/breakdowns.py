"""The card's section on breakdowns."""

from memcheckup.card.model import Card
from memcheckup.card.panel import Panel


def panel(card: Card, columns: int) -> Panel:
    return Panel(id="breakdowns", title="Breakdowns", empty="Not measured.")
