"""What an adapter saw its system spend on LLM calls, kept by user until `take_usage` asks."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from memcheckup.contract import Usage

# The libraries hand this on to the threads and tasks that they start, so users never mix.
_open = ContextVar[list[Usage] | None]("usage", default=None)


class Ledger:
    def __init__(self) -> None:
        self._spent: dict[str, list[Usage]] = {}

    def charging(self, user: str, seen: bool = True) -> AbstractContextManager[None]:
        """What is noted in this block is the user's. Unless it is `seen`, nothing is claimed."""
        return _noting(self._spent.setdefault(user, []) if seen else None)

    def take(self, user: str) -> list[Usage] | None:
        return self._spent.pop(user, None)


def note_reply(tokens_in: int | None, tokens_out: int | None) -> None:
    """No prompt is empty, so a server that reports 0 tokens has not counted them."""
    note(Usage(tokens_in, tokens_out) if tokens_in else Usage())


def note(usage: Usage) -> None:
    if (spent := _open.get()) is not None:
        spent.append(usage)


@contextmanager
def llm_call() -> Iterator[None]:
    """Wrap a library's call to its LLM. If that notes nothing, it spent an unknown amount."""
    noted: list[Usage] = []
    try:
        with _noting(noted):
            yield
        noted = noted or [Usage()]
    finally:
        for usage in noted:
            note(usage)


@contextmanager
def _noting(spent: list[Usage] | None) -> Iterator[None]:
    token = _open.set(spent)
    try:
        yield
    finally:
        _open.reset(token)
