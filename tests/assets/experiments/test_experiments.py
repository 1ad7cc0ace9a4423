"""Experiments on K, the token budget and the memories' place."""

import json
import re
from collections import Counter
from datetime import date

import numpy as np
import planted
import polars as pl
import pytest
from chat_servers import ChatDouble, calls, fails
from scipy import stats

from memcheckup import Memory
from memcheckup.assets import provenance
from memcheckup.assets.experiments import design, run
from memcheckup.assets.experiments import figures as experiments
from memcheckup.assets.health_card.build import build_card
from memcheckup.assets.health_card.render import html, markdown
from memcheckup.assets.project import Project
from memcheckup.context import Note, count_tokens
from memcheckup.errors import CheckupError
from memcheckup.lang import speaking
from memcheckup.resources.agents import prompts
from memcheckup.resources.agents.base import Request
from memcheckup.resources.agents.build import agent_stamp
from memcheckup.resources.agents.embedded.passages import attended, passages
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.attempts import Store

TASKS, QUERIES = 24, 32
PYTHON = '[agent]\nuse = "python:test_experiments:reply"\n'
ASKED = []


def reply(prompt, options, memories):
    ASKED.append((prompt, tuple(options), tuple(memories)))
    return next((it for it in options if it in " ".join(memories)), "I don't know")


class Fussy(planted.Sound):
    """Its top 3 are no part of its top 5, and it cannot give 10 to its first two users."""

    def search(self, user, query, k, now):
        found = super().search(user, query, k, now)
        if k == 10 and list(self.stored).index(user) < 2:
            raise RuntimeError("too many")
        return [Memory(id="x", text="Nice to know!")] if k == 3 else found

    def answer(self, user, prompt, options, now, memory):
        raise AssertionError("No setting bears on this agent.")


def measure(team, k=None, budget=None, place=None, workers=None):
    """What the asset does, without Dagster. Gives the card's experiments."""
    project = Project.open(team.folder / "checkup.toml")
    asked = design.asked(project.settings, k, budget, place)
    start = provenance.start(project, "v1", True, "test", False)
    start = start.model_copy(update={"settings": start.settings | {"experiments": asked}})
    attempt = project.store.begin(start, "experiments", "v1")
    attempt.finish(*run.run(project, "v1", asked, workers))
    return shown(team)


def shown(team):
    return card(team).versions["v1"].experiments


def card(team):
    return build_card(Project.open(team.folder / "checkup.toml"), ["v1"])


def values(experiment, metric):
    return {
        level.value: level.metrics[metric].value for level in experiment.levels if level.metrics
    }


def made(kind):
    return [call for call in planted.CALLS if call[0] == kind]


def test_the_command_writes_once_and_leaves_the_versions_own_results_alone(team):
    team.settings(f"{PYTHON}[experiments]\nk = [1]\nbudget = [3, 8]\nmargin = 0.4", v1=None)
    own = [team.write(f".memcheckup/records/v1/kept/{name}", "{}") for name in ("a", "b")]
    ASKED.clear()
    result = team.json("experiment", "v1", "--output", "zh.html", "--lang", "zh")
    assert result.code == 0, result.err
    found = result.only["experiments"]
    assert (len(made("add")), len(made("delete_user"))) == (8 * 2, 8)
    assert {call[1] for call in made("add")} == {call[1] for call in made("delete_user")}
    # Two values of K, three to warm up, and none for a budget.
    assert len(made("search")) == 2 * (QUERIES + TASKS) + 3
    # Only the budget of 3 changes a prompt, and no other arm is asked.
    assert len(ASKED) == len(set(ASKED)) == 2 * TASKS
    assert all(path.exists() for path in own)
    assert [path.name for path in (team.store / "results").iterdir()] == ["experiments"]
    assert not list((team.store / "records").glob(".experiments/v1/*"))

    cut, whole, configured = found["budget"]["levels"]
    assert [level["value"] for level in (cut, whole, configured)] == [3, 8, 1000]
    for name in ("recall_at_k", "ndcg_at_k", "task_success"):
        change = cut["metrics"][name]["change"]
        assert (change["value"], change["n"], change["outcome"]) == (-1, 24, "worse")
        assert whole["metrics"][name]["change"]["outcome"] == "no worse"
        assert configured["metrics"][name]["change"] is None
    told = [
        f"My {it} is {new}." for it, all_ in planted.VALUES.items() for new in all_.split()[1::2]
    ]
    saved = sum(count_tokens(text) - 3 for text in told) / QUERIES
    assert cut["metrics"]["context_tokens"]["change"]["value"] == pytest.approx(-saved)
    assert (cut["contexts_changed"], whole["contexts_changed"]) == (48, 0)
    assert (found["budget"]["smallest"], found["k"]["smallest"]) == (8, 1)
    assert "no worse than 1,000 tokens is 8 tokens" in found["budget"]["conclusion"]
    assert (found["place"]["state"], found["place"]["levels"]) == ("not_measured", [])
    assert "builds its own prompt" in found["place"]["reason"]
    assert "不差于" in (team.folder / "zh.html").read_text("utf-8")
    stored = json.loads((team.store / "card.json").read_text("utf-8"))
    assert stored["versions"]["v1"]["experiments"] == found


def test_the_system_is_asked_at_each_k_and_errors_are_counted_apart(team):
    team.settings(f'[versions.v1]\nsystem = "python:test_experiments:Fussy"\n{PYTHON}')
    found = measure(team, k=[1, 3, 10]).k
    assert (
        values(found, "recall_at_k") == values(found, "task_success") == {1: 1, 3: 0, 5: 1, 10: 1}
    )
    erring = found.levels[-1].metrics["recall_at_k"]
    assert (erring.n, erring.errors, erring.change.n, erring.change.outcome) == (
        18,
        6,
        18,
        "unclear",
    )
    assert "K = 3: worse in Task success, Recall@K and NDCG@K." in found.conclusion
    assert "Too many cases ended in an error" in found.conclusion
    # Twenty-four cases that all agree do not rule out a loss of five points.
    assert found.levels[0].metrics["recall_at_k"].change.outcome == "unclear"
    # With a wider margin K = 1 passes, but stepping down has stopped at K = 3.
    team.write(
        "checkup.toml", f"{(team.folder / 'checkup.toml').read_text()}[experiments]\nmargin = 0.4"
    )
    wider = shown(team).k
    assert (experiments.no_worse(wider.levels[0]), wider.smallest) == (True, None)


def last_word(body):
    """A model that reads only the end of the user's message."""
    found = re.search(r'is (\w+)\."$', body["messages"][-1]["content"])
    return found[1] if found else "I don't know"


def test_an_endpoint_sees_the_memories_in_each_place(team):
    with ChatDouble(last_word) as model:
        team.settings(f"[agent]\n{model.setting}repeats = 2", v1=None)
        found = measure(team, place=["system", "after"], workers=4).place
    shapes = Counter(
        tuple(
            re.findall(r"(?m)^(Memories|Request):", m["content"]) for m in body["messages"]
        ).__repr__()
        for body in model.requests
    )
    places = [
        (["Memories"], ["Request"]),
        ([], ["Memories", "Request"]),
        ([], ["Request", "Memories"]),
    ]
    assert shapes == {repr(place): 2 * TASKS for place in places}
    assert values(found, "task_success") == {"system": 0, "before": 0, "after": 1}
    assert [set(level.metrics) for level in found.levels] == [{"task_success"}] * 3
    assert found.levels[2].metrics["task_success"].change.n == TASKS
    assert "After the task: better in Task success." in found.conclusion
    assert len(made("search")) == TASKS


@pytest.mark.parametrize("prompt", ["Where do I live?", "我住在哪里？"])
def test_the_model_is_told_where_the_memories_are(prompt):
    requests = [
        Request(prompt, (), (Note("Lyon"),), place=it) for it in ("system", "before", "after")
    ]
    told = [prompts.system_message(request, None) for request in requests]
    assert len({text.split("\n\n")[1] for text in told}) == 3
    whole = [text + prompts.user_message(it) for text, it in zip(told, requests, strict=True)]
    assert [text.count("Lyon") for text in whole] == [1, 1, 1]


def test_the_place_is_part_of_the_agents_stamp_and_needs_a_prompt(team):
    chat, found = '[agent]\nuse = "openai"\nbase_url = "http://127.0.0.1:9"\nmodel = "m"\n', []
    for extra in ("", 'place = "before"', 'place = "after"', 'place = "system"'):
        team.settings(chat + extra, v1=None)
        found.append(agent_stamp(Project.open(team.folder / "checkup.toml").settings))
    assert (found[0] == found[1], len(set(found))) == (True, 3)
    for agent in (f'{chat}memory = "tool"\n', PYTHON, "[agent]\n"):
        team.settings(f'{agent}place = "after"', v1=None)
        team("run", "v1").assert_refused("checkup.toml, line", "`place`")


def searcher(body):
    last = body["messages"][-1]
    if last["role"] == "user":
        return calls({"query": last["content"].partition("\n")[0]})
    return last_word(body)


def test_with_a_tool_the_agent_searches_again_under_each_value(team):
    team.write("suite.json", json.dumps(planted.suite(2)))
    with ChatDouble(searcher) as model:
        team.settings(f'[agent]\n{model.setting}memory = "tool"', v1=None)
        found = measure(team, [1], [3], ["after"])
        assert len(model.requests) == 3 * 6 * 2
        assert values(found.budget, "task_success") == {3: 0, 1000: 1}
        assert values(found.k, "task_success") == {1: 1, 5: 1}
        assert (found.place.state, "as a tool" in found.place.reason) == ("not_measured", True)

        # A fault that ends the run stops the workers, and the users are deleted all the same.
        planted.CALLS.clear()
        model.script = [fails(401)]
        with pytest.raises(CheckupError, match="api_key"):
            measure(team, [1], workers=2)
    assert len(made("delete_user")) == 2
    after = shown(team)
    assert (after.k.state, after.k.levels, after.budget) == ("unfinished", (), found.budget)


def test_an_agent_with_its_own_memory_leaves_the_retrieval_figures(team):
    team.settings(
        '[versions.v1]\nsystem = "python:test_experiments:Fussy"\n[agent]\nuse = "system"'
    )
    found = measure(team, [3], None, ["after"])
    assert values(found.k, "recall_at_k") == {3: 0, 5: 1}
    unseen = found.k.levels[0].metrics["task_success"]
    assert (unseen.value, unseen.change, "its own memory" in unseen.reason) == (None, None, True)
    assert found.place.state == "not_measured"


def test_the_embedded_agent_has_a_place_only_for_what_its_reader_reads(team, monkeypatch):
    team.settings(v1=None)
    found = measure(team, place=["after"]).place
    assert (found.state, planted.CALLS) == ("not_measured", [])

    suite, read = planted.suite(1), []
    dog = {"id": "dog", "prompt": "What is my dog called?", "answer": "Rex", "needs": ["dog"]}
    suite["users"][0]["tasks"].append(dog)
    team.write("suite.json", json.dumps(suite))
    generate = Models.generate
    monkeypatch.setattr(Models, "generate", lambda *it: read.extend(it[1]) or generate(*it))
    system, before, after = measure(team, place=["system", "after"]).place.levels
    assert [text.index("Rex") < text.index("Question:") for text in read] == [True, False]
    assert (system.metrics, system.reason) == ({}, "The embedded agent has no system message.")
    assert [level.metrics["task_success"].n for level in (before, after)] == [1, 1]


def test_a_result_goes_stale_and_then_concludes_nothing(team):
    team.write("suite.json", json.dumps(planted.suite(2)))
    team.settings(PYTHON, v1=None)
    assert measure(team, budget=[8]).budget.state == "done"
    changes = [
        ({"v1": "leaks"}, "system"),
        ({"top": "k = 4"}, "K or the token budget"),
        ({"extra": f'{PYTHON}revision = "2"'}, "agent"),
        ({"extra": f'{PYTHON}[models]\nnli = "other/model"'}, "judges"),
    ]
    for change, word in changes:
        team.settings(**{"extra": PYTHON, "v1": None} | change)
        found = shown(team).budget
        assert (found.state, found.smallest, word in found.reason) == ("stale", None, True), found
        assert found.conclusion.startswith("Nothing is concluded.")
    team.settings(PYTHON, v1=None)
    assert shown(team).budget.state == "done"
    team.write("suite.json", json.dumps(planted.suite(3)))
    stale = card(team)
    assert "The suite has changed" in markdown.render(stale)
    with speaking("zh"):
        section = re.search('(?s)<section id="experiments".*?</section>', html.render(stale))[0]
    words = set(re.findall("[A-Za-z]{3,}", re.sub("<[^>]*>", " ", section)))
    assert words <= {"token", "NDCG", "Holm"}


@pytest.mark.parametrize(
    ("flags", "table", "words"),
    [
        (["--k", "1,x"], "", ["--k", "'x'"]),
        (["--k", ""], "", ["--k"]),
        (["--k", "0"], "", ["--k", "1"]),
        (["--k", "5"], "", ["--k", "configured"]),
        (["--budget", "-8"], "", ["--budget"]),
        (["--budget", ",".join(map(str, range(8, 40)))], "", ["--budget", "12"]),
        (["--place", "afer"], "", ["--place", "'after'"]),
        ([], "k = [1.5]", ["checkup.toml, line 7", "experiments.k"]),
        ([], "margin = 5", ["checkup.toml, line 7", "experiments.margin"]),
        ([], "k = [5]\nbudget = []\nplace = []", ["checkup.toml, line 6", "nothing to vary"]),
    ],
)
def test_bad_input_is_refused_before_any_work(team, flags, table, words):
    team.settings(f"\n[experiments]\n{table}", v1=None)
    team("experiment", "v1", *flags).assert_refused(*words)
    assert (planted.CALLS, Store(team.store, team.store).versions()) == ([], set())


def query_rows(users, **by_value):
    """Each keyword gives recall and tokens, with a row for each user and a column for each case."""
    rows = [
        {
            "value": value[1:],
            "user": f"u{user}",
            "case": f"c{case}",
            "recall": x,
            "tokens": int(size),
        }
        for value, (recall, tokens) in by_value.items()
        for user in range(users)
        for case, (x, size) in enumerate(zip(recall[user], tokens[user], strict=True))
    ]
    nothing = pl.lit(None, pl.String)
    queries = pl.DataFrame(rows).with_columns(
        setting=pl.lit("budget"),
        cluster="user",
        ndcg="recall",
        needs=pl.concat_list("case"),
        results=pl.concat_list(pl.struct(text="value")),
        **dict.fromkeys(("error", "hidden"), nothing),
        **dict.fromkeys(("stale", "about_change", "about_withdrawal"), pl.lit(False)),
    )
    levels = [{"setting": "budget", "value": v[1:], "configured": v == "_99"} for v in by_value]
    return {"queries": queries, "levels": pl.DataFrame(levels, experiments.LEVELS)}


def test_differences_are_paired_clustered_and_adjusted():
    chance = np.random.default_rng(3)
    recall, tokens = chance.uniform(0.3, 0.7, (30, 10)), chance.integers(200, 900, (30, 10))
    lost = chance.normal(0.03, 0.08, (30, 1)) + chance.normal(0, 0.03, (30, 10))
    saved = (chance.normal(60, 50, (30, 1)) + chance.normal(0, 20, (30, 10))).astype(int)
    tables = query_rows(30, _8=(recall - lost, tokens - saved), _99=(recall, tokens))
    level = experiments.levels(tables, "budget", 0.05, {})[0]
    for name, change in (("recall_at_k", -lost), ("context_tokens", -saved)):
        shift, by_user = level.metrics[name].change, stats.ttest_1samp(change.mean(axis=1), 0)
        low, high = by_user.confidence_interval()
        assert shift.value == pytest.approx(change.mean())
        assert 0.95 < (shift.high - shift.low) / (high - low) < 2
        assert shift.p_value >= by_user.pvalue
    # Of three tests that moved, those on recall and NDCG are alike and come after that on tokens.
    raw = experiments.paired.p_value(
        (recall - lost).ravel(), recall.ravel(), np.repeat(range(30), 10)
    )
    assert level.metrics["recall_at_k"].change.p_value == pytest.approx(2 * raw)
    doubted = experiments.levels(tables, "budget", 0.5, {"recall_at_k": "The judge failed."})[0]
    assert (doubted.metrics["recall_at_k"].change.outcome, experiments.no_worse(doubted)) == (
        "unclear",
        False,
    )


def test_each_line_of_a_transcript_is_a_passage_with_its_own_day(models):
    lines = ["Ann: I live in Lyon.", "[2026-01-05] Ann: I live in Graz.", "Bot: Lovely!", "An"]
    found = passages([Note("\n".join(lines), date(2026, 4, 9))], "Where?")
    assert [(note.text, note.day.month) for note in found] == [
        ("Ann: I live in Lyon.", 4),
        ("Ann: I live in Graz.", 1),
        ("Bot: Lovely!", 1),
        ("An", 1),
    ]
    assert len(passages([Note("I live in Lyon\nwith Bo: my dog")], "Where?")) == 1
    many = [*(Note(f"The queue at gate {n} was slow.") for n in range(40)), Note("I own a beagle.")]
    kept = attended(models, many, "Which dog food should we order?")
    assert (len(kept), kept[-1]) == (30, many[-1])
