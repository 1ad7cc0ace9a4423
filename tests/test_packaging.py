"""The package as users get it, and the shape of its code."""

import ast
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

import manual
import pytest
from harness import with_support
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from paths import TOP

MAPPED = ("assets", "data", "expectations", "pipelines", "resources")
# A module may import from its own tier and those after it.
TIERS = (
    {"cli", "__main__", "api", "__init__"},
    {"pipelines"},
    {"doctor", "review"},
    {"assets"},
    {"resources", "expectations"},
)
MATERIALIZE = """
import sys
import dagster as dg
from company import defs

keys = [dg.AssetKey(["support", name]) for name in ("retrieval_quality", "health_card")]
theirs = dg.define_asset_job("theirs", dg.AssetSelection.assets(*keys).without_checks())

def job():
    return dg.Definitions.merge(defs, dg.Definitions(jobs=[theirs])).resolve_job_def("theirs")

if __name__ == "__main__":
    dg.Definitions.validate_loadable(defs)
    with dg.instance_for_test() as instance:
        instance.add_dynamic_partitions("support_memcheckup_version", ["v2"])
        given = {"instance": instance, "raise_on_error": True}
        if sys.argv[1] == "wheel":
            dg.execute_job(dg.reconstructable(job), tags={"dagster/partition": "v2"}, **given)
        else:
            offline = defs.resolve_job_def("support_offline_checkup")
            offline.execute_in_process(partition_key="v2", asset_selection=keys, **given)
        ours = [dg.AssetKey("verdicts")]
        every = defs.resolve_implicit_global_asset_job_def()
        last = every.execute_in_process(instance=instance, asset_selection=ours)
        print(last.output_for_node("verdicts"))
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode in (0, 3), done.stdout + done.stderr
    return done.stdout


def shipped():
    """Each source file that should be installed, by its path in the package."""
    listed = call(
        "git", "ls-files", "-co", "--exclude-standard", *MAPPED, "src/memcheckup", cwd=TOP
    )
    paths = [Path(name) for name in listed.splitlines() if (TOP / name).is_file()]
    return {"memcheckup/" + path.as_posix().removeprefix("src/memcheckup/"): path for path in paths}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the source as it is now, without the links that Windows would lack."""
    folder = tmp_path_factory.mktemp("repository")
    for path in (*shipped().values(), "pyproject.toml", "README.md"):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TOP / path, folder / path)
    who = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for command in (("init",), ("add", "."), (*who, "commit", "-m", "source")):
        call("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", out, repository)
    return next(out.glob("*.whl"))


def test_the_wheel_holds_every_source_file_and_only_memcheckup(wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert names == set(shipped())


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_it_runs_beside_a_teams_own_assets(source, wheel, repository, team, monkeypatch):
    for name in ("PYTHONPATH", "PYTEST_PLUGINS"):
        monkeypatch.delenv(name, raising=False)
    # The environment borrows the dependencies, but not this checkout's editable install.
    environment = team.folder / "env"
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    site = next(environment.glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    target = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    flags = ("--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile")
    call(environment / "bin/python", "-m", "pip", "install", *flags, target)
    where = call(environment / "bin/python", "-c", "import memcheckup; print(memcheckup.__file__)")
    assert where.startswith(str(site))

    team.write("assets/__init__.py", "")
    shutil.copy(TOP / "tests/support/planted.py", team.folder / "assets/memory.py")
    system = '[versions.v2]\nsystem = "python:assets.memory:build"\n'
    team.settings(system + 'options = { fault = "ranks second" }')
    python = environment / "bin/python"

    [example] = re.findall(r"```python\n(.*?)```", manual.section("python.md", "The API"), re.S)
    team.write("test_memory.py", example)
    tested = subprocess.run([python, "-m", "pytest", "-q"], capture_output=True, text=True)
    assert (tested.returncode, "- NDCG@5" in tested.stdout) == (1, True), tested.stdout
    card = json.loads(call(environment / "bin/memcheckup", "card", "--format", "json"))
    assert card["versions"]["v2"]["metrics"]["mrr"]["value"] == 0.5

    for name in ("support", "sales"):
        where = 'suite = "../suite.json"\n[versions.v2]\nsystem = "python:memory:build"'
        shutil.copy(
            team.folder / "assets/memory.py", team.write(f"{name}/checkup.toml", where).parent
        )
        (team.folder / name / ".memcheckup").mkdir()
        (team.folder / name / ".memcheckup/cache").symlink_to(team.store / "cache")
    page = manual.section("python.md", "Inside your Dagster project")
    team.write("company.py", re.findall(r"```python\n(.*?)```", page, re.S)[0])
    team.write("materialize.py", MATERIALIZE)
    # One of the two also tries the team's executor, which starts a process for each step.
    said = call(python, "materialize.py", source)
    assert said.splitlines()[-1] == "{'v2': 'pass'}"
    assert not (team.folder / "sales/.memcheckup/results").exists()


def test_the_public_names_load_no_library():
    code = "import memcheckup, sys; print(*memcheckup.__all__); print(*sys.modules)"
    public, loaded = (set(line.split()) for line in call(sys.executable, "-c", code).splitlines())
    assert public >= {"Edge", "Memory", "MemorySystem", "Session", "Turn", "in_canary"}
    assert public >= {"run", "read_card", "read_cases", "build_definitions"}
    assert not loaded & {"dagster", "polars", "pydantic", "numpy", "typer"}


def imports():
    """Each (module, what it imports), imports inside functions included."""
    for name, path in shipped().items():
        if name.endswith(".py") and not name.startswith("memcheckup/data/"):
            own = name.removesuffix(".py").replace("/", ".")
            for node in ast.walk(ast.parse((TOP / path).read_text("utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    base = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    yield from ((own, base + alias.name) for alias in node.names)


def test_imports_run_one_way():
    def tier(module):
        name = [*module.split("."), ""][1]
        return next((at for at, names in enumerate(TIERS) if name in names), len(TIERS))

    heavy = ("dagster", "torch", "sentence_transformers")
    assert not [
        (own, module)
        for own, module in imports()
        if (module.startswith(heavy) and tier(own) == len(TIERS))
        or (module.startswith("memcheckup.") and tier(module) < tier(own))
    ]


def test_no_modules_import_each_other():
    needs = {}
    for own, name in imports():
        needs.setdefault(own, set()).update({name, name.rpartition(".")[0]} - {own})
    assert len([*TopologicalSorter(needs).static_order()]) > len(needs) > 300


def test_no_features_import_each_other():
    needs = {}
    for pair in imports():
        own, other = (tuple(name.split(".")[1:3]) for name in pair)
        if own != other and all((TOP / "/".join(each)).is_dir() for each in (own, other) if each):
            needs.setdefault(own, set()).add(other)
    assert ("assets", "offline") in needs["assets", "health_card"]
    TopologicalSorter(needs).prepare()


def test_showing_a_card_loads_neither_dagster_nor_a_model(team):
    team.settings(v1=None)
    team("run", "v1", "--steps", "retrieval")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "memcheckup", "card", "--full"],
        capture_output=True,
        text=True,
        check=True,
        env=with_support(),
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "NDCG@5" in done.stdout
    assert not loaded & {"dagster", "great_expectations", "httpx", "scipy", "torch"}
    assert "memcheckup.resources.judges" not in loaded


def test_the_lock_file_meets_every_requirement():
    project = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]
    lines = (TOP / "requirements.lock").read_text().splitlines()
    pins = dict(
        line.partition(" ")[0].split("==") for line in lines if "==" in line and line[0] != "#"
    )
    locked = {canonicalize_name(name): version for name, version in pins.items()}
    for text in (*project["dependencies"], *project["optional-dependencies"]["dev"]):
        requirement = Requirement(text)
        assert locked[canonicalize_name(requirement.name)] in requirement.specifier
