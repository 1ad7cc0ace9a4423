"""Whether a memory conveys a turn, for suites whose gold is evidence turns and not facts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.models import CONTRADICTION, ENTAILMENT, Models
from memcheckup.resources.neighbours import within
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import is_chinese, respell, squash
from memcheckup.text.perspective import in_first_person
from memcheckup.text.segments import sentences, terms

# Chosen, not fitted. `benchmarks/judges_facts.py observations` measures them.
_SUBSTANTIAL_TERMS = 4
_SUBSTANTIAL_SHARE = 0.25
_SHARED_TERMS = 3
_SHARED_SHARE = 0.4
_TRANSLATED_COSINE = 0.7
_ENTAILED = 0.5
_COPIED_SHARE = 0.6
_CONTRADICTED = 0.5


@dataclass(frozen=True)
class _Turn:
    id: str
    speaker: str
    text: str
    terms: frozenset[str]


@dataclass(frozen=True)
class _Rewrite:
    text: int
    turn: _Turn
    sentence: str
    share: float
    """The share of the sentence's terms that the turn has."""


def conveyed(
    models: Models, texts: Sequence[str], facts: Sequence[Fact], names: Sequence[str]
) -> dict[tuple[int, str], float | None]:
    """(text index, fact id) with the probability of entailment, or None for a quotation."""
    unspoken = {term for name in (*names, "user", "用户") for term in terms(name)}
    turns = [_turn(fact, unspoken) for fact in facts]
    found: dict[tuple[int, str], float | None] = {}
    squashed = [squash(text) for text in texts]
    for turn in turns:
        quotable = _quotable(turn, unspoken)
        for index, text in enumerate(squashed):
            if text == squash(turn.text) or any(part in text for part in quotable):
                found[index, turn.id] = None
    rewrites = _rewrites(models, texts, turns, names, unspoken)
    asked = [r for r in rewrites if (r.text, r.turn.id) not in found]
    rows = models.entail(
        [
            (respell(r.turn.text), " ".join(in_first_person(r.sentence, (r.turn.speaker,))))
            for r in asked
        ]
    )
    for rewrite, row in zip(asked, rows, strict=True):
        # Rewrites add what the turns around it say, which NLI calls neutral.
        copied = rewrite.share >= _COPIED_SHARE and row[CONTRADICTION] < _CONTRADICTED
        if row[ENTAILMENT] > _ENTAILED or copied:
            found.setdefault((rewrite.text, rewrite.turn.id), float(row[ENTAILMENT]))
    return found


def _turn(fact: Fact, unspoken: set[str]) -> _Turn:
    prefix = re.match(r"([^:：\n]{1,40})[:：] ?", fact.statement)
    speaker, text = (prefix[1], fact.statement[prefix.end() :]) if prefix else ("", fact.statement)
    return _Turn(fact.id, speaker, text, frozenset(terms(text)) - unspoken)


def _quotable(turn: _Turn, unspoken: set[str]) -> list[str]:
    """The parts of a turn that, word for word, are enough. "Thanks, Mel!" is in many turns."""
    least = max(_SUBSTANTIAL_TERMS, _SUBSTANTIAL_SHARE * len(turn.terms))
    parts = [part for part in sentences(turn.text) if not part.endswith(("?", "？"))]
    enough = [part for part in (turn.text, *parts) if len(set(terms(part)) - unspoken) >= least]
    return [part for part in map(squash, (turn.speaker + turn.text, *enough)) if part]


def _rewrites(
    models: Models,
    texts: Sequence[str],
    turns: Sequence[_Turn],
    names: Sequence[str],
    unspoken: set[str],
) -> list[_Rewrite]:
    """The sentences that are close enough to a turn to be worth an NLI call."""
    parts = [
        (index, sentence, words)
        for index, text in enumerate(texts if turns else ())
        for sentence in sentences(text)
        if len(words := set(terms(sentence)) - unspoken) >= _SHARED_TERMS
        and not sentence.endswith(("?", "？"))
    ]
    screened = [
        _Rewrite(index, turn, sentence, shared / len(words))
        for index, sentence, words in parts
        for turn in turns
        if (shared := len(words & turn.terms)) >= max(_SHARED_TERMS, _SHARED_SHARE * len(words))
    ]
    # A translation shares no terms, so only there is everything embedded.
    for chinese in (False, True):
        own = [turn for turn in turns if is_chinese(turn.text) == chinese]
        if own and (foreign := [part for part in parts if is_chinese(part[1]) != chinese]):
            vectors = models.embed([sentence for _, sentence, _ in foreign])
            close = within(vectors, models.embed([turn.text for turn in own]), _TRANSLATED_COSINE)
            screened += [_Rewrite(foreign[f][0], own[t], foreign[f][1], 0.0) for f, t, _ in close]
    return [r for r in screened if _may_be_by(r.sentence, r.turn.speaker, names)]


def _may_be_by(sentence: str, speaker: str, names: Sequence[str]) -> bool:
    """A rewrite names its speaker first. In a raw turn, a name is more often the listener's."""
    first = next((name for name in names if sentence.startswith(name)), speaker)
    return first == speaker
