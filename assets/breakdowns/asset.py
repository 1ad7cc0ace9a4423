"""Steps 1 to 3 cut into slices. It reads stored rows only, so it needs no system and no model."""

import dagster as dg

from memcheckup.assets import metadata, partitions
from memcheckup.assets.breakdowns.results import write
from memcheckup.assets.offline.asset import retrieval_quality, task_gain, write_quality
from memcheckup.assets.workbench import Workbench


@dg.asset(
    deps=[write_quality, retrieval_quality, task_gain],
    partitions_def=partitions.VERSIONS,
    group_name="memcheckup",
    kinds={"parquet"},
)
def breakdowns(
    context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
) -> dg.MaterializeResult[None]:
    """The main figures by memory type, dependency, language, tag and distance."""
    version, _ = partitions.parse(context.partition_key)
    table, path = write(checkup.project, version)
    counts = {f"{name} figures": int(table[name].sum()) for name in ("thin", "stale")}
    return dg.MaterializeResult(metadata=counts | metadata.of_tables({"slices": table}, path))
