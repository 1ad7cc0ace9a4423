"""What `run` and `ingest` materialize, and in what order."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from memcheckup.assets import provenance, staleness
from memcheckup.assets.alerts import Notifier
from memcheckup.assets.execution import RunOptions
from memcheckup.assets.health_card.publish import withdraw
from memcheckup.assets.online.events.intake import IngestReport
from memcheckup.assets.online.watched import affected
from memcheckup.errors import CheckupError, InputError
from memcheckup.pipelines.launcher import Launcher
from memcheckup.progress import track
from memcheckup.schema.card import Card
from memcheckup.schema.scope import EVERYTHING
from memcheckup.steps import OFFLINE_STEPS


def run(launcher: Launcher, version: str, options: RunOptions) -> Card:
    """The offline steps and the card. The older version has its own run, if it needs one."""
    project, steps, old = (
        launcher.project,
        options.scope.steps or OFFLINE_STEPS,
        options.scope.against,
    )
    if old and (due := [step for step in steps if staleness.step_due(project, old, step)]):
        if not options.resume:
            # So that if the older version is cut off, no earlier pass of this one is shown.
            start = provenance.start(project, version, True, "", False)
            withdraw(project, version, {s: project.store.begin(start, s, version) for s in steps})
        try:
            plain = replace(options, fail_fast=False, scope=EVERYTHING)
            launcher.measure(old, due, plain, backfill=True)
        except CheckupError as error:
            if not isinstance(error, InputError):
                Notifier(project).crash(version)
            raise
    return launcher.measure(version, steps, options)


def ingest(launcher: Launcher, files: Sequence[Path], weeks: Sequence[date] = ()) -> IngestReport:
    """Log files or weeks of the database, every week that they bear on, and the cards."""
    report = launcher.logs(files, weeks)
    logged = affected(launcher.project, report.weeks)
    due = [pair for pair in logged if staleness.week_due(launcher.project, *pair)]
    for version, week in track(due, "weeks of logs"):
        launcher.week(version, week)
    for version in dict.fromkeys(version for version, _ in logged):
        launcher.measure(version, ())
    return report
