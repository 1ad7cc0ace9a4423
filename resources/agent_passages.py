"""Notes cut into passages that are short enough for the models to read whole."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from memcheckup.context import Note, count_tokens
from memcheckup.text.segments import sentences, terms

_WHOLE_TOKENS = 110
_SENTENCE_CHARACTERS = 400
_PER_NOTE = 6


def passages(context: Sequence[Note], topic: str) -> list[Note]:
    """The notes that still hold. A long one gives the sentences that share most with `topic`."""
    wanted = set(terms(topic))
    found = []
    for note in context:
        if not note.outdated:
            parts = _best(list(_parts(note.text)), lambda part: len(wanted & set(terms(part))))
            found += [replace(note, text=part) for part in parts]
    return list(dict.fromkeys(found))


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
