"""Long simulated dialogues, whose gold is right by construction. Seeded, and with no model."""

from memcheckup.timeline.plan import REVISION, TURNS_A_DAY, Plan
from memcheckup.timeline.timeline import Timeline, generate

__all__ = ["REVISION", "TURNS_A_DAY", "Plan", "Timeline", "generate"]
