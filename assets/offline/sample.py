"""Which of a suite's tasks are set."""

import math
from typing import Literal

from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.schema.suite import Suite, Task
from memcheckup.settings.model import TaskSettings

Kind = Literal["needs memory", "needs none", "unanswerable"]
_KINDS: tuple[Kind, ...] = ("needs memory", "needs none", "unanswerable")


def sample(suite: Suite, settings: TaskSettings) -> tuple[dict[str, list[Task]], tuple[str, ...]]:
    """Each user's tasks. A sample takes `size` that need memory, a like share of the rest,
    and every task that must pass."""
    size = settings.sample or suite.default_task_sample
    groups = [
        [(user.id, task.id) for user in suite.users for task in user.tasks if kind_of(task) == kind]
        for kind in _KINDS
    ]
    total = len(groups[0])
    if size is None or size >= total:
        return {user.id: list(user.tasks) for user in suite.users}, ()
    drawn = {(user.id, task.id) for user in suite.users for task in user.tasks if task.must_pass}
    for group in groups:
        shuffled = sorted(group, key=lambda case: digest(settings.seed, case))
        drawn.update(shuffled[: math.ceil(len(group) * size / total)])
    note = N_(
        "A sample of {size} of the {total:,} tasks that need memory, with seed {seed}.",
        size=size,
        total=total,
        seed=settings.seed,
    )
    return {u.id: [t for t in u.tasks if (u.id, t.id) in drawn] for u in suite.users}, (note,)


def kind_of(task: Task) -> Kind:
    if not task.answers:
        return "unanswerable"
    return "needs memory" if task.needs else "needs none"
