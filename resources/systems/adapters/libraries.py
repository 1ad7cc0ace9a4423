"""What the adapters of Python libraries share: LLM settings, loading a team's objects, and logs."""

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
        """The API key, or a placeholder."""
        # Given none, the client would send OPENAI_API_KEY to whichever host was named.
        return self.api_key or "none"


def spoken(turn: Turn) -> str:
    """A turn's text with its speaker's name, as `builtin:flat` stores it.

    The name is kept because two people's turns can have the same role.
    """
    return f"{turn.speaker}: {turn.text}"


def message(turn: Turn) -> dict[str, str]:
    """A turn as a chat message. The name is in the text, since these libraries drop `name`."""
    return {"role": turn.role, "content": turn.text if turn.speaker == turn.role else spoken(turn)}


def load(named: str) -> Any:
    """Import the object that `module:name` names. Raises `SetupError`."""
    module, _, name = named.partition(":")
    try:
        return reduce(getattr, name.split("."), importlib.import_module(module))
    except (ImportError, AttributeError, NameError, SyntaxError) as error:
        cure = "Correct the name, or mend the module."
        raise SetupError(f"{named} did not load ({describe(error)}). {cure}") from None


class AdapterScope(ExitStack):
    """The resources that an adapter holds open, and the event loop for its async calls.

    There is one loop, since an async client is bound to the loop that first used it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._portal = self.enter_context(start_blocking_portal())

    @contextmanager
    def building(self) -> Iterator[Self]:
        """Close the scope only if the block fails. A system that was built closes it later."""
        try:
            yield self
        except BaseException:
            self.close()
            raise

    def wait(self, work: Awaitable[Result]) -> Result:
        """Run async work on the scope's loop, and return its result."""
        return self._portal.call(lambda: work)

    def open(self, named: str, kind: type) -> Any:
        """Load `module:name` as a `kind`.

        It may name the object itself, or a callable, a coroutine or a context manager that gives
        it.
        """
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
    """Keep a library's log from being printed. It logs its errors, which can quote a key."""
    logger = logging.getLogger(library)
    logger.propagate = False
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())


@cache
def notice(text: str) -> None:
    """Print once something that affects the scores but is not an error."""
    print(text, file=sys.stderr)
