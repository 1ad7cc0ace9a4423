"""Building a memory system and calling it, sync or async, in the process that hosts it.

Run as a script, this hosts one system in another environment and serves calls as JSON lines. It
therefore needs only the standard library of Python 3.8 and the contract.
"""

from __future__ import annotations

import asyncio
import dataclasses
import importlib
import inspect
import json
import os
import re
import runpy
import sys
import traceback
import types
from datetime import datetime, timezone
from email.utils import parsedate_to_datetime
from functools import reduce
from pathlib import Path
from typing import Any

_UTC = timezone.utc  # noqa: UP017
_LISTING = ("search", "memories")
_STATUS = ("status_code", "status", "code")


class SetupError(Exception):
    """The settings name something that is not a memory system."""


class SystemFault(Exception):
    """The system raised, or returned something that the contract does not allow."""


class UnsupportedError(SystemFault):
    """The system lacks this method."""


class Transient(SystemFault):
    """A failure that may pass. `untouched` says that the call surely changed nothing."""

    def __init__(self, message: str, wait: float | None = None, untouched: bool = False) -> None:
        super().__init__(message)
        self.wait, self.untouched = wait, untouched


class TimedOut(Transient):
    """The call may still be going on."""


def as_fault(error: BaseException) -> SystemFault:
    """Any client library's error as a fault, transient if the connection or the status says so."""
    message, cause, seen = describe(error), error, set()
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        response = getattr(cause, "response", None)
        statuses = [getattr(it, name, None) for it in (cause, response) for name in _STATUS]
        status = next((s for s in statuses if isinstance(s, int) and 400 <= s < 600), None)
        if status is not None:
            if status not in (408, 425, 429) and (status < 500 or status in (501, 505)):
                break
            headers = getattr(response, "headers", None) or getattr(cause, "headers", None) or {}
            return Transient(message, retry_after(headers.get("Retry-After")))
        names = " ".join(kind.__name__ for kind in type(cause).__mro__)
        if "Timeout" in names:
            return TimedOut(message)
        if re.search("Connect|Network|RateLimit|RemoteProtocol|IncompleteRead", names):
            return Transient(message)
        cause = cause.__cause__ or cause.__context__  # type: ignore[assignment]
    return SystemFault(message)


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, given as a number or a date."""
    text = str(header or "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return float(text)
    try:
        then = parsedate_to_datetime(text)
    except (TypeError, ValueError):
        return None
    return max(0.0, (then.replace(tzinfo=then.tzinfo or _UTC) - datetime.now(_UTC)).total_seconds())


class Host:
    def __init__(self, module: str, factory: str, options: dict[str, Any]) -> None:
        self._loop = asyncio.new_event_loop()
        try:
            build: Any = reduce(getattr, factory.split("."), importlib.import_module(module))
        except (ImportError, AttributeError, NameError, SyntaxError) as error:
            cure = "Correct the name, or mend the module."
            raise SetupError(
                f"{module}:{factory} did not load ({describe(error)}). {cure}"
            ) from error
        except (Exception, SystemExit) as error:
            raise SystemFault(describe(error)) from error  # Such as a client that cannot connect.
        try:
            inspect.signature(build).bind(**options)
        except TypeError as error:
            cure = "Make `options` match its parameters."
            raise SetupError(f"{module}:{factory} cannot be called ({error}). {cure}") from error
        except ValueError:
            pass  # Compiled callables have no signature.
        self._system = self._run(build, **options)
        for name in ("add", "search"):
            if not callable(getattr(self._system, name, None)):
                kind = type(self._system).__name__
                raise SetupError(f"{module}:{factory} gave a {kind} with no {name}(). Add one.")

    def call(self, method: str, *arguments: Any) -> Any:
        target = getattr(self._system, method, None)
        if not callable(target):
            raise UnsupportedError(f"The system has no {method}() method.")
        if method not in _LISTING:
            self._run(target, *arguments)
            return None
        return self._run(lambda: _memories(method, self._finish(target(*arguments))))

    def close(self) -> None:
        self._loop.close()

    def _finish(self, result: Any) -> Any:
        if inspect.isasyncgen(result):
            result = _collect(result)
        return self._loop.run_until_complete(result) if inspect.isawaitable(result) else result

    def _run(self, target: Any, /, *arguments: Any, **options: Any) -> Any:
        try:
            return self._finish(target(*arguments, **options))
        except SystemFault:
            raise
        except NotImplementedError as error:
            raise UnsupportedError(describe(error)) from error
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            raise SystemFault(describe(error)) from error


async def _collect(items: Any) -> list[Any]:
    return [item async for item in items]


def describe(error: BaseException) -> str:
    """One line, with the place where it was raised."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != __file__ and "importlib" not in frame.filename
    ]
    place = f" at {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return _text(f"{type(error).__name__}{place}: {error}")


def _memories(method: str, result: Any) -> list[Any]:
    """Copies of what was returned, in the contract's exact types."""
    from memcheckup import Memory

    if isinstance(result, (str, bytes, dict)) or not hasattr(result, "__iter__"):
        raise SystemFault(f"{method}() returned {type(result).__name__}. Return a list of Memory.")
    copies = []
    for item in result:
        if not all(hasattr(item, field.name) for field in dataclasses.fields(Memory)):
            kind = type(item).__name__
            raise SystemFault(f"{method}() returned a {kind}. Return Memory(id=…, text=…).")
        if not isinstance(item.text, str):
            raise SystemFault(f"{method}() returned a Memory whose text is not a str.")
        copies.append(
            Memory(
                id=_text(item.id),
                text=_text(item.text),
                sources=_ids(item.sources),
                score=None if item.score is None else float(item.score),
                created_at=_time(item.created_at),
                retired_at=_time(item.retired_at),
                superseded_by=next(iter(_ids(item.superseded_by)), None),
                merged_from=_ids(item.merged_from),
            )
        )
    return copies


def _text(value: Any) -> str:
    # Half a surrogate pair, from text cut in the middle of an emoji, cannot be stored.
    return str(value).encode("utf-8", "replace").decode()


def _ids(value: Any) -> tuple[str, ...]:
    if value is None or (isinstance(value, str) and not value):
        return ()
    several = hasattr(value, "__iter__") and not isinstance(value, str)
    return tuple(dict.fromkeys(map(_text, value if several else [value])))


def _time(value: Any) -> datetime | None:
    if not value:
        return None
    time = datetime.fromisoformat(str(value).replace("Z", "+00:00"))
    return time.astimezone(_UTC) if time.tzinfo else time.replace(tzinfo=_UTC)


def dumps(message: Any) -> str:
    """One line of JSON, with times and the contract's records tagged by their type."""

    def tagged(value: Any) -> Any:
        if isinstance(value, datetime):
            return {"$datetime": value.isoformat()}
        return (
            {f"${type(value).__name__}": vars(value)}
            if dataclasses.is_dataclass(value)
            else str(value)
        )

    return json.dumps(message, default=tagged) + "\n"


def loads(line: str) -> Any:
    import memcheckup

    def untagged(value: dict[str, Any]) -> Any:
        for tag in ("Memory", "Session", "Turn"):
            if f"${tag}" in value:
                fields = value[f"${tag}"].items()
                plain = {k: tuple(v) if isinstance(v, list) else v for k, v in fields}
                return getattr(memcheckup, tag)(**plain)
        return datetime.fromisoformat(value["$datetime"]) if "$datetime" in value else value

    return json.loads(line, object_hook=untagged)


def _serve() -> None:
    # The system may print and read as it likes: calls use private copies of the pipes.
    calls, replies = open(os.dup(0)), open(os.dup(1), "w")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    setup = json.loads(calls.readline())
    here = Path(__file__).parent.resolve()
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    if setup["trees"]:
        runpy.run_path(str(here / "at_ref.py"))["AtRef"](*setup["trees"]).install()
    sys.path[:0] = setup["paths"]
    package = sys.modules["memcheckup"] = types.ModuleType("memcheckup")
    for source in setup["api"]:
        vars(package).update(runpy.run_path(source), __name__="memcheckup")
    host = None
    reply: dict[str, Any]
    for line in calls:
        method, *arguments = loads(line)
        try:
            if host is None:
                host, result = Host(*arguments), None
            else:
                result = host.call(method, *arguments)
            reply = {"result": result}
        except (SetupError, SystemFault) as error:
            reply = {"error": type(error).__name__, "message": str(error)}
        replies.write(dumps(reply))
        replies.flush()


if __name__ == "__main__":
    _serve()
