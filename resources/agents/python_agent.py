"""An agent that is a team's own Python function, sync or async."""

import asyncio
import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from memcheckup.errors import suggest
from memcheckup.resources.agents import prompts
from memcheckup.resources.agents.base import Request, Response, fair_order
from memcheckup.resources.calls.breaker import PROBE, CircuitBreaker, redacted_error
from memcheckup.resources.calls.retries import retrying
from memcheckup.resources.hosting.faults import (
    SetupError,
    SystemFault,
    storable,
)
from memcheckup.resources.llm.completion import token_count
from memcheckup.resources.llm.reasoning import without_reasoning
from memcheckup.resources.systems.team_function import Caller, import_function
from memcheckup.settings.model import CallSettings
from memcheckup.settings.secrets import error_redactor

REVISION = 2
"""Increase it when a change can alter what the function is given, or how its reply is read."""
_PARAMETERS = ("prompt", "options", "memories", "look_up", "now")
_KEYS = ("text", "grounds", "tokens_in", "tokens_out")


def load(module: str, name: str, folder: Path, memory: str) -> Callable[..., Any]:
    """Import `module:name` from `folder`, and check its parameters. Raises `SetupError`.

    `memory` is the setting that says whether it gets memories in the prompt or as a tool.
    """
    target = import_function(module, name, folder)
    for it in _parameters(target):
        given = it.name in _PARAMETERS and it.kind != it.POSITIONAL_ONLY
        if not given and it.default is it.empty:
            known = it.name in _PARAMETERS
            cure = "Remove the / after it." if known else suggest(it.name, _PARAMETERS)
            raise SetupError(f"{module}:{name} needs '{it.name}', which it is not given. {cure}")
    # An agent that never saw a memory would be measured as a memory that does not help.
    for needed in ("prompt", "memories" if memory == "prompt" else "look_up"):
        if needed not in _named(target):
            cure = "Add it." if needed == "prompt" else f'Add it, or change memory = "{memory}".'
            raise SetupError(f"{module}:{name} has no parameter '{needed}'. {cure}")
    return target


def _parameters(target: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        found = inspect.signature(target).parameters.values()
    except ValueError:
        return []
    return [it for it in found if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]


def _named(target: Callable[..., Any]) -> set[str]:
    return {it.name for it in _parameters(target)} & set(_PARAMETERS)


class _Memory:
    """The look-up tool for one try. It keeps the memory's error, even if the agent catches it."""

    def __init__(self, request: Request, earlier: list[str]) -> None:
        self._look_up, self._shown = request.look_up, earlier
        self.first = len(earlier)
        self.error: BaseException | None = None
        self.open = True
        self._lock = threading.Lock()

    def look_up(self, query: str) -> list[str]:
        if not isinstance(query, str):
            raise TypeError(f"look_up() takes a str, not a {type(query).__name__}")
        # One at a time, so that the results are numbered in the order in which they are recorded.
        with self._lock:
            if not (self.open and self._look_up):
                return []
            try:
                lines = [note.line for note in self._look_up(query)]
            except BaseException as error:
                self.error = error
                raise
            self._shown += lines
        return lines

    async def look_up_async(self, query: str) -> list[str]:
        return await asyncio.to_thread(self.look_up, query)

    def close(self) -> None:
        """Ignore later look-ups. A try that timed out may still be running."""
        with self._lock:
            self.open = False


class _LookUpFailed(Exception):
    """Carries what a look-up raised past the agent's own retries."""


class PythonAgent:
    """An `OwnAgent` that calls the function with a time limit and retries."""

    def __init__(self, target: Callable[..., Any], calls: CallSettings) -> None:
        self._target, self._calls, self._named = target, calls, _named(target)
        own = (inspect.unwrap(target), target, type(target).__call__)
        self._is_async = any(map(inspect.iscoroutinefunction, own))
        self._redact = error_redactor({})
        self._caller = Caller(calls.timeout)
        probe = Request(PROBE, (), (), datetime.now(UTC))
        self._breaker = CircuitBreaker("The agent", lambda: self._try(probe, []))

    def respond(self, request: Request) -> Response:
        shown = [note.line for note in request.context]
        try:
            response = retrying(lambda: self._try(request, shown), self._calls.retries)
        except _LookUpFailed as carried:
            failure = carried.args[0]
        except SystemFault as error:
            failure = redacted_error(error, self._redact)
            self._breaker.failed(failure)
        else:
            self._breaker.passed()
            return response
        raise failure

    def close(self) -> None:
        self._caller.close()

    def _try(self, request: Request, shown: list[str]) -> Response:
        memory, context = _Memory(request, shown), len(request.context)
        arguments = {
            "prompt": request.prompt if "options" in self._named else prompts.task(request),
            "options": fair_order(request.prompt, request.options),
            "memories": shown[:context],
            "look_up": memory.look_up_async if self._is_async else memory.look_up,
            "now": request.now,
        }
        try:
            result = self._caller.call(
                partial(self._target, **{name: arguments[name] for name in self._named})
            )
        except SystemFault as error:
            raise redacted_error(error, self._redact) from None
        finally:
            memory.close()
            if memory.error:
                raise _LookUpFailed(memory.error) from None
        # What an earlier try looked up is in the record too, and comes first.
        places = [*range(context), *range(memory.first, len(shown))]
        response = _response(result, [shown[at] for at in places])
        grounds = response.grounds and tuple(places[at] for at in response.grounds)
        return replace(response, grounds=grounds)


def _response(result: Any, shown: Sequence[str]) -> Response:
    fields = result if isinstance(result, Mapping) else {"text": result}
    for key in fields:
        if key not in _KEYS:
            raise SystemFault(f"The agent returned the key '{key}'. {suggest(str(key), _KEYS)}")
    if not isinstance(fields.get("text"), str):
        kind = type(fields.get("text")).__name__
        raise SystemFault(f'The agent returned {kind} as its text. Return a str, or {{"text": …}}.')
    text = without_reasoning(storable(fields["text"]))
    if not text:
        raise SystemFault('The agent returned no text. To decline, return "I don\'t know".')
    for key in _KEYS[2:]:
        if fields.get(key) is not None and token_count(fields[key]) is None:
            raise SystemFault(f"The agent's {key} is not a count. Return an int, or leave it out.")
    tokens = [token_count(fields.get(key)) for key in _KEYS[2:]]
    return Response(text, _grounds(fields.get("grounds"), shown), *tokens)


def _grounds(cited: Any, shown: Sequence[str]) -> tuple[int, ...] | None:
    """The positions of the cited memories. Citing one that does not exist is not an error."""
    if cited is None:
        return None
    several = isinstance(cited, list | tuple | set | range)
    if not several or any(isinstance(c, bool) or not isinstance(c, Integral | str) for c in cited):
        cure = "Return a list of the memories that it used, or of their places from 0."
        raise SystemFault(f"The agent's grounds cannot be read. {cure}")
    return tuple(at for at, line in enumerate(shown) if at in cited or line in cited)
