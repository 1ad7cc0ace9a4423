"""Asking a system what it spent. A fault here loses that figure, and no case."""

import logging
import math
from collections.abc import Sequence

from memcheckup.contract import Usage
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.systems.driver import Driver

_log = logging.getLogger(__name__)
_NOT_TAKEN = "take_usage() gave the same calls twice. Forget them once they are returned."


class Meter:
    def __init__(self, driver: Driver) -> None:
        self._driver, self._works = driver, driver.has("take_usage")

    def take(self, user: str) -> Usage | None:
        """The sum of what was spent for the user since the last time. None if it is not known."""
        try:
            calls = self._driver.take_usage(user) if self._works else None
        except UnsupportedError:
            return None
        except SystemFault as fault:
            self._stop(str(fault))
            return None
        return None if calls is None else _total(calls)

    def take_checked(self, user: str) -> Usage | None:
        """As `take`. A system that gives a running total would be charged many times over."""
        usage = self.take(user)
        if usage and (usage.tokens_in or usage.cost) and self.take(user) == usage:
            self._stop(_NOT_TAKEN)
            return None
        return usage

    def _stop(self, why: str) -> None:
        self._works = False
        _log.warning("What the system spends is not measured. %s", why)


def _total(calls: Sequence[Usage]) -> Usage:
    """A part that one call lacks is unknown for them all."""
    tokens_in = [call.tokens_in for call in calls if call.tokens_in is not None]
    tokens_out = [call.tokens_out for call in calls if call.tokens_out is not None]
    costs = [call.cost for call in calls if call.cost is not None]
    return Usage(
        sum(tokens_in) if len(tokens_in) == len(calls) else None,
        sum(tokens_out) if len(tokens_out) == len(calls) else None,
        math.fsum(costs) if len(costs) == len(calls) else None,
    )
