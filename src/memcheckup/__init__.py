"""A health checkup for the memory of LLM agents.

The names in `__all__` are the whole Python API. Every submodule is internal.
"""

from memcheckup.api import Result, build_definitions, read_card, read_cases, run
from memcheckup.canary import in_canary
from memcheckup.contract import Edge, Memory, MemorySystem, Session, Turn, Usage
from memcheckup.errors import CheckupError, InputError
from memcheckup.own_code import Case, JudgeCase

__all__ = [
    "Case",
    "CheckupError",
    "Edge",
    "InputError",
    "JudgeCase",
    "Memory",
    "MemorySystem",
    "Result",
    "Session",
    "Turn",
    "Usage",
    "build_definitions",
    "in_canary",
    "read_card",
    "read_cases",
    "run",
]
