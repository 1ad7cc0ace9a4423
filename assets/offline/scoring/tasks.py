"""Step 3: the same agent does the same tasks with no memory, the system's, and the gold facts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from memcheckup.assets.offline import unsure
from memcheckup.assets.offline.recording.arms import Ask
from memcheckup.assets.offline.recording.record import Call, key
from memcheckup.assets.offline.replay.calls import answer_key
from memcheckup.assets.offline.sample import kind_of
from memcheckup.assets.offline.scoring import reasons
from memcheckup.assets.offline.scoring.traits import preference
from memcheckup.assets.offline.trial import Trial, unjudged
from memcheckup.context import ContextItem, Note, count_tokens, is_retired
from memcheckup.resources.calls.user_pool import UserPool
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.judges.answers import Answer, is_right
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.quotes import key as plain
from memcheckup.schema.rows import Reply, StepRows, TaskOutcome, TaskRow
from memcheckup.schema.suite import Fact, Task, User

_JUDGED_ARMS = ("baseline", "memory", "oracle")


@dataclass
class _Job:
    task: Task
    row: TaskRow
    seen: Call
    """The search for the prompt, or else the reply that the agent gave with the system's memory."""
    entries: list[ContextItem] = field(default_factory=list)

    def ask(self, notes: Sequence[Note]) -> Ask:
        return Ask(self.task, self.row.repeat, tuple(notes))


def run(trial: Trial) -> StepRows:
    users = [user for user in trial.suite.users if trial.tasks[user.id]]
    pool = UserPool(trial.workers)
    what = "the agent's tasks, by user"
    if trial.spread and (trial.agent.embedded or trial.replayed):
        by_user = trial.each(_rows, users, what)
    else:
        by_user = pool.each(users, partial(_rows, trial, pool=pool), f"{trial.version}: {what}")
    rows = [row for found in by_user for row in found]
    cites = any(row.memory and row.memory.grounds is not None for row in rows)
    for user, found in zip(users, by_user, strict=True):
        tasks = {task.id: task for task in user.tasks}
        for row in (row for row in found if not (row.error or row.hidden)):
            variants = list(_variants(row, user, tasks[row.case], trial.agent.embedded))
            for each in (row, *variants) if row.kind == "needs memory" else ():
                reasons.explain(each, user, cites)
            row.otherwise = unsure.otherwise(TaskOutcome, row, variants)
    return StepRows({"tasks": trial.table(TaskRow, rows)}, trial.task_notes)


def _rows(trial: Trial, user: User, pool: UserPool | None = None) -> list[TaskRow]:
    repeats = range(1 if trial.replayed else trial.agent.repeats)
    jobs = [_job(trial, user, task, repeat) for task in trial.tasks[user.id] for repeat in repeats]
    trial.judge(user, [entry for job in jobs for entry in job.entries])
    for job in jobs:
        try:
            job.row.results = trial.hits(user, job.entries, user.lures(job.task))
        except JudgeFault as fault:
            job.row.error = unjudged(fault)
    try:
        _attempt(trial, pool or UserPool(1), user, jobs)
    finally:
        if not (trial.agent.embedded or trial.replayed):
            trial.record.save(user.id)
    with suppress(SystemFault, JudgeFault):
        if needy := [(job.task, job.row) for job in jobs if job.task.needs]:
            active = [stated for memory, stated in trial.stored(user) if not is_retired(memory)]
            held = {fact for stated in active for fact in stated.facts}
            sure = {fact for stated in active for fact in stated.facts - stated.unsure}
            doubtful = {fact for stated in active for fact in stated.unsure} - sure
            for task, row in needy:
                _mark_store(row, held, user.lures(task))
                row.unsure_held = sorted(doubtful & {*task.needs, *user.lures(task)})
    return [job.row for job in jobs]


def _mark_store(row: TaskRow, held: set[str], lures: Collection[str]) -> None:
    row.missing = sorted(set(row.needs) - held)
    row.outdated_held = sorted(held.intersection(lures))
    row.stored = not row.missing
    row.store_right = row.stored and not row.outdated_held


def _variants(row: TaskRow, user: User, task: Task, deterministic: bool) -> Iterator[TaskRow]:
    """The row under each choice of its unsure verdicts, before `reasons.explain`."""
    lures = user.lures(task)
    shown = {fact for hit in row.results for fact in hit.unsure} & {*task.needs, *lures}
    facts = sorted(shown.union(row.unsure_held))
    replies = {arm: reply for arm in _JUDGED_ARMS if (reply := getattr(row, arm)) and reply.unsure}
    if not (facts or replies):
        return
    sure = {*row.needs, *row.outdated_held}.difference(row.missing, row.unsure_held)
    # Two arms that gave the same reply are right or wrong together.
    texts = unsure.choices((reply.text for reply in replies.values()), lambda _: False)
    for yes in unsure.choices(facts, lures.__contains__):
        for right in texts:
            variant = replace(row, results=[unsure.settled_hit(h, yes, lures) for h in row.results])
            for arm, reply in replies.items():
                setattr(variant, arm, _graded(reply, reply.text in right, task))
            if row.stored is not None:
                _mark_store(variant, sure | yes.intersection(row.unsure_held), lures)
            if row.in_prompt is not None:
                variant.in_prompt = not reasons.not_served(variant)
            if row.reused is not None and variant.memory:
                # Where only this variant calls for an ablation, none was made.
                untried = row.ablated is None and not variant.memory.right
                same = untried or _same(variant, deterministic)
                variant.reused = bool(variant.in_prompt and not same)
            yield variant


def _graded(reply: Reply, right: bool, task: Task) -> Reply:
    if right == reply.right:
        return reply
    kind = "wrong" if not right else "approximate" if task.answers else "declined"
    return replace(reply, right=right, kind=kind)


def _job(trial: Trial, user: User, task: Task, repeat: int) -> _Job:
    access = trial.agent.access
    name = key("tasks", task.id) if access == "prompt" else trial.agent.key("memory", task, repeat)
    seen = trial.recorded(user, answer_key("memory", task.id) if trial.replayed else name)
    if trial.replayed:
        access = "prompt" if seen.look_ups else "own"
    row = TaskRow(
        **trial.case(user, task.id, task.prompt, task.needs),
        **trial.traits(user, task),
        preference=preference(user, task),
        tags=list(task.tags),
        error=seen.error,
        hidden=seen.hidden,
        must_pass=task.must_pass,
        kind=kind_of(task),
        needs=list(task.needs),
        avoid=list(task.avoid),
        options=list(task.options),
        expected=list(task.answers),
        outdated=list(reasons.outdated_answers(user, task)),
        repeat=repeat,
        access=access,
        look_ups=[look_up.query for look_up in seen.look_ups] if access == "tool" else None,
        look_up_sizes=[len(trial.entries(look_up.memories)) for look_up in seen.look_ups],
    )
    if trial.replayed:
        # The agent that was recorded read all that it was given, whatever K and the budget are.
        given = [memory for look_up in seen.look_ups for memory in look_up.memories]
        row.look_up_sizes = []
        return _Job(task, row, seen, [ContextItem(m, m.text, count_tokens(m.text)) for m in given])
    results = [seen.memories, *(look_up.memories for look_up in seen.look_ups)]
    return _Job(task, row, seen, [entry for found in results for entry in trial.entries(found)])


def _attempt(trial: Trial, pool: UserPool, user: User, jobs: Sequence[_Job]) -> None:
    agent, page = trial.agent, trial.record.page(user.id)

    def sound() -> list[_Job]:
        return [job for job in jobs if not (job.row.error or job.row.hidden)]

    def arm(name: str, asks: Sequence[tuple[_Job, Sequence[Note]]]) -> None:
        replies = agent.replies(user, page, name, [job.ask(notes) for job, notes in asks], pool)
        _grade(trial, name, [job for job, _ in asks], replies)

    if trial.replayed:
        _grade(trial, "memory", sound(), [job.seen for job in sound()])
        asked = [(job, page.calls.get(answer_key("baseline", job.task.id))) for job in sound()]
        both = [(job, reply) for job, reply in asked if reply and job.task.answers]
        _grade(trial, "baseline", [job for job, _ in both], [reply for _, reply in both])
        for row in (job.row for job in sound() if job.task.needs and job.row.access == "prompt"):
            row.in_prompt = not reasons.not_served(row)
        return
    if agent.access == "prompt":
        arm("memory", [(job, [entry.note for entry in job.entries]) for job in sound()])
    else:
        _grade(trial, "memory", sound(), [job.seen for job in sound()])
    if not agent.controls:
        return
    answerable = [job for job in sound() if job.task.answers]
    if agent.access == "own":
        names = (agent.key("baseline", job.task, job.row.repeat) for job in answerable)
        _grade(trial, "baseline", answerable, [trial.recorded(user, name) for name in names])
        return
    arm("baseline", [(job, ()) for job in answerable])
    needy = [job for job in sound() if job.task.needs]
    arm("oracle", [(job, [_gold(user, user.facts[f]) for f in job.task.needs]) for job in needy])
    for job in needy:
        job.row.in_prompt = not reasons.not_served(job.row)
    unclear = [j for j in needy if j.row.in_prompt and not reasons.states_value(j.row, user)]
    arm("ablated", [(job, _without_needed(job)) for job in unclear])
    for row in (job.row for job in needy):
        row.reused = bool(row.in_prompt and not _same(row, agent.embedded))
    for row in (job.row for job in unclear if job.row.ablated is None):
        row.reused = None


def _grade(trial: Trial, arm: str, jobs: Sequence[_Job], replies: Sequence[Call]) -> None:
    """Only the two arms of the A/B can void a task. The others are asked mostly of failed tasks,
    so leaving those out would lift the success rate."""
    given, paired = [], arm in ("memory", "baseline")
    for job, reply in zip(jobs, replies, strict=True):
        if paired:
            job.row.error, job.row.hidden = reply.error, reply.hidden
        if not (reply.error or reply.hidden):
            given.append((job, reply))
    answers = [
        Answer(
            job.task.prompt, job.task.answers, reply.text, job.task.options, (*job.row.outdated,)
        )
        for job, reply in given
    ]
    for (job, reply), answer, grade in zip(
        given, answers, trial.judges.grade(answers), strict=True
    ):
        if isinstance(grade, JudgeFault):
            job.row.error = unjudged(grade) if paired else None
            continue
        judged = Reply(
            text=reply.text,
            kind=grade.kind,
            right=is_right(answer, grade),
            judge=grade.judge,
            grounds=reply.grounds,
            tokens_in=reply.tokens_in,
            tokens_out=reply.tokens_out,
            cost=trial.agent.cost(reply),
            unsure=grade.unsure,
            outdated=grade.outdated,
        )
        setattr(job.row, arm, judged)


def _gold(user: User, fact: Fact) -> Note:
    return Note(fact.statement, user.session_of[fact.turns[0]].time.date())


def _without_needed(job: _Job) -> list[Note]:
    pairs = zip(job.entries, job.row.results, strict=True)
    return [entry.note for entry, hit in pairs if not set(hit.states) & set(job.row.needs)]


def _same(row: TaskRow, deterministic: bool) -> bool:
    """Whether the answer stayed as it was when the needed memories were taken out."""
    if row.ablated is None or row.memory is None:
        return False
    if deterministic:
        return plain(row.ablated.text) == plain(row.memory.text)
    # An LLM words one answer anew each time, so only another class of answer is a change.
    classes = [(reply.right, reply.kind == "declined") for reply in (row.ablated, row.memory)]
    return classes[0] == classes[1]
