"""What the adapters of Python libraries share: an LLM's settings, a team's objects, and logs."""

import importlib
import inspect
import logging
import sys
from collections.abc import Awaitable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    ExitStack,
    contextmanager,
)
from functools import cache, reduce
from typing import Annotated, Any, Self, TypeVar

from anyio.from_thread import start_blocking_portal
from pydantic import AfterValidator, Field

from memcheckup.contract import Turn
from memcheckup.resources.hosting.faults import SetupError, describe
from memcheckup.settings.endpoint import Endpoint

Result = TypeVar("Result")


def _module_and_name(text: str) -> str:
    module, _, name = text.removeprefix("python:").partition(":")
    if not all(part.isidentifier() for part in f"{module}.{name}".split(".")):
        raise ValueError("should be module:name, as in my_memory:build")
    return f"{module}:{name}"


Named = Annotated[str, AfterValidator(_module_and_name)]


class Llm(Endpoint):
    """The OpenAI-compatible model that a library extracts memories with."""

    base_url: str
    model: str = Field(min_length=1)

    @property
    def key(self) -> str:
        # Given none, the client would send OPENAI_API_KEY to whichever host was named.
        return self.api_key or "none"


def spoken(turn: Turn) -> str:
    """As `builtin:flat` stores it. Two people's turns can have one role, so the name is kept."""
    return f"{turn.speaker}: {turn.text}"


def message(turn: Turn) -> dict[str, str]:
    """For an LLM. The name is in the text, since these libraries drop a message's `name`."""
    return {"role": turn.role, "content": turn.text if turn.speaker == turn.role else spoken(turn)}


def load(named: str) -> Any:
    module, _, name = named.partition(":")
    try:
        return reduce(getattr, name.split("."), importlib.import_module(module))
    except (ImportError, AttributeError, NameError, SyntaxError) as error:
        cure = "Correct the name, or mend the module."
        raise SetupError(f"{named} did not load ({describe(error)}). {cure}") from None


class Scope(ExitStack):
    """What an adapter holds open, with one event loop, since async clients are bound to theirs."""

    def __init__(self) -> None:
        super().__init__()
        self._portal = self.enter_context(start_blocking_portal())

    @contextmanager
    def building(self) -> Iterator[Self]:
        """Closes only on a failure, since a system that is built closes its own scope."""
        try:
            yield self
        except BaseException:
            self.close()
            raise

    def wait(self, work: Awaitable[Result]) -> Result:
        return self._portal.call(lambda: work)

    def open(self, named: str, kind: type) -> Any:
        """The object itself, or what a callable, a coroutine or a context manager gives."""
        found = load(named)
        if callable(found) and not isinstance(found, kind):
            try:
                inspect.signature(found).bind()
            except TypeError:
                raise SetupError(f"{named} needs arguments. Name one that takes none.") from None
            found = found()
        if inspect.isawaitable(found):
            found = self.wait(found)
        if isinstance(found, AbstractContextManager):
            found = self.enter_context(found)
        elif isinstance(found, AbstractAsyncContextManager):
            found = self.enter_context(self._portal.wrap_async_context_manager(found))
        if not isinstance(found, kind):
            gave = type(found).__name__
            raise SetupError(f"{named} gave a {gave}. Make it give a {kind.__name__}.")
        return found


def silence(library: str) -> None:
    """A library logs the errors that it raises, and they can quote a key."""
    logger = logging.getLogger(library)
    logger.propagate = False
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())


@cache
def notice(text: str) -> None:
    """Say once what bears on the scores and is no fault."""
    print(text, file=sys.stderr)
