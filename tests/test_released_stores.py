"""Each store in `stores/` was written by the release that introduced its format. Never edit one."""

import json
import zipfile
from pathlib import Path

import pytest

from memcheckup.resources.store.attempts import FORMAT

STORES = Path(__file__).parent / "stores"


def keys(node, path=()):
    children = node.items() if isinstance(node, dict) else ()
    return {path}.union(*(keys(child, (*path, name)) for name, child in children))


def figures(card):
    return {name: (m["value"], m["n"], m["status"]) for name, m in card["metrics"].items()}


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_released_store_opens_whole_and_takes_more(team, number):
    zipfile.ZipFile(STORES / f"format-{number}.zip").extractall(team.folder)
    then = json.loads((team.folder / "expected.json").read_text("utf-8"))["versions"]["v2"]
    now = team.json("card").only
    assert now["covers"] == ["write", "retrieval", "tasks", "online", "soak"]
    assert figures(then).items() <= figures(now).items()
    assert keys(then) <= keys(now)
    assert now["failing_case_counts"] == then["failing_case_counts"]
    assert len(now["soak"]["checkpoints"]) == len(then["soak"]["checkpoints"])
    assert len(now["experiments"]["k"]["levels"]) == len(then["experiments"]["k"]["levels"])
    assert team.json("ingest", "log.csv").card["ingest"]["files"][0]["duplicates"] == 400
