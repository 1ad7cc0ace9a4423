"""The Python API gives what the commands give, also in a process that lives long."""

import json
import shutil

import dagster as dg
import nbclient
import nbformat
import planted
import polars as pl
import pytest
from paths import SUPPORT, TOP

import memcheckup


def quality(card):
    metrics = card["versions"]["v1"]["metrics"]
    return {name: figure for name, figure in metrics.items() if "latency" not in name}


def test_run_and_the_readers_agree_with_the_commands(team):
    team.settings(v1="ranks second")
    result = memcheckup.run("v1", config=str(team.folder / "checkup.toml"), steps=["retrieval"])
    command = team.json("run", "v1", "--steps", "retrieval")
    assert (result.verdict, result.exit_code, bool(result)) == ("fail", command.code, False)
    assert quality(result.card) == quality(command.card)
    with pytest.raises(AssertionError, match="NDCG@5"):
        result.assert_passed()
    assert "NDCG@5" in repr(result)
    assert memcheckup.read_card()["versions"] == team.json("card").card["versions"]
    cases = memcheckup.read_cases("v1", "retrieval")
    assert len(cases) == sum(len(user["queries"]) for user in planted.suite()["users"])
    assert cases["ndcg"].mean() == pytest.approx(quality(result.card)["ndcg_at_k"]["value"])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: memcheckup.run("v9"), "no version 'v9'"),
        (lambda: memcheckup.run("v1", steps=[]), "--steps"),
        (lambda: memcheckup.run("v1", steps="writ"), "Did you mean 'write'"),
        (lambda: memcheckup.read_card("gone.toml"), "gone.toml"),
        (lambda: memcheckup.read_cases("v1", "retrieval"), "memcheckup run"),
        (lambda: memcheckup.read_cases("v1", "retrievals"), "Did you mean 'retrieval'"),
        (lambda: memcheckup.build_definitions(prefix="a b"), "prefix"),
    ],
)
def test_bad_input_is_an_input_error(team, call, words):
    team.settings(v1=None)
    with pytest.raises(memcheckup.InputError, match=words):
        call()


def test_edited_code_and_another_projects_module_of_the_same_name_are_measured(team):
    def mrr(folder, fault=None, edit=True):
        if edit:
            code = f"import planted\ndef build(): return planted.build(fault={fault!r})\n"
            team.write(f"{folder}/mine.py", code)
        system = '[versions.v1]\nsystem = "python:mine:build"'
        top = 'suite = "../suite.json"\nstore = "../.memcheckup"'
        config = team.write(f"{folder}/checkup.toml", f"{top}\n{system}")
        return quality(memcheckup.run("v1", config, steps="retrieval").card)["mrr"]["value"]

    assert [mrr("a"), mrr("a", "ranks second"), mrr("b"), mrr("a", edit=False)] == [1, 0.5, 1, 0.5]


def test_a_teams_asset_loads_a_steps_cases(team):
    team.settings(v1=None)
    memcheckup.run("v1", steps="retrieval")

    @dg.asset
    def worst(retrieval_quality: pl.DataFrame):
        return retrieval_quality.group_by("version").agg(pl.col("ndcg").min()).rows()

    both = dg.Definitions.merge(dg.Definitions(assets=[worst]), memcheckup.build_definitions())
    instance = dg.DagsterInstance.ephemeral()
    instance.add_dynamic_partitions("memcheckup_version", ["v1", "never"])
    job = both.resolve_implicit_global_asset_job_def()
    done = job.execute_in_process(instance=instance, asset_selection=[worst.key])
    assert done.output_for_node("worst") == [("v1", 1)]


def test_the_notebook_runs_in_a_real_kernel(team):
    shutil.copy(SUPPORT / "planted.py", team.folder)
    team.settings(v2=None)
    notebook = nbformat.read(TOP / "docs/example.ipynb", 4)
    nbclient.execute(notebook, cwd=str(team.folder))
    shown = [cell.outputs[-1] for cell in notebook.cells if cell.cell_type == "code"]
    assert shown[0].text.startswith("v2: pass")
    assert shown[1].data["text/html"].startswith("<iframe sandbox")
    assert json.loads(shown[3].data["text/plain"]) == 1
