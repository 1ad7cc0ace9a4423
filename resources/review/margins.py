"""Labelled cases, put to the judges as they are configured. No label has a say here."""

import math
from collections.abc import Sequence
from contextlib import suppress

from memcheckup.card.trust import Kind
from memcheckup.errors import InputError
from memcheckup.progress import track
from memcheckup.resources.judges import llm_judges, pairs
from memcheckup.resources.judges.answers import Answer, AnswerJudge, is_right
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge, Text
from memcheckup.resources.judges.llm_judges import LlmMatcher
from memcheckup.resources.labels.ledger import Item
from memcheckup.resources.project import Project
from memcheckup.suites.model import Fact, User

Margin = float | JudgeFault
"""A judge says yes where this is above its threshold. It is infinite where none has a say."""

_BATCH = 500


def margins(project: Project, kind: Kind, items: Sequence[Item]) -> list[Margin]:
    distinct = list(dict.fromkeys(items))
    found = _as_in_their_run(project, [item for item in distinct if item.origin])
    # Like lengths in a batch spend little of a model's time on padding.
    rest = sorted((item for item in distinct if item not in found), key=lambda i: len(i.actual))
    for start in track(range(0, len(rest), _BATCH), f"judging {len(rest):,} {kind} rows, by batch"):
        batch = rest[start : start + _BATCH]
        found.update(zip(batch, _by_text(project, kind, batch), strict=True))
    return [found[item] for item in items]


def _sure(verdict: bool) -> float:
    return math.inf if verdict else -math.inf


def _by_text(project: Project, kind: Kind, items: Sequence[Item]) -> Sequence[Margin]:
    rows = [pairs.Pair(kind, item.question, item.expected, item.actual) for item in items]
    answers = [
        Answer(row.question, row.alternatives, row.actual, item.options)
        for row, item in zip(rows, items, strict=True)
    ]
    jury = project.panel.jury
    if jury and kind == "fact":
        return _voted_facts(LlmMatcher(project.models, jury), rows)
    if jury and kind == "answer":
        return [
            grade if isinstance(grade, JudgeFault) else _sure(is_right(answer, grade))
            for answer, grade in zip(answers, llm_judges.grade(jury, answers), strict=True)
        ]
    plain = [row for row, item in zip(rows, items, strict=True) if not item.options]
    by_text = iter(pairs.margins(project.models, plain))
    by_option = iter(AnswerJudge(project.models).margins([a for a in answers if a.options]))
    return [next(by_option if item.options else by_text) for item in items]


def _voted_facts(matcher: LlmMatcher, rows: Sequence[pairs.Pair]) -> list[Margin]:
    statements = dict.fromkeys(text for row in rows for text in row.alternatives)
    places = {text: at for at, text in enumerate(statements)}
    among = [[places[text] for text in row.alternatives] for row in rows]
    facts = [Fact(text, text, "") for text in places]
    outcomes = matcher.outcomes([row.actual for row in rows], facts, (), among)
    found: list[Margin] = [-math.inf] * len(rows)
    for (at, _), outcome in outcomes.items():
        if found[at] != math.inf:
            found[at] = outcome if isinstance(outcome, JudgeFault) else math.inf
    return found


class _Recording(FactMatcher):
    last: dict[tuple[int, str], float]

    def margins(
        self, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str], rough: bool = False
    ) -> dict[tuple[int, str], float]:
        """Never rough, since another threshold may be fitted to them."""
        self.last = super().margins(texts, facts, names)
        return self.last


def _as_in_their_run(project: Project, items: Sequence[Item]) -> dict[Item, Margin]:
    """A run also knows a fact's value and the user's turns, and the judge leans on both."""
    users: dict[str, User] = {}
    with suppress(InputError):
        users = {user.id: user for user in project.suite.users} if items else {}
    threshold, found = project.panel.threshold("fact"), dict[Item, Margin]()
    local = _Recording(project.models, threshold)
    matcher = project.panel.matcher() if project.panel.jury else local
    for item in items:
        origin = item.origin
        user = users.get(origin.user) if origin else None
        fact = user.facts.get(origin.fact) if origin and user else None
        if not (origin and user and fact and fact.statement == item.expected):
            continue
        local.last = {}
        try:
            [stated] = GoldJudge(user, matcher).judge(
                [Text(item.actual, origin.sources, origin.cut)]
            )
        except JudgeFault as fault:
            found[item] = fault
            continue
        verdict, margin = fact.id in stated.facts, local.last.get((0, fact.id), -math.inf)
        found[item] = margin if (margin > threshold) == verdict else _sure(verdict)
    return found
