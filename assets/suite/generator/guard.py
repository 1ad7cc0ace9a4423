"""Checks, as far as rules can, that a reworded turn still fits its labels."""

import re
from collections import defaultdict
from collections.abc import Iterator

from memcheckup.assets.suite.generator.dialogue import turn_id
from memcheckup.assets.suite.generator.timeline import Timeline
from memcheckup.assets.suite.generator.wording import pools
from memcheckup.text.cues import clause, cues, is_averse, is_negative
from memcheckup.text.normalize import is_chinese, respell, squash
from memcheckup.text.values import find_values, numbers, tokens

_SELF = re.compile(r"\b(?:I|[Mm]y|me|mine)\b|我")
_LONGEST = 2.5
_SLACK = 30


class RewordGuard:
    """Accepts or rejects rewordings of one timeline's turns."""

    def __init__(self, timeline: Timeline) -> None:
        # A value that no fact has yet would still contradict the fact that it was added to.
        values = (value for pool in pools(timeline.plan.language).values() for value in pool)
        spellings = [word for value in values for word in (value.text, *value.aliases)]
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for word in dict.fromkeys((*spellings, *timeline.names)):
            self._by_start[tokens(respell(word))[0].text].append(word)
        self._texts = {t.id: t.text for session in timeline.sessions for t in session.turns}
        self._taken = set(map(squash, self._texts.values()))
        self._own: set[str] = set()
        self._stating: set[str] = set()
        self.fixed: set[str] = set()
        """Turns that end a fact or give its last day. No rule could tell if they still did."""
        for fact in timeline.planted:
            said = set(map(turn_id, fact.said))
            self._stating |= said
            self._own |= said if fact.slot.attribute.statement else set()
            self.fixed |= said if fact.until else set()
            self.fixed |= set() if fact.withdrawn_in is None else {turn_id(fact.withdrawn_in)}

    def admit(self, turn: str, new: str) -> bool:
        """Whether `new` may replace the turn.

        If so, no other turn may take the same text, since a quoted turn is recognized by its words.
        """
        old = self._texts[turn]
        sound = (
            turn not in self.fixed
            and 0 < len(new) <= _LONGEST * len(old) + _SLACK
            and new.isprintable()
            and squash(new) not in self._taken
            and is_chinese(new) == is_chinese(old)
            and is_negative(new) == is_negative(old)
            and {n.amount for n in numbers(new)} == {n.amount for n in numbers(old)}
            and set(self._mentions(new)) == set(self._mentions(old))
            and not (turn in self._stating and re.search("[?？]", new))
            and not (turn in self._own and not _SELF.search(new))
        )
        if sound:
            self._taken.add(squash(new))
        return sound

    def _mentions(self, text: str) -> Iterator[tuple[object, ...]]:
        """Each value and name, with whether it is denied, past, wished for or supposed."""
        spelled = respell(text)
        for start in {token.text for token in tokens(spelled)}:
            for word in self._by_start.get(start, ()):
                for span in find_values(spelled, [word]):
                    around = " ".join(clause(spelled, span))
                    yield word, is_averse(around), frozenset(cues(spelled, span))
