"""Every call to a system under test goes through here. Secrets are removed from its errors."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from memcheckup.contract import Edge, Memory, Session, Usage
from memcheckup.errors import CheckupError
from memcheckup.lang import N_, edit, error_text
from memcheckup.resources.calls.breaker import redacted_error
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.calls.timeout import NO_REPLY, TimeoutRunner
from memcheckup.resources.hosting.faults import SetupError, SystemFault, TimedOut, UnsupportedError
from memcheckup.resources.hosting.host import Host
from memcheckup.resources.llm.reasoning import without_reasoning
from memcheckup.resources.systems.process import HostProcess
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.resources.systems.team_imports import import_from
from memcheckup.settings.secrets import error_redactor

# A system may download a model when it is built, and a reference system at any call.
_SECONDS_TO_BUILD = 900
_SECONDS_FOR_BUILTINS = 86_400
# Lets a client's own time-out, or a coroutine's, come first: those end the call.
_GRACE = 1.05
_SECONDS_TO_CLOSE = 20


class Driver:
    """Builds a version's system, and calls it with a time limit.

    A call is tried once. It returns what the contract says, or raises `SystemFault`.
    """

    def __init__(self, spec: SystemSpec, build: Callable[[], object] | None = None) -> None:
        """`build` makes the system, in place of what the settings name."""
        spec.require_live()
        if build:
            spec = replace(
                spec, module="the system resource", factory="build", builtin=False, adapter=None
            )
        entry, self._version = spec.settings.version(spec.version), spec.version
        self.redact = error_redactor(entry.options)
        self.timeout = _SECONDS_FOR_BUILTINS if spec.builtin else spec.settings.calls.timeout
        self._runner = TimeoutRunner(self.timeout * _GRACE)
        try:
            with self._faults():
                limit = max(self.timeout, _SECONDS_TO_BUILD)
                self._host = self._runner.run(self._build, spec, build, limit=limit)
        except SetupError as error:
            key = "options" if spec.adapter else "system"
            raise spec.fault(key, self.redact(str(error))) from None
        except SystemFault as error:
            if spec.builtin:
                raise spec.fault("options", f"{error}") from None
            raise CheckupError(
                N_(
                    "Version {version} could not be started: {fault}",
                    version=spec.version,
                    fault=error,
                )
            ) from None

    def has(self, ability: str) -> bool:
        """Whether the system has this method, or is "idempotent".

        A method may still raise `UnsupportedError` when it is called.
        """
        return ability in self._host.abilities

    def workers(self, wanted: int) -> int:
        """Prepare for calls from `wanted` threads, and return how many the system allows."""
        if wanted == 1 or isinstance(self._host, HostProcess):
            return 1
        self._host.share_loop()
        return wanted

    def add(self, user: str, session: Session) -> None:
        self.timed_add(user, session)

    def timed_add(self, user: str, session: Session) -> float:
        """Returns the seconds that the write took."""
        return self._call("add", user, session)[1]

    def take_usage(self, user: str) -> list[Usage] | None:
        calls = self._call("take_usage", user)[0]
        return None if calls is None else list(calls)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        return self.timed_search(user, query, k, now)[0]

    def timed_search(
        self, user: str, query: str, k: int, now: datetime, limit: float | None = None
    ) -> tuple[list[Memory], float]:
        """The results, and the seconds that the search took. `limit` replaces the timeout."""
        found, seconds = self._call("search", user, query, k, now, limit=limit)
        return list(found), seconds

    def memories(self, user: str) -> list[Memory]:
        """All of the user's memories. Raises `UnsupportedError` if the system cannot list them."""
        return list(self._call("memories", user)[0])

    def edges(self, user: str) -> list[Edge]:
        return list(self._call("edges", user)[0])

    def summaries(self, user: str) -> list[Memory]:
        return list(self._call("summaries", user)[0])

    def answer(
        self, user: str, prompt: str, options: Sequence[str], now: datetime, memory: bool
    ) -> str:
        """The reply of an agent that has its own memory, without its reasoning."""
        reply = str(self._call("answer", user, prompt, list(options), now, memory)[0])
        if not (answer := without_reasoning(reply)) and reply.strip():
            raise SystemFault("answer() gave only its reasoning. Raise its model's token limit.")
        return answer

    def optional(self, method: str, *arguments: Any) -> bool:
        """Call a method that a system may lack. Returns whether it has it."""
        if self.has(method):
            with suppress(UnsupportedError):
                self._call(method, *arguments)
                return True
        return False

    def close(self) -> None:
        try:
            if self.has("close"):
                with suppress(UnsupportedError):
                    self._call("close", limit=min(self.timeout, _SECONDS_TO_CLOSE))
        finally:
            self._host.close()
            self._runner.close()

    def _build(self, spec: SystemSpec, build: Callable[[], object] | None) -> Host | HostProcess:
        if build:
            return Host(spec.module, spec.factory, {}, self.timeout, build)
        entry = spec.settings.version(spec.version)
        if entry.ref or entry.python:
            return HostProcess(spec)
        if not spec.builtin:
            import_from(spec.settings.file.parent)
        try:
            return Host(spec.module, spec.factory, spec.options, self.timeout)
        except SystemFault as fault:
            if isinstance(fault.__cause__, ModuleNotFoundError):
                spec.require(fault.__cause__.name or "")
            raise

    def _call(self, method: str, *arguments: Any, limit: float | None = None) -> tuple[Any, float]:
        ended = False

        def timed() -> tuple[Any, float]:
            nonlocal ended
            started = time.perf_counter()
            try:
                return self._host.call(method, *arguments), time.perf_counter() - started
            finally:
                ended = True

        with self._faults():
            try:
                return self._runner.run(timed, limit=limit)
            except TimedOut as fault:
                if ended or not isinstance(self._host, HostProcess):
                    raise
                self._host.kill()
                raise Outage(
                    N_(
                        "Version {version} hung in {method}. {fault}",
                        version=self._version,
                        method=method,
                        fault=fault,
                    )
                ) from None

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except SystemFault as fault:
            # A reference system whose model is missing has not given a wrong answer.
            if isinstance(error := fault.__cause__, CheckupError):
                error.args = (edit(error_text(error), self.redact),)
                raise error from None
            # The host cannot import our messages, so its own time-out comes as plain text.
            if fault.args == (late := NO_REPLY.format(seconds=self.timeout),):
                fault.args = (late,)
            raise redacted_error(fault, self.redact) from None
