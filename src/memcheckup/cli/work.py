"""The setting in which a command does its measuring."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from rich.console import Console

from memcheckup import progress
from memcheckup.errors import CheckupError
from memcheckup.pipelines.launcher import Launcher
from memcheckup.resources.alerts.messages import Notifier
from memcheckup.resources.instance import open_instance
from memcheckup.resources.project import Project


@contextmanager
def working(project: Project, alerts: bool = True) -> Iterator[Launcher]:
    """Hold the store, show progress, and keep standard output clear for the card."""
    warnings.filterwarnings("ignore", module="dagster|great_expectations|memcheckup")
    try:
        with (
            _stdout_to_stderr(),
            project.store.at_work(),
            open_instance(project) as instance,
            progress.shown(Console(stderr=True)),
        ):
            if alerts:
                Notifier(project).retry()
            yield Launcher(project, instance, attended=True)
    except KeyboardInterrupt:
        raise CheckupError(
            "Interrupted. What had finished is kept, and `run --resume` goes on from it."
        ) from None


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """A system may print, from Python, from C or from a child process."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)
