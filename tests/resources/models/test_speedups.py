"""What makes a run or a card quicker must give what the plain way gives."""

import os
import re
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sentence_transformers import SentenceTransformer
from transformers import AutoConfig, AutoModelForSequenceClassification

from memcheckup import Memory
from memcheckup.assets.health_card import cached
from memcheckup.context import assemble, count_tokens
from memcheckup.expectations.suites import bundled
from memcheckup.resources.judges import corrections
from memcheckup.resources.judges.scores import score
from memcheckup.resources.models import inference, neighbours, weights
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.settings.model import ModelSettings
from memcheckup.text.values import ValueIndex, has_value

# DeBERTa groups the distances past 128 tokens, and has none past 256.
TEXTS = [
    "Hi",
    "我在北京工作",
    "",
    *("I moved from Leeds to York in May. " * n for n in (1, 15, 32)),
]


def test_the_vectors_are_the_librarys_own():
    plain = SentenceTransformer(ModelSettings().embedding).encode(TEXTS, normalize_embeddings=True)
    assert np.abs(Models().embed(TEXTS) - plain).max() < 1e-5


@pytest.mark.parametrize("role", ["nli", "reranker"])
def test_the_scores_are_the_librarys_own(role):
    name, pairs = getattr(ModelSettings(), role), [(text, "I live in York.") for text in TEXTS]
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
    tokenizer = weights.classifier(Models().weights(role))[0]
    with torch.inference_mode():
        logits = torch.cat(
            [model(**tokenizer([a], [b], return_tensors="pt")).logits for a, b in pairs]
        )
    ours = Models().entail(pairs) if role == "nli" else Models().rerank(pairs)
    assert (
        np.abs(ours - (logits.softmax(-1) if role == "nli" else logits[:, 0]).numpy()).max() < 1e-4
    )


@pytest.mark.parametrize("harmful", [False, True])
def test_distances_are_trimmed_unless_that_alters_a_result(monkeypatch, harmful):
    config = AutoConfig.from_pretrained(ModelSettings().nli, dtype=torch.float32)
    config.update({"vocab_size": 20, "num_hidden_layers": 1})
    model = AutoModelForSequenceClassification.from_config(config)
    if harmful:
        monkeypatch.setattr(inference, "_trim", lambda _, __, it, rest: ((-it[0], *it[1:]), rest))
    with inference.rough():
        inference.prepare(model)
    assert bool(model.base_model.encoder.layer[0].attention.self._forward_pre_hooks) != harmful


class Shaky(Models):
    """Its rough results are as far off as is allowed for, on any processor."""

    def __init__(self, models, sign):
        super().__init__(cache=models._cache)
        self._sign = sign

    @property
    def rough(self):
        return SimpleNamespace(embed=lambda texts: self.embed(texts) * (1 + self._sign * 0.004))


@pytest.mark.parametrize("sign", [1, -1])
def test_no_verdict_rests_on_a_rough_result_however_near_the_threshold(models, sign):
    shaky, asked = Shaky(models, sign), ("How do I mute alerts?", "Can alerts be muted?")
    cosine = np.dot(*models.embed(asked))
    for gap in (-1e-3, 1e-3):
        assert bool(neighbours.alike(shaky, asked, cosine - gap)) == (gap > 0)


def test_rough_vectors_are_well_inside_the_room_left_for_them_and_kept_apart(models):
    rough, exact = models.rough.embed(TEXTS), models.embed(TEXTS)
    assert np.abs(rough @ rough.T - exact @ exact.T).max() < neighbours.ROUGH_COSINE / 2
    assert np.abs(exact - Models().embed(TEXTS)).max() < 1e-5


def test_rough_margins_of_corrections_are_well_inside_the_room_left_for_them(models):
    turns = ("No, I said Friday.", "No thanks.", "不对，是周五。")
    cases = [corrections.case("Your table is booked for Monday. More?", turn) for turn in turns]
    for pair in zip(
        *(score(it, "correction", cases) for it in (models.rough, models)), strict=True
    ):
        assert abs(pair[0].margin - pair[1].margin) < corrections.ROUGH_MARGIN / 2


def test_a_machine_that_cannot_round_works_each_text_out_once(tmp_path, monkeypatch):
    models = Models(cache=Cache(tmp_path / "cache.sqlite"))
    monkeypatch.setattr(inference, "can_round", lambda: False)
    rough = models.rough.embed(TEXTS[:3])
    assert np.abs(rough - Models().embed(TEXTS[:3])).max() < 1e-5
    # The cache now serves both kinds, whatever the processor.
    monkeypatch.setattr(weights, "encoder", None)
    monkeypatch.setattr(inference, "can_round", None)
    assert np.array_equal(models.embed(TEXTS[:3]), rough)
    assert np.array_equal(models.rough.embed(TEXTS[:3]), rough)


def test_a_rounded_result_is_never_given_as_an_exact_one(tmp_path, monkeypatch):
    models, exact = Models(cache=Cache(tmp_path / "cache.sqlite")), Models().embed(TEXTS[:3])
    model = weights.encoder(models.weights("embedding"))
    encode = model.encode
    rounds = partial(torch.is_autocast_enabled, "cpu")
    monkeypatch.setattr(model, "encode", lambda *a, **k: encode(*a, **k) + rounds())
    monkeypatch.setattr(inference, "can_round", lambda: True)
    assert models.rough.embed(TEXTS[:3]) == pytest.approx(exact + 1, abs=0.01)
    assert models.embed(TEXTS[:3]) == pytest.approx(exact, abs=1e-5)


@given(st.text("abcdefgh12٣é字.  \n\x1c\u3000", max_size=40), st.integers(1, 30))
def test_a_context_is_cut_where_counting_token_by_token_cuts_it(text, budget):
    starts = [token.start() for token in re.finditer(r"[A-Za-z]{1,6}|\d{1,3}|\S", text)]
    kept = text[: starts[budget]].rstrip() if len(starts) > budget else text
    [entry] = assemble([Memory("1", text)], 1, budget)
    assert (entry.text, entry.tokens) == (kept, min(len(starts), budget))
    assert count_tokens(text) == len(starts)


def test_a_model_and_its_inputs_go_to_the_device_that_there_is(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert inference.device.__wrapped__() == "cuda"
    # Torch's device without data refuses, as a GPU does, a sum with a tensor that was left behind.
    monkeypatch.setattr(inference, "device", lambda: "meta")
    layers = inference.prepare(torch.nn.Sequential(torch.nn.Linear(2, 3, dtype=torch.float16)))
    assert (layers[0].weight.device.type, layers[0].weight.dtype) == ("meta", torch.float32)


@given(st.lists(st.integers(1, 2000), max_size=80))
def test_every_text_is_in_one_batch_with_little_padding(lengths):
    batches = list(inference.batches(lengths))
    assert sorted(at for batch in batches for at in batch) == list(range(len(lengths)))
    for sizes in ([lengths[at] for at in batch] for batch in batches if len(batch) > 1):
        assert len(sizes) * max(sizes) - sum(sizes) <= 512


WORDS = st.sampled_from(
    [
        "New",
        "York",
        "a",
        "cats",
        "cat",
        "3",
        "three",
        "kg",
        "3000 g",
        "三",
        "张三",
        "北京",
        "9:30",
        ".",
    ]
)
PHRASES = st.lists(WORDS, max_size=3).flatmap(lambda w: st.sampled_from([" ".join(w), "".join(w)]))


@given(st.lists(PHRASES, max_size=4).map(" ".join), st.lists(PHRASES, max_size=8))
def test_the_index_of_values_finds_what_trying_each_finds(text, values):
    assert ValueIndex(values).held_by(text) == {v for v in values if has_value(text, [v])}


def test_a_rerun_with_the_same_replies_loads_no_model(team, monkeypatch):
    team.settings(v1="rewords")
    first = team.json("run", "v1")
    for loader in ("encoder", "classifier", "generator"):
        monkeypatch.setattr(weights, loader, None)
    team.settings('revision = "edited"', v1="rewords")
    assert team.json("run", "v1").value("task_gain") == first.value("task_gain") > 0


def _stricter_line(team):
    path = team.folder / "lines/retrieval_quality.json"
    stat, text = path.stat(), path.read_text()
    path.write_text(text.replace('"min_value": 0.8', '"max_value": 0.8'))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def _append(name, text):
    return lambda team: team.write(name, (team.folder / name).read_text() + text)


@pytest.mark.parametrize(
    "change",
    [
        _stricter_line,
        _append("own.py", "EDITED = True\n"),
        lambda team: team.write(
            "suite.json", (team.folder / "suite.json").read_text().replace("?", "!")
        ),
        lambda team: team.write(
            "checkup.toml", "k = 3\n" + (team.folder / "checkup.toml").read_text()
        ),
        lambda team: next(team.store.glob("results/retrieval_quality/v1/*/end.json")).unlink(),
    ],
    ids=["line", "system", "suite", "settings", "store"],
)
def test_a_kept_card_ends_with_anything_that_it_was_made_from(team, monkeypatch, change):
    team.write("own.py", "from planted import build\n")
    team.write("lines/retrieval_quality.json", bundled("retrieval").read_text())
    team.settings('[versions.v1]\nsystem = "python:own:build"\n[lines]\nfolder = "lines"')
    team("run", "v1", "--steps", "retrieval")
    with monkeypatch.context() as patch:
        patch.setattr(cached, "_build", None)
        assert "ndcg_at_k" in team.json("card").having("pass")
    change(team)
    assert "ndcg_at_k" not in team.json("card").having("pass")


def test_looking_makes_no_store_and_needs_no_cache(team):
    team.settings(top='store = "new"', v1=None)
    assert team("card").code == 0 and not (team.folder / "new").exists()
    (team.folder / "damaged").write_text("not a database")
    assert Cache(team.folder / "damaged").derived(list, "name", 1, lambda: [np.inf]) == [np.inf]
