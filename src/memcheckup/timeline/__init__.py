"""Long simulated dialogues, whose gold is right by construction. Seeded, and with no model."""

from memcheckup.timeline.plan import TURNS_A_DAY, Plan
from memcheckup.timeline.timeline import Timeline, generate

REVISION = 1
"""Raised whenever a change, to the code or to data/timeline, alters what a plan generates."""

__all__ = ["REVISION", "TURNS_A_DAY", "Plan", "Timeline", "generate"]
