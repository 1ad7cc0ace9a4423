"""What a result is stamped with. `staleness` compares the stamps with today's project."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from importlib.metadata import version as installed

from memcheckup.assets.offline.recording.record import Record, Records
from memcheckup.assets.project import Project
from memcheckup.files import digest
from memcheckup.resources.agents.build import agent_name, agent_stamp
from memcheckup.resources.agents.embedded import agent
from memcheckup.resources.judges import grounding, scores, secrets, support
from memcheckup.resources.judges.judges import JUDGING_MODELS, harms_revision, revision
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
_AUDIT_MODELS: tuple[Role, ...] = ("embedding", "grader")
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
    redact = secrets_blanked(project, version)
    return Records(project.store.root, version, redact, lambda: project.masks)


def new_record(project: Project, version: str) -> Record:
    about = project.fingerprint(version), project.suite_source.hash, project.settings.k
    return records(project, version).new(*about)


def asked(project: Project, step: Step) -> str:
    """A hash of the further settings that decide which calls a step makes to the system."""
    settings, rules = project.settings, project.settings.agent
    if step != "tasks":
        return ""
    if rules.use != "system" and rules.memory == "prompt":
        return digest(settings.tasks.model_dump())
    searcher = agent_stamp(settings), rules.repeats, settings.token_budget
    return digest(settings.tasks.model_dump(), searcher)


def week_end(project: Project, week: date) -> End:
    models = _models(project, ONLINE_MODELS)
    revisions = WEEK_REVISION, revision("repeat"), revision("correction")
    judge = digest(revisions, models, project.judges.online_stamp)
    return End(inputs=project.week_inputs(week), judge=judge, models=models)


def audit_judges(project: Project) -> str:
    """A hash of the team's own choice of judges for an audit. A release does not change it."""
    judge = project.settings.judge
    models = project.settings.models.model_dump(
        include=set[str](_AUDIT_MODELS), exclude_defaults=True
    )
    return digest(models, judge.use == "openai" and (judge.identity, judge.cases))


def audit_end(project: Project, content: str | None) -> End:
    """`content` is a hash of the export."""
    models = _models(project, _AUDIT_MODELS)
    revisions = grounding.REVISION, secrets.REVISION, scores.revision("grounding", "kind")
    return End(
        inputs=content, judge=digest(revisions, models, audit_judges(project)), models=models
    )


def code_version(step: Step) -> str:
    """Changes with any release that scores this step's cases otherwise."""
    if step == "online":
        return digest(WEEK_REVISION, revision("repeat"), revision("correction"))
    return digest(revision("fact"), revision("answer"), support.REVISION, harms_revision())


def _models(project: Project, roles: tuple[Role, ...]) -> dict[str, str]:
    return {role: str(project.models.weights(role)) for role in roles}
