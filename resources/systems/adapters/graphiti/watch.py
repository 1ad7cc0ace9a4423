"""The failures that Graphiti carries on after.

It drops a failed call for a fact's dates, and a fact with no date retires nothing. It drops a
failed look-up of an entity, and may then store that entity a second time.
"""

import logging
import sys
from collections.abc import Awaitable
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

from graphiti_core.prompts.extract_edges import EdgeTimestamps
from pydantic import ValidationError

from memcheckup.resources.hosting.faults import Transient, as_fault
from memcheckup.resources.systems.adapters.libraries import Result, Scope
from memcheckup.resources.systems.adapters.watch import reporting, watching

_reported = ContextVar("reported", default=False)


class _Listener(logging.Handler):
    """Each database has a driver of its own, so its errors are taken as Graphiti logs them."""

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        # A failure that would come every time is how this database works in production.
        if _reported.get() and error and isinstance(as_fault(error), Transient):
            with watching("Graphiti's database failed"):
                raise error


logging.getLogger("graphiti_core.utils.maintenance").addHandler(_Listener())


def watch_llm(graphiti: Any, scope: Scope) -> None:
    """Until the scope closes, a failed call ends its episode, of which nothing is stored yet."""
    runtime = getattr(graphiti, "llm_runtime", None)
    owner, name = (runtime, "complete") if runtime else (graphiti.llm_client, "generate_response")
    real = getattr(owner, name)

    async def ask(*arguments: Any, **options: Any) -> Any:
        with watching("Graphiti's LLM failed"):
            reply = await real(*arguments, **options)
            model: Any = options.get("response_model")
            if model is EdgeTimestamps:
                try:
                    EdgeTimestamps.model_validate(reply)
                except ValidationError:
                    raise Transient("The reply does not hold a fact's dates.") from None
            return reply

    scope.enter_context(patch.object(owner, name, ask))


async def reported(work: Awaitable[Result]) -> Result:
    """Inside the event loop, which would stop if the failure left it as anything but a fault."""
    token = _reported.set(True)
    try:
        with reporting():
            return await work
    finally:
        _reported.reset(token)
