"""Calibration rows, in which a fact has no value and nobody's name is known."""

import math

from matching import matches

from memcheckup.resources.judges.answers import Answer, AnswerJudge
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.pairs import Pair, margins
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.schema.suite import Fact


def test_margins_are_in_the_order_of_the_rows_and_infinite_where_a_rule_decides(models):
    ruled = {
        Pair("repeat", "Where is order 12?", "", "where is ORDER 12"): math.inf,
        Pair("answer", "Where?", "Leeds | York", "York."): math.inf,
        Pair("fact", "", "", "I live in Leeds."): -math.inf,
        Pair("repeat", "", "Where is order 12?", "Where is order 13?"): -math.inf,
    }
    read = {
        Pair("correction", "", "You live in York.", "No, I live in Leeds."): True,
        Pair("answer", "Where?", "", "I don't know."): True,
        Pair("answer", "Where?", "", "Leeds"): False,
        Pair("fact", "", "用户的预算是五千元。 | 用户的预算是三千元。", "我的预算是3000元"): True,
        Pair("fact", "", "The user's budget is $300.", "My budget is $400."): False,
        Pair("correction", "", "Anything else?", "No, thanks."): False,
    }
    found = margins(models, [*ruled, *read])
    assert found[: len(ruled)] == list(ruled.values())
    assert [margin > 0 for margin in found[len(ruled) :]] == list(read.values())


def test_a_fact_is_judged_by_its_statement_alone(models):
    rows = {
        ("The user lives in Leeds.", "Anna moved from York to Leeds."): True,
        ("The user lives in Leeds.", "Anna moved from Leeds to York."): False,
        ("The user lives in Leeds.", "The user lives in either Leeds or York."): False,
        ("The user lives in Leeds.", "The user lives in England."): False,
        ("The user used to live in Leeds.", "I live in Leeds."): False,
        ("Anna is a dentist.", "I work as a dentist."): True,
        ("Anna is a dentist.", "Peter is a dentist."): False,
        ("The user swims 2 km a week.", "I swim 2 km a day."): False,
        ("The user moved house on 1 March 2024.", "2024-03-02: I moved house yesterday."): True,
        ("The user moved house on 2 March 2024.", "2024-03-02: I moved house yesterday."): False,
        ("李明对花生过敏。", "我有花生过敏。"): True,
        ("李明对花生过敏。", "赵丽对花生过敏。"): False,
        ("用户的预算最多五千元。", "用户的预算至少5000元。"): False,
        ("用户住在杭州。", "The user lives in Hangzhou."): True,
        ("用户住在杭州。", "用户以前住在杭州。"): False,
    }
    found = margins(models, [Pair("fact", "", *row) for row in rows])
    assert {row: margin > 0 for row, margin in zip(rows, found, strict=True)} == rows


def test_a_threshold_cuts_each_judge_at_its_margin(models):
    job, city = ("What is my job?", "doctor", "a physician"), "The user lives in Leeds."
    moved = "I moved to Leeds."
    asked = ("How do I turn off notifications?", "How can I disable the notifications?")
    judges = {
        Pair("answer", *job): lambda cut: (
            AnswerJudge(models, cut).grade([Answer(job[0], job[1:2], job[2])])[0].kind
            == "approximate"
        ),
        Pair("fact", "", city, moved): lambda cut: matches(
            FactMatcher(models, cut), [moved], [Fact("f", city, "")], []
        ),
        Pair("repeat", "", *asked): lambda cut: RepeatJudge(models, cut).same([asked])[0],
    }
    for accepts, margin in zip(judges.values(), margins(models, list(judges)), strict=True):
        assert accepts(margin - 0.01)
        assert not accepts(margin + 0.01)
