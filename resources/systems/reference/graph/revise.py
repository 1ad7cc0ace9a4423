"""Which earlier facts a new one repeats or outdates, from the graph's shape and with no model."""

import re
from collections.abc import Sequence
from dataclasses import replace

from memcheckup.resources.systems.reference.graph.english import CALENDAR
from memcheckup.resources.systems.reference.graph.links import Link
from memcheckup.resources.systems.reference.graph.store import ONE_OF_MANY, Fact
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.hybrid.notes import overlap
from memcheckup.resources.systems.reference.lexicon import terms
from memcheckup.text.normalize import respell

_SAME = 0.7
_RELATED = 0.35
_SAME_ATTRIBUTE = 0.7
_MOODS = (grammar.NEGATION, grammar.ENDING, grammar.PAST, grammar.UNREAL)
_DAY = re.compile(
    rf"\b(?:{CALENDAR})\b|(?:周|星期|礼拜)[一二三四五六日天]|[\d一二三四五六七八九十]+月"
)
_AMOUNT = re.compile(r"\d[\d,.:]*")


def repeated(new: Fact, earlier: Sequence[Fact]) -> Fact | None:
    """An earlier fact that already says all of this."""
    words = grammar.content(new.statement.text)
    for old in earlier:
        if (
            (old.subject, old.note.speaker, _moods(old))
            == (new.subject, new.note.speaker, _moods(new))
            and words <= grammar.content(old.statement.text)
            and _cosine(new, old) >= _SAME
        ):
            return old
    return None


def outdated(new: Fact, earlier: Sequence[Fact]) -> list[Fact]:
    text = new.statement.text
    if any(cue.search(text) for cue in grammar.NO_CHANGE):
        return []
    changes = bool(grammar.CHANGE.search(text))
    earlier = [old for old in earlier if not grammar.PAST.search(old.statement.text)]
    # In "my friend Bob moved", what has changed is not who the friend is.
    renames = changes and all(link.naming for link in new.links)
    roles = {link.target: link.source for link in new.links if link.naming}
    roles = {name: role for name, role in roles.items() if not ONE_OF_MANY.search(role)}
    links = [
        *new.links,
        *(replace(k, source=roles[k.source]) for k in new.links if k.source in roles),
    ]
    if clashing := [
        old
        for old in earlier
        if any(_displaces(ours, theirs, renames) for ours in links for theirs in old.links)
    ]:
        return clashing
    # Wording is weaker evidence than a link, so it retires only the likeliest.
    earlier = [old for old in earlier if old.note.speaker == new.note.speaker]
    if grammar.ENDING.search(text):
        suspects = [old for old in earlier if _ends(new, old)]
    else:
        suspects = [old for old in earlier if changes and _changes(new, old)]
    return sorted(suspects, key=lambda old: -_cosine(new, old))[:1]


def _displaces(new: Link, old: Link, renames: bool) -> bool:
    ours, theirs = set(terms(new.target)), set(terms(old.target))
    if new.source != old.source or ours <= theirs or theirs <= ours:
        return False
    if new.naming or old.naming:
        # One can have two sisters, so a second name replaces the first only as a change.
        return new.naming and old.naming and renames
    if new.slot or old.slot:
        return new.slot == old.slot
    copula = new.relation == old.relation and new.relation in ("is", "is on", "is at", "是", "在")
    return copula and _other_value(new.target, old.target) and _unit(new) == _unit(old)


def _unit(link: Link) -> frozenset[str]:
    """What is left of a target without its value, so that an age does not replace a weight."""
    return frozenset(re.findall(r"[^\W\d]+", respell(_DAY.sub(" ", link.target))))


def _ends(new: Fact, old: Fact) -> bool:
    ended = grammar.topics(new.statement.text)
    about = _about(new, old) or bool(new.entity(new.subject) & old.terms)
    return (
        about
        and bool((ended - new.entity(old.subject)) & grammar.topics(old.statement.text))
        and not grammar.ENDING.search(old.statement.text)
        and _cosine(new, old) >= _RELATED
    )


def _changes(new: Fact, old: Fact) -> bool:
    ours, theirs = new.statement, old.statement
    if _cosine(new, old) < _RELATED:
        return False
    topics = grammar.topics(_DAY.sub(" ", ours.text))
    shared = topics & grammar.topics(theirs.sentence)
    if _other_value(ours.text, theirs.text) and shared and 2 * len(shared) >= min(len(topics), 4):
        return _about(new, old)
    targets = [set(terms(link.target)) for link in old.links]
    restated = any(target <= new.terms for target in targets)
    alike = overlap(ours.of_person, theirs.of_person)
    return new.subject == old.subject and alike >= _SAME_ATTRIBUTE and not restated


def _about(new: Fact, old: Fact) -> bool:
    """Neither is about a person whom the other leaves out."""
    if grammar.subject(new.statement.text) != grammar.subject(old.statement.text):
        return new.subject == old.subject
    return all(
        not a.entity(a.subject) or a.entity(a.subject) & b.terms
        for a, b in ((new, old), (old, new))
    )


def _other_value(new: str, old: str) -> bool:
    """Whether both give a day, or both an amount, and the newest differs."""
    for pattern, spell in ((_DAY, str), (_AMOUNT, respell)):
        ours, theirs = (pattern.findall(spell(text)) for text in (new, old))
        if ours and theirs and ours[-1].rstrip("s,.") not in {v.rstrip("s,.") for v in theirs}:
            return True
    return False


def _moods(fact: Fact) -> list[bool]:
    return [bool(cue.search(fact.statement.text)) for cue in _MOODS]


def _cosine(new: Fact, old: Fact) -> float:
    return float(new.statement.vector @ old.statement.vector)
