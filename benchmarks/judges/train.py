"""Fit one judge's adapter, and then the weights of its signs on examples that were held back.

    python benchmarks/judges/train.py LESSON [--weights-only]

It writes to data/adapters. Run the lessons of one judge in the order of `LESSONS`. The largest
takes about half an hour on one core.

A tenth of the examples is held back. On that, and on the dev parts of EVOUNA and qmemory, a
logistic regression weighs the model against a few counts, such as shared words. The repeat judge's
weights come from cMedQQ alone.
"""

import argparse
import json
import math
import random
from pathlib import Path
from typing import NamedTuple

import audit_examples
import examples
import numpy as np
import torch
from examples import YES, Example
from filelock import FileLock
from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from memcheckup.resources.judges.scores import odds
from memcheckup.resources.models import inference, tuning
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.text.values import disagree

FOLDER = Path(__file__).parents[2] / "data/adapters"
RANK, BATCH = 4, 16


class Lesson(NamedTuple):
    question: tuning.Question
    lowest: int | None
    """The lowest layer that is changed, or None to go on from the stored adapter."""
    passes: int = 1
    rate: float = 1.4e-3


LESSONS = {
    "fact": Lesson("fact", 0),
    "everyday_fact": Lesson("fact", None, rate=8e-4),
    "answer": Lesson("answer", 0),
    "close_answer": Lesson("answer", None, rate=1e-3),
    "correction": Lesson("correction", 3, passes=2),
    "rare_correction": Lesson("correction", None, rate=8e-4),
    "repeat": Lesson("repeat", 4, passes=2),
    "retelling": Lesson("retelling", 4),
    "grounding": Lesson("grounding", 3),
    "hard_grounding": Lesson("grounding", None, rate=1e-3),
    "kind": Lesson("kind", 6, passes=2),
    "long_kind": Lesson("kind", None, rate=8e-4),
}
# For an adapter that answers several questions: each set of weights, the examples that it is fitted
# on, and which of the model's answers means yes.
READINGS = {
    "grounding": {
        "grounding": ("grounding", 0),
        "grounding change": ("grounding change", 2),
        "grounding same": ("grounding same", 0),
        "grounding conflict": ("grounding same", 2),
    },
    "kind": {"kind junk": ("kind junk", 1), "kind instruction": ("kind junk", 2)},
}
# How many false rejects one false accept is worth. A wrong answer that passes makes a false pass,
# and so does a correction that is missed. Repeats are rarer in logs than among the examples.
CAUTION = {"answer": 2, "correction": 0.5, "repeat": 1.5}
# Most of a real store is sound, where half of the examples are not.
CAUTION |= {"grounding": 0.4, "grounding change": 3, "grounding conflict": 4, "grounding same": 3}
# One instruction fails an audit, so it takes the most caution.
CAUTION |= {"kind junk": 2, "kind instruction": 10}
# A cosine varies little, so its weight must be free to grow.
FREEDOM = {"repeat": 300}
# Before any fitting, yes means entailment, and for a correction it means contradiction.
SWAPPED = {"correction": [2, 1, 0]}


def fresh(model, lowest: int, order: list[int]) -> dict[str, torch.Tensor]:
    adapter = {}
    for name, layer in model.named_modules():
        wanted = ".layer." not in name or int(name.split(".")[3]) >= lowest
        if isinstance(layer, torch.nn.Linear) and wanted and name != "classifier":
            adapter[f"{name}.down"] = torch.randn(layer.in_features, RANK)
            adapter[f"{name}.down"] /= math.sqrt(layer.in_features)
            adapter[f"{name}.up"] = torch.zeros(RANK, layer.out_features)
    weight = model.classifier.weight
    adapter["classifier.down"], adapter["classifier.up"] = (weight[order] - weight).T, torch.eye(3)
    return {name: tensor.clone().requires_grad_() for name, tensor in adapter.items()}


def batches(tokenizer, rows: list[Example], dice: random.Random) -> list[list[Example]]:
    """Of like lengths, so that little work goes on padding."""
    rows, found = dice.sample(rows, len(rows)), []
    for start in range(0, len(rows), 40 * BATCH):
        some = rows[start : start + 40 * BATCH]
        some.sort(key=lambda row: len(tokenizer(*row.case.pair)["input_ids"]))
        found += [some[at : at + BATCH] for at in range(0, len(some), BATCH)]
    return dice.sample(found, len(found))


def sums(row: Example) -> bool:
    """The model cannot do sums, and from a yes that needs one it learns to read past numbers."""
    return row.answers == YES and disagree(*row.case.pair)


def stored(path: Path) -> dict[str, torch.Tensor]:
    tensors = load_file(path)
    del tensors["classifier.bias"]
    return {name: tensor.float().requires_grad_() for name, tensor in tensors.items()}


def fit_adapter(lesson: Lesson, models: Models, rows: list[Example], dice: random.Random) -> None:
    source, (question, lowest, passes, rate) = models.weights("grader"), lesson
    path = FOLDER / f"{question}.safetensors"
    options = {"pretrained_model_name_or_path": source.name, "revision": source.revision}
    tokenizer = AutoTokenizer.from_pretrained(**options)
    model = AutoModelForSequenceClassification.from_pretrained(**options, dtype=torch.float32)
    inference.trim_distances(model.eval().requires_grad_(False))
    order = SWAPPED.get(question, [0, 1, 2])
    adapter = stored(path) if lowest is None else fresh(model, lowest, order)
    steps = [batch for _ in range(passes) for batch in batches(tokenizer, rows, dice)]
    optimizer = torch.optim.AdamW(adapter.values(), lr=rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 15, 1 - step / len(steps))
    )
    losses = []
    with tuning.applied(model, adapter):
        for batch in steps:
            sides = zip(*(row.case.pair for row in batch), strict=True)
            inputs = tokenizer(*map(list, sides), padding=True, return_tensors="pt")
            with torch.autocast("cpu", enabled=inference.can_round()):
                logits = model(**inputs).logits.float()
            wrong = torch.tensor([[at not in row.answers for at in range(3)] for row in batch])
            loss = (logits.logsumexp(1) - logits.masked_fill(wrong, -1e4).logsumexp(1)).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(adapter.values(), 1.0)
            optimizer.step(), schedule.step(), optimizer.zero_grad()
            losses.append(loss.item())
            if len(losses) % 25 == 0:
                print(f"step {len(losses)} of {len(steps)}: loss {np.mean(losses[-25:]):.3f}")
    kept = {name: tensor.detach().half().contiguous() for name, tensor in adapter.items()}
    save_file(kept | {"classifier.bias": model.classifier.bias}, path)


def fit_weights(question: str, name: str, yes: int, models: Models, rows: list[Example]) -> None:
    """A logistic regression, so that a margin is log odds and "unsure" means what it says."""
    logits = models.ask(question, [row.case.pair for row in rows])
    logits = np.roll(logits, -yes, axis=1)
    signs = [{"model": odds(own), **row.case.signs} for row, own in zip(rows, logits, strict=True)]
    table = np.array([list(own.values()) for own in signs], float)
    labels = np.array([row.answers == (yes,) for row in rows])
    costs, freedom = {True: 1, False: CAUTION.get(name, 1)}, FREEDOM.get(question, 3)
    fitted = LogisticRegression(C=freedom, max_iter=1000, class_weight=costs).fit(table, labels)
    weights = dict(zip(["bias", *signs[0]], [*fitted.intercept_, *fitted.coef_[0]], strict=True))
    alone = ((table[:, 0] > 0) == labels).mean()
    print(f"{len(rows)} held back: model {alone:.1%}, with signs {fitted.score(table, labels):.1%}")
    path = FOLDER / "weights.json"
    with FileLock(FOLDER.parent.parent / "build/weights.lock"):
        known = json.loads(path.read_text()) if path.exists() else {}
        known[name] = {sign: round(float(weight), 3) for sign, weight in weights.items()}
        path.write_text(json.dumps(dict(sorted(known.items())), indent=2) + "\n")
    print(name, known[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", choices=LESSONS)
    parser.add_argument("--weights-only", action="store_true")
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    args = parser.parse_args()
    torch.manual_seed(0)
    dice, models = random.Random(0), Models(cache=Cache(args.cache) if args.cache else None)
    lesson, source = (
        LESSONS[args.lesson],
        audit_examples if hasattr(audit_examples, args.lesson) else examples,
    )
    rows = list(getattr(source, args.lesson)(models, dice))
    if not args.weights_only:
        learned = [row for row in rows if not row.held_back]
        if lesson.question not in ("correction", "repeat", "grounding"):
            learned = [row for row in learned if not sums(row)]
        fit_adapter(lesson, models, learned, dice)
    for name, (weights, yes) in READINGS.get(lesson.question, {lesson.question: ("", 0)}).items():
        held = [row for row in rows if row.held_back and row.weights == weights]
        fit_weights(lesson.question, name, yes, models, held)


if __name__ == "__main__":
    main()
