"""The cards that are kept in the store, for people and for other programs."""

import polars as pl

from memcheckup.assets.health_card.cached import current_card
from memcheckup.assets.health_card.render import html
from memcheckup.assets.project import Project
from memcheckup.display import layout
from memcheckup.lang import speaking
from memcheckup.metrics.catalog import METRICS
from memcheckup.resources.store import storage
from memcheckup.resources.store.storage import Place
from memcheckup.schema.card import Card, VersionCard

_FIGURES = pl.Schema(
    {
        "week": pl.String,
        "metric": pl.String,
        "status": pl.String,
        "value": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
        "n": pl.Int64,
        "errors": pl.Int64,
        "control": pl.Float64,
        "simulated": pl.Boolean,
    }
)


def page_path(project: Project) -> Place:
    return project.store.root / "card.html"


def publish(project: Project) -> Card:
    """Write `card.html`, `card.json` and `cards/<version>.parquet` afresh."""
    card = current_card(project.settings)
    for name, version in card.versions.items():
        storage.write_table(project.store.root / "cards" / f"{name}.parquet", figures(version))
    storage.write(project.store.root / "card.json", card.model_dump_json(indent=1))
    with speaking(project.settings.lang):
        storage.write(page_path(project), html.render(card))
    return card


def figures(card: VersionCard) -> pl.DataFrame:
    """One row per figure. `week` is null for the offline ones."""
    online = card.weeks[card.week].metrics if card.week else {}
    rows = [{"metric": name, **dict(r)} for name, r in card.metrics.items() if name not in online]
    for row in rows:
        row["simulated"] = layout.is_simulated(METRICS[row["metric"]].step, card) or None
    for monday, week in card.weeks.items():
        about = {"week": monday, "simulated": week.simulated}
        rows += [{"metric": name, **about, **dict(r)} for name, r in week.metrics.items()]
    return pl.DataFrame([{key: row.get(key) for key in _FIGURES} for row in rows], _FIGURES)
