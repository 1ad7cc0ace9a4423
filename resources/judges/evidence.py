"""Whether a memory conveys a turn, for suites whose gold is evidence turns and not facts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.resources.models import ENTAILMENT, Models
from memcheckup.resources.neighbours import within
from memcheckup.suites.model import Fact
from memcheckup.text.normalize import is_chinese, respell, squash
from memcheckup.text.perspective import in_first_person
from memcheckup.text.segments import sentences, terms

# Fitted on the observations of LoCoMo's first conversation, with the default models.
_SUBSTANTIAL_TERMS = 4
_SUBSTANTIAL_SHARE = 0.25
_SHARED_TERMS = 2
_SHARED_SHARE = 0.4
_CANDIDATE_COSINE = 0.5
_TRANSLATED_COSINE = 0.7
_ENTAILED = 0.5


@dataclass(frozen=True)
class _Turn:
    id: str
    speaker: str
    text: str
    terms: frozenset[str]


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
    rewrites = [
        (index, turn, sentence)
        for index, turn, sentence in _rewrites(models, texts, turns, names, unspoken)
        if (index, turn.id) not in found
    ]
    pairs = [
        (respell(turn.text), " ".join(in_first_person(sentence, (turn.speaker,))))
        for _, turn, sentence in rewrites
    ]
    for (index, turn, _), row in zip(rewrites, models.entail(pairs), strict=True):
        if row[ENTAILMENT] > _ENTAILED:
            found.setdefault((index, turn.id), float(row[ENTAILMENT]))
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
) -> list[tuple[int, _Turn, str]]:
    """The sentences that are close enough to a turn to be worth an NLI call."""
    by_term = defaultdict(list)
    for turn in turns:
        for term in turn.terms:
            by_term[term].append(turn)
    screened = []
    for index, text in enumerate(texts if turns else ()):
        for sentence in sentences(text):
            words = set(terms(sentence)) - unspoken
            if len(words) < _SHARED_TERMS or sentence.endswith(("?", "？")):
                continue
            named = [name for name in names if name in sentence]
            least = max(_SHARED_TERMS, _SHARED_SHARE * len(words))
            sharing = dict.fromkeys(turn for word in sorted(words) for turn in by_term[word])
            screened += [
                (index, turn, sentence)
                for turn in sharing
                if len(words & turn.terms) >= least and (not named or turn.speaker in named)
            ]
    return screened
