"""Step 5: the card. It is made whatever the verdicts are, and announces what has changed."""

import warnings

import dagster as dg

from memcheckup.assets import metadata, partitions
from memcheckup.assets.breakdowns.asset import breakdowns
from memcheckup.assets.experiments.asset import experiments
from memcheckup.assets.health_card.alerts import Notifier
from memcheckup.assets.health_card.build import version_card
from memcheckup.assets.health_card.publish import figures, page_path, publish
from memcheckup.assets.offline.asset import retrieval_quality, task_gain, write_quality
from memcheckup.assets.online.asset import online_metrics
from memcheckup.assets.soak.asset import soak
from memcheckup.assets.workbench import Workbench

with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
    _ALL_WEEKS = dg.MultiToSingleDimensionPartitionMapping("version")


@dg.asset(
    deps=[
        write_quality,
        retrieval_quality,
        task_gain,
        breakdowns,
        soak,
        experiments,
        dg.AssetDep(online_metrics, partition_mapping=_ALL_WEEKS),
    ],
    partitions_def=partitions.VERSIONS,
    group_name="memcheckup",
    kinds={"parquet"},
)
def health_card(
    context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """The verdict, with every figure and the cases behind it."""
    project = checkup.project
    version, _ = partitions.parse(context.partition_key)
    card = publish(project).versions.get(version) or version_card(project, version)
    if not checkup.backfill:
        Notifier(project).card(version, version_card(project, version, checkup.scope))
    about = {"verdict": card.verdict, "layer to fix": card.diagnosis.layer or "none"}
    tables = metadata.of_tables({"figures": figures(card)}, page_path(project))
    return dg.MaterializeResult(metadata=about | metadata.of_readings(card.metrics) | tables)
