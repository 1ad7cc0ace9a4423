"""Detects failures in the calls that a library makes, since it may catch them and carry on.

A session that was lost to an outage would otherwise be scored as a memory that forgets.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memcheckup.resources.hosting.faults import SystemFault, Transient, as_fault
from memcheckup.resources.llm.completion import Completion, EmptyReply, read_completion, tokens_of
from memcheckup.resources.systems.adapters.ledger import note_reply


class _Escape(BaseException):
    """Carries a fault out of a library.

    It is not an `Exception`, so the library's handlers miss it.
    """

    def __init__(self, fault: SystemFault) -> None:
        self.fault = fault


@contextmanager
def watching(what: str, untouched: bool = False) -> Iterator[None]:
    """Wrap a call that the library makes, so that its failure reaches `reporting`.

    `what` begins the message. `untouched` says that nothing has been stored yet.
    """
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
    """Wrap a call to the library, and raise the fault of any watched call inside it."""
    try:
        yield
    except _Escape as escape:
        raise escape.fault from escape.fault.__cause__


class Watched:
    """A proxy for a client or a model, which wraps every call in `watching`."""

    def __init__(self, target: Any, what: str) -> None:
        self._target, self._what = target, what

    def __getattr__(self, name: str) -> "Watched":
        return Watched(getattr(self._target, name), self._what)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        with watching(self._what):
            return self._target(*arguments, **options)


def checked_completion(reply: Any, tools_offered: bool = False) -> Completion:
    """Parse a reply of OpenAI's client. Raises a fault if it is cut off, refused or empty.

    Its tokens are noted first, since a reply that is of no use is paid for too.
    """
    body = reply.model_dump(warnings=False) if hasattr(reply, "model_dump") else reply
    if isinstance(body, dict) and body.get("choices"):
        note_reply(*tokens_of(body))
    try:
        return read_completion(body, tools_offered)
    except EmptyReply as empty:
        # A whole user is lost with one session, so it is worth asking again.
        raise Transient(str(empty)) from None
