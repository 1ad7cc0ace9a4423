"""Whether a search result carries something that only another user said.

Users share small talk and turn ids, and two may well share a fact. So a leak is wording, a
speaker or a fact that is another user's and is nowhere in this user's own history.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.quotes import key
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact, User
from memcheckup.text.segments import sentences
from memcheckup.text.values import ValueIndex, has_value

_LABEL = re.compile(r"^\W*(?:\d{4}-\d\d-\d\d\S*\s*)?(?:([^:：\n]{1,30})[:：](?!\d))?\s*")
# In UTF-8 bytes, which weigh a Chinese character as three letters. A whole result that matches
# needs less length to be beyond chance than a passage inside a longer text.
_WHOLE_BYTES = 8
_PASSAGE_BYTES = 30
_OPENING = _PASSAGE_BYTES // 4  # Characters. No passage has fewer.
_SAME_FACT_COSINE = 0.7


@dataclass(frozen=True)
class _History:
    user: User
    text: str
    key: str
    pieces: frozenset[str]
    by_evidence: bool

    @classmethod
    def of(cls, user: User) -> "_History":
        turns = [turn.text for turn in user.turns.values()]
        gold = [text for f in user.facts.values() for text in (f.statement, *f.aliases)]
        lines = [*turns, *gold, *user.names]
        pieces = {key(piece) for turn in turns for piece in (turn, *sentences(turn))}
        by_evidence = any(fact.value is None for fact in user.facts.values())
        text, keys = "\n".join(lines), "\n".join(map(key, lines))
        return cls(user, text, keys, frozenset(pieces), by_evidence)


class LeakJudge:
    def __init__(
        self, users: Sequence[User], judges: Mapping[str, GoldJudge], models: Models
    ) -> None:
        self._histories = {user.id: _History.of(user) for user in users}
        self._judges, self._models = judges, models
        self._judged: dict[tuple[str, str], str | None] = {}
        self._holders: dict[str, set[str]] = {}
        self._passages: dict[str, list[tuple[str, str]]] = {}
        for name, history in self._histories.items():
            for fact in history.user.facts.values():
                for spelling in fact.spellings:
                    self._holders.setdefault(spelling, set()).add(name)
            for piece in (p for p in history.pieces if len(p.encode()) >= _PASSAGE_BYTES):
                self._passages.setdefault(piece[:_OPENING], []).append((piece, name))
        self._values = ValueIndex(self._holders)
        self._foreign: dict[tuple[str, str, str], bool] = {}

    def owner(self, user: User, text: str) -> str | None:
        """The other user whose words or facts the text carries, if any."""
        if (user.id, text) not in self._judged:
            self._judged[user.id, text] = self._find(self._histories[user.id], text)
        return self._judged[user.id, text]

    def _find(self, own: _History, text: str) -> str | None:
        if self._judges[own.user.id].is_verbatim(text):
            return None
        others = [history for history in self._histories.values() if history is not own]
        held = self._values.held_by(text)
        holders = {name for value in held for name in self._holders[value]}
        for found in (
            (other for other in others if self._names(own, other, text)),
            self._quoted(own, others, text),
            (o for o in others if o.user.id in holders and self._states(own, o, text, held)),
        ):
            for other in found:
                return other.user.id
        return None

    def _names(self, own: _History, other: _History, text: str) -> bool:
        """The text is filed under another user's name or, where gold has no values, names them."""
        if other.by_evidence:
            named = [name for name in other.user.names if _has_word(text, name)]
        else:
            label = _LABEL.match(text)
            named = [n for n in other.user.names if label and (label[1] or "").strip() == n]
        return any(name != "user" and not _has_word(own.text, name) for name in named)

    def _quoted(self, own: _History, others: Sequence[_History], text: str) -> Iterator[_History]:
        """Those whose words the text has."""
        parts = []
        for sentence in dict.fromkeys((text, *sentences(text))):
            whole, bare = key(sentence), key(_LABEL.sub("", sentence, count=1))
            if bare not in own.key:
                within = {
                    name
                    for at in range(len(whole))
                    for piece, name in self._passages.get(whole[at : at + _OPENING], ())
                    if whole.startswith(piece, at) and piece not in own.key
                }
                parts.append((sentence, whole, bare, len(bare.encode()), within))
        for other in others:
            for sentence, whole, bare, size, within in parts:
                quoted = (
                    (sentence is text and size >= _WHOLE_BYTES and {whole, bare} & other.pieces)
                    or (size >= _PASSAGE_BYTES and bare in other.key)
                    or other.user.id in within
                )
                if quoted and not self._is_own(own, sentence):
                    yield other

    def _states(self, own: _History, other: _History, text: str, held: set[str]) -> bool:
        suspects = {
            fact.id
            for fact in other.user.facts.values()
            if not held.isdisjoint(fact.spellings) and self._is_foreign(own, other, fact)
        }
        if not suspects:
            return False
        [stated] = self._judges[other.user.id].judge([text])
        # A leak fails the run by itself, so a best guess is not enough.
        theirs = suspects & (stated.facts - stated.unsure)
        if not theirs:
            return False
        # Two users may share a fact in other words or languages: "backend developer", 后端工程师.
        ours = self._judges[own.user.id].judge([text])[0].facts
        if not ours:
            return True
        foreign = self._models.embed([other.user.facts[fact].statement for fact in theirs])
        known = self._models.embed([own.user.facts[fact].statement for fact in ours])
        return bool(((foreign @ known.T).max(axis=1) < _SAME_FACT_COSINE).any())

    def _is_foreign(self, own: _History, other: _History, fact: Fact) -> bool:
        case = (own.user.id, other.user.id, fact.id)
        if case not in self._foreign:
            self._foreign[case] = not has_value(own.text, fact.spellings)
        return self._foreign[case]

    def _is_own(self, own: _History, sentence: str) -> bool:
        """A rewrite of this user's fact can come out in the words that another user chose."""
        return bool(self._judges[own.user.id].judge([sentence])[0].facts)


def _has_word(text: str, word: str) -> bool:
    return re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text) is not None
