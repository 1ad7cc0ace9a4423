"""The card's panels, in order."""

from memcheckup.assets.audit import section as audit
from memcheckup.assets.breakdowns import section as breakdowns
from memcheckup.assets.experiments import section as experiments
from memcheckup.assets.health_card.compare import section as comparison
from memcheckup.assets.health_card.render import expectations
from memcheckup.assets.offline import structure_section as structure
from memcheckup.assets.soak import section as soak
from memcheckup.display.panel import Panel
from memcheckup.schema.card import Card


def panels(card: Card, columns: int) -> list[Panel]:
    """No table of versions has more than `columns` of them."""
    sections = (audit, comparison, breakdowns, structure, soak, experiments)
    own = expectations.panel(card, columns)
    return [*([own] if own else []), *(section.panel(card, columns) for section in sections)]
