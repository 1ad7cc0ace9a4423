"""The setting in which a command does its measuring."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from memcheckup import progress
from memcheckup.assets.project import Project
from memcheckup.cli.streams import stdout_to_stderr
from memcheckup.errors import CheckupError
from memcheckup.pipelines.launcher import Launcher, launching


@contextmanager
def working(project: Project, alerts: bool = True) -> Iterator[Launcher]:
    """Show progress, and keep standard output clear for the card."""
    try:
        with (
            stdout_to_stderr(),
            progress.shown(Console(stderr=True)),
            launching(project, alerts) as launcher,
        ):
            yield launcher
    except KeyboardInterrupt:
        raise CheckupError(
            "Interrupted. What had finished is kept, and `run --resume` goes on from it."
        ) from None
