"""Runs a memory system in a process of its own, for a version with a `ref` or a `python`.

Old code can rarely be imported beside new code.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from memcheckup import canary, contract
from memcheckup.errors import CheckupError
from memcheckup.resources.hosting import faults, host
from memcheckup.resources.systems.history import check_out, working_tree
from memcheckup.resources.systems.spec import SystemSpec

_ERRORS = {
    kind.__name__: kind for kind in (faults.SetupError, faults.SystemFault, faults.UnsupportedError)
}
_PASSING = {kind.__name__: kind for kind in (faults.Transient, faults.TimedOut)}
_SECONDS_TO_EXIT = 10


class HostProcess:
    """The same interface as `Host`, for a system in a child process. One call runs at a time."""

    def __init__(self, spec: SystemSpec) -> None:
        self._version = spec.version
        with ExitStack() as stack:
            paths, trees = [spec.settings.file.parent], []
            if ref := spec.settings.version(spec.version).ref:
                older = stack.enter_context(tempfile.TemporaryDirectory())
                paths, trees = check_out(spec, ref, Path(older)), [str(working_tree(spec)), older]
                _require_module(spec, paths)
            try:
                self._process = subprocess.Popen(
                    [_interpreter(spec), host.__file__],
                    cwd=paths[0],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            except OSError as error:
                message = f"this Python cannot be started ({error.strerror}). Correct the path."
                raise spec.fault("python", message) from None
            stack.callback(self._stop)
            setup = {
                "paths": list(map(str, paths)),
                "api": [contract.__file__, canary.__file__],
                "trees": trees,
            }
            self._send(json.dumps(setup) + "\n")
            timeout = spec.settings.calls.timeout
            self.abilities = self.call("build", spec.module, spec.factory, spec.options, timeout)
            self.close = stack.pop_all().close

    def call(self, method: str, *arguments: Any) -> Any:
        assert self._process.stdout
        self._send(host.dumps([method, *arguments]))
        line = self._process.stdout.readline()
        if not line.endswith("\n"):
            raise CheckupError(
                f"The process that runs version {self._version} ended during {method}, with code "
                f"{self._process.wait()}. Its own output, above, may say why."
            )
        reply = host.loads(line)
        if reply.get("error") in _PASSING:
            raise _PASSING[reply["error"]](reply["message"], reply["wait"])
        if "error" in reply:
            raise _ERRORS[reply["error"]](reply["message"])
        return reply["result"]

    def kill(self) -> None:
        """End the process. A call that hangs blocks the pipe, so no other call could follow."""
        self._process.kill()
        self.abilities = []

    def _send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # The missing reply reports it.
            self._process.stdin.write(line)
            self._process.stdin.flush()

    def _stop(self) -> None:
        try:
            assert self._process.stdin
            with suppress(BrokenPipeError):
                self._process.stdin.close()
            self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _require_module(spec: SystemSpec, paths: list[Path]) -> None:
    """Refuse a ref that lacks the module.

    Python would otherwise import today's installed copy, and that would be scored under the old
    version's name.
    """
    top = spec.module.partition(".")[0]
    if not any((path / top).is_dir() or (path / f"{top}.py").is_file() for path in paths):
        raise spec.fault(
            "ref",
            f"this ref has no module '{top}' beside the settings file, at the repository's top or "
            "in src. Name a ref that has it.",
        )


def _interpreter(spec: SystemSpec) -> str:
    named = spec.settings.version(spec.version).python
    if named is None:
        return sys.executable
    path = spec.settings.path(named)
    for candidate in (path, path / "bin" / "python", path / "Scripts" / "python.exe"):
        if candidate.is_file():
            return str(candidate)
    if found := shutil.which(named):
        return found
    raise spec.fault("python", f"there is no Python at {path}. Name an environment or its python.")
