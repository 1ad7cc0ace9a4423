"""The features that follow from the metrics' declarations."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from memcheckup.display import wording
from memcheckup.lang import speaking
from memcheckup.metrics import catalog, online
from memcheckup.metrics.catalog import METRICS, OFFLINE, OFFLINE_BY_ID
from memcheckup.settings.compare import AXES


def declared_with(monkeypatch, *metrics):
    monkeypatch.setitem(sys.modules, "memcheckup.metrics.new", SimpleNamespace(METRICS=metrics))
    monkeypatch.setattr(catalog, "_MODULES", (*catalog._MODULES, "new"))
    return catalog._declared()


def test_a_new_metric_ends_its_step_and_shows_without_chinese(monkeypatch):
    new = replace(METRICS["mrr"], id="new", label="New", label_zh="")
    ids = list(declared_with(monkeypatch, new))
    assert [METRICS[ids[ids.index("new") + at]].step for at in (-1, 1)] == ["retrieval", "tasks"]
    with speaking("zh"):
        assert wording.label(new, 5) == "New"


def test_two_metrics_cannot_share_an_id(monkeypatch):
    with pytest.raises(ValueError, match="'mrr'"):
        declared_with(monkeypatch, replace(METRICS["mrr"]))


def test_a_metric_rests_on_the_judges_of_its_step_unless_it_names_others():
    names = ("retention", "reuse_rate", "task_gain", "hit_rate", "completion_rate")
    found = [METRICS[name].rests_on for name in names]
    assert found == [("fact",), ("answer", "fact"), ("answer",), (), ()]


def test_declarations_name_only_what_exists():
    breakdowns = [metric.breakdown for metric in OFFLINE if metric.breakdown]
    named = {name for it in breakdowns for name in (it.under, it.instead_of)}
    assert named | {metric.line_from for metric in online.METRICS} <= {None, *OFFLINE_BY_ID}
    assert sorted(metric.compare_axis for metric in OFFLINE if metric.compare_axis) == sorted(AXES)
    assert all(metric.fails for metric in OFFLINE if metric.traced_as == "outdated")
