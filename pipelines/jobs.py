"""The jobs. One job cannot mix partitions by version with partitions by version and week."""

from typing import Any

import dagster as dg

from memcheckup.assets.names import Names

CARD = ("breakdowns", "health_card")
OFFLINE = ("suite", "write_quality", "retrieval_quality", "task_gain", *CARD)
_JOBS = {
    "offline_checkup": ("Steps 1 to 3 and the card, for one version.", OFFLINE),
    "online_checkup": ("Step 4, for one version and week.", ("online_events", "online_metrics")),
    "studies": (
        "The soak, the experiments and the card, for one version.",
        ("suite", "soak", "experiments", *CARD),
    ),
    "store_audit": ("The audit of a version's real store, for this week.", ("audit",)),
    "read_logs": ("Log files into the store.", ("log_files",)),
    "ingest_logs": ("The log files that the `new_logs` sensor found.", ("log_files",)),
    "weekly_checkup": ("Unread logs, and steps 1 to 3 with the card.", ("log_files", *OFFLINE)),
}


def jobs(names: Names) -> dict[str, Any]:
    """By their names without the prefix."""
    return {
        name: dg.define_asset_job(
            names(name),
            [names.key(asset) for asset in assets],
            description=description,
            # A process for each step would load the models again.
            executor_def=dg.in_process_executor,
        )
        for name, (description, assets) in _JOBS.items()
    }
