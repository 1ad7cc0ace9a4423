"""The Dagster resources. A team may put its own in place of any that `Resource` names."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, get_args

import dagster as dg

from memcheckup.assets.execution import RunOptions, project_of
from memcheckup.assets.names import Names, Resource
from memcheckup.assets.project import Project, default_judges, default_models
from memcheckup.errors import InputError, suggest
from memcheckup.pipelines.instance import alive
from memcheckup.pipelines.loading import Results
from memcheckup.resources.agents.provider import Agents
from memcheckup.resources.alerts.outbox import Outbox
from memcheckup.resources.store.attempts import Store
from memcheckup.resources.systems.provider import Systems
from memcheckup.schema.scope import GATES, Scope
from memcheckup.settings import load_settings
from memcheckup.settings.deploy_check import check_cluster
from memcheckup.steps import STEPS

OpenProject = Callable[[dg.DagsterInstance], AbstractContextManager[Project]]
# Each one's description, how it is made, and the other resources that it is made from.
_DEFAULTS: dict[Resource, tuple[str, Callable[..., Any], tuple[Resource, ...]]] = {
    "store": ("Results, records and logs, in a folder or on S3.", Store.of, ()),
    "models": ("The local models.", default_models, ()),
    "judges": ("The judges, with people's labels.", default_judges, ("store", "models")),
    "system": ("Each version's memory system.", Systems, ()),
    "agent": ("The agent that does the tasks.", Agents, ()),
    "notifier": (
        "Delivers alerts.",
        lambda settings, store: Outbox(store, settings.alerts.urls),
        ("store",),
    ),
}


class RunConfig(dg.Config):
    """The options of `memcheckup run`."""

    fail_fast: bool = False
    resume: bool = False
    workers: int | None = None
    against: str | None = None
    gate: list[str] = ["lines"]
    steps: list[str] | None = None
    """Those that the verdict and the alerts are about. By default, all that were measured."""


def resources(names: Names, settings_file: Path, own: Mapping[str, object]) -> dict[str, Any]:
    for name in own.keys() - set(get_args(Resource)):
        raise InputError(f"'{name}' is not a resource. {suggest(name, get_args(Resource))}")
    made = {name: _default(names, *how) for name, how in _DEFAULTS.items()} | dict(own)
    # The settings are read afresh for each run and tick, so an edit needs no reload.
    made["settings"] = dg.ResourceDefinition(
        lambda _: load_settings(settings_file), description=str(settings_file)
    )
    made |= {"run": _run(names), "results": _results(names)}
    return {names(name): resource for name, resource in made.items()}


@contextmanager
def opened(
    names: Names, defined: Mapping[str, Any], instance: dg.DagsterInstance
) -> Iterator[Project]:
    """The project, for a schedule or a sensor. It takes no turn on the store."""
    wanted = {name: each for name, each in defined.items() if name != names("run")}
    with dg.build_resources(wanted, instance) as built:
        yield project_of(built, names)


def _default(
    names: Names, description: str, make: Callable[..., Any], needs: tuple[Resource, ...]
) -> dg.ResourceDefinition:
    keys = [names(name) for name in ("settings", *needs)]
    return dg.ResourceDefinition(
        lambda context: make(*(getattr(context.resources, key) for key in keys)),
        description=description,
        required_resource_keys=set(keys),
    )


def _results(names: Names) -> dg.IOManagerDefinition:
    return dg.IOManagerDefinition(
        lambda context: Results(project_of(context.resources, names)),
        description="Loads the card or a step's cases for a team's own assets.",
        required_resource_keys={names("settings"), names("store")},
    )


def _run(names: Names) -> dg.ResourceDefinition:
    @dg.resource(
        config_schema=RunConfig.to_config_schema(),
        required_resource_keys={names("settings"), names("store")},
        description="One run's options, and its turn on the store.",
    )
    @contextmanager
    def run(context: dg.InitResourceContext) -> Iterator[RunOptions]:
        assert context.run is not None
        config, store = (
            RunConfig(**context.resource_config),
            getattr(context.resources, names("store")),
        )
        check_cluster(getattr(context.resources, names("settings")))
        steps = tuple(step for step in STEPS if step in config.steps) if config.steps else None
        gate = tuple(each for each in GATES if each in config.gate)
        scope = Scope(steps, against=config.against, gate=gate)
        with alive(store, context.run.run_id), store.at_work():
            yield RunOptions(config.fail_fast, config.resume, config.workers, scope)

    return run
