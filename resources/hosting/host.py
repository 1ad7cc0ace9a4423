"""Builds a memory system and calls it, sync or async, in the process that hosts it.

Run as a script, this file hosts one system in another environment, and serves calls as JSON lines.
So it may use only the standard library of Python 3.8, the contract and `faults`.
"""

from __future__ import annotations

import asyncio
import dataclasses
import importlib
import inspect
import json
import os
import runpy
import sys
import threading
import types
from datetime import datetime, timezone
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

if __package__:
    from memcheckup.resources.hosting.faults import (
        SetupError,
        SystemFault,
        TimedOut,
        UnsupportedError,
        as_fault,
        describe,
        storable,
    )
elif not TYPE_CHECKING:
    sys.path.insert(0, str(Path(__file__).parent))
    from faults import (
        SetupError,
        SystemFault,
        TimedOut,
        UnsupportedError,
        as_fault,
        describe,
        storable,
    )

    del sys.modules["faults"]  # The system may have a module of that name.

_UTC = timezone.utc  # noqa: UP017
_LISTING = ("search", "memories", "summaries")
_OPTIONAL = (
    *_LISTING,
    "edges",
    "wait_until_indexed",
    "take_usage",
    "delete_user",
    "answer",
    "close",
)


class Host:
    """One memory system, built by calling `module:factory` with `options`.

    If `build` is given, it is called in place of that factory.
    `abilities` lists the optional methods that the system has, and "idempotent" if it says so.
    """

    def __init__(
        self, module: str, factory: str, options: dict[str, Any], timeout: float, build: Any = None
    ) -> None:
        self._loop = asyncio.new_event_loop()
        self._timeout: float | None = None
        self._looper: threading.Thread | None = None
        try:
            build = build or reduce(getattr, factory.split("."), importlib.import_module(module))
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
        self._timeout = timeout
        self.abilities = [name for name in _OPTIONAL if callable(getattr(self._system, name, None))]
        if getattr(self._system, "idempotent", None) is True:
            self.abilities.append("idempotent")
        for name in ("add",) if "answer" in self.abilities else ("add", "search"):
            if not callable(getattr(self._system, name, None)):
                kind = type(self._system).__name__
                raise SetupError(f"{module}:{factory} gave a {kind} with no {name}(). Add one.")

    def call(self, method: str, *arguments: Any) -> Any:
        """Call a method, and check its result against the contract. Raises `SystemFault`."""
        target = getattr(self._system, method, None)
        if not callable(target):
            raise UnsupportedError(f"The system has no {method}() method.")
        if method in _LISTING:
            return self._run(lambda: _memories(method, self._finish(target(*arguments))))
        if method == "edges":
            return self._run(lambda: _edges(self._finish(target(*arguments))))
        if method == "take_usage":
            return self._run(lambda: _usages(self._finish(target(*arguments))))
        result = self._run(target, *arguments)
        if method == "answer" and not isinstance(result, str):
            raise SystemFault(f"answer() returned {type(result).__name__}. Return a str.")
        return storable(result) if method == "answer" else None

    def share_loop(self) -> None:
        """Keep the loop running on a thread of its own, so that several threads can use it."""
        if self._looper is None:
            running = threading.Event()
            self._loop.call_soon(running.set)
            self._looper = threading.Thread(target=self._loop.run_forever, daemon=True)
            self._looper.start()
            running.wait()

    def close(self) -> None:
        if self._looper:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._looper.join(1)
        if not self._loop.is_running():
            self._loop.close()

    def _finish(self, result: Any) -> Any:
        if inspect.isasyncgen(result):
            result = _collect(result)
        if not inspect.isawaitable(result):
            return result
        limited = _limited(result, self._timeout)
        if self._loop.is_running():
            finished, value = asyncio.run_coroutine_threadsafe(limited, self._loop).result()
        else:
            finished, value = self._loop.run_until_complete(limited)
        if not finished:
            raise value
        return value

    def _run(self, target: Any, /, *arguments: Any, **options: Any) -> Any:
        try:
            return self._finish(target(*arguments, **options))
        except (SystemFault, SetupError):
            raise
        except NotImplementedError as error:
            raise UnsupportedError(describe(error)) from error
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            raise as_fault(error) from error


async def _limited(work: Any, timeout: float | None) -> tuple[bool, Any]:
    """Whether the work finished, with its result or its error.

    Errors are returned and not raised, so that a `SystemExit` cannot stop a shared loop.
    """

    async def caught() -> tuple[bool, Any]:
        try:
            return True, await work
        except (Exception, SystemExit) as error:
            return False, error

    try:
        return await asyncio.wait_for(caught(), timeout)
    except asyncio.TimeoutError:  # noqa: UP041
        return False, TimedOut(f"There was no reply in {timeout:.3g} seconds.")


async def _collect(items: Any) -> list[Any]:
    return [item async for item in items]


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
                id=storable(item.id),
                text=storable(item.text),
                sources=_ids(item.sources),
                score=None if item.score is None else float(item.score),
                created_at=_time(item.created_at),
                retired_at=_time(item.retired_at),
                superseded_by=next(iter(_ids(item.superseded_by)), None),
                merged_from=_ids(item.merged_from),
            )
        )
    return copies


def _edges(result: Any) -> list[Any]:
    from memcheckup import Edge

    if isinstance(result, (str, bytes, dict)) or not hasattr(result, "__iter__"):
        raise SystemFault(f"edges() returned {type(result).__name__}. Return a list of Edge.")
    copies = []
    for item in result:
        if not all(hasattr(item, field.name) for field in dataclasses.fields(Edge)):
            kind = type(item).__name__
            raise SystemFault(f"edges() returned a {kind}. Return Edge(source, relation, target).")
        parts = (item.source, item.relation, item.target)
        if not all(isinstance(part, (str, int, float)) for part in parts):
            raise SystemFault("edges() returned an Edge with a part that is not a str. Give names.")
        # The text of a str that is also an Enum is its value.
        source, relation, target = (storable(getattr(part, "value", part)) for part in parts)
        copies.append(Edge(source, relation, target, _ids(item.sources), _time(item.retired_at)))
    return copies


def _usages(result: Any) -> list[Any] | None:
    from memcheckup import Usage

    if result is None:
        return None
    copies = []
    for item in result if isinstance(result, (list, tuple)) else [result]:
        if not all(hasattr(item, field.name) for field in dataclasses.fields(Usage)):
            kind = type(item).__name__
            raise SystemFault(f"take_usage() returned a {kind}. Return a list of Usage.")
        parts = [_amount(part) for part in (item.tokens_in, item.tokens_out, item.cost)]
        tokens_in, tokens_out = (None if part is None else round(part) for part in parts[:2])
        copies.append(Usage(tokens_in, tokens_out, parts[2]))
    return copies


def _amount(value: Any) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__float__") or not 0 <= float(value) < 1e12:
        raise SystemFault(f"take_usage() gave {value!r:.40} as an amount. Give a number from 0 up.")
    return float(value)


def _ids(value: Any) -> tuple[str, ...]:
    if value is None or (isinstance(value, str) and not value):
        return ()
    several = hasattr(value, "__iter__") and not isinstance(value, str)
    return tuple(dict.fromkeys(map(storable, value if several else [value])))


def _time(value: Any) -> datetime | None:
    if not value:
        return None
    time = datetime.fromisoformat(str(value).replace("Z", "+00:00"))
    return time.astimezone(_UTC) if time.tzinfo else time.replace(tzinfo=_UTC)


def dumps(message: Any) -> str:
    """Encode a message as a line of JSON. Times and the contract's records get a type tag."""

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
    """Decode a line that `dumps` wrote."""
    import memcheckup

    def untagged(value: dict[str, Any]) -> Any:
        for tag in ("Edge", "Memory", "Session", "Turn", "Usage"):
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
                host = Host(*arguments)
                result = host.abilities
            else:
                result = host.call(method, *arguments)
            reply = {"result": result}
        except (SetupError, SystemFault) as error:
            reply = {"error": type(error).__name__, "message": str(error)}
            reply["wait"] = getattr(error, "wait", None)
        replies.write(dumps(reply))
        replies.flush()


if __name__ == "__main__":
    _serve()
