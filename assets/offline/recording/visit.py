"""The calls that the steps make to a system about one user, once every user is written."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from memcheckup.assets.offline.recording import calls, probes
from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.assets.offline.recording.record import (
    EDGES,
    LISTING,
    PROBED,
    SUMMARIES,
    Call,
    LookUp,
    key,
)
from memcheckup.assets.offline.trial import Trial
from memcheckup.context import Note, is_retired
from memcheckup.lang import N_
from memcheckup.metrics.structure import LACKING
from memcheckup.resources.agents.base import Request, fair_order
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.schema.suite import Fact, Query, Task, User
from memcheckup.steps import Step
from memcheckup.text.values import has_value

_NO_ANSWER = N_("The system does no tasks itself. Give it an answer() method, or change agent.use.")
_LISTING_FAILED = {
    "edges": N_("Listing the edges failed: {fault}"),
    "summaries": N_("Listing the summaries failed: {fault}"),
}
_MOST_SPARE_PROBES = 5


def still_held(trial: Trial, user: User) -> list[tuple[str, str]]:
    """Each replaced fact, with the text of each active memory that states it or may do so."""
    outdated = {fact.id for fact in user.facts.values() if fact.replaced_by}
    with suppress(SystemFault, JudgeFault):
        stored = trial.stored(user) if outdated else ()
        active = [(m.text, stated) for m, stated in stored if not is_retired(m)]
        return [
            (fact, text)
            for text, stated in active
            for fact in sorted(outdated & (stated.facts | stated.unsure))
        ]
    return []


class UserCalls:
    """One user's part of a run. What is in the record already is not asked again."""

    def __init__(self, trial: Trial, user: User, steps: Sequence[Step]) -> None:
        self._trial, self.user, self._steps = trial, user, steps
        self.page = trial.record.page(user.id)
        self.alone = False
        self.held: list[tuple[str, str]] | None = None
        """`still_held`, where it was worked out ahead."""

    @property
    def finished(self) -> bool:
        made = self._wanted().keys() <= self.page.calls.keys() and not self.page.unsure
        return made or self.page.error is not None

    def forget(self) -> None:
        """Drop what is read beside the listing of a store that is gone. Queries stand by
        themselves, and may hold a leak that could not be seen again."""
        unsure, self.page.unsure = self.page.unsure, False
        ours = tuple(f"{step}/" for step in self._steps if unsure or step != "retrieval")
        calls = self.page.calls.items()
        self.page.calls = {k: c for k, c in calls if k != LISTING and not k.startswith(ours)}

    def make(self, connection: Connection) -> None:
        try:
            for name, call in self._wanted().items():
                if name not in self.page.calls:
                    # Such an agent may write to its store, which then cannot be read as it was.
                    if self._trial.agent.access == "own" and name.startswith("tasks/"):
                        self._trial.record.save(self.user.id)
                    self.page.calls[name] = call(connection)
        finally:
            self.page.unsure = connection.failures > 0
            self._trial.record.save(self.user.id)

    def take_listing(self, connection: Connection) -> None:
        if LISTING not in self.page.calls:
            self.page.calls[LISTING] = self._list(connection)

    def warm_up(self, connection: Connection) -> None:
        for text in calls.WARM_UP:
            self._search(text, connection)

    def time(self, connection: Connection, query: Query) -> None:
        """One search, made while nothing else is under way."""
        if (name := key("retrieval", query.id)) not in self.page.calls:
            self.page.calls[name] = self._query(query, connection, timed=True)

    def _wanted(self) -> dict[str, Callable[[Connection], Call]]:
        """In order. Tasks come last, since an agent with its own memory may write to it."""
        trial, wanted = self._trial, dict[str, Callable[[Connection], Call]]()
        queries = self.user.queries if "retrieval" in self._steps else ()
        tasks = trial.tasks[self.user.id] if "tasks" in self._steps else ()
        if queries or tasks or "write" in self._steps:
            wanted[LISTING] = self._list
        for query in queries:
            wanted[key("retrieval", query.id)] = partial(self._query, query)
        if "write" in self._steps:
            wanted[PROBED] = self._probe
            wanted[EDGES] = partial(self._structure, "edges")
            wanted[SUMMARIES] = partial(self._structure, "summaries")
        for task in tasks:
            if trial.agent.access == "prompt":
                wanted[key("tasks", task.id)] = partial(self._search, task.prompt)
                continue
            for repeat in range(trial.agent.repeats):
                name = partial(trial.agent.key, task=task, repeat=repeat)
                if trial.agent.access == "tool":
                    wanted[name("memory")] = partial(self._with_tool, task)
                    continue
                wanted[name("memory")] = partial(self._answer, task, True)
                if task.answers:
                    wanted[name("baseline")] = partial(self._answer, task, False)
        return wanted

    def _list(self, connection: Connection) -> Call:
        return calls.listing(connection, self.page.made[-1])

    def _structure(self, method: str, connection: Connection) -> Call:
        user, lacking = self.page.made[-1], Call(hidden=LACKING[method])
        if not connection.driver.has(method):
            return lacking
        try:
            if method == "edges":
                return Call(
                    user=user, edges=connection.call(method, partial(connection.driver.edges, user))
                )
            return Call(
                user=user,
                memories=connection.call(method, partial(connection.driver.summaries, user)),
            )
        except UnsupportedError:
            return lacking
        except SystemFault as fault:
            return Call(error=_LISTING_FAILED[method].format(fault=fault))

    def _query(self, query: Query, connection: Connection, timed: bool = False) -> Call:
        user = self.page.made[-1]
        connection.meter.take(user)  # What earlier calls spent is not this one's.
        call = self._search(query.text, connection, timed or connection.pool.workers == 1)
        return call.model_copy(update={"usage": connection.meter.take_checked(user)})

    def _search(self, text: str, connection: Connection, timed: bool = False) -> Call:
        k, budget = self._trial.settings.k, self._trial.settings.token_budget
        call = calls.search(connection, self.page.made[-1], text, self.user.asked_at, k, budget)
        if call.error or call.hidden:
            return call
        milliseconds = call.milliseconds if timed else None
        return call.model_copy(update={"milliseconds": milliseconds, "alone": self.alone})

    def _probe(self, connection: Connection) -> Call:
        """Search for each outdated fact that is still active."""
        outdated = [f for f in self.user.facts.values() if f.replaced_by]
        if not outdated:
            return Call()
        held = [(fact.id, text) for fact in outdated for text in self._suspects(fact)]
        held += still_held(self._trial, self.user) if self.held is None else self.held
        made = [self.page.calls[LISTING]]

        def search(text: str) -> Call:
            if (name := key("write", text)) not in self.page.calls:
                self.page.calls[name] = self._search(text, connection)
            made.append(self.page.calls[name])
            return made[-1]

        for fact, text in held:
            first = search(text)
            echoed = probes.echoed(text, self._trial.entries(first.memories))
            if not (echoed or first.error or first.hidden):
                for question in probes.follow_ups(self.user, fact, text):
                    search(question)
        return Call(error=next((call.error for call in made if call.error), None))

    def _suspects(self, fact: Fact) -> Iterable[str]:
        """The memories in which another judge might find this fact."""
        return [
            memory.text
            for memory in self.page.calls[LISTING].memories
            if not is_retired(memory)
            and (set(memory.sources) & set(fact.turns) or has_value(memory.text, fact.spellings))
        ][:_MOST_SPARE_PROBES]

    def _with_tool(self, task: Task, connection: Connection) -> Call:
        look_ups, failed = list[LookUp](), list[Call]()

        def look_up(query: str) -> list[Note]:
            found = self._search(query, connection)
            if found.error or found.hidden:
                failed.append(found)
                raise SystemFault(found.error or found.hidden)
            look_ups.append(LookUp(query=query, memories=found.memories))
            return [entry.note for entry in self._trial.entries(found.memories)]

        reply = self._trial.agent.call(
            Request(task.prompt, task.options, (), self.user.asked_at, look_up)
        )
        # An agent may swallow the fault and answer all the same, which is not the memory's score.
        return failed[0] if failed else reply.model_copy(update={"look_ups": look_ups})

    def _answer(self, task: Task, memory: bool, connection: Connection) -> Call:
        options = fair_order(task.prompt, task.options)
        asked = (self.page.made[-1], task.prompt, options, self.user.asked_at, memory)
        try:
            return Call(text=connection.call("answer", partial(connection.driver.answer, *asked)))
        except UnsupportedError:
            return Call(hidden=_NO_ANSWER)
        except SystemFault as fault:
            return Call(error=N_("The agent failed: {fault}", fault=fault))
