"""Judging a probe's results against the few facts that it is about.

The gold judge's work for each text grows with the user's turns and facts, so it is given a user cut
down to those facts and to the turns that the results quote.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from memcheckup.assets.offline.scoring.parts import Splitter
from memcheckup.context import ContextItem, is_retired
from memcheckup.contract import Session, Turn
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.judges.quotes import key
from memcheckup.schema.soak_rows import ProbeHit
from memcheckup.schema.suite import User

_OPENING = 4


class ProbeJudge:
    def __init__(self, judges: Judges, sessions: Sequence[Session]) -> None:
        self._judges = judges
        self._turns = {key(turn.text): turn for session in sessions for turn in session.turns}
        self._lengths: dict[str, set[int]] = {}
        for text in self._turns:
            self._lengths.setdefault(text[:_OPENING], set()).add(len(text))

    def judge(
        self, user: User, about: Collection[str], entries: Sequence[ContextItem]
    ) -> list[ProbeHit]:
        """A retired result is shown as no longer true, so it states nothing.

        Raises `JudgeFault`.
        """
        facts = {name: user.facts[name] for name in about}
        turns = [user.turns[turn] for fact in facts.values() for turn in fact.turns]
        turns += [turn for entry in entries for turn in self._quoted(key(entry.text))]
        turns += [turn for entry in entries if entry.cut for turn in self._begun(entry.text)]
        # The first exchange is there for the speakers' names.
        turns = [*dict.fromkeys([*user.sessions[0].turns[:2], *turns])]
        part = replace(user, sessions=(replace(user.sessions[0], turns=turns),), facts=facts)
        gold, splitter = self._judges.gold(part), Splitter(part)
        verdicts = gold.judge([entry.text for entry in entries])
        results = [
            ProbeHit(
                id=entry.memory.id,
                text=entry.text,
                states=[] if is_retired(entry.memory) else sorted(stated.facts),
                judge=stated.judge,
                unsure=[] if is_retired(entry.memory) else sorted(stated.unsure),
            )
            for entry, stated in zip(entries, verdicts, strict=True)
        ]
        for found in results:
            found.parts = splitter.covers(gold, found, about)
        return results

    def _begun(self, text: str) -> Iterator[Turn]:
        """A turn that the last line may be the start of."""
        start = key(text.rpartition("\n")[2].partition(":")[2])
        return islice((turn for whole, turn in self._turns.items() if whole.startswith(start)), 1)

    def _quoted(self, text: str) -> Iterator[Turn]:
        for at in range(len(text)):
            for size in range(1, _OPENING + 1):
                for length in self._lengths.get(text[at : at + size], ()):
                    if turn := self._turns.get(text[at : at + length]):
                        yield turn
