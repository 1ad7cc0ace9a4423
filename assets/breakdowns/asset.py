"""Steps 1 to 3 cut into slices. It reads stored rows only, and calls no system or model."""

import dagster as dg

from memcheckup.assets import metadata
from memcheckup.assets.breakdowns.results import write
from memcheckup.assets.execution import executing
from memcheckup.assets.names import STAMPED, Names
from memcheckup.steps import ASSET_NAMES, OFFLINE_STEPS


def assets(names: Names) -> list[dg.AssetsDefinition]:
    steps = [ASSET_NAMES[step] for step in OFFLINE_STEPS]

    @dg.asset(**names.asset("breakdowns", uses=STAMPED, deps=steps), partitions_def=names.versions)
    def breakdowns(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """The main figures by memory type, dependency, language, tag and distance."""
        with executing(context, names) as run:
            table, path = write(run.project, run.version)
        counts = {f"{name} figures": int(table[name].sum()) for name in ("thin", "stale")}
        return dg.MaterializeResult(metadata=counts | metadata.of_tables({"slices": table}, path))

    return [breakdowns]
