"""A cut of `benchmarks/planted_faults.py`: real steps and judges on `builtin:core`."""

import planted_runs
import pytest
from planted_core import FAULTS, Plant

from memcheckup.assets.health_card.build import build_card, version_card
from memcheckup.schema.scope import Scope


def weak(fault, seed):
    return Plant(fault, FAULTS[fault][2], seed, texts="turns")


def test_the_card_names_each_layer_and_clears_the_sound_system(tmp_path, shared_cache):
    """One test, so that one worker judges the suite's texts once."""
    plants = {
        Plant(seed=0, texts="turns"): (None, "pass", None),
        weak("merges conflicting facts", 2): ("write", "pass", "conflicting_merges"),
        weak("prefers old facts", 1): ("retrieval", "fail", "stale_rate"),
        weak("never looks it up", 0): ("agent", "pass", "no_look_up"),
    }
    for at, (plant, (layer, verdict, alarm)) in enumerate(plants.items()):
        project = planted_runs.run(plant, tmp_path / str(at), shared_cache)
        card = build_card(project, ["planted"])
        version = card.versions["planted"]
        found, alarms = version.diagnosis, planted_runs.alarms(version)
        assert (found.layer, version.verdict) == (layer, verdict), plant
        assert alarm in alarms if alarm else not alarms, plant
        lost = sum(cost.points for cost in found.costs)
        assert lost == pytest.approx(1 - version.metrics["task_success"].value)
        assert len(found.cases) == (3 if layer else 0)
        assert all(case.explain.startswith("memcheckup explain planted ") for case in found.cases)
        assert bool(version.conflicting_merges) == (alarm == "conflicting_merges")
        assert version.agent_use.arms["memory"].cost > version.agent_use.arms["baseline"].cost > 0
        assert not any("stands in" in note for note in card.notes)
    assert version_card(project, "planted", Scope(("write", "retrieval"))).diagnosis.layer is None
