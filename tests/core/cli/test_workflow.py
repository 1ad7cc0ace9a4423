"""The workflow that `init` writes, and `memcheckup ci`, which it runs."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import planted
import pytest
import yaml
from github import Comments, Job, commit, git

from memcheckup.cli import workflow
from memcheckup.resources.systems.base import find_base
from memcheckup.settings import load_settings

SYSTEM = "import planted\n\ndef build():\n    return planted.build({})\n"
SETTINGS = 'suite = "suite.json"\n[versions.v2]\nsystem = "python:my_memory:build"\n'
COMMENT = "Post or update the comment"


@pytest.fixture
def installed(monkeypatch):
    """Sets what pip recorded about where this copy came from."""

    def record(**origin):
        found = SimpleNamespace(read_text=lambda name: json.dumps(origin) if origin else None)
        monkeypatch.setattr(workflow, "distribution", lambda name: found)

    record()
    return record


@pytest.fixture
def top(team, installed):
    (folder := team.folder / "top").mkdir()
    git(folder, "init", "--initial-branch", "main")
    return folder


def test_each_checkup_gets_its_own_workflow_at_the_repositorys_top(team, top):
    folders = ("top", "top/memory", "top/a/b", "top/a-b", "top/记 忆's: #1")
    for folder in folders:
        assert "MEMCHECKUP_SOURCE" in team("init", folder).err
    paths = list((top / ".github/workflows").iterdir())
    jobs = [yaml.safe_load(path.read_text("utf-8"))["jobs"]["checkup"] for path in paths]
    places = {(top / job["defaults"]["run"]["working-directory"]).resolve() for job in jobs}
    assert places == {(team.folder / folder).resolve() for folder in folders}
    assert len({job["name"] for job in jobs}) == len(folders)
    assert not [step for step in jobs[0]["steps"] if "${{" in step.get("run", "")]

    (mine := top / ".github/workflows/memcheckup-memory.yml").write_text("# mine")
    assert (team("init", "top/memory").code, mine.read_text()) == (0, "# mine")
    if not (shutil.which("actionlint") or os.environ.get("MEMCHECKUP_ALL_SERVERS")):
        pytest.skip("actionlint is not on the PATH")
    paths.remove(mine)
    done = subprocess.run(["actionlint", *paths], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    ("url", "commit_id", "source"),
    [
        ("https://me:key@git.test/a/b", "c0ffee", "git+https://git.test/a/b@c0ffee"),
        ("ssh://git@git.test/a/b.git", "c0ffee", "git+https://git.test/a/b.git@c0ffee"),
        ("https://files.test/m.whl", None, "https://files.test/m.whl"),
        ("https://files.test/m.whl?signature=key", None, ""),
        ("file:///nowhere/m.whl", None, ""),
    ],
)
def test_it_installs_from_where_this_copy_came_from(top, installed, url, commit_id, source):
    installed(url=url, vcs_info={"commit_id": commit_id})
    assert workflow.installed_from(top) == source


def test_a_local_source_counts_only_where_a_runner_can_get_it(team, top, installed):
    (wheel := top / "m.whl").write_text("")
    installed(url=wheel.as_uri())
    assert workflow.installed_from(top) == ""
    pushed = commit(top)
    assert workflow.installed_from(top) == "./m.whl"
    git(team.folder, "clone", top, clone := team.folder / "clone")
    git(clone, "remote", "set-url", "origin", "git@git.test:a/b.git")
    installed(url=clone.as_uri())
    assert workflow.installed_from(top) == f"git+https://git.test/a/b.git@{pushed}"
    commit(clone)
    assert workflow.installed_from(top) == ""


def test_the_scripts_fail_a_regression_and_keep_one_comment(team, top):
    team("init", "top/my checkup")
    team.write("top/my checkup/checkup.toml", SETTINGS)
    team.write("top/my checkup/suite.json", json.dumps(planted.suite(7)))
    team.write("top/my checkup/my_memory.py", SYSTEM.format(""))
    commit(top)
    git(top, "checkout", "-b", "change")
    team.write("top/my checkup/suite.json", json.dumps(planted.suite()))
    team.write("top/my checkup/my_memory.py", SYSTEM.format('fault="stores nothing"'))
    commit(top)
    git(team.folder, "clone", top, clone := team.folder / "clone")
    # As the caches would be restored.
    shutil.copytree(team.store, clone / "my checkup/.memcheckup", symlinks=True)

    with Comments() as api:
        for _ in range(120):
            api.add("<!-- memcheckup -->", "User")
        job = Job(clone, team.folder, api.url, CHECKUP_GATE="regression")
        for source in ("", "memcheckup"):
            refused = job.run("Install", source)
            assert refused.returncode == 2 and "MEMCHECKUP_SOURCE" in refused.stdout
        done = [job.run(name) for name in job.scripts[1:]]
        assert [it.returncode for it in done] == [0, 0, 0, 0, 1], done[0].stderr
        [comment] = api.bots
        assert job.summary.read_text("utf-8") in comment
        assert "edits the test itself: suite.json" in comment.replace("\\", "")
        junit = (clone / "my checkup/memcheckup-report/junit.xml").read_text("utf-8")
        assert "<failure" in junit and "base" in junit
        assert not list(clone.glob("*/.with-base-*"))

        # The next job breaks before it has a card.
        shutil.rmtree(clone / "my checkup/memcheckup-report")
        job.run("Write the summary")
        api.may_write = False
        fork = job.run(COMMENT)
        assert (fork.returncode, api.bots) == (0, [comment]) and "403" in fork.stdout
        api.may_write = True
        assert job.run(COMMENT).returncode == 0
        assert len(api.bots) == 1 and "could not finish" in api.bots[0]


def test_the_first_pull_request_is_held_to_the_lines(team):
    git(team.folder, "init", "--initial-branch", "main")
    git(team.folder, "commit", "--allow-empty", "--message", "before the checkup")
    team.settings(v2="stores nothing")
    result = team.json("ci", "v2", "--base", "main", "--gate", "regression", "--steps", "retrieval")
    assert (result.code, result.only["against"]) == (1, None)
    assert "no version v2" in result.card["warnings"][0]
    team("ci", "v2", "--base", "mian").assert_refused("--base", "mian")


PYTHON = '[versions.v2]\nsystem = "python:m:build"\nrevision = "1"\noptions = { a = 1 }\n'
HTTP = '[versions.v2]\nsystem = "http"\noptions = { url = "http://127.0.0.1:1" }\n'


@pytest.mark.parametrize(
    ("then", "now", "options", "warning"),
    [
        (PYTHON, PYTHON.replace("a = 1", "a = 2"), {"a": 1}, ""),
        (PYTHON, f"{PYTHON}[gate]\nloss = 0.9", {"a": 1}, "edits the test itself: checkup.toml"),
        (HTTP, HTTP, None, "nothing was compared"),
        (HTTP, HTTP.replace(":1", ":2"), {"url": "http://127.0.0.1:1"}, "this change's code"),
        ("[versions", PYTHON, None, "cannot be read"),
    ],
)
def test_the_base_has_its_own_options_and_is_never_the_change_itself(
    tmp_path, then, now, options, warning
):
    git(tmp_path, "init", "--initial-branch", "main")
    (config := tmp_path / "checkup.toml").write_text(then)
    parted = commit(tmp_path)
    commit(tmp_path)
    git(tmp_path, "checkout", "-b", "change", parted)
    config.write_text(now)
    base = find_base(load_settings(config), "v2", "main")
    assert (base.entry and base.entry["options"]) == options
    assert [warning in it for it in base.warnings] == [True] * bool(warning)
    if then == PYTHON:
        assert (base.entry["ref"], "revision" in base.entry) == (parted, False)


@pytest.mark.parametrize(("platform", "said"), [("darwin", "TRUE 1"), ("linux", "None None")])
def test_openmp_is_guarded_on_macos_before_any_library_loads_it(platform, said):
    program = (
        f"import os, sys, memcheckup.resources; sys.platform = {platform!r}\n"
        "import memcheckup.resources.models\n"
        "assert not {'faiss', 'sklearn', 'torch'} & sys.modules.keys()\n"
        "print(os.getenv('KMP_DUPLICATE_LIB_OK'), os.getenv('OMP_NUM_THREADS'))"
    )
    clean = {name: it for name, it in os.environ.items() if not name.startswith(("KMP_", "OMP_"))}
    printed = subprocess.check_output([sys.executable, "-c", program], env=clean, text=True)
    assert printed.strip() == said
