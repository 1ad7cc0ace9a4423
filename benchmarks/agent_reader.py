"""Compare the reader's prompts on LoCoMo. The file is not bundled: pass its path."""

import argparse
import random
from collections import Counter
from pathlib import Path
from statistics import mean

import bm25s

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.context import Note
from memcheckup.resources.agents.embedded import reader
from memcheckup.resources.agents.embedded.passages import passages
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.suite import Task, User
from memcheckup.text.segments import terms

BOTH_ENDS = "Question: {question}\n\n" + reader.PLAIN
PROMPTS = {
    "plain": (reader.PLAIN, reader.PLAIN),
    "both-ends": (BOTH_ENDS, BOTH_ENDS),
    "cautious": (reader.CAUTIOUS, reader.CAUTIOUS),
    "embedded": (reader.PLAIN, reader.CAUTIOUS),
}


def f1(reply: str, gold: str) -> float:
    ours, theirs = Counter(terms(reply)), Counter(terms(gold))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def contexts(user: User, task: Task) -> dict[str, list[Note]]:
    notes = {
        id_: Note(f"{turn.speaker}: {turn.text}", user.session_of[id_].time.date())
        for id_, turn in user.turns.items()
    }
    pool = list(notes.values())
    index = bm25s.BM25()
    index.index([terms(note.text) for note in pool], show_progress=False)
    top = (-index.get_scores(terms(task.prompt))).argsort(kind="stable")[:5]
    others = [note for id_, note in notes.items() if id_ not in task.needs]
    return {
        "oracle": [notes[id_] for id_ in task.needs],
        "BM25 top 5": [pool[at] for at in top],
        "5 random turns": random.Random(task.prompt).sample(others, 5),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo")
    parser.add_argument("--questions", type=int, default=40)
    parser.add_argument("--only", nargs="+", default=list(PROMPTS), choices=list(PROMPTS))
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    args = parser.parse_args()
    users = read_suite(find_suite(args.locomo, Path())).users[:3]
    pool = [(user, task) for user in users for task in user.tasks if task.answers]
    sample = random.Random(0).sample(pool, args.questions)
    arms = [(task, contexts(user, task)) for user, task in sample]
    models = Models(cache=args.cache and Cache(args.cache))
    print("| prompt | context | F1 | declined |\n|---|---|---|---|")
    for name in args.only:
        for arm in arms[0][1]:
            questions = [(task.prompt, passages(notes[arm], task.prompt)) for task, notes in arms]
            replies = [text for text, _ in reader.answer(models, questions, PROMPTS[name])]
            score = mean(f1(r, t.answers[0]) for r, (t, _) in zip(replies, arms, strict=True))
            declined = replies.count("I don't know")
            print(f"| {name} | {arm} | {score:.2f} | {declined}/{len(replies)} |", flush=True)


if __name__ == "__main__":
    main()
