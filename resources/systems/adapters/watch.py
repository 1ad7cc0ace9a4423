"""Watching the calls that a library makes, since it may catch their errors and carry on.

A session that was lost to an outage would otherwise be scored as a memory that forgets.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memcheckup.resources.hosting.faults import SystemFault, Transient, as_fault
from memcheckup.resources.llm.completion import Completion, EmptyReply, read_completion


class _Escape(BaseException):
    """Not an `Exception`, so no handler in a library takes it, and the library stops at once."""

    def __init__(self, fault: SystemFault) -> None:
        self.fault = fault


@contextmanager
def watching(what: str, untouched: bool = False) -> Iterator[None]:
    """Around a call that a library makes. `untouched` says that nothing has been stored yet."""
    try:
        yield
    except Exception as error:
        fault = error if isinstance(error, SystemFault) else as_fault(error)
        fault.args = (f"{what}: {fault}",)
        if fault is not error:
            fault.__cause__ = error
        if isinstance(fault, Transient):
            fault.untouched = untouched
        raise _Escape(fault) from None


@contextmanager
def reporting() -> Iterator[None]:
    """Around a call to a library. It raises the fault of a call that was watched."""
    try:
        yield
    except _Escape as escape:
        raise escape.fault from escape.fault.__cause__


class Watched:
    """Stands in for a client or a model, and watches every call made through it."""

    def __init__(self, target: Any, what: str) -> None:
        self._target, self._what = target, what

    def __getattr__(self, name: str) -> "Watched":
        return Watched(getattr(self._target, name), self._what)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        with watching(self._what):
            return self._target(*arguments, **options)


def whole(reply: Any, tools_offered: bool = False) -> Completion:
    """Read what OpenAI's client gave. One that is cut off, refused or empty raises its fault."""
    body = reply.model_dump(warnings=False) if hasattr(reply, "model_dump") else reply
    try:
        return read_completion(body, tools_offered)
    except EmptyReply as empty:
        # A whole user is lost with one session, so it is worth asking again.
        raise Transient(str(empty)) from None
