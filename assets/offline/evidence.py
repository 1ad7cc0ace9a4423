"""A version's scored rows, and what they show of its store, for tracing a fault to its layer."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from memcheckup.metrics.measures import SCORED, Tables
from memcheckup.steps import Layer, Step

Row = dict[str, Any]
StoreFault = Literal["retention", "consistency", "duplicate_rate", "store_precision"]
"""A fault of the store, by the metric that measures it."""

_LAYER_OF_CAUSE: Mapping[str, Layer] = {
    "never stored": "write",
    "stored but not retrieved": "retrieval",
    "not retrieved": "retrieval",
    "an outdated fact won": "retrieval",
    "retrieved but not used": "agent",
    "used but still wrong": "agent",
    "retrieved but still wrong": "agent",
    "not looked up": "agent",
}


def case_of(row: Row) -> tuple[str, str]:
    return row["user"], row["case"]


def is_retired(hit: Row) -> bool:
    return hit["retired_at"] is not None or hit["superseded_by"] is not None


def states_nothing(memory: Row) -> bool:
    return not (memory["states"] or memory["states_as_past"])


def ways(row: Row) -> list[Row]:
    """The row by the judges' best guess, and then as its unsure verdicts could also leave it."""
    others: list[Row] = [{}, *(row.get("otherwise") or ())]
    return [row | way | {"otherwise": ()} for way in others] if len(others) > 1 else [row]


def surely(holds: Callable[[Row], object]) -> Callable[[Row], bool]:
    """Whether it holds of a row however the unsure verdicts fall."""
    return lambda row: all(map(holds, ways(row)))


def is_unsure(row: Row, of: Callable[[Row], object]) -> bool:
    first, *others = map(of, ways(row))
    return any(other != first for other in others)


def is_surely_stale(search: Row, hit: Row) -> bool:
    guessed = set(hit["states"]).intersection(hit.get("unsure", ()))
    return bool(hit["stale"]) and guessed <= set(search["needs"])


def is_unsure_task(task: Row) -> bool:
    """Whether it failed, or whose fault that is, turns on an unsure verdict."""
    return is_unsure(task, lambda way: (way["memory"]["right"], layer_of_task(way)))


def layer_of_task(task: Row) -> Layer | None:
    """Whose fault a failed task is. An outdated fact that is still active is the write layer's."""
    if task.get("otherwise") and is_unsure_task(task):
        return None
    if task["cause"] == "an outdated fact won" and task["store_right"] is False:
        return "write"
    return _LAYER_OF_CAUSE.get(task["cause"])


class Evidence:
    """Each list leaves out the cases that ended in an error, or that the system cannot show."""

    def __init__(self, steps: Mapping[Step, Tables]) -> None:
        self.steps = steps
        self.facts = self._scored("write", "facts")
        self.changes = self._scored("write", "changes")
        self.merges = self._scored("write", "merges")
        self.memories = self._scored("write", "memories") or self._scored("retrieval", "memories")
        self.active = [memory for memory in self.memories if memory["active"]]
        self.queries = self._scored("retrieval", "queries")
        self.all_tasks = self._scored("tasks", "tasks")
        self.tasks = [task for task in self.all_tasks if task["kind"] == "needs memory"]
        wrong = [task for task in self.tasks if not task["memory"]["right"]]
        self.failed_tasks = [task for task in wrong if not is_unsure_task(task)]
        self.unsure_tasks = [task for task in wrong if is_unsure_task(task)]
        """They failed by the judges' best guess, and blame no layer."""

    @property
    def saw_store(self) -> bool:
        return bool(self._listed or self._held)

    def _scored(self, step: Step, table: str) -> list[Row]:
        rows = self.steps.get(step, {}).get(table)
        return [] if rows is None else rows.filter(SCORED).to_dicts()

    def share_of_tasks(self, some: Iterable[Row]) -> float:
        """A task's repeats are one case, as they are in `task_success`."""
        repeats = Counter(map(case_of, self.tasks))
        return math.fsum(1 / repeats[case_of(task)] for task in some) / len(repeats)

    def lists(self, user: str) -> bool:
        return user in self._listed

    def unstored(self, search: Row) -> set[str] | None:
        """The needed facts that no active memory states. None where that was not seen."""
        user = search["user"]
        held = {
            fact: (user, fact) in self._stated if self.lists(user) else self._held.get((user, fact))
            for fact in search["needs"]
        }
        held |= {fact: True for hit in search["results"] for fact in hit["states"] if fact in held}
        return None if None in held.values() else {fact for fact in held if not held[fact]}

    def is_settled(self, search: Row) -> bool:
        """Whether the judge is sure of what a search found, and of whether the rest is stored."""
        found = {fact for hit in search["results"] for fact in hit["states"]}
        lacking = {(search["user"], fact) for fact in search["needs"] if fact not in found}
        return lacking.isdisjoint(self._unsure) and not is_unsure(search, lambda s: s.get("ndcg"))

    def keeps_old(self, search: Row, hit: Row) -> bool | None:
        """Whether the outdated fact in a result is active in the store too."""
        user = search["user"]
        if self.lists(user):
            memory = self.original(user, hit)
            old = set(hit["states"]) - set(search["needs"])
            if memory:
                return memory["active"] and not old.isdisjoint(memory["states"])
            return all((user, fact) in self._stated for fact in old)
        seen = [self._store_right.get((user, fact)) for fact in search["needs"]]
        return True if False in seen else False if True in seen else None

    def original(self, user: str, hit: Row) -> Row | None:
        """The stored memory behind a result, which may have been cut or added to."""
        if memory := self._by_text.get((user, hit["text"])):
            return memory
        memory = self._by_id.get((user, hit["id"]))
        alike = memory and (memory["text"] in hit["text"] or hit["text"] in memory["text"])
        return memory if alike and hit["text"].strip() else None

    def copies(self, user: str, memory: Row) -> int:
        return self._copies[user, memory["text"]]

    def store_faults(self, search: Row) -> Sequence[StoreFault | None]:
        """For each result, the fault of the store that put it there, if any did."""
        user, seen, texts = search["user"], set[str](), Counter[str]()
        faults: list[StoreFault | None] = []
        for hit in search["results"]:
            memory, states = self.original(user, hit), set(hit["states"])
            if memory:
                texts[memory["text"]] += 1
            if (states - seen) & set(search["needs"]):
                faults.append(None)
            elif hit["stale"]:
                kept = is_surely_stale(search, hit) and self.keeps_old(search, hit)
                faults.append("consistency" if kept else None)
            elif not memory or texts[memory["text"]] > self.copies(user, memory):
                faults.append(None)
            elif states.difference(hit.get("unsure", ())) and states <= seen:
                faults.append("duplicate_rate")
            else:
                junk = memory["complete_gold"] and surely(states_nothing)(memory)
                faults.append("store_precision" if junk else None)
            seen |= states
        return faults

    @cached_property
    def _listed(self) -> set[str]:
        return {row["user"] for row in (*self.facts, *self.memories)}

    @cached_property
    def _held(self) -> dict[tuple[str, str], bool]:
        """With no listing, the tasks still show whether the facts that they need are stored."""
        return {
            (task["user"], fact): fact not in task["missing"]
            for task in self.tasks
            if task["stored"] is not None
            for fact in task["needs"]
        }

    @cached_property
    def _store_right(self) -> dict[tuple[str, str], bool | None]:
        return {
            (task["user"], fact): task["store_right"]
            for task in self.tasks
            if task["store_right"] or len(task["needs"]) == 1
            for fact in task["needs"]
        }

    @cached_property
    def _stated(self) -> set[tuple[str, str]]:
        return {(each["user"], fact) for each in self.active for fact in each["states"]}

    @cached_property
    def _unsure(self) -> set[tuple[str, str]]:
        """The facts that the store may or may not hold."""
        unsure, sure = set[tuple[str, str]](), set[tuple[str, str]]()
        for memory in self.active:
            own = {(memory["user"], fact) for fact in memory.get("unsure", ())}
            unsure |= own
            sure |= {(memory["user"], fact) for fact in memory["states"]} - own
        unsure |= {(t["user"], fact) for t in self.tasks for fact in t.get("unsure_held", ())}
        return unsure - sure

    @cached_property
    def _by_text(self) -> dict[tuple[str, str], Row]:
        return {(each["user"], each["text"]): each for each in (*self.memories, *self.active)}

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], Row]:
        return {(each["user"], each["id"]): each for each in self.memories}

    @cached_property
    def _copies(self) -> Counter[tuple[str, str]]:
        return Counter((each["user"], each["text"]) for each in self.active)
