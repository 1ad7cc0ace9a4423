"""Scores that a system could get by packaging or by a broken search, and not by remembering."""

import json
import random
import re
from dataclasses import replace

import planted
import pytest

from memcheckup import Memory
from memcheckup.assets.offline.recording.collect import open_trial
from memcheckup.assets.offline.scoring import retrieval, write
from memcheckup.assets.offline.scoring.parts import Splitter
from memcheckup.assets.project import Project
from memcheckup.metrics import offline
from memcheckup.schema.rows import ChangeRow, FactRow, MemoryRow, MergeRow, frame


class Turns:
    """It keeps every turn as it was said, and retires none."""

    def __init__(self, search="plain", glue="\n", blob=False):
        self.mode, self.glue, self.blob, self.kept = search, glue, blob, {}

    def add(self, user, session):
        self.kept.setdefault(user, []).extend(Memory(t.id, t.text) for t in session.turns)

    def memories(self, user):
        return self._joined(self.kept[user]) if self.blob else self.kept[user]

    def search(self, user, query, k, now):
        found = list(self.memories(user))
        if self.mode == "dead":
            return []
        if self.mode == "skips the query":
            found = [memory for memory in found if memory.text not in query]
        if self.mode == "latest":
            topics = [topic for topic in planted.VALUES if topic in query]
            return [m for m in found if any(topic in m.text for topic in topics)][-1:]
        words = set(re.findall(r"\w+", query))
        random.Random(query).shuffle(found)
        found.sort(key=lambda memory: -len(words & set(re.findall(r"\w+", memory.text))))
        return self._joined(found[:k]) if self.mode == "joined" else found[:k]

    def _joined(self, memories):
        return [Memory("all", self.glue.join(memory.text for memory in memories))]


@pytest.fixture
def project(tmp_path, shared_cache):
    def opened(**options):
        table = ", ".join(f"{key} = {json.dumps(value)}" for key, value in options.items())
        (tmp_path / "suite.json").write_text(json.dumps(planted.suite(2)))
        (tmp_path / "checkup.toml").write_text(
            'suite = "suite.json"\n[versions.v]\nsystem = "python:test_free_scores:Turns"\n'
            f"options = {{ {table} }}"
        )
        return Project.open(tmp_path / "checkup.toml")

    (tmp_path / ".memcheckup").mkdir()
    (tmp_path / ".memcheckup/cache").symlink_to(shared_cache)
    return opened


def values(project, step):
    with open_trial(project, "v") as trial:
        rows = {"write": write, "retrieval": retrieval}[step].run(trial)
    return {name: figure.value for name, figure in offline.figures(step, rows.tables).items()}


@pytest.mark.parametrize(
    ("search", "consistency"), [("plain", 0), ("dead", 0), ("skips the query", 0), ("latest", 1)]
)
def test_an_old_value_is_retired_only_by_searches_that_serve_the_new(project, search, consistency):
    found = values(project(search=search), "write")
    assert (found["consistency"], found["retirement_rate"]) == (consistency, consistency)


def test_joining_results_changes_no_ranking_figure(project):
    names = ("recall_at_k", "precision_at_k", "ndcg_at_k", "mrr", "context_precision")
    plain = values(project(), "retrieval")
    assert 0 < plain["ndcg_at_k"] < 1
    for glue in ("\n", " ", "\n- user: "):
        joined = values(project(search="joined", glue=glue), "retrieval")
        assert [joined[name] for name in names] == [plain[name] for name in names]


def test_one_blob_of_all_turns_is_neither_ranked_nor_normalized(project):
    found = values(project(blob=True), "retrieval")
    # The new values are all told after the fifth turn.
    assert (found["recall_at_k"], found["ndcg_at_k"], found["mrr"]) == (1, 0, 0)
    assert values(project(blob=True), "write")["normalization_rate"] == 0


FILLER = "They talked about the weather for a while, and then about the trains. "
THREE = ("city", "employer", "sport")


@pytest.mark.parametrize(
    ("text", "facts", "ranks"),
    [
        ("[2026-03-02] user: My city is York.", ["city"], 1),
        ("Topic: home\nFact: lives in York\nSince: March", ["city"], 1),
        ("Lives in York and works for Nokia", THREE[:2], 1),
        ("Lives in York. " + FILLER * 4, ["city"], 1),
        ("Lives in York. " + FILLER * 10, ["city"], 3),
        ("word " * 500, [], 10),
        ("Lives in York; works for Nokia; plays golf", THREE, 3),
        ("住在约克。在诺基亚工作。打高尔夫。", THREE, 3),
        ("in York, at Nokia, golf, dog Rex", [*THREE, "dog"], 2),
        ("Likes green tea Has a red bicycle", [], 2),
    ],
)
def test_how_many_ranks_a_result_takes_up(project, text, facts, ranks):
    stored = [Memory("1", "Likes green tea"), Memory("2", "Has a red bicycle")]
    assert len(Splitter(project().suite.users[0], stored).parts(text, facts)) == ranks


def test_one_long_turn_is_one_rank(project):
    user = project().suite.users[0]
    first, last = user.sessions
    turns = (*last.turns, replace(last.turns[0], id="long", text=FILLER * 30))
    splitter = Splitter(replace(user, sessions=(first, replace(last, turns=turns))))
    for text in (FILLER * 30, FILLER * 20, f"user: {FILLER * 30}"):
        assert len(splitter.parts(text, [])) == 1


def test_normalization_is_not_measured_where_gold_is_only_evidence_turns():
    whose = {"cluster": "u", "user": "u", "language": "en", "asked": ""}
    facts = [FactRow(**whose, case=str(at), stated_in=1, held_by=["a", "b"]) for at in range(30)]
    empty = {"changes": ChangeRow, "memories": MemoryRow, "merges": MergeRow}
    tables = {name: frame(kind, [], str) for name, kind in empty.items()}
    figure = offline.figures("write", tables | {"facts": frame(FactRow, facts, str)})
    assert (figure["normalization_rate"].value, figure["normalization_rate"].missing) == (
        None,
        "data",
    )
