"""Development figures for the reference systems, scored by turn ids and values with no judge.

python benchmarks/reference_systems.py {dev,memora,locomo} [--part fit|held] [--system flat]
"""

import argparse
import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from judges.sets import reference

from memcheckup import Memory, Session, Turn
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.resources.systems.reference.flat import FlatMemory
from memcheckup.resources.systems.reference.graph.memory import GraphMemory
from memcheckup.resources.systems.reference.hybrid.memory import HybridMemory
from memcheckup.resources.systems.reference.summary import SummaryMemory
from memcheckup.schema.suite import Fact, User
from memcheckup.text.values import has_value

System = FlatMemory | HybridMemory | SummaryMemory | GraphMemory
SYSTEMS = {
    "flat": FlatMemory,
    "hybrid": HybridMemory,
    "summary": SummaryMemory,
    "graph": GraphMemory,
}
K = 5


class Tally:
    def __init__(self) -> None:
        self.sums: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()

    def add(self, name: str, value: float) -> None:
        self.sums[name] += value
        self.counts[name] += 1

    def show(self) -> None:
        for name, n in self.counts.items():
            print(f"{name:42}{self.sums[name] / n:.3f}  ({self.sums[name]:.4g} of {n})")


def load(system: System, user: User) -> list[Memory]:
    for session in user.sessions:
        system.add(user.id, session)
    return system.memories(user.id)


def holds(memory: Memory, fact: Fact) -> bool:
    cited = bool(set(memory.sources) & set(fact.turns))
    return cited and has_value(memory.text, [fact.value or ""])


def dev(system: System, part: str, tally: Tally) -> None:
    for user in read_suite(find_suite("data/hybrid_dev.yaml", Path(__file__).parent)).users:
        if not user.id.startswith(part):
            continue
        stored = load(system, user)
        active = [memory for memory in stored if not memory.retired_at]
        for fact in user.facts.values():
            copies = sum(holds(memory, fact) for memory in active)
            if not fact.valid:
                tally.add("outdated facts no longer active", not copies)
                continue
            tally.add("valid facts kept", bool(copies))
            tally.add("valid facts retired", any(m.retired_at and holds(m, fact) for m in stored))
            if len(fact.turns) > 1:
                tally.add("restated facts held once", copies == 1)
        telling = {turn for fact in user.facts.values() for turn in fact.turns}
        for memory in active:
            tally.add("memories from a turn with a fact", bool(telling & set(memory.sources)))
        for query in user.queries:
            [fact] = (user.facts[id_] for id_ in query.needs)
            found = system.search(user.id, query.text, K, user.asked_at)
            ranks = [rank for rank, memory in enumerate(found, 1) if holds(memory, fact)]
            tally.add("MRR", 1 / ranks[0] if ranks else 0)


def memora(system: System, part: str, tally: Tally) -> None:
    """Every fourth session, each on its own. The first persona is the fitted part."""
    personas = sorted(path.parent for path in reference("").glob("memora/*/conversations"))
    for persona in personas[:1] if part == "fit" else personas[1:]:
        for path in sorted(persona.glob("conversations/*.json"))[::4]:
            rows = json.loads(path.read_text(encoding="utf-8"))["conversation"]
            said = {str(at): row for at, row in enumerate(rows) if row["speaker"] == "user_agent"}
            turns = [Turn(id_, "user", "user", row["message"]) for id_, row in said.items()]
            system.add(str(path), Session(path.stem, datetime(2025, 6, 1, tzinfo=UTC), turns))
            kept = {turn for memory in system.memories(str(path)) for turn in memory.sources}
            for id_, row in said.items():
                name = "marked turns kept" if row["share_memory"] else "other user turns kept"
                tally.add(name, id_ in kept)


def locomo(system: System, part: str, tally: Tally) -> None:
    """Only a memory that cites one turn earns credit. The first three are the fitted part."""
    users = read_suite(find_suite("locomo/locomo10.json", reference(""))).users
    for user in users[:3] if part == "fit" else users[3:]:
        active = {
            m.sources[0] for m in load(system, user) if len(m.sources) == 1 and not m.retired_at
        }
        for turn in user.turns:
            tally.add("turns kept", turn in active)
        for turn in user.facts:
            tally.add("evidence turns kept", turn in active)
        for query in (query for query in user.queries if query.needs):
            found = system.search(user.id, query.text, K, user.asked_at)
            cited = {memory.sources[0] for memory in found if len(memory.sources) == 1}
            tally.add("Recall@5", len(cited & set(query.needs)) / len(query.needs))


def main() -> None:
    sets = {"dev": dev, "memora": memora, "locomo": locomo}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=sets)
    parser.add_argument("--part", choices=("fit", "held"), default="held")
    parser.add_argument("--system", choices=SYSTEMS, default="hybrid")
    parser.add_argument("--options", type=json.loads, default={}, help="the system's, as JSON")
    parser.add_argument("--cache", type=Path, help="a file that keeps model output between runs")
    args = parser.parse_args()
    system = SYSTEMS[args.system](**args.options)
    system.models = Models(cache=args.cache and Cache(args.cache))
    tally = Tally()
    sets[args.set](system, args.part, tally)
    tally.show()


if __name__ == "__main__":
    main()
