"""The names that release fced8bd shows in its docs and in Dagster's UI. People script on them."""

import json

import pytest
from paths import TOP
from pydantic import BaseModel
from typer.main import get_command

from memcheckup.cli import app
from memcheckup.metrics.catalog import METRICS
from memcheckup.pipelines.definitions import build_definitions
from memcheckup.settings import Settings

RELEASED = json.loads((TOP / "tests/stores/names.json").read_text("utf-8"))


def commands(command, path=()):
    for option in command.params:
        yield from (" ".join((*path, flag)) for flag in option.opts if flag.startswith("--"))
    for name, below in getattr(command, "commands", {}).items():
        yield " ".join((*path, name))
        yield from commands(below, (*path, name))


def settings(model, path=()):
    for name, field in model.model_fields.items():
        yield ".".join((*path, name))
        for kind in (field.annotation, *getattr(field.annotation, "__args__", ())):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from settings(kind, (*path, name))


def names(folder):
    (folder / "checkup.toml").write_text("k = 5")
    repository = build_definitions(folder / "checkup.toml").get_repository_def()
    graph = repository.asset_graph
    return {
        "commands": set(commands(get_command(app))),
        "settings": set(settings(Settings)),
        "metrics": set(METRICS),
        "assets": {key.to_user_string() for key in graph.get_all_asset_keys()},
        "checks": {key.to_user_string() for key in graph.asset_check_keys},
        "jobs": {job.name for job in repository.get_all_jobs() if job.name[0] != "_"},
        "schedules": {schedule.name for schedule in repository.schedule_defs},
        "sensors": {sensor.name for sensor in repository.sensor_defs},
    }


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return names(tmp_path_factory.mktemp("project"))


@pytest.mark.parametrize("kind", RELEASED)
def test_every_released_name_is_still_there(today, kind):
    assert not set(RELEASED[kind]) - today[kind]
