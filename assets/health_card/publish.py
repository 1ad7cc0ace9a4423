"""The cards that are kept in the store, for people and for other programs."""

import json
from collections.abc import Mapping

import polars as pl
from pydantic import ValidationError

from memcheckup.assets.health_card.decision import decide
from memcheckup.assets.health_card.render import html
from memcheckup.assets.offline.results import unfinished
from memcheckup.assets.project import Project
from memcheckup.display import layout
from memcheckup.lang import N_, speaking
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.own import of_cards
from memcheckup.resources.store import messages, storage
from memcheckup.resources.store.attempts import Attempt, Store
from memcheckup.resources.store.storage import StorePath
from memcheckup.schema.card import Card, VersionCard
from memcheckup.steps import STEPS, Step

_WITHDRAWN = N_(
    "This version is being measured again, or that run was cut off. `memcheckup card` shows what "
    "is stored."
)
_WITH_MESSAGES = "cards/published.json"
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


def page_path(project: Project) -> StorePath:
    return project.store.root / "card.html"


def publish(project: Project, card: Card) -> None:
    """Write `card.html`, `card.json` and `cards/<version>.parquet`. Only `health_card` calls it."""
    for name, version in card.versions.items():
        storage.write_table(project.store.root / "cards" / f"{name}.parquet", figures(version))
    storage.write(project.store.root / "card.json", card.model_dump_json(indent=1))
    # The public JSON is in English alone, and `withdraw` draws the page again in any language.
    storage.write(project.store.root / _WITH_MESSAGES, json.dumps(messages.dump(card)))
    with speaking(project.settings.lang):
        storage.write(page_path(project), html.render(card))


def withdraw(project: Project, version: str, begun: Mapping[Step, Attempt]) -> None:
    """Take a version's figures off the published card while its steps are measured again.

    A killed run cannot mend anything, so this is done before the work. It builds no card.
    """
    card = published(project.store)
    counted = {step: attempt for step, attempt in begun.items() if step in STEPS}
    if card is None or version not in card.versions or not counted:
        return
    steps = {step: unfinished(project, attempt).report for step, attempt in counted.items()}
    steps.pop("online", None)
    shown = card.versions[version]
    if not shown.metrics and steps.keys() <= shown.steps.keys():
        return
    blank = VersionCard(
        verdict="inconclusive", covers=shown.covers, reasons=(_WITHDRAWN,), steps=steps
    )
    update: dict[str, object] = {"versions": card.versions | {version: blank}, "comparison": None}
    lead = card.decision
    # A decision that rests on the figures goes with them.
    if lead is None or version in (lead.version, lead.trend and lead.trend.version):
        update["decision"] = decide(version, blank, None)
    publish(project, card.model_copy(update=update))


def published(store: Store) -> Card | None:
    """None where there is none, or where it cannot be read. The next card replaces it."""
    try:
        text = storage.read(store.root / _WITH_MESSAGES) or storage.read(store.root / "card.json")
        return messages.load(text, Card) if text else None
    except ValidationError:
        return None


def figures(card: VersionCard) -> pl.DataFrame:
    """One row per figure. `week` is null for the offline ones."""
    online = card.weeks[card.week].metrics if card.week else {}
    rows = [{"metric": name, **dict(r)} for name, r in card.metrics.items() if name not in online]
    with of_cards([card]):
        for row in rows:
            row["simulated"] = layout.is_simulated(METRICS[row["metric"]].step, card) or None
    for monday, week in card.weeks.items():
        about = {"week": monday, "simulated": week.simulated}
        rows += [{"metric": name, **about, **dict(r)} for name, r in week.metrics.items()]
    return pl.DataFrame([{key: row.get(key) for key in _FIGURES} for row in rows], _FIGURES)
