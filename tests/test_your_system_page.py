"""The quick start's section on checking your own system, followed step by step."""

import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import manual


def test_the_page_leads_from_init_to_a_card(team, monkeypatch):
    steps = manual.section("quickstart.md", "Check your own system")
    results = {}
    for language, block in re.findall(r"```(\w+)\n(.*?)```", steps, re.DOTALL):
        if language == "python":
            Path("my_memory.py").write_text(block, encoding="utf-8")
        elif language == "toml":
            settings = Path("checkup.toml").read_text("utf-8")
            [old] = re.findall(r"\[versions\.v2\]\n.*?\n\n", settings, re.DOTALL)
            Path("checkup.toml").write_text(settings.replace(old, f"{block}\n"), encoding="utf-8")
        for program, *words in map(shlex.split, block.splitlines() if language == "sh" else ()):
            if program == "cd":
                monkeypatch.chdir(*words)
            else:
                results[words[0]] = team(*words)
                assert "Error" not in results[words[0]].err

    assert {name: result.code for name, result in results.items()} == {
        "init": 0,
        "doctor": 0,
        "run": 1,
    }
    card = team.json("card").only
    assert (card["covers"], card["diagnosis"]["layer"]) == (
        ["write", "retrieval", "tasks"],
        "write",
    )
    assert card["metrics"]["consistency"]["status"] == "fail"
    assert "python:my_memory:MyMemory" in Path("card.html").read_text("utf-8")
    with closing(sqlite3.connect("notes.db")) as db:
        assert db.execute("SELECT count(*) FROM notes").fetchone() == (0,)
