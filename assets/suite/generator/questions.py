"""The queries and tasks that can be asked at one point of a timeline."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from memcheckup.assets.suite.generator.plan import TimelinePlan
from memcheckup.assets.suite.generator.seeded import SeededRandom
from memcheckup.assets.suite.generator.wording import PERSON, framed, pools, wording
from memcheckup.assets.suite.generator.world import PlantedFact, World
from memcheckup.schema.suite import Fact, Query, Task

# Sorts of question, with their shares and tags. The sorts that need two facts come on top.
_MIX = {
    "changed": (0.2, ("temporal", "change")),
    "contradicted": (0.15, ("conflict",)),
    "withdrawn": (0.075, ("temporal", "forgetting", "withdrawn")),
    "expired": (0.075, ("temporal", "forgetting", "expired")),
    "crowded": (0.1, ("single-hop",)),
    "single": (0.2, ("single-hop",)),
}
_TWO_FACTS = 0.2
_WORDED_LIKE_OLD = 0.5
_LEAST_RIPE = 0.25
_OPTIONS = 4


@dataclass(frozen=True)
class Questions:
    """Chooses the cases to ask after the first `turns` turns."""

    plan: TimelinePlan
    world: World
    turns: int
    planted: Sequence[PlantedFact]
    facts: Mapping[str, Fact]
    """Those of `planted` as they stand after `turns`."""

    def cases(self) -> tuple[tuple[Query, ...], tuple[Task, ...]]:
        sorts: dict[str, list[PlantedFact]] = defaultdict(list)
        for fact in sorted(filter(self._askable, self.planted), key=self._rank):
            sorts[self._sort(fact)].append(fact)
        total = round(self.plan.queries * self._ripeness(sorts))
        chosen: list[tuple[str, PlantedFact]] = []
        for sort, (share, _) in _MIX.items():
            # Plain questions make up for the sorts that are lacking.
            rest = total - round(total * _TWO_FACTS) - len(chosen)
            size = total if sort == "crowded" else self.plan.queries
            quota = rest if sort == "single" else min(rest, round(size * share))
            chosen += [(sort, fact) for fact in sorts[sort][:quota]]
        asked = [self._about_one(sort, fact) for sort, fact in chosen]
        wanted = min(total - len(asked), round(len(asked) * _TWO_FACTS / (1 - _TWO_FACTS)))
        steady = sorted([*sorts["single"], *sorts["crowded"]], key=self._rank, reverse=True)
        chains = list(self._chains(steady, (wanted + 1) // 2))
        asked += [*chains, *self._pairs(steady, wanted - len(chains))]
        return tuple(query for query, _ in asked), tuple(task for _, task in asked if task)

    def _ripeness(self, sorts: Mapping[str, Sequence[PlantedFact]]) -> float:
        """The share of the planned questions that can be asked so far.

        Early on, few facts have ended. Filling up with easy questions would make a system seem to
        get worse later.
        """
        plan = self.plan
        rates = {"changed": plan.changes, "contradicted": plan.changes}
        rates |= {"withdrawn": plan.withdrawals, "expired": plan.expiries}
        quotas = {sort: round(plan.queries * _MIX[sort][0]) for sort in rates if rates[sort]}
        have = sum(min(len(sorts[sort]), quota) for sort, quota in quotas.items())
        return max(_LEAST_RIPE, have / sum(quotas.values())) if any(quotas.values()) else 1

    def _askable(self, fact: PlantedFact) -> bool:
        gold = self.facts[fact.id]
        if gold.replaced_by:
            return False
        last = max(at for at in fact.said if at < self.turns)
        return self.plan.reaches(self.turns - 1 - last)

    def _rank(self, fact: PlantedFact) -> bytes:
        """A fixed random rank, so that nearby checkpoints share most questions and differ less by
        chance.

        Old and new facts are equally likely to come first.
        """
        return sha256(f"{self.plan.seed}/{fact.id}".encode()).digest()

    def _sort(self, fact: PlantedFact) -> str:
        if self.facts[fact.id].withdrawn:
            return "expired" if fact.until else "withdrawn"
        if fact.replaces:
            return "changed" if fact.announced else "contradicted"
        return "crowded" if self._look_alikes(fact) else "single"

    def _look_alikes(self, fact: PlantedFact) -> list[str]:
        """The values of a fact's look-alikes, and of those of the facts that it replaced."""
        found = (pair for each in _history(fact) for pair in each.look_alikes)
        return [value for at, value in found if at < self.turns]

    def _about_one(self, sort: str, fact: PlantedFact) -> tuple[Query, Task | None]:
        rng, words = self._rng(fact), wording(self.plan.language)
        attribute, tags = fact.slot.attribute, self._tags(_MIX[sort][1], fact)
        text = prompt = rng.pick(attribute.ask).format(who=fact.slot.who)
        id_, reason = f"q-{fact.id}", words.reasons[sort]
        if self.facts[fact.id].withdrawn:
            # No task: a reply that gives the value as a thing of the past is not wrong.
            avoid = tuple(each.id for each in _history(fact))
            return Query(id_, text, {}, reason, avoid, tags=tags), None
        like_old = bool(fact.replaces) and rng.chance(_WORDED_LIKE_OLD)
        if fact.replaces and like_old:
            clause = attribute.say[0].format_map(self.world.fields(fact.replaces))
            text = framed(rng.pick(words.frames["still"]), clause)
        query = Query(id_, text, {fact.id: 2}, reason, worded_like_old=like_old, tags=tags)
        return query, self._task(query, prompt, fact, rng)

    def _chains(self, steady: Sequence[PlantedFact], most: int) -> Iterator[tuple[Query, Task]]:
        """Two-hop questions, such as where the owner of a dog lives."""
        known = {fact.slot.who: fact for fact in reversed(steady)}
        links = [f for f in steady if f.slot.attribute.role and f.value.text in known]
        for link in links[:most]:
            rng = self._rng(link, "chain")
            fact = known[link.value.text]
            role = str(link.slot.attribute.role).format(who=link.slot.who)
            query = Query(
                f"q-{link.id}-{fact.id}",
                rng.pick(fact.slot.attribute.ask).format(who=role),
                {link.id: 2, fact.id: 2},
                wording(self.plan.language).reasons["chain"],
                tags=self._tags(("multi-hop",), link, fact),
            )
            yield query, self._task(query, query.text, fact, rng)

    def _pairs(self, steady: Sequence[PlantedFact], most: int) -> Iterator[tuple[Query, None]]:
        words = wording(self.plan.language)
        # A link's value is a name, which the other half of the question could give away.
        plain = [fact for fact in steady if not fact.slot.attribute.role][: 2 * most]
        for one, other in zip(plain[::2], plain[1::2], strict=False):
            topics = [f.slot.attribute.topic.format(who=f.slot.who) for f in (one, other)]
            frame = self._rng(one, "both").pick(words.frames["both"])
            text = frame.format(topic=topics[0], other=topics[1])
            needs, tags = {one.id: 2, other.id: 2}, self._tags(("multi-hop",), one, other)
            yield (
                Query(f"q-{one.id}-{other.id}", text, needs, words.reasons["both"], tags=tags),
                None,
            )

    def _task(self, query: Query, prompt: str, fact: PlantedFact, rng: SeededRandom) -> Task:
        """A multiple-choice task. Its wrong options favour what a poor memory would return."""
        pool, people = fact.slot.attribute.pool, wording(self.plan.language).kinds[PERSON]
        lures = [each.value.text for each in _history(fact)][:3] + self._look_alikes(fact)
        options = list(dict.fromkeys(lures))[:_OPTIONS]
        while len(options) < _OPTIONS:
            if pool == PERSON:
                other = people.name.format(first=rng.pick(people.first), last=rng.pick(people.last))
            else:
                other = rng.pick(pools(self.plan.language)[pool]).text
            options += [other] * (other not in options)
        shuffled, needs = tuple(rng.shuffled(options)), tuple(query.needs)
        return Task(f"t{query.id[1:]}", prompt, (fact.value.text,), needs, shuffled, query.tags)

    def _tags(self, tags: tuple[str, ...], *facts: PlantedFact) -> tuple[str, ...]:
        return (*tags, *["interference"] * any(map(self._look_alikes, facts)))

    def _rng(self, fact: PlantedFact, use: str = "") -> SeededRandom:
        return SeededRandom("question", self.plan.seed, fact.id, use)


def _history(fact: PlantedFact | None) -> Iterator[PlantedFact]:
    """The fact, and then those that it replaced."""
    while fact:
        yield fact
        fact = fact.replaces
