"""Whether a memory retells a turn, for suites whose gold is evidence turns and not facts.

A dialogue returns to its topics, so many turns resemble any one memory. Only those that explain
its rarer words about as well as the best turn of the whole dialogue are put to the fitted model.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from memcheckup.resources.judges import passages
from memcheckup.resources.judges.certainty import UNLIKELY
from memcheckup.resources.judges.scores import Case, score
from memcheckup.resources.models.local import Models
from memcheckup.resources.models.neighbours import within
from memcheckup.schema.suite import Fact
from memcheckup.text.alignment import aligned
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.segments import sentences, terms
from memcheckup.text.values import disagree

# A sentence of a turn is a quotation only if it has this many terms, and this share of the turn's.
_SUBSTANTIAL_TERMS = 4
_SUBSTANTIAL_SHARE = 0.25
_LEAST_SHARE = 0.25
_OF_THE_BEST = 0.75
_MOST_TURNS = 3
_TRANSLATED_COSINE = 0.6
_LONGEST_TURN = 300


def margins(
    models: Models,
    texts: Sequence[str],
    turns: Sequence[Fact],
    names: Sequence[str],
    dialogue: Sequence[str],
) -> dict[tuple[int, str], float]:
    """By text index and fact id, the log odds of a retelling. A quotation's are infinite."""
    if not turns:
        return {}
    spoken = {turn.id: _spoken(turn) for turn in turns}
    found, squashed = dict[tuple[int, str], float](), [squash(text) for text in texts]
    for name, (speaker, said) in spoken.items():
        quotable = _quotable(speaker, said, tuple(names))
        for at, text in enumerate(squashed):
            if text == squash(said) or any(part in text for part in quotable):
                found[at, name] = math.inf
    ids = defaultdict(list)
    for name, (_, said) in spoken.items():
        ids[said].append(name)
    index = _index(tuple(dict.fromkeys((*dialogue, *ids))), tuple(names))
    parts = [(at, part) for at, text in enumerate(texts) for part in passages.parts(text)]
    near = [(at, part, said) for at, part in parts for said in index.sources(part)]
    asked = [
        ((at, name), case(part, *spoken[name]))
        for at, part, said in (*near, *_translated(models, parts, list(ids)))
        for name in ids.get(said, ())
        if (at, name) not in found and not part.endswith(("?", "？"))
    ]
    scores = score(models, "retelling", [own for _, own in asked])
    for (key, own), given in zip(asked, scores, strict=True):
        speaker, memory = spoken[key[1]][0], own.pair[1]
        misplaced = speaker in names and speaker not in memory and memory.startswith(tuple(names))
        margin = min(given.margin, UNLIKELY) if misplaced else given.margin
        found[key] = max(margin, found.get(key, -math.inf))
    return found


def case(memory: str, speaker: str, turn: str) -> Case:
    """Of a long turn, the model reads the sentences that have most of the memory's words."""
    wanted, own = passages.words(memory), passages.parts(turn)
    kept, room = [], _LONGEST_TURN
    for at in sorted(range(len(own)), key=lambda at: -passages.share(wanted, own[at])):
        if passages.size(own[at]) <= room:
            kept.append(at)
            room -= passages.size(own[at])
    memory, said = aligned(memory, passages.joined([own[at] for at in sorted(kept)]))
    translated = is_chinese(memory) != is_chinese(said)
    signs = {
        "shared words": 0 if translated else passages.share(wanted, f"{speaker} {turn}"),
        "another number": disagree(said, memory),
    }
    return Case((f"{speaker}: {said}", memory), signs)


class _Index:
    def __init__(self, dialogue: Sequence[str], names: Sequence[str]) -> None:
        self._dialogue, self._holders = dialogue, defaultdict[str, list[int]](list)
        self._names = frozenset(terms(" ".join(names)))
        for at, said in enumerate(dialogue):
            for word in passages.words(said) - self._names:
                self._holders[word].append(at)

    def sources(self, sentence: str) -> Iterator[str]:
        """The turns that the sentence may come from. It may join what several of them say."""
        size = len(self._dialogue) + 1
        left = {
            word: math.log(1 + size / len(self._holders[word]))
            for word in sorted(passages.words(sentence) - self._names)
            if word in self._holders
        }
        whole = sum(left.values())
        while left:
            shares, counts = defaultdict[int, float](float), Counter[int]()
            for word, weight in left.items():
                for at in self._holders[word]:
                    shares[at] += weight / whole
                    counts[at] += 1
            ranked = sorted((at for at in shares if counts[at] > 1), key=lambda at: -shares[at])
            if not ranked or shares[ranked[0]] < _LEAST_SHARE:
                return
            for at in ranked[:_MOST_TURNS]:
                if shares[at] >= _OF_THE_BEST * shares[ranked[0]]:
                    yield self._dialogue[at]
            told = passages.words(self._dialogue[ranked[0]])
            left = {word: weight for word, weight in left.items() if word not in told}


_index = lru_cache(maxsize=16)(_Index)


def _spoken(turn: Fact) -> tuple[str, str]:
    """The speaker, and what was said."""
    prefix = re.match(r"([^:：\n]{1,40})[:：] ?", turn.statement)
    return (prefix[1], turn.statement[prefix.end() :]) if prefix else ("user", turn.statement)


@lru_cache(maxsize=1 << 12)
def _quotable(speaker: str, said: str, names: tuple[str, ...]) -> list[str]:
    """The parts of a turn that, word for word, are enough. "Thanks, Mel!" is in many turns."""
    unspoken = set(terms(" ".join((*names, "user", "用户"))))
    least = max(_SUBSTANTIAL_TERMS, _SUBSTANTIAL_SHARE * len(set(terms(said)) - unspoken))
    parts = [part for part in sentences(said) if not part.endswith(("?", "？"))]
    enough = [part for part in (said, *parts) if len(set(terms(part)) - unspoken) >= least]
    return [part for part in map(squash, (speaker + said, *enough)) if part]


def _translated(
    models: Models, parts: Sequence[tuple[int, str]], turns: Sequence[str]
) -> Iterator[tuple[int, str, str]]:
    """A translation shares no words with its turn, so only there is everything embedded."""
    for chinese in (False, True):
        own = [said for said in turns if is_chinese(said) == chinese]
        if own and (foreign := [part for part in parts if is_chinese(part[1]) != chinese]):
            vectors = models.embed([part for _, part in foreign])
            taken = Counter[int]()
            close = within(vectors, models.embed(own), _TRANSLATED_COSINE)
            for at, turn, _ in sorted(close, key=lambda near: -near[2]):
                taken[at] += 1
                if taken[at] <= _MOST_TURNS:
                    yield *foreign[at], own[turn]
