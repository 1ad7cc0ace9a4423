"""Compare ways of choosing an option, on tasks that are in no bundled suite."""

import argparse
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import yaml

from memcheckup.context import Note
from memcheckup.resources.agents.base import Request
from memcheckup.resources.agents.embedded.agent import EmbeddedAgent
from memcheckup.resources.models.local import CONTRADICTION, ENTAILMENT, Models
from memcheckup.resources.store.cache import Cache
from memcheckup.text.normalize import is_chinese

DATA = Path(__file__).parent / "data"
ARMS = ("no memory", "five turns", "oracle", "needs none")
TODAY = date(2026, 6, 1)


@dataclass(frozen=True)
class Case:
    arm: str
    request: Request
    answer: str


def cases(names: Sequence[str], every: int) -> list[Case]:
    found = []
    for name in names:
        for task in yaml.safe_load((DATA / f"agent_tasks_{name}.yaml").read_text("utf-8"))[::every]:
            rng = random.Random(task["prompt"])
            earlier, noise = task.get("earlier", []), task["noise"]
            if name in ("en", "zh"):
                # These files put a fact's old value, where it has one, first in the noise.
                earlier, noise = noise[:1], noise[1:]
            turns = [Note(text, TODAY) for text in task["turns"]]
            turns += [Note(text, TODAY - timedelta(40)) for text in earlier]
            turns += [Note(text, TODAY + timedelta(rng.choice((-20, 20)))) for text in noise]
            turns = turns[:5]
            rng.shuffle(turns)
            oracle = [Note(text, TODAY) for text in task["facts"]]
            contexts = [[], turns, oracle, None] if oracle else [None, None, None, turns]
            found += [
                Case(
                    arm,
                    Request(task["prompt"], tuple(task["options"]), tuple(notes)),
                    task["answer"],
                )
                for arm, notes in zip(ARMS, contexts, strict=True)
                if notes is not None
            ]
    return found


def premise(request: Request) -> str:
    notes = sorted(request.context, key=lambda note: note.day)
    return " ".join([*(note.text for note in notes), request.prompt])


def best(score: Callable[[list[tuple[str, str]]], Sequence[float]]) -> Callable:
    def answer(requests: Sequence[Request]) -> list[str]:
        scores = iter(score([(premise(r), option) for r in requests for option in r.options]))
        return [max((next(scores), option) for option in r.options)[1] for r in requests]

    return answer


def candidates(models: Models) -> dict[str, Callable[[Sequence[Request]], list[str]]]:
    def cosine(pairs):
        texts, options = zip(*pairs, strict=True)
        return (models.embed(texts) * models.embed(options)).sum(axis=1)

    def nli(pairs):
        labels = models.entail(pairs)
        return labels[:, ENTAILMENT] - labels[:, CONTRADICTION]

    def flan(requests):
        menus = ["".join(f"\n- {option}" for option in r.options) for r in requests]
        replies = models.generate(
            [f"{premise(r)}\nOPTIONS:{menu}" for r, menu in zip(requests, menus, strict=True)]
        )
        # A reply that is not an option's exact text goes to the nearest one.
        return [
            r.options[(models.embed(r.options) @ models.embed([reply])[0]).argmax()]
            for r, reply in zip(requests, replies, strict=True)
        ]

    return {
        "cosine": best(cosine),
        "reranker": best(lambda pairs: models.rerank([(b, a) for a, b in pairs])),
        "nli": best(nli),
        "flan-t5": flan,
        "embedded": lambda requests: [it.text for it in EmbeddedAgent(models).respond(requests)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", default=["en", "zh", "hard"])
    parser.add_argument("--every", type=int, default=1, help="take every Nth task")
    parser.add_argument("--only", nargs="+", help="the candidates to run")
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    parser.add_argument("--misses", action="store_true", help="list the wrong choices")
    args = parser.parse_args()
    everything = cases(args.tasks, args.every)
    print("| candidate | language |", " | ".join(ARMS), "|")
    print("|---" * (len(ARMS) + 2) + "|")
    for name, answer in candidates(Models(cache=args.cache and Cache(args.cache))).items():
        for language in ("en", "zh"):
            if name not in (args.only or [name]) or (name, language) == ("flan-t5", "zh"):
                continue
            ours = [c for c in everything if is_chinese(c.request.prompt) == (language == "zh")]
            done = list(zip(ours, answer([case.request for case in ours]), strict=True))
            marks = [[reply == c.answer for c, reply in done if c.arm == arm] for arm in ARMS]
            cells = " | ".join(f"{sum(arm)}/{len(arm)}" for arm in marks)
            print(f"| {name} | {language} | {cells} |", flush=True)
            for case, reply in done:
                if args.misses and reply != case.answer and case.arm != "no memory":
                    notes = " / ".join(note.line for note in case.request.context)
                    print(f"  {case.arm}: {case.request.prompt} -> {reply} ({notes})")


if __name__ == "__main__":
    main()
