"""Runs the configured judges on labelled cases. The labels never influence these verdicts."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from memcheckup.assets.project import Project
from memcheckup.progress import track
from memcheckup.resources.judges import pairs
from memcheckup.resources.judges.answers import Answer, AnswerJudge, is_right
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge, Stated
from memcheckup.resources.judges.llm_judges import LlmMatcher
from memcheckup.resources.labels.stored import Item
from memcheckup.review import origins
from memcheckup.schema.suite import User
from memcheckup.schema.trust import OFFLINE_KINDS, Kind

_BATCH = 500


class Judgement(NamedTuple):
    """A judge's result for one case."""

    margin: float
    """The verdict is yes if this is above the threshold. Infinite if no threshold applies."""
    unsure: bool = False
    declined: bool = False


Margin = Judgement | JudgeFault


def margins(project: Project, kind: Kind, items: Sequence[Item]) -> list[Margin]:
    """Judge each case as a run would, or give the `JudgeFault` that prevented it."""
    users = origins.users(project) if kind in OFFLINE_KINDS else {}
    items = [item.restored(lambda text: project.masks.restore(text)) for item in items]
    items = origins.in_the_suite(project, users, items)
    distinct = list(dict.fromkeys(items))
    found = _as_in_their_run(project, users, distinct)
    # Like lengths in a batch spend little of a model's time on padding.
    rest = sorted((item for item in distinct if item not in found), key=lambda i: len(i.actual))
    for start in track(range(0, len(rest), _BATCH), f"judging {len(rest):,} {kind} rows, by batch"):
        batch = rest[start : start + _BATCH]
        found.update(zip(batch, _by_text(project, kind, batch), strict=True))
    return [found[item] for item in items]


def _ruled(verdict: bool, unsure: bool = False, declined: bool = False) -> Judgement:
    """A verdict that no threshold can change."""
    return Judgement(math.inf if verdict else -math.inf, unsure, declined)


def _by_text(project: Project, kind: Kind, items: Sequence[Item]) -> Sequence[Margin]:
    rows = [pairs.Pair(kind, item.question, item.expected, item.actual) for item in items]
    answers = [
        Answer(row.question, row.alternatives, row.actual, item.options, item.outdated)
        for row, item in zip(rows, items, strict=True)
    ]
    judges = project.judges
    if judges.outside and kind == "answer":
        return [
            grade
            if isinstance(grade, JudgeFault)
            else _ruled(is_right(answer, grade), grade.unsure, grade.kind == "declined")
            for answer, grade in zip(answers, judges.grade_without_labels(answers), strict=True)
        ]
    if not (judges.outside and kind == "fact"):
        return _local(project, kind, rows, answers)
    matcher = LlmMatcher(project.models, judges.outside)
    if not judges.outside.only_unsure:
        return _voted_facts(matcher, rows)
    local = _local(project, kind, rows, answers)
    voted = iter(_voted_facts(matcher, [r for r, j in zip(rows, local, strict=True) if j.unsure]))
    return [next(voted) if judged.unsure else judged for judged in local]


def _local(
    project: Project, kind: Kind, rows: Sequence[pairs.Pair], answers: Sequence[Answer]
) -> list[Judgement]:
    # A pair has no place for these.
    more = [bool(answer.options or answer.outdated) for answer in answers]
    plain = [row for row, has in zip(rows, more, strict=True) if not has]
    whole = [answer for answer, has in zip(answers, more, strict=True) if has]
    by_text = iter(pairs.margins(project.models, plain))
    threshold = project.judges.threshold(kind)
    judge = AnswerJudge(project.models, threshold)
    by_answer = iter(judge.margins(whole) if whole else ())
    found = [(a, next(by_answer if has else by_text)) for a, has in zip(answers, more, strict=True)]
    unanswered = [
        answer
        for answer, margin in found
        if kind == "answer" and (margin > threshold) != bool(answer.expected)
    ]
    grades = zip(unanswered, judge.grade(unanswered) if unanswered else (), strict=True)
    declined = {answer for answer, grade in grades if grade.kind == "declined"}
    return [Judgement(margin, is_unsure(margin, threshold), a in declined) for a, margin in found]


def _voted_facts(matcher: LlmMatcher, rows: Sequence[pairs.Pair]) -> list[Margin]:
    """Yes if any alternative is stated, and no only if each of them got a verdict."""
    asked = [(at, (row.actual, fact)) for at, row in enumerate(rows) for fact in row.facts]
    votes = matcher.votes([pair for _, pair in asked], ())
    best, faults = [-math.inf] * len(rows), dict[int, JudgeFault]()
    for (at, _), vote in zip(asked, votes, strict=True):
        if isinstance(vote, JudgeFault):
            faults[at] = vote
        else:
            best[at] = max(best[at], vote)
    return [
        faults[at] if at in faults and margin <= 0 else Judgement(margin, is_unsure(margin))
        for at, margin in enumerate(best)
    ]


def _as_in_their_run(
    project: Project, users: Mapping[str, User], items: Sequence[Item]
) -> dict[Item, Margin]:
    """Judge the facts that are in the suite with all that a run knows: the fact's value, its
    successor and the user's turns.
    """
    asked: dict[str, dict[Item, str]] = defaultdict(dict)
    for item in items:
        origin = item.origin
        user = users.get(origin.user) if origin else None
        fact = user.facts.get(origin.fact) if origin and user else None
        if user and fact and fact.statement == item.expected:
            asked[user.id][item] = fact.id
    judges, found = project.judges, dict[Item, Margin]()
    threshold = judges.threshold("fact")
    for user_id, facts in asked.items():
        judge = GoldJudge(users[user_id], judges.matcher())
        # A vote that fails must cost only its own row.
        for batch in [[item] for item in facts] if judges.outside else [list(facts)]:
            try:
                verdicts = judge.judge([item.actual for item in batch])
            except JudgeFault as fault:
                found |= dict.fromkeys(batch, fault)
                continue
            for item, stated in zip(batch, verdicts, strict=True):
                found[item] = _of_fact(stated, facts[item], threshold)
    return found


def _of_fact(stated: Stated, fact: str, threshold: float) -> Judgement:
    ruled = _ruled(fact in stated.facts, fact in stated.unsure)
    margin = stated.margins.get(fact, ruled.margin)
    # Where something else overruled the margin, no threshold would move the verdict.
    return ruled._replace(margin=margin) if (margin > threshold) == (ruled.margin > 0) else ruled
