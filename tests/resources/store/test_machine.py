"""The store on a shared, damaged or full machine, and what is fetched onto it."""

import os
import re
import sqlite3
import stat
from contextlib import closing

import polars as pl
import pytest

from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.pipelines.instance import home, open_instance
from memcheckup.resources.models import weights
from memcheckup.resources.store.trouble import explained
from memcheckup.settings.deploy_check import install_command
from memcheckup.settings.model import ModelSettings


@pytest.fixture
def project(tmp_path):
    (tmp_path / "checkup.toml").touch()
    before = os.umask(0o022)
    yield Project.open(tmp_path / "checkup.toml")
    os.umask(before)


def test_log_text_is_closed_to_other_users(project, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text(
        "user_id,session_id,timestamp,role,text,version\n"
        "u,s,2026-11-13T09:05:07Z,user,Hi,control\nu,s,never,user,Hi,control\n"
    )
    project.logs.ingest([log])
    logs = project.store.root / "logs"
    kept = [logs, *logs.rglob("*.parquet"), *logs.rglob("*.csv")]
    assert len(kept) > 2 and not any(path.stat().st_mode & 0o077 for path in kept)


@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o2775, 0o2770)])
def test_an_open_store_is_closed_and_a_shared_one_keeps_its_group(project, before, after):
    folders = [project.store.root / name for name in ("logs", "labels")]
    for folder in folders:
        folder.mkdir(parents=True)
        folder.chmod(before)
    project.store.create()
    assert [stat.S_IMODE(folder.stat().st_mode) for folder in folders] == [after, after]


def test_each_damaged_file_of_dagsters_is_named(project):
    folder = home(project)
    files = [folder / "dagster.yaml", *folder.rglob("*.db")]
    assert len(files) == 4
    for path in files:
        whole = path.read_bytes()
        for damaged in (b"\x00\xff" * 2500, whole[:100] + b"\xff" * (len(whole) - 100)):
            path.write_bytes(damaged)
            with (
                pytest.raises(CheckupError, match=f"{re.escape(str(path))}: .* delete the folder"),
                explained(project.store.local),
                open_instance(project) as instance,
            ):
                instance.get_runs(), instance.get_asset_keys(), instance.all_instigator_state()
        path.write_bytes(whole)


def fill_database():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("PRAGMA max_page_count = 2")
        db.execute("CREATE TABLE t AS SELECT zeroblob(100000)")


def fill_table():
    with open("/dev/full", "wb", buffering=0) as file:
        pl.DataFrame({"a": [1]}).write_parquet(file)


def fill_file():
    with open("/dev/full", "w") as file:
        file.write("x")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("fill", [fill_database, fill_file, fill_table])
def test_a_full_disk_is_named_in_any_librarys_words(tmp_path, fill):
    with pytest.raises(CheckupError, match="the disk is full"), explained(tmp_path):
        fill()


def test_another_fault_is_left_as_it_is(tmp_path):
    with pytest.raises(sqlite3.OperationalError), explained(tmp_path):
        sqlite3.connect(":memory:").execute("SELECT * FROM nothing")


def test_an_extra_is_installed_by_its_own_packages():
    assert re.fullmatch(r'pip install "mem0ai[<>=,.\d]+"', install_command("mem0"))
    assert install_command("langmem").count('"') == 6


def test_every_default_model_is_pinned():
    for name in ModelSettings().model_dump().values():
        assert re.fullmatch("[0-9a-f]{40}", weights.PINNED[name])


def test_a_newer_upstream_revision_is_not_taken(tmp_path, monkeypatch):
    name = ModelSettings().embedding
    cached = tmp_path / f"models--{name.replace('/', '--')}"
    for revision in (weights.PINNED[name], newer := "f" * 40):
        (cached / "snapshots" / revision).mkdir(parents=True)
        (cached / "snapshots" / revision / "config.json").touch()
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text(newer)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert weights.locate(name, tmp_path).revision == weights.PINNED[name]
    assert weights.locate(f"{name}@main", tmp_path).revision == newer
