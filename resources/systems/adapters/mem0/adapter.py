"""`system = "mem0"`: the open-source class, or with `api_key` the hosted service."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from memcheckup.contract import MemorySystem
from memcheckup.resources.systems.adapters.libraries import silence
from memcheckup.resources.systems.adapters.mem0.options import Options


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    """Connect to the hosted service if `api_key` is set, and else open mem0 in this process."""
    _import_privately()
    if options.api_key:
        from memcheckup.resources.systems.adapters.mem0.hosted import HostedMem0

        return HostedMem0(options, timeout)
    from memcheckup.resources.systems.adapters.mem0.local import LocalMem0

    return LocalMem0(options, folder)


def _import_privately() -> None:
    """Import mem0 without its telemetry, and without writing to the home folder."""
    os.environ["MEM0_TELEMETRY"] = "False"
    if "mem0" not in sys.modules:
        theirs = os.environ.get("MEM0_DIR")
        with tempfile.TemporaryDirectory() as os.environ["MEM0_DIR"]:
            try:
                importlib.import_module("mem0")
            finally:
                del os.environ["MEM0_DIR"]
                os.environ.update({"MEM0_DIR": theirs} if theirs else {})
    # Another version of the same run may have imported it first.
    for module in ("mem0.memory.telemetry", "mem0.memory.main"):
        vars(sys.modules[module])["MEM0_TELEMETRY"] = False
    silence("mem0")
