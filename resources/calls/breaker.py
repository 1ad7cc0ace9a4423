"""Ends a run whose agent or LLM judge no longer answers, before it fills up with errors."""

import copy
import threading
from collections.abc import Callable
from typing import TypeVar

from memcheckup.lang import edit, error_text
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault, Transient, storable

Error = TypeVar("Error", bound=Exception)
PROBE = "Reply with the word OK."
_LONGEST_ERROR = 500
# Failed calls in a row. One that outlasted its retries has taken long, so fewer of those will do.
_SLOW_FAULTS = 3
_FAULTS = 10


def redacted_error(error: Error, redact: Callable[[str], str]) -> Error:
    """A copy of the error that is safe to store: one line, no secrets and no chain of causes."""

    def cleaned(text: str) -> str:
        return " ".join(storable(redact(text)).split())[:_LONGEST_ERROR]

    clean = copy.copy(error)
    # Once Dask is imported, a copy of an error keeps these.
    clean.__cause__ = clean.__context__ = clean.__traceback__ = None
    clean.args = (edit(error_text(error), cleaned),)
    return clean


class CircuitBreaker:
    """Counts a service's failures in a row. Any thread may report a call, after its retries."""

    def __init__(self, name: str, probe: Callable[[], object]) -> None:
        """`probe` makes a trivial call, to tell a few bad tasks from a service that is down."""
        self._name, self._probe = name, probe
        self._lock = threading.Lock()
        self._faults = self._slow_faults = 0
        self.has_answered = False

    def passed(self) -> None:
        """Report a call that succeeded."""
        with self._lock:
            self.has_answered, self._faults, self._slow_faults = True, 0, 0

    def failed(self, fault: SystemFault) -> None:
        """Report a failed call. After too many in a row, raise `Outage` unless the probe works."""
        with self._lock:
            self._faults += 1
            self._slow_faults += isinstance(fault, Transient)
            if self._faults < _FAULTS and self._slow_faults < _SLOW_FAULTS:
                return
            count, self._faults, self._slow_faults = self._faults, 0, 0
        if not (self.has_answered and self._alive()):
            raise Outage(f"{self._name} failed {count} calls in a row. The last: {fault}") from None

    def _alive(self) -> bool:
        try:
            self._probe()
        except SystemFault:
            return False
        return True
