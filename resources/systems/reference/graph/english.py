"""Links from an English clause, by word order and closed word lists. No parser is needed."""

import re
from collections.abc import Iterator

from memcheckup.resources.systems.reference.graph.links import Context, Link
from memcheckup.resources.systems.reference.hybrid import grammar
from memcheckup.resources.systems.reference.lexicon import STOP_WORDS, stem
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("graph", "english")

COPULAS = frozenset(_LISTS.words("copulas_en"))
HELPERS = COPULAS | frozenset(_LISTS.words("helpers_en"))
ADVERBS = frozenset(_LISTS.words("adverbs_en"))
PREPOSITIONS = frozenset(_LISTS.words("prepositions_en"))
PASTS = frozenset(_LISTS.words("pasts_en"))
VERBS = frozenset(map(stem, _LISTS.words("verbs_en")))
CALENDAR = _LISTS["calendar_en"]
_CAPITAL = rf"(?!(?:I|{CALENDAR})\b)[A-ZÀ-Þ][\w-]*"
NAME = re.compile(rf"\b{_CAPITAL}(?:(?:(?<=\b[DM]r)\.)? {_CAPITAL})*")
_ROLE = r"(?P<role>[a-z-]+(?: [a-z-]+)?)"
# In "I told my mum Paris was nice", the name is not hers.
_OWNER = r"(?<!told )(?<!asked )(?<!gave )(?<!sent )(?<!bought )\b(?:[Mm]y|[Oo]ur)"
_NAMINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_OWNER} {_ROLE},? (?:(?:called|named) )?(?P<name>{NAME.pattern}),?",
        rf"(?P<name>{NAME.pattern}), {_OWNER} {_ROLE}(?:,|$|(?= (?:at|from|in) ))",
        rf"(?:(?<=have )|(?<=got ))an? {_ROLE} (?:called|named) (?P<name>{NAME.pattern})",
    )
]
_SHORT = {
    r"\b[Cc]an't": "cannot",
    r"\b[Ww]on't": "will not",
    r"n't\b": " not",
    r"\bI'm\b|\bim\b": "I am",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'s(?= (?:been|got|gone|moved)\b)": " has",
    rf"(?<=\b[Hh]e)'s|(?<=\b[Ss]he)'s|'s(?= (?:{_LISTS['after_is_en']})\b)": " is",
    r"'s name is\b": " is called",
}
_OPENER = re.compile(f"^(?:(?:{_LISTS['opener_en']}) )+", re.IGNORECASE)
_TAIL = re.compile(f"(?: (?:{_LISTS['tail_en']}))+$")
_BREAK = re.compile(rf"(?<!\d),|,(?!\d)|[;:] | (?:{_LISTS['clause_start_en']}) ")
_SLOTS = {
    "home": re.compile(r"\b(?:(?:liv\w+|based|settled) (?:in|at|on)|(?:moved|relocated).* to)$"),
    "employer": re.compile(r"\b(?:work(?:s|ing)? (?:at|for)|employed (?:at|by)|hired by)$"),
    "job": re.compile(r"\bwork(?:s|ing)? as$"),
    "vehicle": re.compile(r"\bdriv(?:es?|ing)$"),
}
_NOBODY = STOP_WORDS | {"today", "tonight", "tomorrow", "everything", "nothing", "everyone"}


def read(clause: str, context: Context) -> Iterator[Link]:
    text = clause.replace("’", "'").rstrip(".!,; ")
    for short, long in _SHORT.items():
        text = re.sub(short, long, text)
    for pattern in _NAMINGS:
        for found in pattern.finditer(text):
            if _is_role(found["role"]) and found["name"].lower() not in _NOBODY:
                context.person = found["name"]
                yield Link(_owned(context.speaker, found["role"]), "is", found["name"], naming=True)
                text = text.replace(found[0], "" if pattern is _NAMINGS[-1] else found["name"])
    # A second verb starts a second claim.
    text = re.sub(r" (?:and|but) (\w+)(?= )", lambda m: "," * _is_verb(m[1]) + m[0], text)
    for part in map(str.strip, _BREAK.split(text)):
        words = _TAIL.sub("", _OPENER.sub("", part)).split()
        carried = part.startswith(("and ", "but "))
        if words and "?" not in part and (link := _claim(words, context, carried)):
            yield link


def _claim(words: list[str], context: Context, carried: bool) -> Link | None:
    source, at = _subject(words, context, carried)
    if source is None:
        return None
    end = _verb_end(words, at)
    verbs, target = [word.lower() for word in words[at:end]], " ".join(words[end:])
    context.subject = source
    if not verbs or set(target.lower().split()) <= STOP_WORDS | PREPOSITIONS:
        return None
    if source == context.speaker:
        verbs = _third_person(verbs)
    elif NAME.fullmatch(source) or grammar.subject(source) is not None:
        context.person = source
    if grammar.subject(target) is not None or (
        NAME.match(target) and verbs[-1] not in ("in", "at", "for", "to")
    ):
        context.person = None  # There are now two whom it could mean.
    relation = " ".join(word for word in verbs if word not in ("just", "now", "also", "actually"))
    if not relation:
        return None
    target = re.sub(r"\b(?:my|our)\b", lambda _: f"{context.speaker}'s", target)
    target = re.sub(r"\b(?:me|us)\b", lambda _: context.speaker, target)
    if relation in ("is", "is called", "is named"):
        for role, name in ((source, target), (target, source)):
            if "'s " in role and NAME.fullmatch(name) and name != context.speaker:
                context.person = name
                return Link(_owned(*role.split("'s ", 1)), "is", name, naming=True)
    denied = not {"not", "never", "no", "cannot", "was", "were"}.isdisjoint(verbs)
    slot = next((slot for slot, cue in _SLOTS.items() if cue.search(relation)), None)
    return Link(source, relation, target, None if denied else slot)


def _owned(owner: str, thing: str) -> str:
    return f"{owner}'s {thing.removeprefix('new ')}"


def _subject(words: list[str], context: Context, carried: bool) -> tuple[str | None, int]:
    """Who the claim is about, and where its verbs start."""
    first = words[0].lower()
    if first in ("i", "we"):
        return context.speaker, 1
    if first in ("he", "she"):
        return context.person, 1
    if carried and words[0].islower() and (_is_verb(first) or first in ADVERBS):
        return context.subject, 0
    if first in ("just", "been") or (first in PASTS and first != "read"):
        return context.speaker, 0
    owners = {
        "my": context.speaker,
        "our": context.speaker,
        "his": context.person,
        "her": context.person,
    }
    start = int(first in owners or first == "the")
    if not start and (first in _NOBODY or first.partition("'")[0] in _NOBODY or _is_verb(first)):
        return None, 0
    for at in range(start + 1, min(len(words), 7)):
        # A noun can look like a verb, as in "my work phone is", so a helper goes first.
        later = at + 1 < len(words) and words[at + 1] in HELPERS and words[at] not in HELPERS
        phrase = " ".join(words[start:at])
        named = bool(NAME.fullmatch(phrase)) and not start
        acts = named and re.fullmatch("[a-z]+[^s]s", words[at]) and words[at] not in STOP_WORDS
        if words[at] in ADVERBS or ((_is_verb(words[at]) or acts) and not later):
            if first in owners:
                return (owner := owners[first]) and _owned(owner, phrase), at
            return (phrase if start or NAME.match(phrase) else None), at
        if words[at].lower() in STOP_WORDS - PREPOSITIONS - {"the"}:
            break
    return None, 0


def _verb_end(words: list[str], start: int) -> int:
    """Past the helpers, the verb or adjective that they lead to, and its prepositions."""
    at = start
    while at < len(words) and words[at].lower() in HELPERS | ADVERBS:
        at += 1
    if at == len(words):
        return start
    word, helpers = words[at].lower(), {word.lower() for word in words[start:at]} & HELPERS
    if at == start or words[at].islower():
        leads_on = at + 1 < len(words) and words[at + 1] in PREPOSITIONS
        if helpers & COPULAS:
            is_verb = word.endswith(("ing", "ed")) or (leads_on and word not in STOP_WORDS)
            is_verb = is_verb and at + 1 < len(words)
        elif helpers and helpers <= {"has", "have", "had", "not"}:
            is_verb = word.endswith("ed") or word in PASTS
        else:
            is_verb = word.isalpha() and word not in STOP_WORDS
        at += is_verb
    while at < len(words) - 1 and words[at] in PREPOSITIONS | {"back"}:
        at += 1
    return at


def _third_person(verbs: list[str]) -> list[str]:
    at = next((at for at, word in enumerate(verbs) if word not in ADVERBS), 0)
    verb = verbs[at]
    irregular = {"am": "is", "are": "is", "were": "was", "have": "has", "been": "has been"}
    if verb in irregular:
        verb = irregular[verb]
    elif verb == "do" or not (verb in HELPERS | PASTS or re.search("[^e]ed$|[^s]s$", verb)):
        verb = re.sub("(?<=[^aeiou])y$", "ie", verb)
        verb += "es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"
    return [*verbs[:at], verb, *verbs[at + 1 :]]


def _is_verb(word: str) -> bool:
    if not word.islower() or word.endswith("ing"):
        return False
    return word in HELPERS | PASTS or stem(word) in VERBS or bool(re.search("..[^e]ed$", word))


def _is_role(role: str) -> bool:
    *before, last = words = role.split()
    closed = STOP_WORDS | PREPOSITIONS | ADVERBS | HELPERS | {"new", "old", "called", "named"}
    verb = bool(before) and (last.endswith("s") or _is_verb(last))
    return last not in closed and not verb and not (set(words) & (STOP_WORDS | PREPOSITIONS))
