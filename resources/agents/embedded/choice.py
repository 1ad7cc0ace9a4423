"""Choosing among options. The prompt and each note vote, by their words and by their meaning."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from memcheckup.context import Note
from memcheckup.resources.agents.base import fair_order
from memcheckup.resources.agents.embedded.stance import cues, read, stances
from memcheckup.resources.models.local import Floats
from memcheckup.text.segments import sentences
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("agent", "choice")

# A note's weight is its cosine to the prompt plus this, as a raw turn may share little with it.
_BASE_WEIGHT = 0.6
_PROMPT_WEIGHT = 1.4
_PROMPT_MEANING = 0.5
_DOUBT = 0.5
_OVERRIDDEN = 0.2
_SAME_TOPIC = 0.25
_NAMED = 0.45
_NEGATIVE_SHARE = 1 / 3
_FOCUS = 0.1
# A note is a ground if it does at least this share of what the strongest voice does.
_TELLING = 0.2

_UNSURE = cues(_LISTS["unsure_en"], _LISTS["unsure_zh"])
# A yes-or-no question names an option without speaking for it.
_WHETHER = cues(f"^(?:{_LISTS['question_opener_en']}) .*[?].*", r"(.)不\1|是否|还是.*[?？]")
_ASKS_DISLIKE = cues(_LISTS["asks_dislike_en"], _LISTS["asks_dislike_zh"])
_ASKS_SAFE = cues(
    r"safe\w*|suits?|suitable|mind|can (?:eat|have)", "(?<!不)能[吃喝用去]|适合|不会|注意"
)
_CONTRAST = cues("but|however", "但|不过|可是")
_PRESENT = cues(
    "now|these days|currently|moved|switched|changed", "现在|如今|目前|[改换搬][成到了]"
)
_OWN = cues(_LISTS["own_en"], "我|咱|俺|用户")
_PEOPLE = [
    cues(english, WordLists("agent", "people_zh")[person])
    for person, english in WordLists("agent", "people_en").each().items()
]


@dataclass(frozen=True)
class _Vote:
    note: Note
    stances: Floats
    relevance: float
    trust: float


def choose(
    prompt: str, options: Sequence[str], notes: Sequence[Note], vectors: Mapping[str, Floats]
) -> tuple[str, list[Note]]:
    """The best option, and the notes that it rests on.

    `vectors` has the embedding of the prompt, each option and each note.
    """
    # This order settles any tie.
    options = fair_order(prompt, options)
    votes = [
        _Vote(
            note,
            _as_asked(_sharpened(note.text, options), prompt),
            max(0.0, float(vectors[note.text] @ vectors[prompt])),
            _trust(note.text, prompt),
        )
        for note in notes
    ]
    cast = [_instructed(prompt, options)]
    scores = _PROMPT_MEANING * _leaning(prompt, options, vectors)
    meant = [scores.copy()]
    if votes:
        standing = np.array([v.trust * _standing(v, votes, vectors) for v in votes])
        weights = standing * [_BASE_WEIGHT + vote.relevance for vote in votes]
        cast += [weight * vote.stances for weight, vote in zip(weights, votes, strict=True)]
        closeness = np.array(
            [v.relevance + max(vectors[v.note.text] @ vectors[o] for o in options) for v in votes]
        )
        attention = standing * np.exp(closeness / _FOCUS)
        leanings = [_leaning(vote.note.text, options, vectors) for vote in votes]
        scores += attention @ leanings / attention.sum()
        meant += [
            a * leaning / attention.sum() for a, leaning in zip(attention, leanings, strict=True)
        ]
    # The strongest voice on each side counts, so that repeating an old fact does not win.
    scores += np.max(cast, axis=0, initial=0) + np.min(cast, axis=0, initial=0)
    # Rounding hides the last bits of an embedding, which vary with its batch.
    best = int(scores.round(4).argmax())
    telling = _telling(np.array(cast), np.array(meant), best)
    return options[best], [note for note, told in zip(notes, telling[1:], strict=True) if told]


def _telling(cast: Floats, meant: Floats, best: int) -> list[bool]:
    """For the prompt and each note, whether its part of the scores lifts `best` over a rival."""
    counted = (cast == cast.max(axis=0, initial=0)) | (cast == cast.min(axis=0, initial=0))
    parts = meant + cast * counted
    lifts = (parts[:, best] - parts.min(axis=1)).round(4)
    return [bool(lift > 0 and lift >= _TELLING * lifts.max()) for lift in lifts]


def _sharpened(text: str, options: Sequence[str]) -> Floats:
    """Squaring makes a chance overlap count for much less than an option named in full."""
    found = np.array(stances(text, options), dtype=np.float32)
    return found * np.abs(found)


def _instructed(prompt: str, options: Sequence[str]) -> Floats:
    """The prompt's own vote. What it rules out, no note brings back."""
    told = " ".join(part for part in sentences(prompt) if not _WHETHER.search(part))
    found = _sharpened(told, options)
    # In "I usually take the bus, but today book a taxi", the end is what counts.
    ending = _sharpened(_CONTRAST.split(told)[-1], options)
    if ending.max() >= max(found.max(), _NAMED):
        found = np.minimum(found, ending)
    return found * np.where(found < 0, 2 * _PROMPT_WEIGHT, _PROMPT_WEIGHT).astype(np.float32)


def _as_asked(found: Floats, prompt: str) -> Floats:
    """Where the task asks what to avoid, the one option that a note rejects whole is the answer."""
    if _ASKS_DISLIKE.search(prompt) and not _ASKS_SAFE.search(prompt):
        rejected = found <= -_NAMED
        if rejected.sum() == 1 and found.min() == -1:
            return -found
    return found


def _leaning(text: str, options: Sequence[str], vectors: Mapping[str, Floats]) -> Floats:
    """Which options a text is near in meaning. Nearness to a dislike counts against."""
    cosines = np.array([vectors[text] @ vectors[option] for option in options])
    negative = read(text).rejected_share >= _NEGATIVE_SHARE and max(stances(text, options)) <= 0.5
    return (cosines - cosines.mean()) * (-1 if negative else 1)


def _trust(text: str, prompt: str) -> float:
    """Lower for a question, a wish, or a remark on someone whom the task is not about."""
    theirs = {person for person in _PEOPLE if person.search(text)}
    asked = {person for person in _PEOPLE if person.search(prompt)}
    trust = 1.0 if _OWN.search(text) or theirs & asked else 0.85
    if theirs and not theirs & asked:
        trust *= _DOUBT
    if _UNSURE.search(text) or re.fullmatch("[^.!。！]*[?？]", text):
        trust *= _DOUBT
    return trust * (1.15 if _PRESENT.search(text) else 1.0)


def _standing(vote: _Vote, votes: Sequence[_Vote], vectors: Mapping[str, Floats]) -> float:
    """Low where a later note on the same topic says otherwise."""
    for other in votes:
        if not (vote.note.day and other.note.day and other.note.day > vote.note.day):
            continue
        alike = float(vectors[vote.note.text] @ vectors[other.note.text])
        if other.trust < 0.8 or max(alike, other.relevance) < _SAME_TOPIC:
            continue
        ours, theirs = vote.stances, other.stances
        names_another = min(ours.max(), theirs.max()) >= _NAMED > (ours * theirs).max()
        if names_another or (ours * theirs).min() <= -_NAMED:
            return _OVERRIDDEN
    return 1.0
