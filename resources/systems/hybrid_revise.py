"""Deciding whether a new statement repeats or outdates an earlier one by the same speaker.

NLI calls many unrelated facts contradictions, and is slow. So it only confirms pairs that
grammar, shared words and attributes have already shown to be about one thing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Models
from memcheckup.resources.systems import hybrid_grammar as grammar
from memcheckup.resources.systems.hybrid_notes import Note, Statement
from memcheckup.text.normalize import respell, squash
from memcheckup.text.values import numbers, same_amount

_PAIRS_PER_STATEMENT = 3
_UNRELATED = 0.25
_RELATED = 0.4
_CLOSE = 0.55
_VERY_CLOSE = 0.7
_SAME_ATTRIBUTE = 0.55
_SURELY_SAME_ATTRIBUTE = 0.8
_CONFIRMED = 0.6
# A fact is often told more than once in other words. Those tellings rank close to the best.
_RUNNER_UP = 0.8


@dataclass(frozen=True)
class Held:
    note: Note
    statement: Statement


@dataclass(frozen=True)
class Revision:
    """What `new` does to `old`. One that "extends" says all that the old one did, and more."""

    kind: Literal["outdates", "repeats", "extends"]
    new: Held
    old: Held


@dataclass(frozen=True)
class _Suspect:
    new: Held
    old: Held
    cosine: float
    strength: float
    may_outdate: bool
    may_repeat: bool


def revisions(earlier: Sequence[Note], added: Sequence[Note], models: Models) -> list[Revision]:
    """What one session's notes do to earlier notes and to each other, in the order told."""
    suspects = list(_suspects(earlier, added))
    # Bounds the cost of a long, chatty session. The likeliest pairs are the ones asked about.
    allowed = 6 + len(added) // 8
    chosen = set(sorted(range(len(suspects)), key=lambda at: -suspects[at].strength)[:allowed])
    suspects = [suspect for at, suspect in enumerate(suspects) if at in chosen]
    verdicts = models.entail([_pair(s.old, s.new) for s in suspects])
    found = []
    for suspect, verdict in zip(suspects, verdicts, strict=True):
        new, old = suspect.new, suspect.old
        contradicted = verdict[CONTRADICTION] >= _CONFIRMED
        entailed = verdict[ENTAILMENT] >= _CONFIRMED or _same_words(new, old)
        if suspect.may_repeat and entailed and _covers(old, new):
            found.append(Revision("repeats", new, old))
        elif suspect.may_outdate and (contradicted or _plainly_ends(suspect)):
            found.append(Revision("outdates", new, old))
        elif (
            suspect.may_repeat
            and suspect.cosine >= _VERY_CLOSE
            and not contradicted
            and _covers(new, old)
            and models.entail([_pair(new, old)])[0, ENTAILMENT] >= _CONFIRMED
        ):
            found.append(Revision("extends", new, old))
    return found


def _suspects(earlier: Sequence[Note], added: Sequence[Note]) -> Iterator[_Suspect]:
    held = [Held(n, s) for n in (*earlier, *added) for s in n.statements if s.lasting]
    vectors = np.stack([item.statement.vector for item in held])
    counts = Counter(word for item in held for word in grammar.topics(item.statement.text))
    common = frozenset(word for word, count in counts.items() if count > 5 + len(held) // 100)
    for at, new in enumerate(held):
        if new.note not in added:
            continue
        cosines = vectors[:at] @ new.statement.vector
        found = [
            suspect
            for row in np.flatnonzero(cosines >= _UNRELATED)
            if (old := held[row]).note is not new.note
            and old.note.speaker == new.note.speaker
            and (suspect := _suspect(new, old, float(cosines[row]), common))
        ]
        found.sort(key=lambda suspect: -suspect.strength)
        for suspect in found[:_PAIRS_PER_STATEMENT]:
            if suspect.strength >= _RUNNER_UP * found[0].strength:
                yield suspect


def _suspect(new: Held, old: Held, cosine: float, common: frozenset[str]) -> _Suspect | None:
    ours, theirs = new.statement, old.statement
    if grammar.subject(ours.text) != grammar.subject(theirs.text):
        return None
    topics = grammar.topics(ours.text)
    shared = (topics & grammar.topics(theirs.text)) - common
    nearby = (topics & grammar.topics(theirs.sentence)) - common
    of_person = float(np.sqrt(ours.of_person * theirs.of_person).sum())
    of_thing = float(np.sqrt(ours.of_thing * theirs.of_thing).sum())
    changes = bool(grammar.CHANGE.search(ours.text))
    ends = bool(grammar.ENDING.search(ours.text))

    if any(cue.search(ours.text) for cue in (grammar.ADDITION, grammar.PAST, grammar.UNREAL)):
        may_outdate = False
    elif ends:
        may_outdate = bool(shared) and not grammar.ENDING.search(theirs.text)
    elif changes:
        may_outdate = (
            of_person >= _SAME_ATTRIBUTE
            or (bool(nearby) and of_thing >= _SAME_ATTRIBUTE)
            or (bool(shared) and cosine >= (_RELATED if of_person + of_thing > 0.3 else _CLOSE))
        )
    else:
        # With no word of change, only the same claim with another value will do.
        same_claim = bool(topics) and topics == grammar.topics(theirs.text)
        may_outdate = cosine >= _CLOSE and (same_claim or of_person >= _SURELY_SAME_ATTRIBUTE)
    may_repeat = _same_words(new, old) or (bool(shared) and cosine >= _CLOSE)
    if not (may_outdate or may_repeat):
        return None
    strength = cosine + (of_person + of_thing) / 2 + 0.15 * min(len(nearby), 2)
    return _Suspect(new, old, cosine, strength, may_outdate, may_repeat)


def _plainly_ends(suspect: _Suspect) -> bool:
    """NLI misses idioms of stopping. "Gave up X" beside a near copy with X needs no model."""
    new, old = suspect.new.statement.text, suspect.old.statement.text
    return (
        suspect.cosine >= _VERY_CLOSE
        and bool(grammar.ENDING.search(new))
        and not grammar.NEGATION.search(old)
    )


def _covers(kept: Held, dropped: Held) -> bool:
    """Whether a merge would lose no number and no name, which NLI overlooks."""
    have, text = numbers(kept.statement.text), dropped.statement.text
    return all(any(same_amount(h, want) for h in have) for want in numbers(text)) and all(
        squash(name) in squash(kept.statement.text) for name in grammar.NAME.findall(text)
    )


def _same_words(new: Held, old: Held) -> bool:
    return squash(new.statement.text) == squash(old.statement.text)


def _pair(premise: Held, hypothesis: Held) -> tuple[str, str]:
    return respell(premise.statement.text), respell(hypothesis.statement.text)
