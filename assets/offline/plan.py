"""Which record each step of a run is judged from, and so which steps call the system."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memcheckup.assets import provenance, staleness
from memcheckup.assets.offline.recording.record import Record
from memcheckup.assets.project import Project
from memcheckup.assets.staleness import Change
from memcheckup.errors import InputError
from memcheckup.metrics.offline import tally
from memcheckup.steps import OFFLINE_STEPS, Step

_CHANGED = {Change.SYSTEM: "the system", Change.SUITE: "the suite", Change.CONTEXT: "K"}


@dataclass
class Plan:
    """A step that is in neither part keeps its stored result."""

    record: Record
    live: list[Step] = field(default_factory=list)
    """The steps that may call the system, and add its replies to `record`."""
    rescored: dict[Step, Record] = field(default_factory=dict)

    @property
    def records(self) -> dict[Step, Record]:
        return self.rescored | dict.fromkeys(self.live, self.record)


def plan(
    project: Project, version: str, steps: Sequence[Step], backfill: bool, resume: bool
) -> Plan:
    earlier = resumable(project, version, steps, refuse=not backfill) if resume else None
    found = Plan(earlier or provenance.new_record(project, version))
    for step in steps:
        if not (backfill or earlier) or (earlier and _erred(project, version, step)):
            found.live.append(step)
        elif staleness.step_due(project, version, step) is None:
            continue
        elif record := staleness.rescorable(project, version, step):
            found.rescored[step] = found.record if record.id == found.record.id else record
        else:
            found.live.append(step)
    if earlier and found.live:
        _drop_errors(project, earlier, found.live)
    return found


def resumable(
    project: Project, version: str, steps: Sequence[Step], refuse: bool = True
) -> Record | None:
    """The record of the last run of these steps, if the same calls would be made today."""
    attempts = [a for step in steps if (a := project.store.current(step, version))]
    last = max(attempts, key=lambda attempt: attempt.start.measured, default=None)
    record = provenance.records(project, version).open(last.start.record if last else None)
    changed = record and staleness.run_record_stale(project, version, record)
    if changed and refuse:
        raise InputError(
            f"Version {version} cannot be resumed: {_CHANGED[changed]} has changed since that run "
            "began. Run it again without --resume."
        )
    return None if changed else record


def prune(project: Project, version: str) -> None:
    """Keep the records that current results are judged from."""
    attempts = (project.store.current(step, version) for step in OFFLINE_STEPS)
    keep = [attempt.start.record for attempt in attempts if attempt]
    provenance.records(project, version).prune_earlier(keep)


def _erred(project: Project, version: str, step: Step) -> bool:
    attempt = project.store.current(step, version)
    return attempt is None or not attempt.done or tally(attempt.tables).errors > 0


def _drop_errors(project: Project, record: Record, steps: Sequence[Step]) -> None:
    """A call that failed is not finished work, so it is made again."""
    ours = tuple(f"{step}/" for step in steps)
    for step in steps:
        record.head.asked.pop(step, None)
    for user in project.suite.users:
        page = record.page(user.id)
        page.error = None
        page.calls = {
            name: call
            for name, call in page.calls.items()
            if not call.error or ("/" in name and not name.startswith(ours))
        }
