"""The demo, with both reference systems and every real model, on two users of the core suite."""

import shutil
from importlib.resources import files

import browser

chromium, page = browser.chromium, browser.page


def test_the_demo_writes_a_card_that_a_browser_shows(team, page):
    data = files("memcheckup.data")
    (team.folder / "two").mkdir()
    for name in (
        "about.yaml",
        *(sorted(data.glob(f"core/{code}-*"))[0].name for code in ("en", "zh")),
    ):
        shutil.copy(data / "core" / name, team.folder / "two")
    team.write(
        "checkup.toml", (data / "starter/demo.toml").read_text().replace("builtin:core", "two")
    )

    result = team.json("demo", ".")
    flat, hybrid = (result.card["versions"][name] for name in ("v1", "v2"))
    assert result.code == 0
    assert flat["covers"] == hybrid["covers"] == ["write", "retrieval", "tasks", "online"]
    raw = {"retention": 1, "consistency": 0, "normalization_rate": 0, "leak_rate": 0}
    assert {name: flat["metrics"][name]["value"] for name in raw} == raw
    assert (
        hybrid["metrics"]["store_precision"]["value"] > flat["metrics"]["store_precision"]["value"]
    )
    assert [week["simulated"] for week in hybrid["weeks"].values()] == [True] * 4

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((team.folder / "card.html").as_uri())
    text = page.inner_text("body")
    assert requests == [page.url]
    for words in ("No memory", "Hold v2", "simulated", "stands in", "Failing cases"):
        assert words.lower() in text.lower()
    assert page.locator("svg").count() >= 4


def test_the_demo_leaves_another_project_alone(team):
    team.settings(v1=None)
    team("demo", ".").assert_refused("another project")
