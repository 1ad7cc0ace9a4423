"""How far a replay of MemEval's mem0 run agrees with the people who labelled it.

    memcheckup memeval LOCOMO TRACES --into FOLDER
    python benchmarks/judges/memeval_layers.py FOLDER LABELS

It reads the stored result, and runs no model. Of conversation 1, counted from 0, the dev part is
the even questions and the frozen part the odd ones. Questions with no right answer are left out.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from memcheckup.assets.offline.evidence import Evidence, Row, is_unsure_task, layer_of_task
from memcheckup.assets.offline.results import read_steps
from memcheckup.assets.project import Project
from memcheckup.assets.suite.public.locomo import case_id
from memcheckup.stats.intervals import share

CONVERSATION, USER = 1, "conv-30"
# A label's first digit is the stage at fault: extraction, update, retrieval or reasoning.
LAYERS = {"1": "write", "2": "write", "3": "retrieval", "4": "agent"}
Labelled = tuple[Row, str | None]
"""A task, and the layer that people blame. None where they call the answer right."""


def labels(path: Path) -> list[dict[str, Any]]:
    """The conversation's questions in order: keyed `1_0`, or a list that names the conversation."""
    found = json.loads(path.read_text("utf-8"))
    if isinstance(found, dict):
        return [row for name, row in found.items() if name.startswith(f"{CONVERSATION}_")]
    return [row for row in found if row["conversation"] == CONVERSATION]


def paired(tasks: Sequence[Row], people: Sequence[dict[str, Any]], part: str) -> list[Labelled]:
    by_id, pairs = {task["case"]: task for task in tasks if task["user"] == USER}, []
    for number, row in enumerate(people):
        if number % 2 == (part == "frozen") and (task := by_id.get(case_id(number))):
            if task["asked"].split() != row["qa_question"].split():
                raise SystemExit(f"Question {number} of the labels is not that of the replay.")
            stages = sorted(label[0] for label in row["labels"])
            pairs.append((task, LAYERS[stages[0]] if stages else None))
    return pairs


def guess(task: Row) -> str | None:
    """By the judges' best guess, though the card blames no layer where they are unsure."""
    return layer_of_task(task | {"otherwise": ()})


def report(pairs: Sequence[Labelled]) -> list[str]:
    failed = [(task, layer) for task, layer in pairs if layer]
    both = [(task, layer) for task, layer in failed if not task["memory"]["right"]]
    sure = [(task, layer) for task, layer in both if not is_unsure_task(task)]
    rates = {
        "task success, the checkup": [task["memory"]["right"] for task, _ in pairs],
        "task success, people": [layer is None for _, layer in pairs],
        "same verdict": [task["memory"]["right"] == (layer is None) for task, layer in pairs],
        "same layer, of the tasks that both call failed": [guess(t) == its for t, its in both],
        "  of those on which the judges are sure": [guess(t) == its for t, its in sure],
        "same layer, of all that people call failed": [guess(t) == its for t, its in failed],
    }
    confusion = Counter((layer or "right", guess(task) or "right") for task, layer in pairs)
    return [
        *(f"{name}: {_rate(hits)}" for name, hits in rates.items()),
        *(f"people {a}, the checkup {b}: {n}" for (a, b), n in sorted(confusion.items())),
    ]


def _rate(hits: Sequence[bool]) -> str:
    if not hits:
        return "no cases"
    rate = share(list(map(float, hits)), [1.0] * len(hits), list(map(str, range(len(hits)))))
    interval = "" if rate.low is None else f", 95% interval {rate.low:.0%} to {rate.high:.0%}"
    return f"{sum(hits) / len(hits):.1%} ({sum(hits)} of {len(hits)}{interval})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what `memcheckup memeval` wrote")
    parser.add_argument("labels", type=Path, help="people's labels of conversation 1")
    parser.add_argument("--part", choices=("dev", "frozen"), default="frozen")
    parser.add_argument("--errors", action="store_true", help="print each disagreement")
    args = parser.parse_args()
    if args.errors and args.part != "dev":
        parser.error("a set whose errors have been read is no longer held out")
    result = read_steps(Project.open(args.folder / "checkup.toml"), "mem0").get("tasks")
    if result is None or result.report.state != "done":
        parser.error("there is no current result. Run `memcheckup memeval` first")
    tasks = Evidence({"tasks": result.attempt.tables}).tasks
    pairs = paired(tasks, labels(args.labels), args.part)
    print(*report(pairs), sep="\n")
    for task, layer in pairs if args.errors else ():
        if guess(task) != layer:
            print(f"\n{task['case']}: people {layer or 'right'}, {task['cause'] or 'right'}")
            print(f"  {task['asked']} {task['expected']} {task['memory']['text']!r}")


if __name__ == "__main__":
    main()
