"""Proposes one user's facts, their changes, and the later questions that seem to need them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from memcheckup.contract import Session, Turn
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.models.local import Floats, Models
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.hybrid.extract import Extractor
from memcheckup.resources.systems.reference.hybrid.notes import Note, Statement
from memcheckup.resources.systems.reference.hybrid.revise import Revision, revisions
from memcheckup.text.normalize import HAN, is_chinese
from memcheckup.text.segments import STOP_WORDS, sentences
from memcheckup.text.values import has_value
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("draft", "labels")

# Chosen on benchmarks/data/hybrid_dev.yaml. `benchmarks/suite_draft.py` measures what they give.
_WORTH = 0.5
_RELATED = 0.35
_LONGEST_QUESTION = 400
_AMOUNT = re.compile(
    r"[$€£¥]?\d+(?:[.,:/-]\d+)*(?:st|nd|rd|th|%| ?[ap]m\b|月\d+[日号]|[元块岁年点]|k\b)?"
    r"|[一二两三四五六七八九十百千万]+(?:月[一二三四五六七八九十]+[日号]|[元块岁年点])"
)
_NAME = re.compile(r"(?<=[a-z,] )(?!I\b)[A-Z][\w'’-]+(?: (?!I\b)[A-Z][\w'’-]+)*")
_PREDICATE = re.compile(
    f".*(?:{_LISTS['predicates_zh']})了?([{HAN}A-Za-z]{{2,}}?)[了的啦呢呀吧啊]*(?![{HAN}A-Za-z])"
)
_TRAILING = frozenset({"now", "anymore", "days", "though", "lately", "again", "anyway", "instead"})


@dataclass(eq=False)
class _Proposal:
    statement: Statement
    session: int
    turns: list[str]
    replaces: "_Proposal | None" = None
    ended: bool = False
    id: str = ""
    withdrawn_in: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return re.sub(r"(?i)^(?:and|but|so|plus),? ", "", self.statement.text).rstrip(",;，；、 ")

    @cached_property
    def value(self) -> str:
        return _value(self.text)


class Labeller:
    """Proposes gold labels, using the extractor of `builtin:hybrid`."""

    def __init__(self, models: Models) -> None:
        self._models, self._extractor = models, Extractor(models)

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
        notes: list[Note] = []
        facts: dict[Statement, _Proposal] = {}
        for at, session in enumerate(sessions):
            added = self._notes(session)
            facts |= {s: _Proposal(s, at, [note.turn]) for note in added for s in note.statements}
            for revision in revisions(notes, added, self._models) if added else ():
                _revise(revision, facts)
            notes = [note for note in (*notes, *added) if note.statements]
        return list(facts.values())

    def _notes(self, session: Session) -> list[Note]:
        """A session's statements. Each clause is judged alone, since a fact must stand alone."""
        claims = [
            replace(turn, text=clause)
            for turn in session.turns
            if turn.role == "user"
            for sentence in sentences(turn.text)
            for clause in grammar.clauses(sentence)
            if not _asks(clause)
        ]
        notes: dict[str, Note] = {}
        for claim, kept in zip(claims, self._extractor.extract(claims, _WORTH), strict=True):
            note = notes.setdefault(claim.id, Note(claim.id, "user", claim.id, session.time, []))
            note.statements += [statement for statement in kept if statement.telling]
        return [note for note in notes.values() if note.statements]

    def _queries(
        self, sessions: Sequence[Session], facts: Sequence[_Proposal]
    ) -> tuple[list[dict[str, Any]], set[str]]:
        """The queries, and the ids of the turns to remove from the dialogue.

        If a question stayed in, its search would find the question itself or its reply.
        """
        labelled = {turn for fact in facts for turn in (*fact.turns, *fact.withdrawn_in)}
        valid = [fact for fact in facts if not fact.ended]
        questions = [
            (at, number, turn)
            for at, session in enumerate(sessions)
            for number, turn in enumerate(session.turns)
            if at and turn.role == "user" and turn.id not in labelled
            if len(turn.text) <= _LONGEST_QUESTION and _asks(turn.text)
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


def _revise(revision: Revision, facts: dict[Statement, _Proposal]) -> None:
    if any(held.statement not in held.note.statements for held in (revision.new, revision.old)):
        return
    new, old = facts[revision.new.statement], facts[revision.old.statement]
    if revision.kind != "outdates":
        gone = revision.new
        if new.replaces:
            return
        old.turns += facts.pop(gone.statement).turns
    else:
        gone, old.ended = revision.old, True
        # A fact has one predecessor. Any other telling that it ends is withdrawn in its turn.
        if new.replaces:
            old.withdrawn_in = new.turns[:1]
        else:
            new.replaces = old
    gone.note.statements.remove(gone.statement)


def _asks(text: str) -> bool:
    return bool(is_question(text) or grammar.REQUEST.search(text))


def _needed(question: Floats, reply: str, facts: Sequence[_Proposal]) -> _Proposal | None:
    """The fact nearest to the question. It may be further off if the reply brings it up."""
    near = [
        (cosine, at)
        for at, fact in enumerate(facts)
        if (cosine := fact.statement.vector @ question) >= _RELATED / 2
        and (cosine >= _RELATED or has_value(reply, [fact.value]))
    ]
    return facts[max(near)[1]] if near else None


def _turn(turn: Turn, facts: Sequence[_Proposal]) -> dict[str, Any]:
    states = [fact.id for fact in facts if turn.id in fact.turns]
    withdraws = [fact.id for fact in facts if turn.id in fact.withdrawn_in]
    return {turn.role: turn.text, "states": states, "withdraws": withdraws}


def _value(text: str) -> str:
    """A guess at what sets a clause apart: its last name or amount, or else how it ends."""
    guesses = [*reversed(_NAME.findall(text)), *reversed(_AMOUNT.findall(text))]
    if is_chinese(text):
        guesses += _PREDICATE.findall(text)
        # With no spaces to show where a word begins, the whole clause is safer than its end.
        guesses.append(text.lstrip("我").rstrip("了啦呢呀吧啊。！～"))
    else:
        ending: list[str] = []
        for word in reversed(re.findall(r"[\w'’-]+", text)):
            light = word.casefold() in STOP_WORDS | _TRAILING or re.search("['’]", word)
            if ending and (light or len(ending) == 2):
                break
            ending[:0] = [] if light else [word]
        guesses.append(" ".join(ending))
    return next((guess for guess in guesses if has_value(text, [guess])), text)
