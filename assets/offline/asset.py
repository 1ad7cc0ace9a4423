"""Steps 1 to 3. They differ only in the work that the workbench does for each."""

from collections.abc import Iterator

import dagster as dg

from memcheckup.assets import metadata, partitions
from memcheckup.assets.suite.asset import suite
from memcheckup.assets.workbench import Workbench
from memcheckup.steps import ASSET_NAMES, OFFLINE_STEPS, Step


def _step_asset(step: Step, after: dg.AssetsDefinition, description: str) -> dg.AssetsDefinition:
    @dg.asset(
        name=ASSET_NAMES[step],
        description=description,
        deps=[after],
        partitions_def=partitions.VERSIONS,
        group_name="memcheckup",
        kinds={"parquet"},
        output_required=False,
        # Keeps the order when the step between two others is left out.
        op_tags={"dagster/priority": str(-OFFLINE_STEPS.index(step))},
    )
    def measure(
        context: dg.AssetExecutionContext, checkup: dg.ResourceParam[Workbench]
    ) -> Iterator[dg.MaterializeResult[None]]:
        version, _ = partitions.parse(context.partition_key)
        selected = context.run.step_keys_to_execute or context.job_def.graph.node_dict
        run_steps = [each for each in OFFLINE_STEPS if ASSET_NAMES[each] in selected]
        if attempt := checkup.offline_step(version, step, run_steps):
            yield dg.MaterializeResult(metadata=metadata.of_attempt(checkup.project, step, attempt))

    return measure


write_quality = _step_asset("write", suite, "Does the store hold what it should, up to date?")
retrieval_quality = _step_asset("retrieval", write_quality, "Do searches find the right memories?")
task_gain = _step_asset("tasks", retrieval_quality, "Does the agent do better with this memory?")
