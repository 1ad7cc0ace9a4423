"""What a result is stamped with, and so whether a stored one still stands for today's project."""

from datetime import UTC, date, datetime
from importlib.metadata import version as installed

from memcheckup import weeks
from memcheckup.card.model import Basis
from memcheckup.files import digest
from memcheckup.metrics.offline import tally
from memcheckup.resources import agent, online
from memcheckup.resources.judges import answers, facts, gold
from memcheckup.resources.models import Role
from memcheckup.resources.project import Project
from memcheckup.resources.store import End, Start
from memcheckup.settings.secrets import masked
from memcheckup.steps import Step

_ONLINE_MODELS: tuple[Role, ...] = ("embedding", "nli")
_JUDGE_MODELS: tuple[Role, ...] = (*_ONLINE_MODELS, "reranker")
_AGENT_MODELS: tuple[Role, ...] = ("reader",)


def start(project: Project, version: str, offline: bool, run_id: str, backfill: bool) -> Start:
    settings = project.settings
    kept = settings.model_dump(
        mode="json", include={"suite", "k", "token_budget", "tasks"} if offline else {"online"}
    )
    entry = settings.version(version) if offline else None
    if entry:
        kept["version"] = masked(entry.model_dump(mode="json"))
    return Start(
        run_id=run_id,
        time=datetime.now(UTC),
        package=installed("memcheckup"),
        settings=kept,
        system=entry.system if entry else None,
        fingerprint=project.fingerprint(version) if entry else None,
        backfill=backfill,
    )


def basis(project: Project, step: Step) -> Basis:
    settings, source = project.settings, project.suite_source
    models = _models(project, _JUDGE_MODELS)
    judge = digest(facts.REVISION, gold.REVISION, answers.REVISION, models)
    agent_hash = ""
    if step == "tasks":
        models |= _models(project, _AGENT_MODELS)
        agent_hash = digest(agent.REVISION, models, settings.tasks.model_dump())
    return Basis(
        id=digest(source.hash, settings.k, settings.token_budget, judge),
        suite=source.name,
        suite_hash=source.hash,
        suite_notes=project.suite.notes,
        k=settings.k,
        token_budget=settings.token_budget,
        judge=judge,
        agent=agent_hash,
        models=models,
        package=installed("memcheckup"),
    )


def week_end(project: Project, week: date) -> End:
    models = _models(project, _ONLINE_MODELS)
    judge = digest(online.REVISION, models)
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
    now = basis(project, step)
    if attempt.basis.suite_hash != now.suite_hash:
        return "the suite changed"
    if (attempt.basis.id, attempt.basis.agent) != (now.id, now.agent):
        return "the settings, the judges or the agent changed"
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
