"""Notes cut into passages that are short enough for the models to read whole."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from memcheckup.context import Note, count_tokens
from memcheckup.resources.models.local import Models
from memcheckup.text.segments import sentences, terms

_WHOLE_TOKENS = 110
_SENTENCE_CHARACTERS = 400
_PER_NOTE = 6
_PER_TASK = 30
_SPOKEN = re.compile(r"(?:\[(\d{4}-\d\d-\d\d)\] )?([^:：\n]{1,40}[:：].*)")


def passages(context: Sequence[Note], topic: str) -> list[Note]:
    """The notes that still hold. A long one gives the sentences that share most with `topic`."""
    wanted = set(terms(topic))
    found = []
    for note in (turn for whole in context for turn in _turns(whole)):
        if not note.outdated:
            parts = _best(list(_parts(note.text)), lambda part: len(wanted & set(terms(part))))
            found += [replace(note, text=part) for part in parts]
    return list(dict.fromkeys(found))


def attended(models: Models, notes: list[Note], topic: str) -> list[Note]:
    """Of very many passages, those nearest to `topic` in meaning and in words, in their order."""
    if len(notes) <= _PER_TASK:
        return notes
    asked, *vectors = models.embed([topic, *(note.text for note in notes)])
    wanted = set(terms(topic))
    # Rounding hides the last bits of an embedding, which vary with its batch.
    nearness = {
        note: round(float(vector @ asked), 3)
        + len(wanted & set(terms(note.text))) / max(1, len(wanted))
        for note, vector in zip(notes, vectors, strict=True)
    }
    kept = set(sorted(notes, key=nearness.__getitem__, reverse=True)[:_PER_TASK])
    return [note for note in notes if note in kept]


def _turns(note: Note) -> Iterator[Note]:
    """A transcript's lines, each with the last date above it. Any other note stays whole."""
    lines = note.text.split("\n")
    # The budget may have cut the last line short of its colon.
    if len(lines) < 2 or not all(map(_SPOKEN.fullmatch, lines[:-1])):
        yield note
        return
    day = note.day
    for line in lines:
        spoken = _SPOKEN.fullmatch(line)
        with suppress(ValueError):
            day = date.fromisoformat(spoken[1]) if spoken and spoken[1] else day
        yield replace(note, text=spoken[2] if spoken else line, day=day)


def _parts(text: str) -> Iterator[str]:
    if count_tokens(text) <= _WHOLE_TOKENS and any(map(str.isalnum, text)):
        yield " ".join(text.split())
        return
    for sentence in sentences(text):
        if count_tokens(sentence) <= _WHOLE_TOKENS:
            yield sentence
        else:
            width = len(sentence) * _WHOLE_TOKENS // count_tokens(sentence)
            yield from textwrap.wrap(sentence, min(width, _SENTENCE_CHARACTERS))


def _best(parts: Sequence[str], overlap: Callable[[str], int]) -> list[str]:
    distinct = list(dict.fromkeys(parts))
    kept = set(sorted(distinct, key=overlap, reverse=True)[:_PER_NOTE])
    return [part for part in distinct if part in kept]
