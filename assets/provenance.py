"""What a result is stamped with, and so whether a stored one still stands for today's project."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from importlib.metadata import version as installed

from memcheckup import weeks
from memcheckup.assets.offline.recording.record import Record, Records
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.metrics.offline import tally
from memcheckup.resources.agents.build import agent_name, agent_stamp
from memcheckup.resources.agents.embedded import agent
from memcheckup.resources.judges.judges import JUDGING_MODELS, revision
from memcheckup.resources.models.local import Role
from memcheckup.resources.store.attempts import End, Start
from memcheckup.resources.systems.spec import REPLAY, is_replay
from memcheckup.schema.card import Basis
from memcheckup.settings import Settings
from memcheckup.settings.secrets import masked, redactor
from memcheckup.steps import Step

WEEK_REVISION = 3
"""Raised whenever a change in `online.cases`, `online.week` or a judge can alter a stored row."""
ONLINE_MODELS: tuple[Role, ...] = ("embedding", "grader", "nli")
_AGENT_MODELS: tuple[Role, ...] = ("reranker", "reader")


def start(project: Project, version: str, offline: bool, run_id: str, backfill: bool) -> Start:
    settings = project.settings
    kept = settings.model_dump(
        mode="json", include={"suite", "k", "token_budget", "tasks"} if offline else {"online"}
    )
    entry = settings.version(version) if offline else None
    if entry:
        kept["version"] = masked(entry.model_dump(mode="json"))
        kept["agent"] = chosen_for_tasks(project, version)
    return Start(
        run_id=run_id,
        time=datetime.now(UTC),
        package=installed("memcheckup"),
        settings=kept,
        system=entry.system if entry else None,
        fingerprint=project.fingerprint(version) if entry else None,
        backfill=backfill,
    )


def basis(project: Project, step: Step, version: str = "") -> Basis:
    """The `version` matters only if it is a recorded run, whose answers no agent here gave."""
    settings, source, judges = project.settings, project.suite_source, project.judges
    models, judge, agent_hash = dict(judges.models), judges.stamp, ""
    name = agent_name(settings)
    if step == "tasks" and is_replay(settings, version):
        name, agent_hash = REPLAY, chosen_for_tasks(project, version)
    elif step == "tasks" and settings.agent.use == "builtin":
        models |= _models(project, _AGENT_MODELS)
        agent_hash = digest(agent.REVISION, models, settings.tasks.model_dump())
    elif step == "tasks":
        agent_hash = digest(own_agent(project), settings.tasks.model_dump())
    return Basis(
        id=digest(source.hash, settings.k, settings.token_budget, judge),
        suite=source.name,
        suite_hash=source.hash,
        suite_notes=project.suite.notes,
        k=settings.k,
        token_budget=settings.token_budget,
        judge=judge,
        agent=agent_hash,
        agent_name=name if step == "tasks" else "",
        models=models,
        package=installed("memcheckup"),
        chosen=judges.chosen,
        labels=judges.labels,
    )


def offline_models(settings: Settings) -> tuple[Role, ...]:
    return (*JUDGING_MODELS, *(_AGENT_MODELS if settings.agent.use == "builtin" else ()))


def own_agent(project: Project) -> str | None:
    """A hash of the team's agent, or None for the embedded one."""
    rules = project.settings.agent
    return None if rules.use == "builtin" else digest(agent_stamp(project.settings), rules.repeats)


def chosen_for_tasks(project: Project, version: str) -> str:
    """A hash of the team's own choices about who does which tasks."""
    settings = project.settings
    if is_replay(settings, version):
        return digest(REPLAY, settings.tasks.model_dump(exclude_defaults=True))
    reader = settings.models.model_dump(include={"reader"}, exclude_defaults=True)
    return digest(own_agent(project) or reader, settings.tasks.model_dump(exclude_defaults=True))


def secrets_blanked(project: Project, version: str) -> Callable[[str], str]:
    settings = project.settings
    judge = settings.judge.model_dump(include={"api_key", "headers"})
    return redactor({"of": [settings.version(version).options, settings.agent.secrets, judge]})


def records(project: Project, version: str) -> Records:
    return Records(project.store.root, version, secrets_blanked(project, version))


def new_record(project: Project, version: str) -> Record:
    about = project.fingerprint(version), project.suite_source.hash, project.settings.k
    return records(project, version).new(*about)


def changed_since(project: Project, version: str, record: Record) -> str | None:
    """What would make the system reply otherwise today."""
    if record.head.fingerprint != project.fingerprint(version):
        return "the system"
    if record.head.suite_hash != project.suite_source.hash:
        return "the suite"
    return "K" if record.head.k != project.settings.k else None


def asked(project: Project, step: Step) -> str:
    """A hash of the further settings that decide which calls a step makes to the system."""
    settings, rules = project.settings, project.settings.agent
    if step != "tasks":
        return ""
    if rules.use != "system" and rules.memory == "prompt":
        return digest(settings.tasks.model_dump())
    searcher = agent_stamp(settings), rules.repeats, settings.token_budget
    return digest(settings.tasks.model_dump(), searcher)


def rescorable(project: Project, version: str, step: Step) -> Record | None:
    """The record from which a step can be judged again, with no call to the system."""
    attempt = project.store.current(step, version)
    if attempt is None or (attempt.done and tally(attempt.tables).doubts):
        return None
    record = records(project, version).open(attempt.start.record)
    if record is None or changed_since(project, version, record):
        return None
    return record if record.head.asked.get(step) == asked(project, step) else None


def week_end(project: Project, week: date) -> End:
    models = _models(project, ONLINE_MODELS)
    revisions = WEEK_REVISION, revision("repeat"), revision("correction")
    judge = digest(revisions, models, project.judges.online_stamp)
    return End(inputs=project.week_inputs(week), judge=judge, models=models)


def step_due(project: Project, version: str, step: Step) -> str | None:
    """Why an offline step has to run, or None where its stored result is current."""
    attempt = project.store.current(step, version)
    if attempt is None:
        return "missing"
    if not attempt.done or attempt.basis is None:
        return "the last run did not finish"
    if attempt.start.fingerprint != project.fingerprint(version):
        return "the system changed"
    now = basis(project, step, version)
    if attempt.basis.suite_hash != now.suite_hash:
        return "the suite changed"
    if (attempt.basis.id, attempt.basis.agent) != (now.id, now.agent):
        return "the settings, the judges or the agent changed"
    if attempt.basis.labels != now.labels:
        return "people's labels changed"
    return "too many cases ended in an error" if tally(attempt.tables).doubts else None


def week_due(project: Project, version: str, week: date) -> str | None:
    """Why a week has to be measured, or None where its stored result is current."""
    attempt = project.store.current("online", version, week)
    if attempt is None:
        return "missing"
    if not attempt.done or attempt.end is None:
        return "the last run did not finish"
    now = week_end(project, week)
    if attempt.end.inputs != now.inputs:
        return "its log rows or settings changed"
    if attempt.end.judge != now.judge:
        return "the judges changed"
    _, end = weeks.bounds(week, project.settings.online.timezone)
    return "the week has ended since" if attempt.start.time < end <= datetime.now(UTC) else None


def _models(project: Project, roles: tuple[Role, ...]) -> dict[str, str]:
    return {role: str(project.models.weights(role)) for role in roles}
