"""Decides which of a trace's scores are its user's feedback, and what they mean."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from memcheckup.assets.online.formats.ratings import STARS, is_other_scale, is_stars
from memcheckup.assets.online.formats.values import feedbacks, label, labelled
from memcheckup.assets.online.traces.spans import Span, SpanScore
from memcheckup.readers.records import fold
from memcheckup.settings.logs import LogSettings

_BY_A_USER = re.compile(
    r"feedback|thumb|(?<![a-z])(?:dis)?like(?!li)|vote|rating|stars?\b|csat|user.?score|反馈|点赞|评分"
)
_WORDS = {-1: "down", 0: "none", 1: "up"}
# A score with more values than this is on no scale that is known, so the rest need not be kept.
_MOST_VALUES = 1000


class Feedback:
    """Learns each score's scale from all of its values. Pass every span to `see` first."""

    def __init__(self, settings: LogSettings) -> None:
        path = settings.columns.feedback if "feedback" in settings.columns.model_fields_set else ""
        self._named, self._words = fold(path.removeprefix("scores.")), settings.values
        self._given: dict[str, set[str]] = defaultdict(set)

    def see(self, spans: Iterable[Span]) -> None:
        for score in (score for span in spans for score in span.scores):
            if len(self._given[score.name]) <= _MOST_VALUES + len(self._words.feedback):
                self._given[score.name].add(label(score.value))

    @cached_property
    def _meanings(self) -> dict[str, dict[str, int]]:
        # Whoever gave no feedback has no score, so 0 is a thumb down.
        thumbs, own = feedbacks(self._words) | {"0": -1}, labelled(self._words.feedback)
        found: dict[str, dict[str, int]] = {}
        for name, values in self._given.items():
            scale = {} if is_other_scale(values, own) else thumbs
            meanings = {**(thumbs | STARS if is_stars(name, values) else scale), **own}
            # On a scale that is not known, 0 and 1 cannot be read either.
            found[name] = meanings if values <= meanings.keys() else {**own}
        return found

    def counts(self, score: SpanScore) -> bool:
        """Whether this score is the user's feedback."""
        if self._named:
            return fold(score.name) == self._named
        is_read = label(score.value) in self._meanings[score.name]
        return score.by_user and is_read and _BY_A_USER.search(score.name.lower()) is not None

    def of(self, spans: Iterable[Span]) -> str | None:
        """The worst feedback on these spans, as a cell of the `feedback` column."""
        signs = [
            self._meanings[score.name].get(label(score.value))
            for span in spans
            for score in filter(self.counts, span.scores)
        ]
        if None in signs:
            return "(not known)"
        return _WORDS[min(filter(None, signs), default=0)] if signs else None
