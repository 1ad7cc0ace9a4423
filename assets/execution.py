"""What every asset does around its own work: it gathers its resources, reports progress to
Dagster, and marks its attempts as begun or failed."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, get_args

import dagster as dg

from memcheckup import progress
from memcheckup.assets import provenance
from memcheckup.assets.health_card.publish import withdraw
from memcheckup.assets.names import Names, Resource, parse_partition
from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.lang import N_, edit, error_text
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.resources.store.attempts import Attempt, Start
from memcheckup.schema.scope import EVERYTHING, Scope
from memcheckup.settings.secrets import error_redactor
from memcheckup.steps import Step

BACKFILL_TAG = "memcheckup/backfill"
Context = dg.AssetExecutionContext | dg.AssetCheckExecutionContext


@dataclass(frozen=True)
class RunOptions:
    """How one run is made. None of it changes a quality metric."""

    fail_fast: bool = False
    resume: bool = False
    workers: int | None = None
    scope: Scope = EVERYTHING


def is_backfill(run: dg.DagsterRun) -> bool:
    return BACKFILL_TAG in run.tags or "dagster/backfill" in run.tags


def project_of(resources: Any, names: Names) -> Project:
    """A project made of the resources that an asset or a sensor has asked for."""
    given = {name: getattr(resources, names(name), None) for name in get_args(Resource)}
    return Project(getattr(resources, names("settings")), **given, overridden=names.overridden)


class Execution:
    """One asset's turn in a run."""

    def __init__(self, context: Context, names: Names) -> None:
        self.project = project_of(context.resources, names)
        self.options: RunOptions = getattr(context.resources, names("run"))
        self.backfill, self._run_id = is_backfill(context.run), context.run.run_id
        self._context, self._begun = context, list[Attempt]()

    @property
    def version(self) -> str:
        return parse_partition(self._context.partition_key)[0]

    @property
    def week(self) -> date:
        week = parse_partition(self._context.partition_key)[1]
        assert week is not None
        return week

    def start(self, offline: bool = True, **asked: object) -> Start:
        """The stamp of an attempt in this run. `asked` is added to its settings."""
        start = provenance.start(self.project, self.version, offline, self._run_id, self.backfill)
        return start.model_copy(update={"settings": start.settings | asked})

    def begin(self, starts: Mapping[Step, Start], week: date | None = None) -> dict[Step, Attempt]:
        """Mark steps as begun, so that no earlier pass stays on show if this run dies."""
        store = self.project.store
        begun = {step: store.begin(it, step, self.version, week) for step, it in starts.items()}
        self._begun += begun.values()
        withdraw(self.project, self.version, begun)
        return begun

    def abandon(self, reason: str) -> None:
        """End the attempts that have not finished."""
        for attempt in self._begun:
            attempt.fail(reason)


class _ToDagster(logging.Handler):
    def __init__(self, context: Context, project: Project) -> None:
        super().__init__()
        self._context, self._redact = context, error_redactor(project.settings.model_dump())

    def say(self, text: str, level: int = logging.INFO) -> None:
        self._context.log.log(level, "%s", mask_secrets(self._redact(text)))

    def emit(self, record: logging.LogRecord) -> None:
        self.say(record.getMessage(), record.levelno)


@contextmanager
def executing(context: Context, names: Names) -> Iterator[Execution]:
    execution = Execution(context, names)
    log, ours = _ToDagster(context, execution.project), logging.getLogger("memcheckup")
    ours.addHandler(log)
    try:
        with progress.reported(log.say):
            yield execution
    except BaseException as error:
        # Dagster logs the whole chain of causes, and the system's own may hold a secret.
        known = isinstance(error, CheckupError)
        if known:
            error.__cause__ = error.__context__ = None
            # A system's error may quote the turn that it could not write.
            if (masked := edit(error_text(error), mask_secrets)) != error_text(error):
                error.args = (masked,)
        with suppress(CheckupError):
            unknown = N_("The run ended in {error}.", error=type(error).__name__)
            execution.abandon(error_text(error) if known else unknown)
        raise
    finally:
        ours.removeHandler(log)
