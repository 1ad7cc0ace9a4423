import os
import sys
from pathlib import Path

import planted
import pytest
from harness import Hook, Team
from hypothesis import HealthCheck, settings

from memcheckup.resources.cache import Cache
from memcheckup.resources.models import Models

pytest.register_assert_rewrite("adapter_contract")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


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


@pytest.fixture
def team(tmp_path, shared_cache, capfd, monkeypatch):
    """A project folder with the small suite in it, and the command line to run there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    planted.CALLS.clear()
    return Team(tmp_path, shared_cache, capfd)


@pytest.fixture
def hook():
    """A webhook on loopback."""
    with Hook() as server:
        yield server
