from dataclasses import replace

import pytest
from diagnosis_rows import (
    CHAT,
    NEW,
    OLD,
    PET,
    RETIRED,
    RIGHT,
    USERS,
    WRONG,
    diagnosed,
    failures,
    hit,
    rows,
    tables,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from memcheckup.assets.health_card import extras
from memcheckup.assets.health_card.diagnosis.diagnose import diagnose
from memcheckup.assets.offline.evidence import Evidence
from memcheckup.assets.offline.failing_cases import failing_cases
from memcheckup.metrics import offline
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.rows import TaskRow

DROPPED = {"store": [PET], "found": []}
KEPT_OLD = {"store": [NEW, OLD, PET], "found": [OLD, NEW]}
SERVES_OLD = {"found": [OLD, NEW]}
MISSED = {"found": [PET]}
CROWDED = {"store": [NEW, PET, CHAT, hit("Thanks!")], "found": [CHAT, hit("Thanks!"), NEW]}
LEAKED = {"found": [NEW, hit("Oslo", leaked_from="u0")]}
UNUSED = {"cause": "retrieved but not used", "reused": False}
BEYOND = {"cause": "used but still wrong", "oracle": WRONG}
MERGE = {"text": "Leeds York", "originals": ["Leeds", "York"], "conflicting": ["Leeds", "York"]}


def flags(diagnosis):
    return [flag.id for flag in diagnosis.flags]


def counts(diagnosis):
    return [stage.count for stage in diagnosis.funnel.stages]


@pytest.mark.parametrize(
    "made",
    [
        rows(),
        rows(found=[NEW, PET]),
        rows(found=[NEW, RETIRED]),
        rows((4, DROPPED), (4, MISSED), (6, BEYOND), (4, {"store": [NEW, PET, CHAT]})),
    ],
    ids=["perfect", "fills K", "serves the past last", "slips"],
)
def test_a_sound_system_has_no_layer_and_no_flag(made):
    failed, found = diagnosed(made)
    assert (failed, found.layer, found.flags, found.remedies, found.cases) == (
        set(),
        None,
        (),
        (),
        (),
    )


@pytest.mark.parametrize(
    ("groups", "failed", "layer", "remedy"),
    [
        (
            [(30, DROPPED)],
            {"retention", "consistency", "ndcg_at_k", "hit_rate"},
            "write",
            "retention",
        ),
        ([(60, CROWDED)], {"ndcg_at_k"}, "write", "store_precision"),
        ([(20, KEPT_OLD)], {"consistency", "stale_rate"}, "write", "consistency"),
        ([(20, SERVES_OLD)], {"stale_rate"}, "retrieval", "stale_rate"),
        ([(3, DROPPED), (20, MISSED)], {"ndcg_at_k"}, "retrieval", "ndcg_at_k"),
        ([(7, DROPPED), (30, MISSED)], {"consistency", "ndcg_at_k"}, "retrieval", "ndcg_at_k"),
        (
            [(15, LEAKED), (14, KEPT_OLD)],
            {"leak_rate", "consistency", "stale_rate"},
            "retrieval",
            "leak_rate",
        ),
        (
            [(1, LEAKED), (14, KEPT_OLD)],
            {"leak_rate", "consistency", "stale_rate"},
            "write",
            "consistency",
        ),
        ([(20, {"ms": 900})], {"latency_p95_ms"}, "retrieval", "latency_p95_ms"),
    ],
)
def test_the_layer_is_the_root_and_not_the_symptom(groups, failed, layer, remedy):
    lines, found = diagnosed(rows(*groups))
    assert (lines, found.layer) == (failed, layer)
    assert found.remedies[0] == METRICS[remedy].remedy
    assert len({(case.user, case.id) for case in found.cases}) == 3


def test_a_knock_on_failure_says_what_it_follows_from():
    _, found = diagnosed(rows((30, DROPPED)))
    assert found.reason == "It fails NDCG@5 and Hit rate because the needed facts are not stored."


@pytest.mark.parametrize(
    ("groups", "layer"),
    [
        ([(25, BEYOND), (20, MISSED)], "retrieval"),
        ([(25, BEYOND), (20, DROPPED)], "write"),
        ([(45, BEYOND), (10, DROPPED)], "agent"),
        ([(45, UNUSED), (10, DROPPED)], "agent"),
    ],
)
def test_a_failed_gain_goes_to_the_layer_whose_repair_can_meet_it(groups, layer):
    failed, found = diagnosed(rows(*groups))
    assert ("task_gain" in failed, found.layer) == (True, layer)


def test_tasks_that_can_be_guessed_are_named_as_the_reason_for_no_gain():
    failed, found = diagnosed(rows(baseline=RIGHT))
    assert (failed, found.remedies) == ({"task_gain"}, (METRICS["baseline_success"].remedy,))


@pytest.mark.parametrize(
    ("count", "fault", "flag", "layer"),
    [
        (30, {"store": [NEW, PET, CHAT]}, "junk", "write"),
        (20, {"store": [NEW, PET, PET]}, "duplicates", "write"),
        (15, {"store": [NEW], "language": "zh"}, "uneven_retention", "write"),
        (1, {"merge": MERGE | {"merged_from": ["a"]}}, "conflicting_merges", "write"),
        (1, {"merge": MERGE | {"approved": False}}, "conflicting_merges", "write"),
        (4, {"merge": MERGE}, "conflicting_merges", "write"),
        (20, {"found": [NEW, CHAT]}, "padding", "retrieval"),
        (20, {"found": [NEW, NEW]}, "padding", "retrieval"),
        (20, {"found": [replace(NEW, text="York" + " and so on" * 9)]}, "padding", "retrieval"),
        (30, {"found": [PET, NEW]}, "poor_order", "retrieval"),
        (14, {"found": [RETIRED, NEW]}, "retired_first", "retrieval"),
        (
            14,
            {"found": [replace(PET, score=1), replace(NEW, score=2)]},
            "order_against_scores",
            "retrieval",
        ),
        (20, UNUSED, "agent_cost", "agent"),
        (20, BEYOND, "agent_cost", "agent"),
    ],
)
def test_a_fault_that_fails_no_line_is_flagged(count, fault, flag, layer):
    if "language" in fault:
        made = rows((count, fault), (10, {"language": "zh"}))
    else:
        made = rows((count, fault))
    failed, found = diagnosed(made)
    assert (failed, flags(found), found.layer) == (set(), [flag], layer)
    assert found.cases
    assert all(found.remedies)


@pytest.mark.parametrize("merge", [MERGE, MERGE | {"merged_from": ["a"], "approved": True}])
def test_a_stray_or_approved_merge_is_listed_and_not_flagged(merge):
    made = rows((1, {"merge": merge}))
    [listed] = extras.conflicting_merges(Evidence(tables(made)))
    assert (listed.originals, listed.approved) == (("Leeds", "York"), merge.get("approved"))
    assert flags(diagnosed(made)[1]) == []


def test_a_failed_line_outranks_a_flag_that_does_not_explain_it():
    _, found = diagnosed(rows(store=[NEW, PET, CHAT], ms=900))
    assert (flags(found), found.layer) == (["junk"], "retrieval")


def test_luck_is_called_out_and_flagged():
    lucky = {"consulted": False, "luck": "no look-up", "in_prompt": False, "reused": False}
    failed, found = diagnosed(rows((12, lucky), access="tool", consulted=True))
    assert (failed, flags(found), found.layer) == (set(), ["no_look_up"], "agent")
    assert found.remarks == ("Luck gave 12 right answers: no look-up (12).",)
    assert (counts(found), found.funnel.right_anyway) == ([60, 60, 48, 48, 48], 12)


def test_perfect_retrieval_beside_poor_success_is_called_out():
    [remark] = diagnosed(rows((24, UNUSED)))[1].remarks
    assert "near perfect, and task success is only 60%" in remark
    assert diagnosed(rows((24, MISSED)))[1].remarks == ()


def test_the_stand_in_is_allowed_more_slips_than_a_teams_agent():
    layers = [diagnosed(rows((n, BEYOND)), stand_in=True)[1].layer for n in (15, 30)]
    assert layers == [None, "agent"]


def test_too_few_cases_or_too_many_errors_raise_no_flag():
    made = rows(consulted=False)
    few = [row for row in made if int(row.user[1:]) < 19]
    erring = rows((10, {"error": "Timed out", "memory": None}), consulted=False)
    assert [flags(diagnosed(each)[1]) for each in (made, few, erring)] == [["no_look_up"], [], []]


@pytest.mark.parametrize(
    ("steps", "fault", "layer", "funnel"),
    [
        (["tasks"], DROPPED, "write", [60, 40, 40, 40, 40]),
        (["tasks"], KEPT_OLD, "write", [60, 60, 60, 60, 40]),
        (["tasks"], SERVES_OLD, "retrieval", [60, 60, 60, 60, 40]),
        (["tasks"], LEAKED, "retrieval", [60] * 5),
        (["retrieval", "tasks"], DROPPED, "write", [60, 40, 40, 40, 40]),
        (["retrieval", "tasks"], KEPT_OLD, "write", [60, 60, 60, 60, 40]),
        (["write", "retrieval"], DROPPED, "write", [60, 40, 40, None, None]),
        (["write"], DROPPED, "write", [120, 100, None, None, None]),
        (["write"], MISSED, None, [120, 120, None, None, None]),
        (["retrieval"], MISSED, "retrieval", [60, None, 40, None, None]),
    ],
)
def test_some_steps_alone(steps, fault, layer, funnel):
    _, found = diagnosed(rows((20, fault)), steps)
    assert (found.layer, counts(found)) == (layer, funnel)
    assert all(stage.unseen for stage in found.funnel.stages if stage.count is None)


@pytest.mark.parametrize(
    ("fault", "layer"),
    [(DROPPED, "write"), (KEPT_OLD, "write"), (CROWDED, "write"), (SERVES_OLD, "retrieval")],
)
def test_the_retrieval_steps_own_listing_traces_a_root(fault, layer):
    every = tables(rows((50, fault)))
    alone = {"retrieval": every["retrieval"] | {"memories": every["write"]["memories"]}}
    assert diagnose(Evidence(alone), failures(alone), ["retrieval"]).layer == layer


def test_retrieval_is_not_blamed_outright_where_the_store_was_not_seen():
    assert "run the write step" in diagnosed(rows((20, DROPPED)), ["retrieval"])[1].reason
    assert diagnosed(rows(ms=900), ["retrieval"])[1].reason is None


def test_an_agent_that_keeps_its_own_memory_has_failures_of_unknown_cause():
    inside = dict.fromkeys(("oracle", "stored", "store_right", "in_prompt", "reused", "cause"))
    made = rows((15, {"memory": WRONG}), access="own", results=[], **inside)
    _, found = diagnosed(made, ["tasks"])
    assert counts(found) == [60, None, None, None, 45]
    assert [(cost.layer, cost.points) for cost in found.costs if cost.tasks] == [(None, 0.25)]
    cases = failing_cases("tasks", tables(made)["tasks"])
    assert {case.problem for case in cases} == {"Wrong, for a cause that cannot be seen."}


@pytest.mark.parametrize(("groups", "layer"), [([], "agent"), ([(30, MISSED)], "retrieval")])
def test_other_lines_decide_where_the_agent_hides_why_it_failed(groups, layer):
    inside = {"access": "own", "oracle": None, "in_prompt": None, "cause": None, "memory": WRONG}
    failed, found = diagnosed(rows(*groups, **inside))
    assert ("task_gain" in failed, found.layer) == (True, layer)


def repeated(*changes):
    """Every task is set once for each change, which applies to the first user's."""
    return [
        replace(row, repeat=at, **(change if row.user == "u0" else {}))
        for row in rows()
        if type(row) is TaskRow
        for at, change in enumerate(changes)
    ]


def test_repeats_make_one_failing_case_and_are_all_paid_for():
    paid = replace(WRONG, tokens_in=100, tokens_out=7, cost=0.5)
    made = repeated({"memory": paid, **UNUSED}, {}, {"error": "Timed out"}, {"hidden": "Unseen"})
    found = tables([row for row in made if row.user == "u0"], ["tasks"])
    wrong, error = failing_cases("tasks", found["tasks"])
    assert (wrong.problem, error.error) == ("Retrieved but not used. It failed 1 of 2 times.", True)
    use = extras.agent_use(found["tasks"], own_agent=True)
    assert (use.repeats, use.unsteady, use.arms["memory"].tokens_in) == (4, 1, None)
    billed = tables([replace(row, memory=paid) for row in made[:4]], ["tasks"])
    spend = extras.agent_use(billed["tasks"], own_agent=True).arms["memory"]
    assert (spend.replies, spend.tokens_in, spend.tokens_out, spend.cost) == (4, 400, 28, 2)
    assert extras.agent_use(billed["tasks"], own_agent=False).arms == {}
    assert extras.agent_use(tables([], ["tasks"])["tasks"], own_agent=False) is None


ERRING = {"error": "Timed out", "memory": None}


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(
            st.integers(1, USERS // 5),
            st.sampled_from([DROPPED, KEPT_OLD, SERVES_OLD, MISSED, UNUSED, BEYOND, ERRING]),
        ),
        max_size=4,
    )
)
def test_the_costs_add_up_to_the_failures_and_the_funnel_only_narrows(groups):
    again = [replace(row, repeat=1) for row in rows(*groups[::-1]) if type(row) is TaskRow]
    made = rows(*groups) + again
    _, found = diagnosed(made, ["tasks"])
    success = offline.figures("tasks", tables(made, ["tasks"])["tasks"])["task_success"].value
    assert sum(cost.points for cost in found.costs) == pytest.approx(1 - success)
    assert sum(cost.tasks for cost in found.costs) == sum(found.causes.values())
    assert counts(found) == sorted(counts(found), reverse=True)
