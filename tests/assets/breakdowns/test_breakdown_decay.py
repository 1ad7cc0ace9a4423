"""The decay curve tells real systems apart, and says no more than its intervals show."""

import json
import random
from dataclasses import replace

import breakdown_rows as made
import pytest
from breakdown_rows import DISTANCES, INTERFERED, need, query

from memcheckup.assets.breakdowns.decay import decay
from memcheckup.assets.offline.recording.collect import open_trial
from memcheckup.assets.offline.scoring import retrieval
from memcheckup.assets.project import Project

SYSTEMS = """
suite = "suite.json"
[versions.window]
system = "builtin:window"
[versions.odd]
system = "builtin:window"
options = { turns = 25 }
[versions.full]
system = "builtin:full"
[versions.words]
system = "python:word_memory:WordMemory"
"""


@pytest.fixture
def searched(team):
    team.write("suite.json", json.dumps(made.suite()))
    config = team.write("checkup.toml", SYSTEMS)

    def rows(version):
        with open_trial(Project.open(config), version) as trial:
            return retrieval.run(trial).tables["queries"]

    return rows


def causes(found):
    return [(finding.cause, finding.by, finding.turns) for finding in found.findings]


def of(rows):
    return decay(made.tables(rows)["queries"])


def drawn(seed, returns, stored=lambda turns: 1.0, interfered=lambda turns: 0.4, users=20):
    """Users differ in how well they are served, so the cases are not independent."""
    draw, rows = random.Random(seed), []
    for user in range(users):
        luck = draw.uniform(-0.15, 0.15)
        for case in range(12):
            turns = round(10 ** draw.uniform(0.5, 3))
            noisy, held = draw.random() < interfered(turns), draw.random() < stored(turns) + luck
            found = held and draw.random() < returns(turns, noisy) + luck
            rows.append(
                query(user, case, [need("f", turns, noisy)], ["f"] * found, ["f"] * (not held))
            )
    return rows


def test_a_window_drops_at_its_edge_and_a_store_of_everything_does_not(searched):
    rows = searched("window")
    first = rows.filter(user="u0")
    assert first["distance_turns"].to_list() == DISTANCES
    assert first["distance_days"].to_list() == [(back + 9) // 10 for back in DISTANCES]
    assert first["interference"].to_list() == [5 * (back in INTERFERED) for back in DISTANCES]

    window, full = decay(rows), decay(searched("full"))
    expected = {10: 1, 20: 1, 30: 0, 40: 0, 50: 0, 100: 0}
    assert {each.to_turns: each.recall.value for each in window.curve} == expected
    assert {each.to_turns: each.stored.value for each in window.curve} == expected
    assert causes(window) == [("forgotten", "store", 20)]
    assert [fate.value for fate in window.fates.values()] == pytest.approx([1 / 3, 0, 2 / 3])
    assert [each.recall.value for each in full.curve] == [1] * 6
    assert not full.findings


def test_a_window_is_found_where_it_is_no_round_number(searched):
    assert causes(decay(searched("odd"))) == [("forgotten", "store", 25)]


def test_a_store_that_is_outranked_is_crowded_out_and_has_not_forgotten(searched):
    found = decay(searched("words"))
    assert causes(found) == [("crowded out", "interference", None)]
    assert [fate.value for fate in found.fates.values()] == [0.5, 0.5, 0]
    assert {each.clear.value for each in found.curve if each.clear} == {1}
    assert {each.interfered.value for each in found.curve} == {0}


def test_a_store_that_cannot_be_seen_forgets_by_its_recall():
    rows = [
        query(user, turns, [need("f", turns)], ["f"] * (turns <= 50), None)
        for user in range(10)
        for turns in (10, 50, 51, 400)
    ]
    found = of(rows)
    assert causes(found) == [("forgotten", "distance", 50)]
    assert found.fates["returned"].value == 0.5
    for unseen in (found.fates["not_stored"], found.fates["outranked"], found.curve[0].stored):
        assert unseen.value is None
        assert "lists what it stores" in unseen.reason


def test_fading_is_not_taken_for_interference_where_old_facts_have_more_of_it():
    rows = drawn(
        1,
        lambda turns, noisy: 0.95 if turns <= 50 else 0.1,
        interfered=lambda turns: 0.2 if turns <= 50 else 0.8,
        users=40,
    )
    clear = [row.recall for row in rows if not row.needed[0].interfered]
    noisy = [row.recall for row in rows if row.needed[0].interfered]
    assert sum(clear) / len(clear) > sum(noisy) / len(noisy) + 0.3
    assert causes(of(rows)) == [("forgotten", "distance", 50)]


def test_a_suite_whose_old_facts_are_only_helpful_does_not_make_a_system_forget():
    rows = [query(n, 0, [need("near", 5), need("far", 500)], ["near"]) for n in range(40)]
    assert causes(of(rows)) == [("forgotten", "distance", 10)]
    assert not of([replace(row, grades=[2, 1]) for row in rows]).findings


def test_both_faults_are_named_where_a_system_has_both():
    rows = drawn(2, lambda turns, noisy: 0.2 if noisy else 0.95, lambda t: 1 if t <= 200 else 0.1)
    assert causes(of(rows)) == [("forgotten", "store", 200), ("crowded out", "interference", None)]


def test_a_system_that_is_poor_at_every_distance_is_seldom_blamed_for_either():
    blamed = [of(drawn(seed, lambda *_: 0.6, lambda _: 0.7, users=12)) for seed in range(40)]
    assert sum(bool(found.findings) for found in blamed) <= 2


def test_a_few_cases_support_no_sentence():
    rows = [query(n, 0, [need("f", 5 if n < 4 else 500)], ["f"] * (n < 4)) for n in range(8)]
    found = of(rows)
    assert [(each.recall.value, each.recall.thin) for each in found.curve] == [(1, True), (0, True)]
    assert not found.findings


def test_each_fact_of_a_query_stands_at_its_own_distance():
    found = of([query(0, 0, [need("near", 10), need("far", 11)], ["near"], ["far"])])
    stretches = [(each.from_turns, each.to_turns, each.recall.value) for each in found.curve]
    assert stretches == [(1, 10, 1), (11, 20, 0)]


def test_errors_are_not_forgetting():
    rows = [query(n, 0, [need("f", 5)], ["f"]) for n in range(30)]
    rows += [query(n, 1, [need("f", 500)], [], ["f"], error="It timed out.") for n in range(30)]
    found = of(rows)
    far = found.curve[1]
    assert (far.recall.value, far.recall.errors, far.stored.errors) == (None, 30, 30)
    assert (found.fates["returned"].value, found.fates["returned"].errors) == (1, 30)
    assert not found.findings


@pytest.mark.parametrize("seed", range(3))
def test_the_curve_and_the_fates_add_up(seed):
    rows = [row for row in made.mixed(seed) if hasattr(row, "recall")]
    found, sound = of(rows), [row for row in rows if not row.error]
    returned, needed = sum(len(r.results) for r in sound), sum(len(r.needs) for r in sound)
    assert sum(each.recall.n for each in found.curve) == needed
    split = [part for each in found.curve for part in (each.clear, each.interfered) if part]
    assert sum(part.n * part.value for part in split if part.n) == pytest.approx(returned)
    assert found.fates["not_stored"].value == sum(len(r.missing) for r in sound) / needed
    assert sum(fate.value for fate in found.fates.values()) == pytest.approx(1)


def test_there_is_no_curve_without_a_search_or_a_need():
    assert of([query(0, 0, [], [])]) is None
    assert of([query(0, 0, [need()], [], hidden="It cannot be searched.")]) is None
