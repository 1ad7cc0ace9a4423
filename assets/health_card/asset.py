"""Step 5: the card. It is made whatever the verdicts are, and announces what has changed."""

import warnings

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.execution import executing
from memcheckup.assets.health_card.build import build_card, card_of, decide, version_card
from memcheckup.assets.health_card.cached import current_card
from memcheckup.assets.health_card.publish import figures, page_path, publish
from memcheckup.assets.names import STAMPED, Names
from memcheckup.assets.project import Project
from memcheckup.schema.card import Card, VersionCard
from memcheckup.schema.scope import EVERYTHING, Scope
from memcheckup.steps import ASSET_NAMES, WEEKLY_STEPS

_BY_VERSION = (
    "write_quality",
    "retrieval_quality",
    "task_gain",
    "breakdowns",
    "soak",
    "experiments",
)


def assets(names: Names) -> list[dg.AssetsDefinition]:
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
        all_weeks = dg.MultiToSingleDimensionPartitionMapping("version")
    weeks = [
        dg.AssetDep(names.key(ASSET_NAMES[step]), partition_mapping=all_weeks)
        for step in WEEKLY_STEPS
    ]

    @dg.asset(
        **names.asset("health_card", uses=[*STAMPED, "notifier"], deps=[*_BY_VERSION, *weeks]),
        partitions_def=names.versions,
    )
    def health_card(context: dg.AssetExecutionContext) -> dg.Output:
        """The verdict, with every figure and the cases behind it."""
        with executing(context, names) as run:
            project, version = run.project, run.version
            # The cached card is made from the settings alone.
            whole = (
                build_card(project, project.shown())
                if project.overridden
                else current_card(project.settings)
            )
            asked = _in_scope(project, whole, version, run.options.scope)
            own = card_of(project, {version: asked})
            # A command that names its steps has run this one version, so the card leads with it.
            if run.options.scope.steps and own.decision and version in whole.versions:
                lead = decide(project, version, whole.versions[version], own.decision.trend)
                whole = whole.model_copy(update={"decision": lead})
            publish(project, whole)
            if not run.backfill:
                Notifier(project).card(version, asked)
            card = whole.versions.get(version, asked)
            about = {"verdict": card.verdict, "layer to fix": card.diagnosis.layer or "none"}
            tables = metadata.of_tables({"figures": figures(card)}, page_path(project))
            return dg.Output(own, metadata=about | metadata.of_readings(card.metrics) | tables)

    return [health_card]


def _in_scope(project: Project, whole: Card, version: str, scope: Scope) -> VersionCard:
    """The version's card as this run's verdict covers it. Most often that is the published one."""
    card = whole.versions.get(version)
    agents = {each.basis.agent for each in whole.versions.values() if each.basis} - {""}
    if card and scope in (EVERYTHING, Scope(card.covers)) and len(agents) < 2:
        return card
    return version_card(project, version, scope)
