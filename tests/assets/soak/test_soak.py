"""`memcheckup soak`, from the command to the card."""

import json
from xml.etree import ElementTree

import soak_systems

from memcheckup.assets.project import Project
from memcheckup.assets.soak import figures, journal, run, topics
from memcheckup.assets.suite.generator.plan import TimelinePlan


def settings(team, top="", extra="", **faults):
    tables = "".join(
        f'[versions.{name}]\nsystem = "python:soak_systems:Knowing"\n'
        f'options = {{ fault = "{fault}" }}\n'
        for name, fault in faults.items()
    )
    tables += '[versions.all]\nsystem = "python:word_memory:WordMemory"\n'
    soak = f"[soak]\nturns = 400\ndensity = {soak_systems.DENSITY}\n"
    team.write("checkup.toml", f'suite = "suite.json"\n{top}\n{tables}{soak}{extra}')


def rows(team, version, turns=None):
    project = Project.open(team.folder / "checkup.toml")
    return run.run(project, version, journal.choose(project, version, turns, False))[0].tables


def test_a_steady_system_passes_and_one_that_rots_fails_and_is_announced(team, hook):
    settings(team, extra=hook.setting, steady="", rots="rots")
    steady = team.json("soak", "steady")
    assert (steady.code, steady.only["covers"]) == (0, ["soak"]), steady.out
    assert len(steady.having("pass")) == 8 and not hook.messages
    soak = steady.only["soak"]
    assert (soak["simulated"], soak["probing"], soak["late"]) == (True, "twin", [320, 360, 400])
    assert {point["metrics"]["recall_at_k"]["value"] for point in soak["checkpoints"]} == {1}

    files = ("--output", "a.json", "--output", "a.xml", "--output", "a.md", "--output", "a.html")
    rots = team("soak", "rots", *files)
    card = json.loads((team.folder / "a.json").read_text())["versions"]["rots"]
    assert (rots.code, card["metrics"]["recall_drift"]["status"]) == (1, "fail")
    assert card["metrics"]["recall_drift"]["high"] < 0
    assert card["diagnosis"]["layer"] == "retrieval"
    failure = ElementTree.parse(team.folder / "a.xml").find(".//*[@name='recall_drift']/failure")
    [alert] = hook.messages
    pages = [(team.folder / name).read_text() for name in ("a.md", "a.html")]
    for text in (rots.out, failure.text, alert["message"], *pages):
        assert "simulated" in text and ("Recall drift" in text or "recall_drift" in text)

    together = team("card", "--format", "html").out
    assert together.count("<svg viewBox") == 8 and "Not comparable" not in together
    assert "召回率漂移" in team("card", "--lang", "zh", "--format", "markdown").out

    settings(team, top="k = 3", steady="")
    stale = team.json("card", "steady")
    assert stale.only["steps"]["soak"]["state"] == "stale" and not stale.having("pass")
    team("soak", "steady", "--resume").assert_refused("K has changed")
    settings(team, steady="empty")
    assert "system has changed" in team.json("card", "steady").only["steps"]["soak"]["reason"]


def test_unlike_soaks_stand_apart_and_a_cut_off_one_replaces_an_earlier_result(team, monkeypatch):
    settings(team, broken="raises", empty="empty")
    broken, empty = team.json("soak", "broken", "--turns", 35), team.json("soak", "empty")
    assert (broken.code, broken.having("pass"), broken.only["soak"]["turns"]) == (3, set(), 40)
    assert (empty.code, empty.having("fail")) == (1, {"late_ndcg"})
    assert team("card", "--format", "html").out.count("Not comparable with another soak") == 2

    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(soak_systems.Knowing, "search", stop)
    stopped = team("soak", "empty")
    assert stopped.code == 4 and "soak --resume" in stopped.err
    card = team.json("card", "empty").only
    assert (card["verdict"], card["soak"], card["metrics"]) == ("inconclusive", None, {})


def test_a_store_that_keeps_everything_gains_duplicates_and_entropy_faster(team, monkeypatch):
    monkeypatch.setattr(soak_systems, "DENSITY", TimelinePlan().density)
    settings(team, selective="")
    keeps, selects = (rows(team, version, 200) for version in ("all", "selective"))
    for turns in (40, 100, 200):
        more, less = figures.at(keeps, turns), figures.at(selects, turns)
        assert more["store_size"].value == turns > less["store_size"].value
        assert more["topic_entropy"].value > less["topic_entropy"].value
    assert figures.at(keeps, 100)["topic_entropy"].value > less["topic_entropy"].value
    assert more["duplicate_rate"].low > 0.2 > less["duplicate_rate"].value
    faster, slower = (figures.figures(it)["duplicate_drift"] for it in (keeps, selects))
    assert faster.value > 0.1 > slower.value


def test_a_speakers_label_does_not_decide_a_memorys_topic(models):
    texts = ["Try watering them less.", "My dog is ill.", "Got it.", "明天会下雨。"]
    for label in ("", "assistant: ", "[2026-01-05] User: ", "助手："):
        found = topics.nearest(models, [label + text for text in texts])
        assert found[1:] == ["pets", "acknowledgements", "weather"]
        assert found == topics.nearest(models, texts)


def test_bad_input_is_refused_before_any_work(team):
    settings(team)
    team("soak", "all", "--turns", 5).assert_refused("from 20 to")
    team("soak", "al").assert_refused("no version 'al'")
    settings(team, extra="changes = 2")
    team("soak", "all").assert_refused("checkup.toml", "soak.changes")
    assert not (team.store / "results").exists()
