"""Where things are in the repository."""

from pathlib import Path

SUPPORT = Path(__file__).parent
TOP = SUPPORT.parents[1]
