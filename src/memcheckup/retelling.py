"""Translating a message whose fields are already filled in, by finding its template again.

Nothing here backtracks, and what a field holds is only ever copied.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import Formatter

_BREAK = re.compile(r"(?<=[.!?]) ")
_NUMBER = re.compile(r"[-+−]?\d[\d,.]*%?")
_ITEMS = re.compile(r", | and ")
_COUNTED = re.compile(r" \(([\d,]+)\)$")
_CLOSED = tuple("。！？；：，、）”")
_MOST_SENTENCES, _DEEPEST = 6, 3


@dataclass(frozen=True)
class _Template:
    literals: tuple[str, ...]
    """One more than there are fields."""
    fields: tuple[str, ...]
    numeric: frozenset[str]
    translation: str

    @property
    def telling(self) -> bool:
        """It has enough words of its own that another's text will not fit it by chance."""
        words = len(re.findall(r"[A-Za-z]+", " ".join(self.literals)))
        least = 1 if self.numeric >= set(self.fields) else 2 if self.literals[-1][-1:] == "." else 3
        return words >= least

    def values(self, text: str) -> dict[str, str] | None:
        first, last = self.literals[0], self.literals[-1]
        if not (text.startswith(first) and text.endswith(last)):
            return None
        at, end, found = len(first), len(text) - len(last), {}
        for name, literal in zip(self.fields[:-1], self.literals[1:], strict=False):
            if (stop := text.find(literal, at, end)) < 0:
                return None
            found[name], at = text[at:stop], stop + len(literal)
        found[self.fields[-1]] = text[at:end]
        fits = at <= end and all(_NUMBER.fullmatch(found[name]) for name in self.numeric)
        return found if fits else None


class Phrasebook:
    def __init__(self, catalogue: Mapping[str, str]) -> None:
        self._whole: dict[str, str] = {}
        self._templates: dict[int, list[_Template]] = defaultdict(list)
        """By their number of sentences, the most particular first."""
        for english, translation in catalogue.items():
            template = _parse(english, translation)
            if template is None or not template.fields:
                self._whole[english] = translation
            elif template.telling:
                self._templates[len(_BREAK.split(english))].append(template)
        for templates in self._templates.values():
            templates.sort(key=lambda template: -sum(map(len, template.literals)))

    def retell(self, text: str, terms: Mapping[str, str], depth: int = 0) -> str:
        if text in terms:
            return terms[text]
        pieces, told, at = _BREAK.split(text), [], 0
        known = False
        while at < len(pieces):
            found = next(self._readings(pieces[at : at + _MOST_SENTENCES], terms, depth), None)
            used, words = found or (1, pieces[at])
            if found or known or not told:
                told.append(words)
            else:
                told.append(f"{told.pop()} {words}")
            at, known = at + used, found is not None
        return run_on(told)

    def _readings(
        self, pieces: Sequence[str], terms: Mapping[str, str], depth: int
    ) -> Iterator[tuple[int, str]]:
        """How many of the first sentences can be translated, and to what, the best first."""
        runs = {size: " ".join(pieces[:size]) for size in range(1, len(pieces) + 1)}
        for size, run in reversed(runs.items()):
            for words in self._translations(run, self._templates.get(size, ()), terms, depth):
                yield size, words
        # A field may hold full stops of its own.
        for size, run in runs.items():
            shorter = (t for n in range(1, size) for t in self._templates.get(n, ()))
            opening = [template for template in shorter if template.literals[0]]
            for words in self._translations(run, opening, terms, depth):
                yield size, words

    def _translations(
        self, text: str, templates: Sequence[_Template], terms: Mapping[str, str], depth: int
    ) -> Iterator[str]:
        if text in self._whole:
            yield self._whole[text]
        # A phrase is made a sentence by a capital and a full stop.
        phrase = text[:-1] if text.endswith(".") and " " in text else ""
        for form in (phrase, phrase[:1].lower() + phrase[1:]) if phrase else ():
            if form in self._whole:
                yield f"{self._whole[form]}。"
        for template in templates:
            if (values := template.values(text)) is not None:
                yield "".join(self._filled(template.translation, values, terms, depth))

    def _filled(
        self, translation: str, values: Mapping[str, str], terms: Mapping[str, str], depth: int
    ) -> Iterator[str]:
        def ours(words: str) -> str:
            return self.retell(words, terms, depth + 1) if depth < _DEEPEST else words

        def item(words: str) -> str:
            counted = _COUNTED.search(words)
            return f"{ours(words[: counted.start()])}（{counted[1]}）" if counted else ours(words)

        for literal, name, _, conversion in Formatter().parse(translation):
            yield literal
            value = "" if name is None else values.get(name, "")
            if conversion == "l":
                yield "、".join(map(item, self._items(value, terms)))
            else:
                yield ours(value) if conversion == "t" else value

    def _items(self, text: str, terms: Mapping[str, str]) -> Iterator[str]:
        """A known item may itself hold a comma or an "and"."""
        gaps = [gap.span() for gap in _ITEMS.finditer(text)]
        starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
        at = 0
        while at < len(starts):
            spans = {last: text[starts[at] : ends[last]] for last in range(at, len(ends))[:3]}
            names = {last: _COUNTED.sub("", span) for last, span in spans.items()}
            last = max(
                [at, *(n for n, name in names.items() if name in terms or name in self._whole)]
            )
            yield spans[last]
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
