"""Proposes one user's facts, their changes, and the later questions that seem to need them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from memcheckup.contract import Session, Turn
from memcheckup.resources.judges import passages
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.judges.secrets import MASK
from memcheckup.resources.judges.statements import StatementJudge, states
from memcheckup.resources.models.local import Floats, Models
from memcheckup.text.phrases import clauses, phrases
from memcheckup.text.values import has_value

# Chosen on benchmarks/data/hybrid_dev.yaml. `benchmarks/suite_draft.py` measures what they give.
_LIKELY = 0.5
_RELATED = 0.35
_NEIGHBOURS = 2
_LONGEST_QUESTION = 400


@dataclass(eq=False)
class _Proposal:
    text: str
    value: str
    vector: Floats
    session: int
    turns: list[str]
    replaces: "_Proposal | None" = None
    ended: bool = False
    id: str = ""


class Labeller:
    """Proposes gold labels. It uses no part of a reference system, which they would favour."""

    def __init__(self, models: Models) -> None:
        self._models, self._statements = models, StatementJudge(models)

    def label(self, user: str, sessions: Sequence[Session]) -> dict[str, Any]:
        """The user's entry in the native format."""
        facts = self._facts(sessions)
        for number, fact in enumerate(facts, 1):
            fact.id = f"f{number}"
        queries, asked = self._queries(sessions, facts)
        kept = [
            {"id": session.id, "time": session.time.isoformat(), "turns": turns}
            for session in sessions
            if (turns := [_turn(turn, facts) for turn in session.turns if turn.id not in asked])
        ]
        entries = [
            {
                "id": f.id,
                "statement": f.text,
                "value": f.value,
                "replaces": f.replaces and f.replaces.id,
            }
            for f in facts
        ]
        return {"id": user, "facts": entries, "sessions": kept, "queries": queries}

    def _facts(self, sessions: Sequence[Session]) -> list[_Proposal]:
        facts: list[_Proposal] = []
        for new in self._claims(sessions):
            valid = [old for old in facts if not old.ended and old.turns[0] != new.turns[0]]
            cosines = np.array([old.vector @ new.vector for old in valid])
            near = [
                valid[at] for at in np.argsort(-cosines)[:_NEIGHBOURS] if cosines[at] > _RELATED
            ]
            if same := next((old for old in near if self._restates(new, old)), None):
                same.turns += new.turns
                continue
            if old := next((old for old in near if self._replaces(new, old)), None):
                new.replaces, old.ended = old, True
            facts.append(new)
        return facts

    def _claims(self, sessions: Sequence[Session]) -> Iterator[_Proposal]:
        """The user's lasting clauses. Each is judged alone, since a fact must stand alone."""
        said = [
            (at, turn.id, clause)
            for at, session in enumerate(sessions)
            for turn in session.turns
            if turn.role == "user"
            for clause in clauses(turn.text)
            if passages.size(clause) <= passages.LONGEST and not MASK.search(clause)
        ]
        chances = self._statements.chances([clause for _, _, clause in said])
        said = [one for one, own in zip(said, chances, strict=True) if own.lasting >= _LIKELY]
        vectors = self._models.embed([clause for _, _, clause in said])
        for (at, turn, clause), vector in zip(said, vectors, strict=True):
            if value := max(phrases(clause), key=lambda it: it.salience, default=None):
                yield _Proposal(clause, value.text, vector, at, [turn])

    def _restates(self, new: _Proposal, old: _Proposal) -> bool:
        return has_value(new.text, [old.value]) and states(
            self._models, new.text, old.text, old.value
        )

    def _replaces(self, new: _Proposal, old: _Proposal) -> bool:
        """The new one is the old with another value, and the two cannot both be true."""
        swapped = old.text.replace(old.value, new.value)
        if swapped == old.text or not states(self._models, new.text, swapped, new.value):
            return False
        return FactMatcher(self._models).contradicts([(old.text, swapped)])[0]

    def _queries(
        self, sessions: Sequence[Session], facts: Sequence[_Proposal]
    ) -> tuple[list[dict[str, Any]], set[str]]:
        """The queries, and the ids of the turns to remove from the dialogue.

        If a question stayed in, its search would find the question itself or its reply.
        """
        labelled = {turn for fact in facts for turn in fact.turns}
        valid = [fact for fact in facts if not fact.ended]
        questions = [
            (at, number, turn)
            for at, session in enumerate(sessions)
            for number, turn in enumerate(session.turns)
            if at and turn.role == "user" and turn.id not in labelled
            if len(turn.text) <= _LONGEST_QUESTION
        ]
        chances = self._statements.chances([turn.text for _, _, turn in questions])
        questions = [
            one
            for one, own in zip(questions, chances, strict=True)
            if is_question(one[2].text) or own.request >= _LIKELY
        ]
        vectors = self._models.embed([turn.text for _, _, turn in questions])
        queries: dict[str, dict[str, Any]] = {}
        asked = set()
        for (at, number, turn), vector in zip(questions, vectors, strict=True):
            turns = sessions[at].turns
            replies = list(takewhile(lambda reply: reply.role != "user", turns[number + 1 :]))
            # What this session has already told needs no memory.
            known = "\n".join(earlier.text for earlier in turns[: number + 1])
            open_ = [f for f in valid if f.session < at and not has_value(known, [f.value])]
            if fact := _needed(vector, "\n".join(reply.text for reply in replies), open_):
                reason = f"Asked in {sessions[at].id} without the value of {fact.id}: {fact.text}"
                query = {"id": f"q{len(queries) + 1}", "text": turn.text, "needs": {fact.id: 2}}
                queries.setdefault(turn.text.casefold(), query | {"reason": reason})
                asked |= {turn.id, *(reply.id for reply in replies)}
        return list(queries.values()), asked


def _needed(question: Floats, reply: str, facts: Sequence[_Proposal]) -> _Proposal | None:
    """The fact nearest to the question. It may be further off if the reply brings it up."""
    near = [
        (cosine, at)
        for at, fact in enumerate(facts)
        if (cosine := fact.vector @ question) >= _RELATED / 2
        and (cosine >= _RELATED or has_value(reply, [fact.value]))
    ]
    return facts[max(near)[1]] if near else None


def _turn(turn: Turn, facts: Sequence[_Proposal]) -> dict[str, Any]:
    return {turn.role: turn.text, "states": [fact.id for fact in facts if turn.id in fact.turns]}
