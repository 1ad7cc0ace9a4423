"""The judges of one project, as its settings and its people's labels make them."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any

import polars as pl

from memcheckup.contract import Session
from memcheckup.files import digest
from memcheckup.resources.judges import (
    answers,
    corrections,
    facts,
    gold,
    grounding,
    llm_judges,
    overrides,
    repeats,
    scores,
    secrets,
    support,
)
from memcheckup.resources.judges.answers import Answer, AnswerJudge, Grade
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.llm import LlmJudge
from memcheckup.resources.judges.masks import Masks
from memcheckup.resources.judges.python_judge import PythonJudge
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.labels import trust as judge_trust
from memcheckup.resources.labels.stored import OR, Fit, Key, StoredLabels, Subject, key_of
from memcheckup.resources.llm.chat import check_endpoint
from memcheckup.resources.models.local import Models, Role
from memcheckup.resources.store.attempts import End
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.suite import User
from memcheckup.schema.trust import OFFLINE_KINDS, ONLINE_KINDS, JudgeTrust, Kind
from memcheckup.settings import Settings
from memcheckup.settings.endpoint import Endpoint
from memcheckup.settings.load import fault

JUDGING_MODELS: tuple[Role, ...] = ("embedding", "grader", "nli")
_REVISIONS: dict[Kind, tuple[int, ...]] = {
    "answer": (answers.REVISION,),
    "fact": (facts.REVISION, gold.REVISION),
    "repeat": (repeats.REVISION,),
    "correction": (corrections.REVISION,),
}


def revision(kind: Kind) -> str:
    """Changes with a judge's code and with its fitted weights."""
    fitted = scores.revision("fact", "retelling") if kind == "fact" else scores.revision(kind)
    return digest(_REVISIONS[kind], fitted)


def harms_revision() -> str:
    """As `revision`, for the judges of unsupported memories and of secrets."""
    return digest(grounding.REVISION, scores.revision("grounding"), secrets.REVISION)


class Judges:
    def __init__(
        self, settings: Settings, models: Models, cache: Cache, stored: Callable[[], StoredLabels]
    ) -> None:
        self._settings, self._models, self._stored = settings, models, stored
        judge = settings.judge
        self.masks: Callable[[], Masks] = Masks
        """A project puts its suite's here."""
        self.llm_judge = LlmJudge(settings, cache, self._masked) if judge.use == "openai" else None
        self._python = PythonJudge(settings, cache) if judge.use.startswith("python") else None
        self.outside = self.llm_judge or self._python
        """What decides on facts and answers in place of the local judges, if anything does."""

    @cached_property
    def _outside(self) -> dict[str, Any] | None:
        """All that can alter its verdicts."""
        judge = self._settings.judge
        cases = judge.model_dump(include={"cases"}, exclude_defaults=True)
        return (self._python or judge).identity | cases if self.outside else None

    def _masked(self, text: str) -> str:
        return self.masks().for_a_judge(text)

    def check(self, calling: bool = True) -> None:
        """Refuse bad settings. The key is needed only where the judge is to be called."""
        judge = self._settings.judge
        if judge.revision and not self._python:
            raise fault(
                self._settings,
                ("judge", "revision"),
                "`revision` is for a python: judge. Remove it.",
            )
        if self._python:
            for key in sorted(judge.model_fields_set & {*Endpoint.model_fields}):
                raise fault(
                    self._settings, ("judge", key), f"a python: judge reads no `{key}`. Remove it."
                )
            _ = calling and self._python.scorer
        elif not self._outside and (
            unused := judge.model_fields_set & {*Endpoint.model_fields, "cases"}
        ):
            if "use" not in judge.model_fields_set:
                message = f'`{min(unused)}` has no effect unless [judge] has use = "openai".'
                raise fault(self._settings, ("judge", min(unused)), message)
        elif self._outside and calling:
            check_endpoint(self._settings, "judge")
        _ = self.stored

    @cached_property
    def stored(self) -> StoredLabels:
        """Read once, so that a run's rows and its stamps come from the same labels."""
        return self._stored()

    @property
    def _verdicts(self) -> dict[Key, bool]:
        """People label masked texts, and a run judges the real ones."""
        return self.stored.unmasked(lambda text: self.masks().restore(text))

    @property
    def models(self) -> dict[str, str]:
        """Each model that judges, by its role."""
        local: dict[str, str] = {role: str(self._models.weights(role)) for role in JUDGING_MODELS}
        return local | ({"judge": self._outside["model"]} if self._outside else {})

    @property
    def stamp(self) -> str:
        """Changes with anything but labels that can alter an offline verdict."""
        identities = [self.identity(kind) for kind in OFFLINE_KINDS]
        return digest(identities, self.models, support.REVISION, harms_revision())

    @property
    def chosen(self) -> str:
        """Changes with the team's own choices: `[judge]`, `[models]` and fitted thresholds. It
        needs no model, no key and no network, and a release does not change it."""
        named = self._settings.models.model_dump(
            include=set[str](JUDGING_MODELS), exclude_defaults=True
        )
        fits = self.stored.fits if not self._outside else {}
        fitted = {kind: fits[kind].threshold for kind in OFFLINE_KINDS if kind in fits}
        return digest(self._outside, named, fitted) if self._outside or named or fitted else ""

    @property
    def labels(self) -> str:
        """Changes with the labels that override the offline judges. Empty where there are none."""
        return self._digest(*OFFLINE_KINDS, "merge", "support")

    @property
    def online_stamp(self) -> str:
        """Changes with the thresholds and labels of the repeat and correction judges."""
        labels, thresholds = self._digest(*ONLINE_KINDS), [*map(self.threshold, ONLINE_KINDS)]
        return digest(labels, thresholds) if labels or any(thresholds) else ""

    def _digest(self, *kinds: Subject) -> str:
        labels = {id_: kept.label for id_, kept in self.stored.of(*kinds).items()}
        return digest(labels) if labels else ""

    def identity(self, kind: Kind, threshold: float | None = None) -> str:
        """One judge, with its fitted threshold unless another is given. It needs no model."""
        names = self._settings.models.model_dump(include=set[str](JUDGING_MODELS))
        llm = (llm_judges.REVISION, self._outside) if self.votes_on(kind) else None
        threshold = self.threshold(kind) if threshold is None else threshold
        return digest(kind, revision(kind), names, llm, float(threshold))

    def votes_on(self, kind: Kind) -> bool:
        """Whether an LLM or the team's own judge decides this kind."""
        return self.outside is not None and kind in OFFLINE_KINDS

    def fit(self, kind: Kind) -> Fit | None:
        fit = self.stored.fits.get(kind)
        return fit if fit and fit.judge == self.identity(kind, 0.0) else None

    def threshold(self, kind: Kind) -> float:
        return fit.threshold if (fit := self.fit(kind)) else 0.0

    def trust(self, kind: Kind, end: End | None = None) -> JudgeTrust:
        """How far today's judge is trusted, or with `end` the one that scored that result."""
        measured = self.stored.measurements.get(kind)
        if measured:
            basis = end.basis if end else None
            used = basis.models if basis else end.models if end else {}
            same = measured.judge == self.identity(kind) and all(
                used.get(role, name) == name for role, name in measured.models.items()
            )
            # Changing a judge does not clear the rows that it has already scored.
            scored = basis is not None and basis.judge == measured.stamp
            measured = measured if same or scored else None
        return judge_trust.describe(kind, measured, kind in self.stored.measurements)

    def matcher(self) -> FactMatcher:
        if self.outside:
            return llm_judges.LlmMatcher(self._models, self.outside)
        return FactMatcher(self._models, self.threshold("fact"))

    def gold(self, user: User) -> GoldJudge:
        """Its `judge` raises `JudgeFault`."""
        return overrides.LabelledGold(user, self.matcher(), self._verdicts)

    def contradicts(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        return FactMatcher(self._models).contradicts(pairs)

    def grade(self, given: Sequence[Answer]) -> list[Grade | JudgeFault]:
        return overrides.grade(self._verdicts, self.grade_without_labels, given)

    def grade_without_labels(self, given: Sequence[Answer]) -> Sequence[Grade | JudgeFault]:
        local = AnswerJudge(self._models, self.threshold("answer"))
        if self._python:
            return self._python.grade(local, given)
        return (
            llm_judges.grade(self.llm_judge, local, given) if self.llm_judge else local.grade(given)
        )

    def approves(self, merged: str, conflicting: Sequence[str]) -> bool | None:
        """A person's decision on a merge, if there is one."""
        return self._verdicts.get(key_of("merge", "", OR.join(conflicting), merged))

    def grounding(self, sessions: Sequence[Session]) -> grounding.GroundingJudge:
        return grounding.GroundingJudge(sessions, self._models, self.llm_judge)

    def supports(self, passage: str, memory: str) -> bool | None:
        """A person's decision on whether the passage supports the memory, if there is one."""
        return self._verdicts.get(key_of("support", "", passage, memory))

    def repeats(self, questions: pl.DataFrame, look_back: timedelta) -> pl.DataFrame:
        """As `RepeatJudge.find`."""
        threshold = self.threshold("repeat")
        judge = RepeatJudge(self._models, threshold)
        return overrides.repeats(self.stored.verdicts, judge, threshold, questions, look_back)

    def corrects(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[bool, bool, bool]]:
        """For each (reply, next turn): the verdict, whether a person gave it, and whether it is
        only the judge's best guess."""
        threshold = self.threshold("correction")
        judged = [
            (margin > threshold, False, is_unsure(margin, threshold))
            for margin in CorrectionJudge(self._models, threshold).margins(pairs)
        ]
        if not self.stored.of("correction"):
            return judged
        labels = (self.stored.verdicts.get(key_of("correction", "", *pair)) for pair in pairs)
        return [
            found if label is None else (label, True, False)
            for found, label in zip(judged, labels, strict=True)
        ]
