"""The measured steps, and their names in the graph and on the card."""

from typing import Literal

Step = Literal["write", "retrieval", "tasks", "online"]
Layer = Literal["write", "retrieval", "agent", "online"]

OFFLINE_STEPS: tuple[Step, ...] = ("write", "retrieval", "tasks")
STEPS: tuple[Step, ...] = (*OFFLINE_STEPS, "online")

ASSET_NAMES: dict[Step, str] = {
    "write": "write_quality",
    "retrieval": "retrieval_quality",
    "tasks": "task_gain",
    "online": "online_metrics",
}
TITLES: dict[Step, str] = {
    "write": "Write quality",
    "retrieval": "Retrieval quality",
    "tasks": "Task gain",
    "online": "Online metrics",
}
