"""Step 3: the same agent does the same tasks with no memory, the system's, and the gold facts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from memcheckup.context import Note, is_retired
from memcheckup.files import digest
from memcheckup.progress import track
from memcheckup.resources.agent import EmbeddedAgent, Request
from memcheckup.resources.judges.answers import Answer, AnswerJudge
from memcheckup.resources.judges.gold import key
from memcheckup.resources.offline.trial import Search, Trial
from memcheckup.resources.systems.host import SystemFault
from memcheckup.rows import Cause, Reply, StepRows, TaskRow
from memcheckup.settings.model import TaskSettings
from memcheckup.suites.model import Fact, Suite, Task, User
from memcheckup.text.values import has_value

Kind = Literal["needs memory", "needs none", "unanswerable"]
_KINDS: tuple[Kind, ...] = ("needs memory", "needs none", "unanswerable")


@dataclass(frozen=True)
class _Job:
    task: Task
    row: TaskRow
    notes: tuple[Note, ...]


def run(trial: Trial) -> StepRows:
    chosen, notes = sample(trial.suite, trial.settings.tasks)
    rows = []
    users = [user for user in trial.suite.users if chosen[user.id]]
    for user in track(users, f"{trial.version}: the agent's tasks, by user"):
        searches = [trial.search(user, task.prompt) for task in chosen[user.id]]
        trial.judge(user, searches)
        jobs = [_job(trial, user, *pair) for pair in zip(chosen[user.id], searches, strict=True)]
        _attempt(trial, user, [job for job in jobs if not job.row.error])
        rows += [job.row for job in jobs]
    return StepRows({"tasks": trial.table(TaskRow, rows)}, notes)


def sample(suite: Suite, settings: TaskSettings) -> tuple[dict[str, list[Task]], tuple[str, ...]]:
    """Each user's tasks. A sample takes `size` that need memory, and a like share of the rest."""
    size = settings.sample or suite.default_task_sample
    groups = [
        [(user.id, task.id) for user in suite.users for task in user.tasks if _kind(task) == kind]
        for kind in _KINDS
    ]
    total = len(groups[0])
    if size is None or size >= total:
        return {user.id: list(user.tasks) for user in suite.users}, ()
    drawn = set()
    for group in groups:
        shuffled = sorted(group, key=lambda case: digest(settings.seed, case))
        drawn.update(shuffled[: math.ceil(len(group) * size / total)])
    note = f"A sample of {size} of the {total:,} tasks that need memory, with seed {settings.seed}."
    return {u.id: [t for t in u.tasks if (u.id, t.id) in drawn] for u in suite.users}, (note,)


def _kind(task: Task) -> Kind:
    if not task.answers:
        return "unanswerable"
    return "needs memory" if task.needs else "needs none"


def _job(trial: Trial, user: User, task: Task, search: Search) -> _Job:
    outdated = [old for fact in task.needs for old in user.outdated(fact)]
    row = TaskRow(
        **trial.case(user, task.id, task.prompt, task.needs),
        tags=list(task.tags),
        error=search.error,
        kind=_kind(task),
        needs=list(task.needs),
        options=list(task.options),
        expected=list(task.answers),
        results=trial.hits(user, search, outdated),
    )
    return _Job(task, row, tuple(entry.note for entry in search.entries))


def _attempt(trial: Trial, user: User, jobs: Sequence[_Job]) -> None:
    def reply(arm: str, contexts: Sequence[tuple[_Job, Sequence[Note]]]) -> None:
        tasks = [job.task for job, _ in contexts]
        requests = [Request(job.task.prompt, job.task.options, tuple(c)) for job, c in contexts]
        texts = EmbeddedAgent(trial.models).answer(requests)
        answers = [
            Answer(t.prompt, t.answers, a, t.options) for t, a in zip(tasks, texts, strict=True)
        ]
        grades = AnswerJudge(trial.models).grade(answers)
        for (job, _), text, grade in zip(contexts, texts, grades, strict=True):
            wanted = ("exact", "approximate") if job.task.answers else ("declined",)
            setattr(
                job.row,
                arm,
                Reply(text=text, kind=grade.kind, right=grade.kind in wanted, judge=grade.judge),
            )

    needy = [job for job in jobs if job.task.needs]
    reply("memory", [(job, job.notes) for job in jobs])
    reply("baseline", [(job, ()) for job in jobs if job.task.answers])
    reply("oracle", [(job, [_gold(user, user.facts[f]) for f in job.task.needs]) for job in needy])
    for job in needy:
        job.row.in_prompt = not _not_served(job.row)
    unclear = [job for job in needy if job.row.in_prompt and not _states_value(job.row, user.facts)]
    reply("ablated", [(job, _without_needed(job)) for job in unclear])
    failed = [job.row for job in needy if job.row.memory and not job.row.memory.right]
    held = _held(trial, user) if any(not row.in_prompt for row in failed) else None
    for job in needy:
        row = job.row
        same = row.ablated and row.memory and key(row.ablated.text) == key(row.memory.text)
        row.reused = bool(row.in_prompt and not same)
    for row in failed:
        row.cause = _cause(row, user, held)


def _gold(user: User, fact: Fact) -> Note:
    return Note(fact.statement, user.session_of[fact.turns[0]].time.date())


def _not_served(row: TaskRow) -> set[str]:
    return set(row.needs) - {fact for hit in row.results for fact in hit.states}


def _without_needed(job: _Job) -> list[Note]:
    pairs = zip(job.notes, job.row.results, strict=True)
    return [note for note, hit in pairs if not set(hit.states) & set(job.row.needs)]


def _says(reply: Reply | None, fact: Fact) -> bool:
    """An evidence turn has no value of its own: the task's answer stands for it."""
    if reply is None:
        return False
    return has_value(reply.text, (fact.value, *fact.aliases)) if fact.value else reply.right


def _states_value(row: TaskRow, facts: Mapping[str, Fact]) -> bool:
    # A wrong choice can hold the value too: "peanut sauce", for a user who must avoid peanuts.
    right = row.memory is not None and row.memory.right
    return right and any(_says(row.memory, facts[fact]) for fact in row.needs)


def _held(trial: Trial, user: User) -> set[str] | None:
    try:
        stored = trial.stored(user)
    except SystemFault:
        return None
    return {fact for memory, stated in stored if not is_retired(memory) for fact in stated.facts}


def _cause(row: TaskRow, user: User, held: set[str] | None) -> Cause:
    lacking = _not_served(row)
    if held is not None and lacking - held:
        return "never stored"
    outdated = {old for fact in row.needs for old in user.outdated(fact)}
    served = outdated & {fact for hit in row.results for fact in hit.states}
    if any(_says(row.memory, user.facts[old]) for old in served):
        return "an outdated fact won"
    if lacking:
        return "not retrieved" if held is None else "stored but not retrieved"
    return "retrieved but not used" if row.oracle and row.oracle.right else "used but still wrong"
