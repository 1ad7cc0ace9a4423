"""The assets, their checks and their jobs, for one project."""

from collections.abc import Collection
from pathlib import Path

import dagster as dg

from memcheckup.assets.breakdowns.asset import breakdowns
from memcheckup.assets.checks import line_checks
from memcheckup.assets.experiments.asset import experiments
from memcheckup.assets.health_card.asset import health_card
from memcheckup.assets.offline.asset import retrieval_quality, task_gain, write_quality
from memcheckup.assets.online.asset import log_files, online_events, online_metrics
from memcheckup.assets.soak.asset import soak
from memcheckup.assets.suite.asset import suite
from memcheckup.assets.workbench import Checkup
from memcheckup.steps import STEPS

_OFFLINE = [suite, write_quality, retrieval_quality, task_gain, breakdowns, health_card]
_STUDIES = [soak, experiments]
_ONLINE = [online_events, online_metrics]

# One job cannot mix partitions by version with partitions by version and week.
OFFLINE_JOB = dg.define_asset_job(
    "offline_checkup", _OFFLINE, description="Steps 1 to 3 and the card, for one version."
)
ONLINE_JOB = dg.define_asset_job(
    "online_checkup", _ONLINE, description="Step 4, for one version and week."
)
STUDIES_JOB = dg.define_asset_job(
    "studies", _STUDIES, description="The soak and the experiments, for one version."
)
LOGS_JOB = dg.define_asset_job("read_logs", [log_files], description="Log files into the store.")


def asset_graph(settings_file: Path, lined: Collection[str]) -> dg.Definitions:
    """`lined` holds the ids of the metrics that have a pass line."""
    return dg.Definitions(
        assets=[*_OFFLINE, *_STUDIES, log_files, *_ONLINE],
        asset_checks=[line_checks(step, lined) for step in STEPS],
        jobs=[OFFLINE_JOB, ONLINE_JOB, STUDIES_JOB, LOGS_JOB],
        resources={
            "checkup": Checkup(settings_file=str(settings_file)),
            # Assets meet through the store, so Dagster has nothing to keep for them.
            "io_manager": dg.mem_io_manager,
        },
        # The offline steps share one live system, and so one process.
        executor=dg.in_process_executor,
    )
