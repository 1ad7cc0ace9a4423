"""The measured steps, and their names in the graph and on the card."""

from typing import Literal

from memcheckup.lang import N_

Step = Literal["write", "retrieval", "tasks", "online", "soak", "audit", "experiments"]
Layer = Literal["write", "retrieval", "agent", "online"]

OFFLINE_STEPS: tuple[Step, ...] = ("write", "retrieval", "tasks")
NUMBERED_STEPS: tuple[Step, ...] = (*OFFLINE_STEPS, "online")
STEPS: tuple[Step, ...] = (*NUMBERED_STEPS, "soak", "audit")
"""Those that have pass lines."""
WEEKLY_STEPS: tuple[Step, ...] = ("online", "audit")
"""Their results are by version and week."""

ASSET_NAMES: dict[Step, str] = {
    "write": "write_quality",
    "retrieval": "retrieval_quality",
    "tasks": "task_gain",
    "online": "online_metrics",
    "soak": "soak",
    "audit": "audit",
    "experiments": "experiments",
}
TITLES: dict[Step, str] = {
    "write": N_("Write quality"),
    "retrieval": N_("Retrieval quality"),
    "tasks": N_("Task gain"),
    "online": N_("Online metrics"),
    "soak": N_("Soak"),
    "audit": N_("Store audit"),
    "experiments": N_("Experiments"),
}
