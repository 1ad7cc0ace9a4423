"""The `[logs]` table: where log files are and how to read them."""

from memcheckup.validation import Strict


class LogSettings(Strict):
    paths: tuple[str, ...] = ()
    """Files, folders or globs that the log sensor and the schedule watch."""
