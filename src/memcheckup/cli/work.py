"""The setting in which a command does its measuring."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from memcheckup import progress
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.project import Project
from memcheckup.cli.streams import stdout_to_stderr
from memcheckup.errors import CheckupError
from memcheckup.pipelines.instance import open_instance
from memcheckup.pipelines.launcher import Launcher
from memcheckup.resources.store.trouble import explained


@contextmanager
def working(project: Project, alerts: bool = True) -> Iterator[Launcher]:
    """Hold the store, show progress, and keep standard output clear for the card."""
    warnings.filterwarnings("ignore", module="dagster|great_expectations|memcheckup")
    try:
        with (
            stdout_to_stderr(),
            explained(project.store.local),
            project.store.at_work(),
            open_instance(project) as instance,
            progress.shown(Console(stderr=True)),
        ):
            if alerts:
                Notifier(project).retry()
            yield Launcher(project, instance)
    except KeyboardInterrupt:
        raise CheckupError(
            "Interrupted. What had finished is kept, and `run --resume` goes on from it."
        ) from None
