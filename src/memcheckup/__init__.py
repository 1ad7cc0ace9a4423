"""A health checkup for the memory of LLM agents.

The names in `__all__` are the whole Python API. Every submodule is internal.
"""

from memcheckup.canary import in_canary
from memcheckup.contract import Edge, Memory, MemorySystem, Session, Turn, Usage

__all__ = ["Edge", "Memory", "MemorySystem", "Session", "Turn", "Usage", "in_canary"]
