"""How well the embedded agent cites, given a task's gold facts among the user's other facts."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.context import Note
from memcheckup.resources.agents.base import Request
from memcheckup.resources.agents.embedded.agent import EmbeddedAgent
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.suite import Task, User

NOTES = 5


def case(user: User, task: Task) -> tuple[Request, set[int]]:
    """The request, and where the needed facts are in its context."""
    rng = random.Random(task.prompt)
    outdated = {old for fact in user.facts for old in user.outdated(fact)}
    others = sorted(set(user.facts) - set(task.needs) - outdated)
    shown = [*task.needs, *rng.sample(others, NOTES - len(task.needs))]
    rng.shuffle(shown)
    facts = [user.facts[name] for name in shown]
    notes = [Note(f.statement, user.session_of[f.turns[0]].time.date()) for f in facts]
    return Request(task.prompt, task.options, tuple(notes)), set(map(shown.index, task.needs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    args = parser.parse_args()
    agent = EmbeddedAgent(Models(cache=args.cache and Cache(args.cache)))
    users = read_suite(find_suite("builtin:core", Path())).users
    print("| language | right | cite every needed fact | other notes cited | grounds suffice |")
    print("|---" * 5 + "|")
    for language in ("en", "zh"):
        tasks = [(u, t) for u in users if u.language == language for t in u.tasks if t.needs]
        cases = [case(*pair) for pair in tasks]
        responses = agent.respond([request for request, _ in cases])
        right = [
            (request, needed, response)
            for (request, needed), response, (_, task) in zip(cases, responses, tasks, strict=True)
            if response.text in task.answers
        ]
        whole = sum(needed <= set(it.grounds) for _, needed, it in right)
        stray = sum(len(set(it.grounds) - needed) for _, needed, it in right)
        others = sum(NOTES - len(needed) for _, needed, _ in right)
        again = agent.respond(
            [replace(r, context=tuple(r.context[at] for at in it.grounds)) for r, _, it in right]
        )
        same = sum(a.text == it.text for a, (_, _, it) in zip(again, right, strict=True))
        cells = [(len(right), len(tasks)), (whole, len(right)), (stray, others), (same, len(right))]
        print(f"| {language} |", " | ".join(f"{part}/{of}" for part, of in cells), "|")


if __name__ == "__main__":
    main()
