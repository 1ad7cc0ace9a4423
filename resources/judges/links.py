"""Whether a graph's links are true of a user, by the gold facts and all that was said.

A link's `sources` earn it nothing, so a true link with none is right and a false one is wrong.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from memcheckup.resources.judges.passages import words
from memcheckup.resources.judges.support import Claim, Passage, Support
from memcheckup.resources.judges.triples import USER, Triple
from memcheckup.schema.structure_rows import LinkProblem
from memcheckup.schema.suite import User
from memcheckup.text.normalize import is_chinese, squash
from memcheckup.text.values import find_values, has_value
from memcheckup.text.word_lists import WordLists

_LISTS = WordLists("judges", "links")

_FACTS, _TURNS = 2, 2
_MOST_OF_A_NAME = 0.6
_NEXT_WORD = 8
# Relations that rightly end at the user.
_TO_A_PERSON = re.compile(rf"\b(?:of|by|to|for)$|{_LISTS['to_a_person']}")
_CALLED = re.compile("is|(?:is |has )?(?:(?:first )?named?|called)|是|姓名|名字|名?叫")


@dataclass(frozen=True)
class Verdict:
    problem: LinkProblem | None
    passage: Passage | None = None
    """What supports the link, or else what comes nearest."""
    unsure: bool = False


def judge(support: Support, triples: Sequence[Triple]) -> list[Verdict]:
    """At most six NLI pairs a link, and as a rule one or two. Raises `JudgeFault`."""
    claims = [_claim(support, triple) for triple in triples]
    for triple, claim in zip(triples, claims, strict=True):
        if all(map(squash, (triple.source, triple.relation, triple.target))):
            _choose(support, triple, claim)
    support.settle(claims)
    backwards = _reversed(support, triples, claims)
    return [
        replace(_verdict(support, triple, claim, at in backwards), unsure=claim.unsure)
        for at, (triple, claim) in enumerate(zip(triples, claims, strict=True))
    ]


def cites(user: User, triple: Triple, support: Passage, sources: Sequence[str]) -> bool:
    """Whether a right link's sources are the user's turns, and one supports it or names an end."""
    if not sources or not all(turn in user.turns for turn in sources):
        return False
    ends = [_bare(end) for end in triple.things[-1:]]
    return any(t in support.turns or has_value(user.turns[t].text, ends) for t in sources)


def _claim(support: Support, triple: Triple) -> Claim:
    return support.claim(triple.sentence(), _bare(triple.things[-1]) if triple.things else "")


def _choose(support: Support, triple: Triple, claim: Claim) -> None:
    mine = USER in (triple.source, triple.target)
    called = triple.source == USER and _CALLED.fullmatch(triple.relation)
    if called and any(has_value(name, [triple.target]) for name in support.user.names):
        claim.found = Passage("user", (), triple.target)
        return
    passages = [p for p in support.passages(claim) if not mine or p.kind != "assistant"]
    ends = [_bare(end) for end in triple.things if end not in claim.voice.names]
    naming = [p for p in passages if all(_names(p, end) for end in ends)]
    if triple.vague:
        claim.found = next((p for p in naming if p.kind != "change"), None)
        return
    old = [p for p in naming if p.kind == "fact" and p.fact in support.outdated]
    past = [p for p in naming if p.kind == "change"]
    # An outdated fact goes first, since the turn that ends it names the old value too.
    claim.passages = support.nearest(claim, past or [p for p in old if _gives(p, triple)], 1)
    facts = [p for p in passages if p.kind == "fact" and p.fact and p.fact.valid]
    turns = [p for p in passages if p.kind in ("user", "assistant")]
    for pool, most in ((facts, _FACTS), (turns, _TURNS)):
        # Only where no passage has both ends may other words stand for one.
        claim.passages += support.nearest(
            claim, [p for p in pool if p in naming or not naming], most
        )


def _names(passage: Passage, end: str) -> bool:
    own = words(end)
    if len(own & passage.words) > _MOST_OF_A_NAME * len(own) and (is_chinese(end) or " " in end):
        return True
    return passage.holds(end)


def _bare(end: str) -> str:
    return end.removeprefix("my ").removeprefix("我的")


def _gives(passage: Passage, triple: Triple) -> bool:
    """Whether the link has the fact's value."""
    fact = passage.fact
    spellings = (fact.value or "", *fact.aliases) if fact else ()
    return has_value(f"{triple.relation} {triple.target} | {triple.source}", spellings)


def _reversed(support: Support, triples: Sequence[Triple], claims: Sequence[Claim]) -> set[int]:
    """NLI hardly minds who does what to whom, so it is asked only whether the reverse holds."""
    found, turned = set(), {}
    for at, (triple, claim) in enumerate(zip(triples, claims, strict=True)):
        if triple.mutual or not claim.passages:
            continue
        if triple.target == USER and not _TO_A_PERSON.search(triple.relation):
            turned[at] = _claim(support, triple.reversed())
            turned[at].passages = [claim.found] if claim.found else claim.passages[:1]
        elif _in_the_other_order(triple, (claim.found or claim.passages[0]).text):
            found.add(at)
    support.settle(list(turned.values()))
    return found | {at for at, claim in turned.items() if claim.found}


def _in_the_other_order(triple: Triple, text: str) -> bool:
    """Whether the passage has the relation's own word, with the ends on its wrong sides."""
    relation = triple.relation.removeprefix("is ").split()
    if triple.source == USER:
        # Whoever says "my aunt" is not the aunt of that person.
        return relation[1:] == ["of"] and has_value(text, [f"my {relation[0]}"])
    # "My GP is Dr Lee" and "Dr Lee is my GP" say the same.
    if relation in ([], ["is"], ["是"]):
        return False
    if triple.target == USER or relation[-1] in ("of", "by", "a") or relation[0] == "has":
        return False
    places = [find_values(text, [_bare(it)]) for it in (triple.target, relation[0], triple.source)]
    if not all(places) or re.search(r"\bby\b|被|由", text):
        return False
    target, verb, source = places
    return target[-1][1] <= verb[0][0] and 0 <= source[0][0] - verb[-1][1] <= _NEXT_WORD


def _verdict(support: Support, triple: Triple, claim: Claim, backwards: bool) -> Verdict:
    passage = claim.found or next(iter(claim.passages), None)
    if backwards or not claim.found:
        return Verdict("reversed" if backwards else "unsupported", passage)
    if claim.looks_back or triple.vague:
        return Verdict(None, passage)
    for old in support.outdated:
        said_then = (
            claim.found.kind == "user"
            and claim.found.turns[:1]
            and claim.found.turns[0] in old.turns
        )
        fact = Passage("fact", (), old.statement, old.turns, old)
        if claim.found.fact is old or (
            said_then and triple.source == USER and _gives(fact, triple)
        ):
            new = support.user.latest(old)
            return Verdict("outdated", Passage("fact", (), new.statement * (not new.withdrawn)))
    return Verdict(None, passage)
