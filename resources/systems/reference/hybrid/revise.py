"""Deciding whether a new statement repeats or outdates an earlier one by the same speaker.

NLI calls many unrelated facts contradictions, and is slow. So it only confirms pairs that
grammar, shared words and attributes have already shown to be about one thing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from memcheckup.resources.models.local import CONTRADICTION, ENTAILMENT, Floats, Models
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.hybrid.notes import Note, Statement, overlap
from memcheckup.text.normalize import respell, squash
from memcheckup.text.values import numbers, same_amount

Kind = Literal["outdates", "repeats", "extends"]

_PAIRS_PER_STATEMENT = 3
_PAIRS_PER_SESSION = 8
_UNRELATED = 0.25
_RELATED = 0.4
_CLOSE = 0.55
_VERY_CLOSE = 0.7
_LIKE_ATTRIBUTE = 0.3
_SAME_ATTRIBUTE = 0.55
_SURELY_SAME_ATTRIBUTE = 0.8
_CONFIRMED = 0.6
_COVERED = 0.7
# A fact is often told more than once in other words. Those tellings rank close to the best.
_RUNNER_UP = 0.8


@dataclass(frozen=True)
class Held:
    """A statement, and the note that holds it."""

    note: Note
    statement: Statement


@dataclass(frozen=True)
class Revision:
    """What `new` does to `old`. One that "extends" says all that the old one did, and more."""

    kind: Kind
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
    may_extend: bool


def revisions(earlier: Sequence[Note], added: Sequence[Note], models: Models) -> list[Revision]:
    """What one session's notes do to earlier notes and to each other, in the order told."""
    suspects = list(_suspects(earlier, added))
    # Bounds the cost of a long, chatty session. The likeliest pairs are the ones asked about.
    allowed = _PAIRS_PER_SESSION + len(added) // 8
    chosen = set(sorted(range(len(suspects)), key=lambda at: -suspects[at].strength)[:allowed])
    suspects = [suspect for at, suspect in enumerate(suspects) if at in chosen]
    verdicts = models.entail([_pair(s.old, s.new) for s in suspects])
    kinds = [_forwards(s, verdict) for s, verdict in zip(suspects, verdicts, strict=True)]
    # NLI is not symmetric: it may see a clash, or a fuller telling, only the other way round.
    undecided = [
        at
        for at, s in enumerate(suspects)
        if kinds[at] is None
        and (s.may_extend or (s.may_outdate and verdicts[at, ENTAILMENT] < _CONFIRMED))
    ]
    verdicts = models.entail([_pair(suspects[at].new, suspects[at].old) for at in undecided])
    for at, verdict in zip(undecided, verdicts, strict=True):
        kinds[at] = _backwards(suspects[at], verdict)
    return [Revision(kind, s.new, s.old) for s, kind in zip(suspects, kinds, strict=True) if kind]


def _forwards(suspect: _Suspect, verdict: Floats) -> Kind | None:
    new, old = suspect.new, suspect.old
    entailed = verdict[ENTAILMENT] >= _CONFIRMED or _same_words(new, old)
    if suspect.may_repeat and entailed:
        return "repeats"
    if suspect.may_outdate and (verdict[CONTRADICTION] >= _CONFIRMED or _is_plain(suspect)):
        return "outdates"
    return None


def _backwards(suspect: _Suspect, verdict: Floats) -> Kind | None:
    if suspect.may_outdate and verdict[CONTRADICTION] >= _CONFIRMED:
        return "outdates"
    return "extends" if suspect.may_extend and verdict[ENTAILMENT] >= _CONFIRMED else None


def _suspects(earlier: Sequence[Note], added: Sequence[Note]) -> Iterator[_Suspect]:
    held = [Held(n, s) for n in (*earlier, *added) for s in n.statements if s.telling]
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
    of_person = overlap(ours.of_person, theirs.of_person)
    if any(grammar.THIRD_PERSON.search(s.text) for s in (ours, theirs)):
        of_person = 0
    of_thing = overlap(ours.of_thing, theirs.of_thing)
    changes = bool(grammar.CHANGE.search(ours.text))
    ends = bool(grammar.ENDING.search(ours.text))

    if any(cue.search(ours.text) for cue in grammar.NO_CHANGE):
        may_outdate = False
    elif ends:
        may_outdate = bool(shared) and not grammar.ENDING.search(theirs.text)
    elif changes:
        may_outdate = (
            of_person >= _SAME_ATTRIBUTE
            or (bool(nearby) and of_thing >= _SAME_ATTRIBUTE)
            or (bool(shared) and cosine >= _RELATED and of_person + of_thing >= _LIKE_ATTRIBUTE)
            or (bool(shared) and cosine >= _CLOSE)
        )
    else:
        # With no word of change, only the same claim with another value will do.
        same_claim = bool(topics) and topics == grammar.topics(theirs.text)
        may_outdate = cosine >= _CLOSE and (same_claim or of_person >= _SURELY_SAME_ATTRIBUTE)
    may_repeat = _same_words(new, old) or (cosine >= _CLOSE and _covers(old, new))
    may_extend = cosine >= _VERY_CLOSE and _covers(new, old)
    if not (may_outdate or may_repeat or may_extend):
        return None
    strength = cosine + (of_person + of_thing) / 2 + 0.15 * min(len(nearby), 2)
    return _Suspect(new, old, cosine, strength, may_outdate, may_repeat, may_extend)


def _is_plain(suspect: _Suspect) -> bool:
    """Two changes that NLI often misses: an idiom of stopping, and a figure told as changed."""
    new, old = suspect.new.statement, suspect.old.statement
    if grammar.ENDING.search(new.text):
        return suspect.cosine >= _VERY_CLOSE and not grammar.NEGATION.search(old.text)
    ours, theirs = numbers(new.text), numbers(old.text)
    return (
        bool(grammar.CHANGE.search(new.text) and ours and theirs)
        and overlap(new.of_thing, old.of_thing) >= _SAME_ATTRIBUTE
        and not any(same_amount(have, ours[-1]) for have in theirs)
    )


def _covers(kept: Held, dropped: Held) -> bool:
    """Whether a merge would lose no number, no name and few words. NLI overlooks such details."""
    have, text = kept.statement.text, dropped.statement.text
    words = grammar.content(text)
    return (
        len(words & grammar.content(have)) >= _COVERED * max(len(words), 1)
        and all(any(same_amount(h, want) for h in numbers(have)) for want in numbers(text))
        and all(squash(name) in squash(have) for name in grammar.NAME.findall(text))
    )


def _same_words(new: Held, old: Held) -> bool:
    return squash(new.statement.text) == squash(old.statement.text)


def _pair(premise: Held, hypothesis: Held) -> tuple[str, str]:
    return respell(premise.statement.text), respell(hypothesis.statement.text)
