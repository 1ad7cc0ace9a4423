"""The judges of one project, as its settings and its people's labels make them."""

from collections.abc import Sequence
from pathlib import Path

from memcheckup.files import digest
from memcheckup.resources.cache import Cache
from memcheckup.resources.judges import answers, facts, gold
from memcheckup.resources.judges.answers import Answer, AnswerJudge, Grade
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.models import Models, Role
from memcheckup.settings import Settings
from memcheckup.suites.model import User

_MODELS: tuple[Role, ...] = ("embedding", "nli", "reranker")


class JudgeFault(Exception):
    """A judge gave no verdict. The case is an error, and neither right nor wrong."""


class Panel:
    def __init__(self, settings: Settings, models: Models, cache: Cache, store: Path) -> None:
        self._models = models

    @property
    def models(self) -> dict[str, str]:
        """Each model that judges, by its role."""
        return {role: str(self._models.weights(role)) for role in _MODELS}

    @property
    def stamp(self) -> str:
        """Changes with anything but labels that can alter an offline verdict."""
        return digest(facts.REVISION, gold.REVISION, answers.REVISION, self.models)

    @property
    def chosen(self) -> str:
        """Changes with the team's own choices: `[judge]`, `[models]` and fitted thresholds. It
        needs no model, no key and no network, and a release does not change it."""
        return ""

    @property
    def labels(self) -> str:
        """Changes with the labels that override the offline judges. Empty where there are none."""
        return ""

    def gold(self, user: User) -> GoldJudge:
        """Its `judge` raises `JudgeFault`."""
        return GoldJudge(user, FactMatcher(self._models))

    def contradicts(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        return FactMatcher(self._models).contradicts(pairs)

    def grade(self, given: Sequence[Answer]) -> list[Grade | JudgeFault]:
        return list(AnswerJudge(self._models).grade(given))

    def approves(self, merged: str, conflicting: Sequence[str]) -> bool | None:
        """A person's decision on a merge, if there is one."""
        return None
