"""The one door to a system under test. No error that comes through it holds a secret."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from memcheckup.contract import Memory, Session
from memcheckup.errors import CheckupError
from memcheckup.resources.systems.host import Host, SetupError, SystemFault, UnsupportedError
from memcheckup.resources.systems.process import HostProcess
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings.secrets import redactor

_LONGEST_ERROR = 500


class Driver:
    """Each call gives what the contract says, or raises `SystemFault`."""

    def __init__(self, spec: SystemSpec) -> None:
        entry = spec.settings.version(spec.version)
        self.redact = redactor(entry.options)
        try:
            with self._faults():
                self._host = HostProcess(spec) if entry.ref or entry.python else _in_process(spec)
        except SetupError as error:
            raise spec.fault("system", self.redact(str(error))) from None
        except SystemFault as error:
            if spec.builtin:
                raise spec.fault("options", f"{error}") from None
            raise CheckupError(f"Version {spec.version} could not be started: {error}") from None

    def add(self, user: str, session: Session) -> None:
        self._call("add", user, session)

    def search(self, user: str, query: str, k: int, now: datetime) -> list[Memory]:
        return list(self._call("search", user, query, k, now))

    def memories(self, user: str) -> list[Memory]:
        """Raises `UnsupportedError` where the system cannot list them."""
        return list(self._call("memories", user))

    def optional(self, method: str, *arguments: Any) -> None:
        with suppress(UnsupportedError):
            self._call(method, *arguments)

    def close(self) -> None:
        try:
            self.optional("close")
        finally:
            self._host.close()

    def _call(self, method: str, *arguments: Any) -> Any:
        with self._faults():
            return self._host.call(method, *arguments)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except SystemFault as fault:
            # A reference system whose model is missing has not given a wrong answer.
            if isinstance(fault.__cause__, CheckupError):
                raise fault.__cause__ from None
            message = " ".join(self.redact(str(fault)).split())[:_LONGEST_ERROR]
            raise type(fault)(message) from None


def _in_process(spec: SystemSpec) -> Host:
    folder = str(spec.settings.file.parent)
    if not spec.builtin and folder not in sys.path:
        sys.path.insert(0, folder)
    importlib.invalidate_caches()
    return Host(spec.module, spec.factory, spec.options)
