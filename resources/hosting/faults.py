"""The ways in which a call to a system, an agent or a judge can fail, and which are transient.

A system's own process loads this file too, so it may use only Python 3.8's standard library.
"""

from __future__ import annotations

import re
import traceback
from datetime import datetime, timezone
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

_UTC = timezone.utc  # noqa: UP017
_HOST = str(Path(__file__).with_name("host.py"))
_STATUS = ("status_code", "status", "code")
# A server refuses with these before it does any work. A proxy may send 503 after the work.
_REFUSALS = (408, 425, 429)
# For a client that raises a plain error with the server's words in it.
_PASSING = re.compile(
    r"(?i)(?:^|http|status|code|error)\W{0,3}(?:429|50[0234])\b|too many requests|rate.?limit"
    r"|service unavailable|bad gateway|temporar(?:y|ily)|transient|try again|overloaded"
    # SQLite, while the thread that it is bound to is held up by a call that timed out.
    r"|in that same thread"
)


class SetupError(Exception):
    """The settings name something that is not a memory system."""


class SystemFault(Exception):
    """The system raised, or returned something that the contract does not allow."""


class UnsupportedError(SystemFault):
    """The system lacks this method."""


class Transient(SystemFault):
    """A failure that a retry may cure.

    `wait` is the delay in seconds that the service asked for. `untouched` says that the call
    certainly changed nothing, so that even a write is safe to repeat.
    """

    def __init__(self, message: str, wait: float | None = None, untouched: bool = False) -> None:
        super().__init__(message)
        self.wait, self.untouched = wait, untouched


class TimedOut(Transient):
    """There was no reply in time. The call may still be running."""


def as_fault(error: BaseException) -> SystemFault:
    """Convert any client library's error. It is transient if the status or the cause says so."""
    message, cause, seen = describe(error), error, set()
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        response = getattr(cause, "response", None)
        statuses = [getattr(it, name, None) for it in (cause, response) for name in _STATUS]
        status = next((s for s in statuses if isinstance(s, int) and 400 <= s < 600), None)
        if status is not None:
            headers = getattr(response, "headers", None) or getattr(cause, "headers", None) or {}
            # The system may have made other requests before the one that failed.
            return transient_for_status(
                status, message, headers, only_request=False
            ) or SystemFault(message)
        names = " ".join(base.__name__ for base in type(cause).__mro__)
        if "Timeout" in names:
            return TimedOut(message)
        if re.search("Connect|Network|RateLimit|RemoteProtocol|IncompleteRead", names):
            return Transient(message)
        if _PASSING.search(str(cause)):
            return Transient(message)
        cause = cause.__cause__ or cause.__context__  # type: ignore[assignment]
    return SystemFault(message)


def transient_for_status(
    status: int, message: str, headers: Any, only_request: bool = True
) -> Transient | None:
    """The `Transient` for an HTTP status that a retry may change, or None for other statuses.

    `only_request` says that the call made no earlier request, which could have changed something.
    """
    if status not in _REFUSALS and (status < 500 or status in (501, 505)):
        return None
    # Behind a gateway that has given up waiting, the server may still be at work.
    kind = TimedOut if status == 504 else Transient
    untouched = only_request and status in _REFUSALS
    return kind(message, _retry_after(headers.get("Retry-After")), untouched)


def _retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, given as a number or a date."""
    text = str(header or "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return float(text)
    try:
        then = parsedate_to_datetime(text)
    except (TypeError, ValueError):
        return None
    return max(0.0, (then.replace(tzinfo=then.tzinfo or _UTC) - datetime.now(_UTC)).total_seconds())


def describe(error: BaseException) -> str:
    """An error's type and message, with the file and line where it was raised."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != _HOST and "importlib" not in frame.filename
    ]
    place = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return storable(f"{type(error).__name__}{place}: {error}")


def storable(value: object) -> str:
    """The value as text that can be encoded as UTF-8."""
    # Half a surrogate pair, from text cut in the middle of an emoji, cannot be stored.
    return str(value).encode("utf-8", "replace").decode()
