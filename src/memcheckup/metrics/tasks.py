"""Step 3: does the agent do better with this memory than with none?"""

from functools import partial

import polars as pl

from memcheckup.metrics.declaration import Breakdown
from memcheckup.metrics.measures import Difference, OfflineMetric, Share

_metric = partial(OfflineMetric, step="tasks", layer="agent")
NEEDS_MEMORY = pl.col("kind") == "needs memory"
_NEEDS_NONE = pl.col("kind") == "needs none"
_ALL_NEED_MEMORY = "Every task in the suite needs memory."
_NO_TASKS = "The suite has no tasks that need memory."
_INSIDE = "The agent keeps its own memory, so what it is given cannot be seen or chosen."
_NO_CHOICE = "It needs an agent that can be asked with memories of our choosing."
_NO_BASELINE = "The recording has no answers that were given without memory."
_NO_GROUNDS = "It needs an agent that cites its grounds."
_NO_LISTING = "It needs a system that lists what it stores."
_share = partial(Share, table="tasks", where=NEEDS_MEMORY, if_none=_NO_TASKS)


def right(arm: str) -> pl.Expr:
    return pl.col(arm).struct.field("right")


METRICS = (
    _metric(
        id="baseline_success",
        label="Task success, no memory",
        label_zh="任务成功率（无记忆）",
        definition="Tasks done with an empty context ÷ tasks that need memory.",
        remedy="If it is high, the tasks can be guessed: write ones that only memory decides.",
        measure=_share(of=right("baseline"), if_unseen=_NO_BASELINE),
        better="neither",
        judges=("answer",),
    ),
    _metric(
        id="task_success",
        label="Task success",
        label_zh="任务成功率",
        gloss="tasks that the agent gets right",
        definition="Tasks done with the system's memory ÷ tasks that need memory.",
        remedy="Start with the most common cause among the failed tasks.",
        measure=_share(of=right("memory")),
        headline=True,
        gated=True,
        judges=("answer",),
        counts="tasks that need memory",
        traced_as="tasks",
        breakdown=Breakdown(),
        in_experiments="deciding",
        compare_axis="tasks",
    ),
    _metric(
        id="oracle_success",
        label="Task success, gold facts",
        label_zh="任务成功率（标准记忆）",
        definition="Tasks done with the gold facts as context ÷ tasks that need memory.",
        remedy="If it is low, the agent is the limit, and no memory can lift it.",
        measure=_share(of=right("oracle"), if_unseen=_NO_CHOICE),
        judges=("answer",),
        requires=("prompt",),
    ),
    _metric(
        id="task_gain",
        label="Task gain",
        label_zh="任务增益",
        gloss="more tasks right than with no memory",
        definition="Task success with the system's memory − with none, on the same tasks.",
        remedy="Start with the most common cause among the failed tasks.",
        measure=Difference(
            table="tasks",
            of=right("memory"),
            less=right("baseline"),
            if_unseen=_NO_BASELINE,
            where=NEEDS_MEMORY,
            if_none=_NO_TASKS,
        ),
        unit="points",
        line_rule="gain",
        headline=True,
        judges=("answer",),
        counts="tasks that need memory",
        traced_as="tasks",
        breakdown=Breakdown(under="task_success"),
    ),
    _metric(
        id="reuse_rate",
        label="Reuse",
        label_zh="记忆复用率",
        gloss="answers that use the needed memory",
        definition="Tasks where the needed memory was in the prompt, and the answer states its "
        "value or changes without it ÷ tasks that need memory.",
        remedy="Improve retrieval, or move the memories nearer to the task in the prompt.",
        measure=_share(of=pl.col("reused"), if_unseen=_NO_CHOICE),
        headline=True,
        counts="tasks that need memory",
        requires=("prompt",),
        traced_as="tasks",
    ),
    _metric(
        id="strict_success",
        label="Strict success",
        label_zh="严格成功率",
        definition="Tasks where the decision is right, the store is in the right state, memory "
        "was consulted, and every needed memory is cited ÷ tasks that need memory. Where memory "
        "is put in the prompt, consulting is left out.",
        remedy="Start with the lowest of its parts.",
        measure=_share(
            of=pl.col("strict"),
            if_unseen="It needs a system that lists what it stores, and an agent that cites.",
        ),
        counts="tasks that need memory",
        requires=("listing", "prompt"),
        traced_as="tasks",
        diagnosis_section="strict",
    ),
    _metric(
        id="store_state_rate",
        label="Store in the right state",
        label_zh="存储状态正确率",
        definition="Tasks where active memories state every needed fact, and none that those "
        "replaced or that the task must avoid ÷ tasks that need memory.",
        remedy="Extract every fact of a sentence, and retire the memory that a new one replaces.",
        measure=_share(of=pl.col("store_right"), if_unseen=_NO_LISTING),
        layer="write",
        judges=("fact",),
        either_error_harms=True,
        requires=("listing",),
        diagnosis_section="strict",
    ),
    _metric(
        id="consultation_rate",
        label="Memory consulted",
        label_zh="记忆查询率",
        definition="Tasks where the agent searched its memory before it decided ÷ tasks that "
        "need memory.",
        remedy="Say in the prompt when to search, or put the memories in the prompt.",
        measure=_share(
            of=pl.col("consulted"), if_unseen="It needs an agent that has memory as a tool."
        ),
        judges=(),
        requires=("prompt", "memory tool"),
        diagnosis_section="strict",
    ),
    _metric(
        id="grounding_rate",
        label="Needed memories cited",
        label_zh="依据引用率",
        definition="Tasks where every needed fact is among the grounds that the reply cites ÷ "
        "tasks that need memory.",
        remedy="Improve retrieval, and have the agent name the memories that it relies on.",
        measure=_share(of=pl.col("grounded"), if_unseen=_NO_GROUNDS),
        judges=("fact",),
        requires=("prompt",),
        diagnosis_section="strict",
    ),
    _metric(
        id="luck_rate",
        label="Right by luck",
        label_zh="侥幸答对率",
        definition="Tasks that are right on outdated grounds, or with no look-up ÷ tasks that "
        "need memory.",
        remedy="Retire outdated memories, and have the agent search before it decides.",
        measure=_share(
            of=pl.when(pl.col("access") != "own").then(pl.col("luck").is_not_null()),
            if_unseen=_INSIDE,
        ),
        better="lower",
        requires=("prompt",),
        diagnosis_section="strict",
    ),
    _metric(
        id="memory_harm",
        label="Memory harm",
        label_zh="记忆干扰",
        gloss="tasks lost to a distracting memory",
        definition="Success without memory − success with it, on tasks that need none.",
        remedy="Return nothing when nothing is relevant, and let the request outrank memory.",
        measure=Difference(
            table="tasks",
            of=right("baseline"),
            less=right("memory"),
            if_unseen=_NO_BASELINE,
            where=_NEEDS_NONE,
            if_none=_ALL_NEED_MEMORY,
        ),
        better="lower",
        unit="points",
        gated=True,
        # The arm with no memory is the same for two versions, and would only add its noise.
        gate_measure=_share(of=~right("memory"), where=_NEEDS_NONE, if_none=_ALL_NEED_MEMORY),
        judges=("answer",),
        counts="tasks that need none",
        breakdown=Breakdown(by=("tag",), instead_of="task_success"),
    ),
    _metric(
        id="wrong_recall_rate",
        label="Confidently wrong",
        label_zh="错误回忆率",
        definition="Answers that are wrong, and not declined ÷ answers, with the system's memory, "
        "on tasks that need it.",
        remedy="Drop weak and outdated results, and let the agent say that it does not know.",
        measure=_share(of=pl.col("memory").struct.field("kind") == "wrong"),
        better="lower",
        gated=True,
        judges=("answer",),
        counts="tasks that need memory",
        traced_as="tasks",
    ),
    _metric(
        id="decline_rate",
        label="Declines the unanswerable",
        label_zh="拒答率（任务）",
        definition="Tasks that the agent declines, with the system's memory ÷ tasks that have no "
        "right answer.",
        remedy="Drop weak results, and keep in each memory whom it is about.",
        measure=Share(
            table="tasks",
            of=right("memory"),
            where=pl.col("kind") == "unanswerable",
            if_none="Every task in the suite has a right answer.",
        ),
        gated=True,
        judges=("answer",),
        counts="unanswerable tasks",
        breakdown=Breakdown(by=("tag",), instead_of="task_success"),
    ),
)
