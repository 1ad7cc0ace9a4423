"""What kind of case a query or task is, from its tags and else from its gold.

No system and no model has a say, so every version of a system is cut into the same slices.

A case is `conflict` if a needed fact has changed and the case brings up the old value or is
`worded_like_old`. Otherwise it is `temporal` if a needed fact has changed or it has a fact to
`avoid`. Otherwise it is `multi-hop` if it needs several facts, and `single-hop` if it needs one.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Literal

from memcheckup.schema.rows import Dependency, Need, Traits
from memcheckup.schema.suite import Fact, Query, Task, User
from memcheckup.text.normalize import HAN
from memcheckup.text.segments import STOP_WORDS, WORD, stem
from memcheckup.text.values import has_value

FEWEST_LOOKALIKES = 3
"""With fewer, a fact has no interference to speak of."""

# The first that a case has decides.
_TAGGED: tuple[Dependency, ...] = ("conflict", "temporal", "multi-hop", "single-hop")
_PARTS = re.compile(rf"([{HAN}]+)|({WORD})")
_HAN_STOP = re.compile(
    "用户|什么|怎么|多少|哪[个里儿些]?|[这那一]个|一下|现在|[我你他她它们的了是在有和吗呢吧啊都也就很把给帮请谁]"
)
# "In my favourite colour" is a reminder, so what follows it is not done unasked.
_NAMES_A_LIKING = re.compile(
    r"\bmy (?:\w+ )?(?:favou?rite|preferred|preference|usual)"
    r"|\bI (?:(?!would )\w+ ){0,2}(?:like|prefer|love|enjoy|hate|dislike)d?\b"
    r"|我[^，。？！]{0,4}(?:喜欢|最爱|爱[吃喝看听用穿玩]|偏好|偏爱|讨厌)",
    re.IGNORECASE,
)


class Profile:
    """One user's dialogue, indexed so that a case costs little however long the dialogue is."""

    def __init__(self, user: User) -> None:
        self.user = user
        self._back = {turn: len(user.turns) - at for at, turn in enumerate(user.turns)}
        self._people = _words(" ".join(("user", *user.names)))

    def traits(self, case: Query | Task) -> Traits:
        user = self.user
        facts = [user.facts[fact] for fact in case.needs]
        stating = {turn for fact in facts for turn in fact.turns}
        like_question = self._resembling(_words(_text(case))) if facts else set()
        needed = []
        for fact in (fact for fact in facts if fact.turns):
            last = min(fact.turns, key=self._back.__getitem__)
            # "My sister lives in Oslo" is as like "lives in Porto" as a turn can be.
            frame = fact.statement.replace(fact.value, " ") if fact.value else fact.statement
            lookalikes = len((like_question | self._resembling(_words(frame))) - stating)
            since = user.asked_at - user.session_of[last].time
            needed.append(
                Need(
                    fact=fact.id,
                    type=fact.type,
                    distance_turns=self._back[last],
                    distance_days=since / timedelta(days=1),
                    interference=lookalikes,
                    interfered=lookalikes >= FEWEST_LOOKALIKES or "interference" in _tags(case),
                )
            )
        return Traits(
            memory_types=sorted({user.facts[fact].type for fact in case.needs or case.avoid}),
            dependency=_dependency(user, case),
            distance_turns=max((need.distance_turns for need in needed), default=None),
            distance_days=max((need.distance_days for need in needed), default=None),
            interference=max((need.interference for need in needed), default=None),
            needed=needed,
        )

    def _resembling(self, words: frozenset[str]) -> set[str]:
        """The turns that have at least half of these words, where a rare word weighs more."""
        shared, whole = defaultdict[str, float](float), 0.0
        for word in sorted(words - self._people):
            turns = self._turns_with.get(word, ())
            weight = math.log(1 + len(self._back) / max(1, len(turns)))
            whole += weight
            for turn in turns:
                shared[turn] += weight
        return {turn for turn, weight in shared.items() if 2 * weight >= whole - 1e-9}

    @cached_property
    def _turns_with(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for turn in self.user.turns.values():
            for word in _words(turn.text):
                index[word].append(turn.id)
        return index


def preference(user: User, task: Task) -> Literal["asked", "unasked"] | None:
    """Whether a task asks outright for a preference, or needs one applied without being told."""
    if not (task.needs and task.answers):
        return None
    if "unasked" in _tags(task):
        return "unasked"
    if "asked" in _tags(task):
        return "asked"
    if all(user.facts[fact].type != "preference" for fact in task.needs):
        return None
    return "asked" if _NAMES_A_LIKING.search(task.prompt) else "unasked"


def _dependency(user: User, case: Query | Task) -> Dependency | None:
    tags = _tags(case)
    if tagged := next((kind for kind in _TAGGED if kind in tags), None):
        return tagged
    outdated = [user.facts[old] for fact in case.needs for old in user.outdated(fact)]
    if outdated and _brings_up(case, outdated):
        return "conflict"
    if outdated or case.avoid:
        return "temporal"
    if not case.needs:
        return None
    return "multi-hop" if len(case.needs) > 1 else "single-hop"


def _brings_up(case: Query | Task, outdated: Iterable[Fact]) -> bool:
    if isinstance(case, Query) and case.worded_like_old:
        return True
    texts = (_text(case), *(case.options if isinstance(case, Task) else ()))
    values = [(fact.value, *fact.aliases) for fact in outdated if fact.value]
    return any(has_value(text, spellings) for text in texts for spellings in values)


def _text(case: Query | Task) -> str:
    return case.text if isinstance(case, Query) else case.prompt


def _tags(case: Query | Task) -> set[str]:
    return {tag.strip().casefold() for tag in case.tags}


def _words(text: str) -> frozenset[str]:
    """Stems and pairs of Chinese characters. `segments.terms` also respells numbers and dates,
    which takes too long for every turn of a large suite."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    found = set[str]()
    for han, word in _PARTS.findall(_HAN_STOP.sub(" ", plain)):
        if han:
            found.update(han[at : at + 2] for at in range(max(1, len(han) - 1)))
        elif word.partition("'")[0] not in STOP_WORDS:
            found.add(stem(word))
    return frozenset(found)
