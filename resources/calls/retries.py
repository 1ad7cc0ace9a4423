"""Retries with exponential backoff, the same for systems, agents and LLM judges."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from memcheckup.errors import CheckupError
from memcheckup.resources.hosting.faults import TimedOut, Transient

Result = TypeVar("Result")
FIRST_WAIT = 0.1
_LONGEST_BACKOFF = 8.0
_LONGEST_RETRY_AFTER = 300.0


class Outage(CheckupError):
    """A service has stopped answering, so the run ends and does not fill up with errors."""


def retry_delay(fault: Transient, attempt: int) -> float:
    """The seconds to wait after a call's `attempt`-th failure."""
    if (fault.wait or 0) > _LONGEST_RETRY_AFTER:
        raise Outage(f"The service asks for a wait of {fault.wait:,.0f} seconds ({fault}).")
    backoff = min(_LONGEST_BACKOFF, FIRST_WAIT * 2 ** (attempt - 1)) * random.uniform(0.75, 1.25)
    return max(backoff, fault.wait or 0)


def retrying(
    call: Callable[[], Result],
    retries: int,
    sleep: Callable[[float], object] = time.sleep,
    patience: float = 0,
    time_outs: int = 2,
) -> Result:
    """Repeat a call while it raises `Transient`, and raise the last error on giving up.

    The call must be safe to repeat. Time-outs are slow, so it also gives up after `time_outs` of
    them, once `patience` seconds have passed.
    """
    # Showing a card imports this module, and retries nothing.
    from tenacity import RetryCallState, Retrying, retry_if_exception_type

    def fault(state: RetryCallState) -> Transient:
        error = state.outcome.exception() if state.outcome else None
        assert isinstance(error, Transient)
        return error

    def stop(state: RetryCallState) -> bool:
        nonlocal time_outs
        time_outs -= isinstance(fault(state), TimedOut)
        waited = (state.seconds_since_start or 0) >= patience
        return state.attempt_number > retries or (time_outs <= 0 and waited)

    def rest(seconds: float) -> None:
        sleep(seconds)

    return Retrying(
        retry=retry_if_exception_type(Transient),
        stop=stop,
        wait=lambda state: retry_delay(fault(state), state.attempt_number),
        sleep=rest,
        reraise=True,
    )(call)
