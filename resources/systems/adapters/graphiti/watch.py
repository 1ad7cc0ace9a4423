"""Detects the failures that Graphiti ignores.

It ignores a failed call for a fact's dates, and a fact with no date retires nothing. It ignores a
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
from memcheckup.resources.systems.adapters.ledger import llm_call, note_reply
from memcheckup.resources.systems.adapters.libraries import AdapterScope, Result
from memcheckup.resources.systems.adapters.watch import reporting, watching

_reported = ContextVar("reported", default=False)


class _Listener(logging.Handler):
    """Catches database errors from Graphiti's log, since each database has a different driver."""

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        # A failure that would come every time is how this database works in production.
        if _reported.get() and error and isinstance(as_fault(error), Transient):
            with watching("Graphiti's database failed"):
                raise error


logging.getLogger("graphiti_core.utils.maintenance").addHandler(_Listener())


def watch_llm(graphiti: Any, scope: AdapterScope) -> None:
    """Make a failed LLM call abort its episode, until the scope closes.

    Nothing of the episode has been stored at that point.
    """
    runtime = getattr(graphiti, "llm_runtime", None)
    owner, name = (runtime, "complete") if runtime else (graphiti.llm_client, "generate_response")
    real = getattr(owner, name)

    async def ask(*arguments: Any, **options: Any) -> Any:
        with watching("Graphiti's LLM failed"), llm_call():
            reply = await real(*arguments, **options)
            model: Any = options.get("response_model")
            if model is EdgeTimestamps:
                try:
                    EdgeTimestamps.model_validate(reply)
                except ValidationError:
                    raise Transient("The reply does not hold a fact's dates.") from None
            return reply

    scope.enter_context(patch.object(owner, name, ask))


def count_tokens(graphiti: Any, scope: AdapterScope) -> None:
    """Note what a team's own LLM client tells Graphiti's tracker, which has no users."""
    # A client of the team's own making may have none.
    if (tracker := getattr(graphiti.llm_client, "token_tracker", None)) is None:
        return
    real = tracker.record

    def record(prompt_name: str | None, input_tokens: int, output_tokens: int) -> None:
        note_reply(input_tokens, output_tokens)
        real(prompt_name, input_tokens, output_tokens)

    scope.enter_context(patch.object(tracker, "record", record))


async def reported(work: Awaitable[Result]) -> Result:
    """Await the work, raising any watched failure as a fault.

    This must happen inside the event loop, which anything but an `Exception` would stop.
    """
    token = _reported.set(True)
    try:
        with reporting():
            return await work
    finally:
        _reported.reset(token)
