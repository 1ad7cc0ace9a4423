"""An edit to anything that a team's system loads changes its hash, and nothing else does."""

import os
import subprocess
import sys

import pytest

from memcheckup.resources.systems.team_code import source_hash

START = "import importlib, os, runpy, site, sys\nfrom pathlib import Path\n"
UP = "Path(__file__).parent.parent"


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def repo(tmp_path):
    (tmp_path / ".git").mkdir()
    write(tmp_path / "checkup/paths.py", f"{START}sys.path.append(str({UP} / 'lib'))")
    return tmp_path


@pytest.mark.parametrize(
    ("code", "helper"),
    [
        (f"sys.path.insert(0, str({UP}))\nfrom app import ranker", "app/ranker.py"),
        ("sys.path.append('..')\nimport ranker", "ranker.py"),
        (f"root = {UP} / 'a'\nsys.path += [str(root / 'b')]\nimport ranker", "a/b/ranker.py"),
        (
            "sys.path[:0] = [os.path.join(os.path.dirname(__file__), '..', 'a', 'b')]\nimport x.y",
            "a/b/x/y.py",
        ),
        ("site.addsitedir(f'{Path(__file__).parent}/../lib')\nimport ranker", "lib/ranker.py"),
        ("import paths\nimport ranker", "lib/ranker.py"),
        ("sys.path.append(os.environ['THE_APP'])\nimport ranker", "far/away/ranker.py"),
        ("sys.path.append(sys.argv[1])\nimport ranker", "given/ranker.py"),
        (f"sys.path.append(str({UP}))\nimportlib.import_module('app.x')", "app/x.py"),
        ("importlib.import_module('ranker')", "checkup/ranker.py"),
        (f"runpy.run_path(str({UP} / 'lib' / 'ranker.py'))", "lib/ranker.py"),
        ("open('system_prompt.txt')", "checkup/system_prompt.txt"),
        (f"({UP} / 'config.yaml').read_text()", "config.yaml"),
        ("open(f'prompts/{os.name}.md')", f"checkup/prompts/{os.name}.md"),
    ],
)
def test_an_edit_to_what_it_loads_changes_the_hash(repo, monkeypatch, code, helper):
    monkeypatch.setenv("THE_APP", str(repo / "far/away"))
    write(repo / "checkup/mine.py", START + code)
    write(repo / helper)
    # It does load, so the case is a real one.
    subprocess.run(
        [sys.executable, "-S", repo / "checkup/mine.py", "../given"],
        cwd=repo / "checkup",
        check=True,
    )

    def now():
        return source_hash("mine", repo / "checkup", given=["../given"])

    before = now()
    write(repo / "unrelated.py", "x = 1")
    assert now() == before
    write(repo / helper, "broken = True")
    assert now() != before


def test_running_the_system_does_not_change_the_hash(repo, monkeypatch):
    written = ("memories.json", "memories.yaml", "MEMORY.md", "prompt_log.txt")
    write(repo / "checkup/mine.py", f"import the_ranker\nFILES = {written}")
    write(repo / "elsewhere/the_ranker.py")
    before = source_hash("mine", repo / "checkup")
    monkeypatch.syspath_prepend(repo / "elsewhere")
    __import__("the_ranker")
    for name in written:
        write(repo / "checkup" / name, "state")
    assert source_hash("mine", repo / "checkup") == before
    del sys.modules["the_ranker"]


def test_the_hash_is_the_same_in_another_checkout(tmp_path):
    for name in ("one", "two"):
        write(tmp_path / name / "checkup/mine.py", f"{START}sys.path.append(str({UP}))\nimport app")
        write(tmp_path / name / "app.py")
    one, two = (source_hash("mine", tmp_path / name / "checkup") for name in ("one", "two"))
    assert one == two and [name for name, _ in one] == ["app.py", "mine.py"]
