"""`checkup.toml`: its keys and how it is read."""

from memcheckup.settings.load import load_settings
from memcheckup.settings.model import Settings

__all__ = ["Settings", "load_settings"]
