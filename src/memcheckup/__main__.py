"""The command as a process of its own, which ends with the command's exit code.

A call that ran out of time is left on its thread, and a system may have threads of its own. As
Python shuts down it kills each one that wakes, and inside native code such as torch that aborts the
process with code 134. A thread that it waits for can keep the process alive for good.
"""

import atexit
import gc
import io
import os
import sys
import threading
from contextlib import suppress

_SECONDS_FOR_THREADS = 20
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


def program() -> None:
    code: int | None = None

    def leave() -> None:
        if code is not None:
            _flush_files()
            os._exit(code)

    # Handlers run last to first, so those of every library still run before this one.
    atexit.register(leave)
    from memcheckup.cli import main

    try:
        main()
    except SystemExit as stop:
        if threading.active_count() > 1 and isinstance(stop.code, int | None):
            code = stop.code or 0
            timer = threading.Timer(_SECONDS_FOR_THREADS, leave)
            timer.daemon = True
            timer.start()
        raise


def _flush_files() -> None:
    """As the shutdown would have, for standard output and for any file that a system left open."""
    gc.unfreeze()
    for file in [it for it in gc.get_objects() if type(it) in _BUFFERED]:
        with suppress(OSError, ValueError):
            # A pipe to a process that hangs would block.
            if file.seekable() or file in (sys.stdout, sys.stderr):
                file.flush()


if __name__ == "__main__":
    program()
