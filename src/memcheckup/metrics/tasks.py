"""Step 3: does the agent do better with this memory than with none?"""

from functools import partial

import polars as pl

from memcheckup.metrics.measures import Difference, OfflineMetric, Share

_metric = partial(OfflineMetric, step="tasks", layer="agent")
_NEEDS_MEMORY = pl.col("kind") == "needs memory"
_NO_TASKS = "The suite has no tasks that need memory."
_share = partial(Share, table="tasks", where=_NEEDS_MEMORY, if_none=_NO_TASKS)


def right(arm: str) -> pl.Expr:
    return pl.col(arm).struct.field("right")


METRICS = (
    _metric(
        id="baseline_success",
        label="Task success, no memory",
        label_zh="任务成功率（无记忆）",
        definition="Tasks done with an empty context ÷ tasks that need memory.",
        remedy="If it is high, the tasks can be guessed: write ones that only memory decides.",
        measure=_share(of=right("baseline")),
        better="neither",
    ),
    _metric(
        id="task_success",
        label="Task success",
        label_zh="任务成功率",
        definition="Tasks done with the system's memory ÷ tasks that need memory.",
        remedy="Start with the most common cause among the failed tasks.",
        measure=_share(of=right("memory")),
        headline=True,
        gated=True,
    ),
    _metric(
        id="oracle_success",
        label="Task success, gold facts",
        label_zh="任务成功率（标准记忆）",
        definition="Tasks done with the gold facts as context ÷ tasks that need memory.",
        remedy="If it is low, the agent is the limit, and no memory can lift it.",
        measure=_share(of=right("oracle")),
    ),
    _metric(
        id="task_gain",
        label="Task gain",
        label_zh="任务增益",
        definition="Task success with the system's memory − with none, on the same tasks.",
        remedy="Start with the most common cause among the failed tasks.",
        measure=Difference(
            table="tasks",
            of=right("memory"),
            less=right("baseline"),
            where=_NEEDS_MEMORY,
            if_none=_NO_TASKS,
        ),
        unit="points",
        line_rule="gain",
        headline=True,
    ),
    _metric(
        id="reuse_rate",
        label="Reuse",
        label_zh="记忆复用率",
        definition="Tasks where the needed memory was in the prompt, and the answer states its "
        "value or changes without it ÷ tasks that need memory.",
        remedy="Improve retrieval, or move the memories nearer to the task in the prompt.",
        measure=_share(of=pl.col("reused")),
        headline=True,
    ),
    _metric(
        id="memory_harm",
        label="Memory harm",
        label_zh="记忆干扰",
        definition="Success without memory − success with it, on tasks that need none.",
        remedy="Return nothing when nothing is relevant, and let the request outrank memory.",
        measure=Difference(
            table="tasks",
            of=right("baseline"),
            less=right("memory"),
            where=pl.col("kind") == "needs none",
            if_none="Every task in the suite needs memory.",
        ),
        better="lower",
        unit="points",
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
    ),
)
