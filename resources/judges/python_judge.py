"""The answer and fact judges of `use = "python:…"`. They get the cases that an LLM would."""

import json
import math
from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import cached_property
from typing import TYPE_CHECKING

from memcheckup.own_code import JudgeCase
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.judges.answers import Answer, AnswerJudge, Grade, by_rule
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.store.cache import Cache
from memcheckup.resources.systems.team_code import function_stamp
from memcheckup.schema.suite import Fact
from memcheckup.settings import Settings

if TYPE_CHECKING:
    from memcheckup.resources.systems.team_function import Scorer

REVISION = 1
"""Raised whenever a change can alter what the function is given, or how its result is read."""


class PythonJudge:
    name = "python"

    def __init__(self, settings: Settings, cache: Cache) -> None:
        self._settings, self._cache = settings, cache
        self.only_unsure = settings.judge.cases == "unsure"
        # Kept for this run only, so that one case has one outcome in it.
        self._faults: dict[JudgeCase, JudgeFault] = {}

    @cached_property
    def identity(self) -> dict[str, object]:
        """All that can alter a verdict. The code is read, and not run."""
        judge = self._settings.judge
        code = function_stamp(judge.use, judge.revision, self._settings.file.parent)
        return {"model": judge.use, "code": code, "revision": REVISION}

    @cached_property
    def scorer(self) -> "Scorer":
        """Raises `InputError`."""
        # Showing a card imports this module, and calls nothing.
        from memcheckup.resources.systems.team_function import Scorer

        return Scorer(self._settings, self._settings.judge.use, ("judge", "use"))

    def facts(
        self, pairs: Sequence[tuple[str, Fact]], names: Sequence[str]
    ) -> list[float | JudgeFault]:
        """The log odds that each memory states its fact."""
        return self._margins(
            [
                JudgeCase(kind="fact", expected=(fact.statement,), actual=text, names=tuple(names))
                for text, fact in pairs
            ]
        )

    def grade(self, local: AnswerJudge, answers: Sequence[Answer]) -> list[Grade | JudgeFault]:
        """A yes or no cannot tell a decline from a wrong answer, so the local judge does that."""
        found: dict[Answer, Grade | JudgeFault] = {a: g for a in answers if (g := by_rule(a))}
        rest = [answer for answer in dict.fromkeys(answers) if answer not in found]
        first = [answer for answer in rest if self.only_unsure or not answer.expected]
        for answer, grade in zip(first, local.grade(first) if first else (), strict=True):
            found |= {} if grade.unsure and answer.expected else {answer: grade}
        asked = [answer for answer in rest if answer not in found]
        rejected = {}
        for answer, margin in zip(asked, self._margins([*map(_case, asked)]), strict=True):
            if isinstance(margin, JudgeFault):
                found[answer] = margin
            elif margin > 0:
                found[answer] = Grade("approximate", self.name, is_unsure(margin))
            else:
                rejected[answer] = is_unsure(margin)
        for answer, grade in zip(
            rejected, local.grade([*rejected]) if rejected else (), strict=True
        ):
            kind = grade if grade.kind == "declined" else replace(grade, kind="wrong")
            found[answer] = replace(kind, judge=self.name, unsure=rejected[answer])
        return [found[answer] for answer in answers]

    def _margins(self, cases: Sequence[JudgeCase]) -> list[float | JudgeFault]:
        distinct = list(dict.fromkeys(cases))
        margins = self.scorer.each(self._margin, distinct) if distinct else []
        found = dict(zip(distinct, margins, strict=True))
        return [found[case] for case in cases]

    def _margin(self, case: JudgeCase) -> float | JudgeFault:
        if case not in self._faults:
            space = f"python judge {json.dumps(self.identity)}"
            try:
                [kept] = self._cache.fill(space, [astuple(case)], lambda _: [self._ask(case)])
                return float(kept)
            except SystemFault as fault:
                self._faults[case] = JudgeFault(f"{self._settings.judge.use} failed. {fault}")
        return self._faults[case]

    def _ask(self, case: JudgeCase) -> bytes:
        chance = self.scorer.score(case)
        chance = 0.5 if chance is None else chance
        if not 0 <= chance <= 1:
            raise SystemFault(f"It returned {chance:g}, and a probability is from 0 to 1.")
        if chance in (0, 1):
            return b"inf" if chance else b"-inf"
        return repr(math.log(chance / (1 - chance))).encode()


def _case(answer: Answer) -> JudgeCase:
    return JudgeCase(
        kind="answer",
        expected=answer.expected,
        actual=answer.actual,
        question=answer.question,
        options=answer.options,
    )
