"""The measured steps, and their names in the graph and on the card."""

from typing import Literal

Step = Literal["write", "retrieval", "tasks", "online", "soak", "experiments"]
Layer = Literal["write", "retrieval", "agent", "online"]

OFFLINE_STEPS: tuple[Step, ...] = ("write", "retrieval", "tasks")
NUMBERED_STEPS: tuple[Step, ...] = (*OFFLINE_STEPS, "online")
STEPS: tuple[Step, ...] = (*NUMBERED_STEPS, "soak")
"""Those that have pass lines."""

ASSET_NAMES: dict[Step, str] = {
    "write": "write_quality",
    "retrieval": "retrieval_quality",
    "tasks": "task_gain",
    "online": "online_metrics",
    "soak": "soak",
    "experiments": "experiments",
}
TITLES: dict[Step, str] = {
    "write": "Write quality",
    "retrieval": "Retrieval quality",
    "tasks": "Task gain",
    "online": "Online metrics",
    "soak": "Soak",
    "experiments": "Experiments",
}
