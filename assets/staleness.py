"""Whether a stored result still stands. This module alone compares a stamp with today's project.

There are two policies over the same stamps, and they differ on purpose:

- `step_due` and `week_due` say what a backfill must measure. Any change counts.
- `step_stale` and `week_stale` say what a card may not show as current. Only the team's own changes
  count, so an upgrade of memcheckup voids no card.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import Enum, auto

from memcheckup import weeks
from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.record import Record, RecordHeader
from memcheckup.assets.project import Project
from memcheckup.assets.suite.source import BUILTIN
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.metrics.offline import tally
from memcheckup.resources.store.attempts import Attempt
from memcheckup.resources.systems.spec import BUILTINS
from memcheckup.schema.card import Basis
from memcheckup.settings.secrets import masked
from memcheckup.steps import OFFLINE_STEPS, Step

_NOT_THE_SYSTEM = {"active", "input_price", "output_price"}


class Change(Enum):
    """What has changed since a result was measured."""

    SYSTEM = auto()
    SUITE = auto()
    CONTEXT = auto()
    """K or the token budget."""
    TIMELINE = auto()
    AGENT = auto()
    JUDGES = auto()
    LABELS = auto()
    BASIS = auto()
    """A later result of the version has another suite or judge, as after an upgrade."""
    LATER_AGENT = auto()
    """A later result of the version has another agent."""
    WEEK = auto()
    """A whole week has gone by with no audit of a store that the schedule should audit."""


def inputs(project: Project, version: str, week: date | None = None) -> dict[str, str]:
    """A hash of each input that `step_due` or `week_due` compares, by its asset's name."""
    if week:
        now = provenance.week_end(project, week)
        ended = _end_of(project, week) <= datetime.now(UTC)
        return {"logged_week": digest(now.inputs, now.judge, ended)}
    basis = provenance.basis(project, "tasks", version)
    stamps = [measure.stamp for measure in project.own_measures(*OFFLINE_STEPS)]
    return {
        "memory_system": project.fingerprint(version),
        "test_settings": digest(basis.id, basis.labels, *stamps),
        "agent": basis.agent,
    }


def step_due(project: Project, version: str, step: Step) -> str | None:
    """Why an offline step has to run, or None where its stored result is current."""
    attempt = project.store.current(step, version)
    if attempt is None:
        return "missing"
    if not attempt.done or attempt.basis is None:
        return "the last run did not finish"
    if attempt.start.fingerprint != project.fingerprint(version):
        return "the system changed"
    now = provenance.basis(project, step, version)
    if attempt.basis.suite_hash != now.suite_hash:
        return "the suite changed"
    if not _same_basis(attempt.basis, now):
        return "the settings, the judges or the agent changed"
    if attempt.basis.labels != now.labels:
        return "people's labels changed"
    own = project.own_measures(step)
    if not all(measure.is_current(attempt.tables) for measure in own):
        return "a metric of your own is new, or its code changed"
    erred = tally(attempt.tables).doubts or any(it.faults(attempt.tables) for it in own)
    return "too many cases ended in an error" if erred else None


def week_due(project: Project, version: str, week: date) -> str | None:
    """Why a week has to be measured, or None where its stored result is current."""
    attempt = project.store.current("online", version, week)
    if attempt is None:
        return "missing"
    if not attempt.done or attempt.end is None:
        return "the last run did not finish"
    if week_stale(project, week, attempt):
        return "its log rows or settings changed"
    if attempt.end.judge != provenance.week_end(project, week).judge:
        return "the judges changed"
    ended_since = attempt.start.time < _end_of(project, week) <= datetime.now(UTC)
    return "the week has ended since" if ended_since else None


def week_stale(project: Project, week: date, attempt: Attempt) -> bool:
    return attempt.end is None or attempt.end.inputs != project.week_inputs(week)


def audit_stale(project: Project, version: str, attempt: Attempt) -> Change | None:
    """No backfill mends this, since the store that was audited is gone."""
    if attempt.start.settings["judges"] != provenance.audit_judges(project):
        return Change.JUDGES
    zone = project.settings.online.timezone
    missed = weeks.week_of(attempt.start.time, zone) < weeks.last_ended(zone)
    return Change.WEEK if missed and version in project.settings.audited_versions else None


def step_stale(project: Project, version: str, step: Step, attempt: Attempt) -> Change | None:
    """The first change that voids a finished offline step, soak or experiment."""
    basis, settings, stamped = attempt.basis, project.settings, attempt.start.settings
    if basis is None:
        return None
    current = (project.store.current(each, version) for each in OFFLINE_STEPS)
    later = [attempt, *(a for a in current if a and a.done and a.start.time >= attempt.start.time)]
    newest = max(later, key=lambda each: each.start.time)
    if attempt.start.fingerprint != _fingerprint_now(project, version, newest):
        return Change.SYSTEM
    if step != "soak" and not _same_suite(project, basis):
        return Change.SUITE
    if (basis.k, basis.token_budget) != (settings.k, settings.token_budget):
        return Change.CONTEXT
    if step == "soak" and stamped["soak"]["timeline"] != settings.soak.timeline:
        return Change.TIMELINE
    with_tasks = step in ("tasks", "experiments")
    if with_tasks and stamped["agent"] != provenance.chosen_for_tasks(project, version):
        return Change.AGENT
    if basis.chosen != project.judges.chosen:
        return Change.JUDGES
    if basis.labels != project.judges.labels:
        return Change.LABELS
    if step != "soak" and newest.basis and basis.id != newest.basis.id:
        return Change.BASIS
    return Change.LATER_AGENT if step == "experiments" and _several_agents(later) else None


def alike(one: Attempt, other: Attempt) -> bool:
    """Whether two results of a step were measured on one suite, by one judge and agent."""
    return bool(one.basis and other.basis and _same_basis(one.basis, other.basis))


def record_stale(header: RecordHeader, fingerprint: str, calls: str, k: int) -> Change | None:
    """What would make a system reply otherwise today. `calls` is a hash of what is put to it."""
    if header.fingerprint != fingerprint:
        return Change.SYSTEM
    if header.k != k:
        return Change.CONTEXT
    return Change.SUITE if header.suite_hash != calls else None


def run_record_stale(project: Project, version: str, record: Record) -> Change | None:
    about = project.fingerprint(version), project.suite_source.hash, project.settings.k
    return record_stale(record.head, *about)


def rescorable(project: Project, version: str, step: Step) -> Record | None:
    """The record from which a step can be judged again, with no call to the system."""
    attempt = project.store.current(step, version)
    if attempt is None or (attempt.done and tally(attempt.tables).doubts):
        return None
    record = provenance.records(project, version).open(attempt.start.record)
    if record is None or run_record_stale(project, version, record):
        return None
    return record if record.head.asked.get(step) == provenance.asked(project, step) else None


def _same_basis(one: Basis, other: Basis) -> bool:
    return (one.id, one.agent) == (other.id, other.agent)


def _several_agents(attempts: Iterable[Attempt]) -> bool:
    return len({each.basis.agent for each in attempts if each.basis and each.basis.agent}) > 1


def _end_of(project: Project, week: date) -> datetime:
    return weeks.bounds(week, project.settings.online.timezone)[1]


def _fingerprint_now(project: Project, version: str, newest: Attempt) -> str | None:
    """A store can be read where the system's code or keys are not, as when CI hands it on."""
    entry, then = project.settings.versions.get(version), newest.start.settings["version"]
    now = masked(entry.model_dump(mode="json", exclude=_NOT_THE_SYSTEM)) if entry else {}
    if any(then.get(key) != value for key, value in now.items() if key != "options"):
        return None
    same_options = now.get("options", then["options"]) == then["options"]
    # A release that edits a reference system does not undo what was measured before it.
    if entry and entry.system in BUILTINS and same_options and not project.system.own:
        return newest.start.fingerprint
    try:
        return project.fingerprint(version)
    except InputError:
        return newest.start.fingerprint if same_options else None


def _same_suite(project: Project, basis: Basis) -> bool:
    # A release that edits a bundled suite does not undo what was measured on the earlier text.
    if project.settings.suite.startswith(BUILTIN):
        return basis.suite == project.settings.suite
    try:
        return basis.suite_hash == project.suite_source.hash
    except InputError:
        return basis.suite == project.settings.path(project.settings.suite).name
