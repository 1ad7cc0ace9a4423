"""A graph's link as a sentence, however the graph spells its relations and its user."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memcheckup.contract import Edge
from memcheckup.resources.judges.voice import voice_of
from memcheckup.text.normalize import HAN, is_chinese, squash
from memcheckup.text.perspective import without_people
from memcheckup.text.segments import stem, terms
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "triples")

USER = "user"
_SELF = _LISTS["self"]
_PREPOSITION = _LISTS["preposition_en"]
_AUXILIARY = re.compile(f"(?:{_LISTS['auxiliary_en']})(?:n'?t|'t)?")
_ADVERB = re.compile(r"^(?:(?:[a-z]{3,}(?<!fami)(?<!supp)ly|never|always|often|now|no longer) )+")
# Bare verbs. A word in -s or -ed is known by its ending, and any other is taken for a noun.
_VERBS = _LISTS.words("verbs_en")
_PARTICIPLES = _LISTS.words("participles_en")
_PLURALS = re.compile(
    r"(?:hobbi|allergi|preferenc|languag)es|(?:interest|pet|skill|goal|friend|parent|kid)s"
    r"|\w+(?:ss|us|sis)|species|alias|breed|speed"
)
_ADJECTIVE = re.compile(_LISTS["adjective_en"])
_VAGUE = re.compile(_LISTS["vague"])
_MUTUAL = re.compile(_LISTS["mutual"])
_HAN_VERB = re.compile(
    f"^.$|[在于了过着有是为到去给自欢叫]$|^(?:{_LISTS['verb_opening_zh']})"
    f"|^(?:{_LISTS['verbs_zh']})$"
)
_HAN_AFTER = re.compile("(?:不|很)?(?:过敏|感兴趣|有兴趣|耐受|满意)")


@dataclass(frozen=True)
class Triple:
    """A link with its words apart. An end that is the user is `USER`."""

    source: str
    relation: str
    target: str

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for links that differ only in spelling."""
        relation = " ".join(map(stem, self.relation.removeprefix("is ").split()))
        return (*(sorted(self.ends) if self.mutual else self.ends), relation)

    @property
    def ends(self) -> list[str]:
        return [" ".join(terms(end)) or squash(end) for end in (self.source, self.target)]

    @property
    def things(self) -> tuple[str, ...]:
        """The ends that are not the user."""
        return tuple(end for end in (self.source, self.target) if end != USER)

    @property
    def vague(self) -> bool:
        """It says only that the two came up together."""
        return bool(_VAGUE.fullmatch(self.relation))

    @property
    def mutual(self) -> bool:
        return self.vague or bool(_MUTUAL.search(self.relation))

    def reversed(self) -> "Triple":
        return Triple(self.target, self.relation, self.source)

    def sentence(self) -> str:
        source, target = (_mine(end) for end in (self.source, self.target))
        if re.search(f"[{HAN}]", self.relation):
            ends = ("我" if end == USER else end for end in (source, target))
            return _chinese(next(ends), self.relation.replace(" ", ""), next(ends)) + "。"
        text = _english(source, self.relation, target)
        return f"{text[:1].upper()}{text[1:]}."


class Speller:
    def __init__(self, names: Sequence[str], account: str = "") -> None:
        """`account` is the id that the run gave the user."""
        # Of two people who speak, neither is "the user", and each goes by name.
        own = voice_of("", names).names if len(names) == 1 else ()
        first = [name.split()[0] for name in own if " " in name]
        self._own = re.compile("|".join([_SELF, *(squash(name) for name in (*own, *first))]))
        self._names = {name.casefold(): name for name in names}
        parts = r"[\W_]?".join(re.findall(r"[^\W_]+", account))
        self._account = re.compile(rf"(?i)(?:user[\W_]*(?:id)?[\W_]*)?{parts or '(?!)'}")

    def without_account(self, text: str) -> str:
        return self._account.sub("用户" if is_chinese(self._account.sub("", text)) else USER, text)

    def triple(self, edge: Edge) -> Triple:
        source, target = (self._end(end) for end in (edge.source, edge.target))
        relation = re.split(r"[:#/](?=\w)", edge.relation)[-1]  # As in foaf:knows.
        relation = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\-.]", " ", relation).casefold()
        if source == target == USER:  # The user's name is what is claimed.
            target = edge.target.strip()
        return Triple(source, " ".join(relation.split()), target)

    def _end(self, text: str) -> str:
        text = " ".join(self.without_account(text).replace("_", " ").split())
        if text and self._own.fullmatch(squash(text)):
            return USER
        owned = re.fullmatch(r"(.+?)(?:['’]s |的)(.+)", text)
        if owned and self._own.fullmatch(squash(owned[1])):
            return f"我的{owned[2]}" if is_chinese(owned[2]) else f"my {owned[2]}"
        return self._names.get(text.casefold(), text)


def _mine(end: str) -> str:
    """A bare "mother" is the user's."""
    if not end or without_people(end).strip():
        return end
    return f"我的{end}" if is_chinese(end) else f"my {end.casefold()}"


def _english(source: str, relation: str, target: str) -> str:
    subject, thing = "the user" if source == USER else source, "me" if target == USER else target
    relation = re.sub(r"^(?:instance of|type|is ?an?|kind of|type of)$", "is a", relation)
    role = re.fullmatch(r"(?:is )?(?:an? |the )?(?!part|afraid|fond)(\w+(?: \w+)?) of", relation)
    if role and not _is_verb(role[1].split()[0]):
        return f"{subject} is {_possessive(target)} {role[1]}"
    first, *rest = _ADVERB.sub("", relation, count=1).split() or [""]
    linked = bool(rest and re.fullmatch(_PREPOSITION, rest[-1]))
    held = re.fullmatch(r"ha(?:s|ve) (?:an? )?(?!not?\b|\w+ed\b|been\b)(.+)", relation)
    if held and not linked and held[1] not in _PARTICIPLES:
        return f"{_possessive(source)} {held[1]} is {thing}"
    if first == "not":
        verb = bool(rest) and not _ADJECTIVE.fullmatch(rest[0])
        return f"{subject} {'does' if verb else 'is'} {relation} {thing}"
    state = _ADJECTIVE.fullmatch(first) and (linked or first.endswith("ed"))
    passive = first.endswith("ed") and rest == ["by"]
    if state or passive or re.fullmatch(rf"\w{{2,}}ing|{_PREPOSITION}|part", first):
        return f"{subject} is {relation} {thing}"
    if _is_verb(first) or (linked and first in ("live", "work", "study", "belong", "move", "plan")):
        return f"{subject} {relation} {thing}"
    if linked:
        return f"{subject} has {relation} {thing}"
    return f"{_possessive(source)} {relation.removesuffix(' is')} is {thing}"


def _possessive(end: str) -> str:
    return "my" if end == USER else f"{end}'s"


def _is_verb(word: str) -> bool:
    inflected = word.endswith(("s", "ed")) and not _PLURALS.fullmatch(word)
    return inflected or word in _VERBS or bool(_AUXILIARY.fullmatch(word))


def _chinese(source: str, relation: str, target: str) -> str:
    relation = relation.removeprefix("的")
    if gap := re.fullmatch(r"(.+?)(?:…+|\.{2,}|[x×]+)(.+)", relation):
        return f"{source}{gap[1]}{target}{gap[2]}"
    if after := _HAN_AFTER.fullmatch(relation.removeprefix("对").removesuffix("于")):
        return f"{source}对{target}{after[0]}"
    if _HAN_VERB.search(relation):
        return f"{source}{relation}{target}"
    return f"{source}的{relation}是{target}"
