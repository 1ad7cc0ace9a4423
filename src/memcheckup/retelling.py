"""Translating a message whose fields are already filled in, by finding its template again.

Nothing here backtracks, and what a plain field holds is only ever copied.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import Formatter

_BREAK = re.compile(r"(?<=[.!?]) ")
_WORD = re.compile(r"[A-Za-z]+")
_NUMBER = re.compile(r"[-+−]?\d[\d,.]*%?")
_GAP = re.compile(r", | and | or ")
_COUNTED = re.compile(r" \(([\d,]+)\)$")
_CLOSED = tuple("。！？；：，、")
_MOST_SENTENCES, _DEEPEST = 6, 4


@dataclass(frozen=True)
class _Template:
    literals: tuple[str, ...]
    """One more than there are fields."""
    fields: tuple[str, ...]
    numeric: frozenset[str]
    translation: str

    @cached_property
    def sentences(self) -> int:
        return len(_BREAK.split("x".join(self.literals)))

    @cached_property
    def words(self) -> int:
        return len(_WORD.findall(" ".join(self.literals)))

    @cached_property
    def quotes(self) -> bool:
        return "!e}" in self.translation

    @cached_property
    def telling(self) -> bool:
        """Another's text will not fit it by chance."""
        if "!t}" in self.translation:
            return True
        if self.numeric >= set(self.fields):
            return self.words >= 1
        return self.words >= (2 if self.literals[-1].endswith(".") else 3)

    def values(self, text: str, start: int = 0) -> dict[str, str] | None:
        first, last = self.literals[0], self.literals[-1]
        if not (text.startswith(first, start) and text.endswith(last)):
            return None
        at, end, found = start + len(first), len(text) - len(last), {}
        for name, literal in zip(self.fields[:-1], self.literals[1:], strict=False):
            if (stop := text.find(literal, at, end)) < 0:
                return None
            found[name], at = text[at:stop], stop + len(literal)
        found[self.fields[-1]] = text[at:end]
        fits = at <= end and all(_NUMBER.fullmatch(found[name]) for name in self.numeric)
        return found if fits else None


@dataclass(frozen=True)
class Phrasebook:
    whole: Mapping[str, str]
    templates: Sequence[_Template]
    """The most particular first."""
    depth: int = 0
    """Above 0, the text is that of a field, and known to be our own."""

    @classmethod
    def of(cls, catalogue: Mapping[str, str]) -> "Phrasebook":
        templates = [t for pair in catalogue.items() if (t := _parse(*pair)) and t.fields]
        return cls(catalogue, sorted(templates, key=lambda t: -sum(map(len, t.literals))))

    def retell(self, text: str) -> str:
        told: list[list[str]] = []
        known = True
        for english, translation in self._parts(text):
            if translation is None and not known:
                told[-1].append(english)
            else:
                told.append([translation or english])
            known = translation is not None
        return run_on(map(" ".join, told))

    def _parts(self, text: str) -> Iterator[tuple[str, str | None]]:
        """Runs of sentences, each with its translation if it has one."""
        pieces, at, start = _BREAK.split(text), 0, 0
        while at < len(pieces):
            # All that follows the lead-in to a quoted error belongs to the error.
            quoting = (t for t in self.templates if t.quotes and (t.literals[0] or not at))
            if quoted := next(self._fitted(text, quoting, start), None):
                yield text[start:], quoted
                return
            size, words = self._best(pieces[at : at + _MOST_SENTENCES])
            run = " ".join(pieces[at : at + size])
            yield run, words
            at, start = at + size, start + len(run) + 1

    def _best(self, pieces: Sequence[str]) -> tuple[int, str | None]:
        readings = self._readings(pieces)
        size, words = next(readings, (1, None))
        # What is not ours, and follows a last field, is the rest of that field: "from Dr. No."
        for more, longer in readings if size < len(pieces) else ():
            if more == size + 1 and not any(self._readings(pieces[size:])):
                size, words = more, longer
        return size, words

    def _readings(self, pieces: Sequence[str]) -> Iterator[tuple[int, str | None]]:
        """How many of the first sentences can be translated, and to what, the best first."""
        runs = {size: " ".join(pieces[:size]) for size in range(1, len(pieces) + 1)}
        usable = [t for t in self.templates if t.telling or (self.depth and t.words)]
        for size, run in reversed(runs.items()):
            yield from ((size, words) for words in self._known(run))
            like = (t for t in usable if t.sentences == size)
            yield from ((size, words) for words in self._fitted(run, like))
        # A field may hold full stops of its own.
        for size, run in runs.items():
            shorter = (t for t in usable if t.sentences < size and t.literals[0])
            yield from ((size, words) for words in self._fitted(run, shorter))

    def _known(self, text: str) -> Iterator[str]:
        if text in self.whole and "{" not in text:
            yield self.whole[text]
        # A phrase is made a sentence by a capital and a full stop.
        phrase = text[:-1] if text.endswith(".") and " " in text and "{" not in text else ""
        for form in (phrase, phrase[:1].lower() + phrase[1:]):
            if form in self.whole:
                yield f"{self.whole[form]}。"

    def _fitted(self, text: str, templates: Iterable[_Template], start: int = 0) -> Iterator[str]:
        for template in templates if self.depth < _DEEPEST else ():
            if (values := template.values(text, start)) is None:
                continue
            inner, parts = replace(self, depth=self.depth + 1), list[str | None]()
            for literal, name, _, conversion in Formatter().parse(template.translation):
                parts += [literal, inner._field(values.get(name or "", ""), conversion)]
            if None not in parts:
                yield "".join(filter(None, parts))

    def _field(self, text: str, conversion: str | None) -> str | None:
        """None where it should be our own wording, and is not."""
        if conversion is None or not _WORD.search(text):
            return text
        if conversion == "e":
            ours = (t for t in self.templates if t.telling and t.words and t.literals[0])
            sentence = self.whole.get(text) if text.endswith(".") else None
            return sentence or next(self._fitted(text, ours), text)
        parts = list(self._items(text) if conversion == "l" else (t for _, t in self._parts(text)))
        if None in parts:
            return None
        return ("、".join if conversion == "l" else run_on)(filter(None, parts))

    def _items(self, text: str) -> Iterator[str | None]:
        """Each may have a count in brackets, and may itself hold a comma or an "and"."""
        gaps = [gap.span() for gap in _GAP.finditer(text)]
        starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
        at = 0
        while at < len(starts):
            spans = {last: text[starts[at] : ends[last]] for last in range(at, len(ends))[:3]}
            last = max(
                (n for n, span in spans.items() if _COUNTED.sub("", span) in self.whole), default=at
            )
            counted = _COUNTED.search(spans[last])
            words = self._field(_COUNTED.sub("", spans[last]), "t")
            yield f"{words}（{counted[1]}）" if words and counted else words
            at = last + 1


def run_on(parts: Iterable[str]) -> str:
    joined: list[str] = []
    for part in parts:
        joined += [part] if not joined or joined[-1].endswith(_CLOSED) else [" ", part]
    return "".join(joined)


def _parse(english: str, translation: str) -> _Template | None:
    """None where the braces are not fields, as in a definition that quotes some JSON."""
    literals, fields, numeric = [""], list[str](), set()
    try:
        for literal, name, form, _ in Formatter().parse(english):
            literals[-1] += literal
            if name is not None:
                literals.append("")
                fields.append(name)
                numeric |= {name} if form and form[-1] in ",dfg%" else set()
    except ValueError:
        return None
    return _Template(tuple(literals), tuple(fields), frozenset(numeric), translation)
