"""What a soak puts to a system: its timelines, and the checkpoints along them."""

from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from memcheckup.assets.suite.generator.plan import REVISION, TURNS_A_DAY, TimelinePlan
from memcheckup.assets.suite.generator.timeline import Timeline, generate
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.schema.suite import User
from memcheckup.settings import Settings
from memcheckup.settings.soak import FEWEST_TURNS, MOST_TURNS

_CHECKPOINTS = 10
_SENTINEL_DAYS = 3


class SoakPlan:
    def __init__(self, settings: Settings, turns: int) -> None:
        if not FEWEST_TURNS <= turns <= MOST_TURNS:
            raise InputError(
                f"A soak has from {FEWEST_TURNS} to {MOST_TURNS:,} turns, not {turns}."
            )
        days, rules = -(-turns // TURNS_A_DAY), settings.soak
        self.turns, self._budget = days * TURNS_A_DAY, settings.token_budget
        count = min(days, _CHECKPOINTS)
        self.marks = [days * at // count * TURNS_A_DAY for at in range(1, count + 1)]
        self.languages = ("en", "zh") if rules.language == "both" else (rules.language,)
        asked: dict[str, Any] = rules.timeline | {"turns": self.turns, "language": "en"}
        self._plans = {
            each: replace(TimelinePlan(**asked), language=each) for each in self.languages
        }

    @cached_property
    def _timelines(self) -> dict[str, Timeline]:
        return {language: generate(plan) for language, plan in self._plans.items()}

    @cached_property
    def hash(self) -> str:
        said = [each.sessions for each in self._timelines.values()]
        asked = [self.at(each, turns).queries for each in self.languages for turns in self.marks]
        return digest(REVISION, [*map(asdict, self._plans.values())], said, asked)

    @property
    def calls(self) -> str:
        """A hash of all but K and the system that decides what is recorded."""
        return digest(self.hash, self._budget)

    @cached_property
    def sentinel(self) -> User:
        turns = min(self.turns, _SENTINEL_DAYS * TURNS_A_DAY)
        return replace(self.at(self.languages[0], turns), id="sentinel")

    def at(self, language: str, turns: int) -> User:
        return self._timelines[language].at(turns)
