import gc
import os
import sys
from pathlib import Path

import planted
import pytest
import quick_dagster
import servers
from harness import Hook, Team
from hypothesis import HealthCheck, settings

from memcheckup.assets.project import Project
from memcheckup.pipelines import instance
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache

gc.set_threshold(50_000, 20, 20)  # As the command line does.
pytest.register_assert_rewrite("adapter_contract")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# They go first, so that no worker is left alone with one at the end.
_LONGEST = (
    "test_deployment",
    "test_daemon",
    "test_demo",
    "test_packaging",
    "test_your_system_page",
    "test_backfill",
    "test_long_runs",
)
_ON_THE_USERS_INSTANCE = ("test_daemon", "test_demo", "test_your_system_page", "test_packaging")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in _LONGEST)


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("MEMCHECKUP_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set MEMCHECKUP_REFERENCE_DATA to the folder of public data sets")
    return Path(folder)


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """The real default models, with one cache for the whole test run."""
    return Models(cache=Cache(tmp_path_factory.mktemp("cache") / "cache.sqlite"))


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="session")
def dagster_home(tmp_path_factory):
    """An empty instance, which takes far longer to make than to copy."""
    settings_file = tmp_path_factory.mktemp("empty") / "checkup.toml"
    settings_file.write_text("k = 5")
    return instance.home(Project.open(settings_file))


@pytest.fixture
def team(tmp_path, shared_cache, dagster_home, capfd, monkeypatch, request):
    """A project folder with the small suite in it, and the command line to run there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    planted.CALLS.clear()
    made = Team(tmp_path, shared_cache, capfd)
    if request.path.stem not in _ON_THE_USERS_INSTANCE:
        quick_dagster.copy_home(dagster_home, made.store / "dagster")
        quick_dagster.reuse_engines(monkeypatch)
    loaded = set(sys.modules)
    yield made
    # Another test's project may have a module of the same name.
    for name in sys.modules.keys() - loaded:
        if str(getattr(sys.modules[name], "__dict__", {}).get("__file__")).startswith(
            str(tmp_path)
        ):
            del sys.modules[name]


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """The options that reach an S3 server on loopback. No client looks elsewhere for keys."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with servers.s3(tmp_path_factory.mktemp("s3")) as options:
            yield options


@pytest.fixture(scope="session")
def postgres():
    with servers.postgres() as url:
        yield url


@pytest.fixture
def hook():
    """A webhook on loopback."""
    with Hook() as server:
        yield server
