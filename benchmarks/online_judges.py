"""Accuracy of the online judges. Each set is split in two: one half to fit on, one to report.

    python benchmarks/online_judges.py [fit] [--cache FILE]

MEMCHECKUP_REFERENCE_DATA names the folder of public data sets. `fit` prints the weights for the
same-question model, and needs scikit-learn.
"""

import argparse
import json
import zlib
from pathlib import Path

import numpy as np
from judges_common import reference

from memcheckup.resources.cache import Cache
from memcheckup.resources.judges.conflicts import ConflictJudge
from memcheckup.resources.judges.pairs import Pair, margins
from memcheckup.resources.judges.questions import gist, is_question
from memcheckup.resources.judges.same_question import features
from memcheckup.resources.models import Models

OWN = Path(__file__).parent / "data"
FIT, REPORT = 0, 1
CMEDQQ_FIT_PAIRS = 400


def table(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def own(name):
    return [(label == "1", *texts) for label, *texts in table(OWN / f"online_{name}.tsv")[1:]]


def question_sets(reference, half):
    """Alternate rows. A SemEval pair counts as the same question from a score of 4."""
    folder = reference / "question_pairs"
    medical = [(label == "1", a, b) for label, a, b in table(folder / "cmedqq_dev.tsv")][half::2]
    forum = [row for row in table(folder / "sts2016_questions.tsv") if row[0].strip()]
    return {
        "cMedQQ": medical[:CMEDQQ_FIT_PAIRS] if half == FIT else medical,
        "SemEval": [(int(row[0]) >= 4, row[1], row[2]) for row in forum][half::2],
        "near misses (model-labelled)": own("questions")[half::2],
    }


def f1(labels, verdicts):
    return 2 * (labels & verdicts).sum() / (labels.sum() + verdicts.sum())


def show(name, rows, verdicts):
    labels, verdicts = np.array([row[0] for row in rows]), np.array(verdicts)
    right = (labels & verdicts).sum()
    print(
        f"{name}: n {len(rows)}, positive {labels.sum()}, F1 {f1(labels, verdicts):.3f}, "
        f"precision {right / verdicts.sum():.3f}, recall {right / labels.sum():.3f}",
        flush=True,
    )


def fit(reference, models):
    """Logistic regression with the sets weighted alike, cut where their mean F1 is highest."""
    from sklearn.linear_model import LogisticRegression

    sets = []
    for rows in question_sets(reference, FIT).values():
        pairs = [(gist(a), gist(b)) for _, a, b in rows]
        found = features(pairs, models, least=0.6)
        matrix = np.array([found.get(pair, np.zeros(4)) for pair in pairs])
        sets.append((matrix, np.array([row[0] for row in rows])))
    matrix, labels = map(np.concatenate, zip(*sets, strict=True))
    weight = np.concatenate([np.full(len(y), 200 / len(y)) for _, y in sets])
    seen = matrix[:, 0] > 0
    model = LogisticRegression(C=10).fit(matrix[seen, 1:], labels[seen], weight[seen])
    choices = [
        np.round([model.intercept_[0] + shift, *model.coef_[0]], 2)
        for shift in np.arange(-1.5, 1.5, 0.1)
    ]
    best = max(choices, key=lambda weights: np.mean([f1(y, x @ weights > 0) for x, y in sets]))
    print(
        tuple(best.tolist()),
        "F1 on the fitted halves:",
        [f"{f1(y, x @ best > 0):.3f}" for x, y in sets],
    )


def cosines(rows, models):
    first, second = (models.embed([gist(row[side]) for row in rows]) for side in (1, 2))
    return (first * second).sum(axis=1)


def cosine_threshold(reference, models):
    """The baseline: cosine alone, cut where the mean F1 of the fitted halves is highest."""
    sets = [
        (np.array([row[0] for row in rows]), cosines(rows, models))
        for rows in question_sets(reference, FIT).values()
    ]
    cuts = np.arange(0.6, 0.95, 0.01)
    return max(cuts, key=lambda cut: np.mean([f1(y, x >= cut) for y, x in sets]))


def judged(kind, rows, models):
    """As `memcheckup calibrate` would judge them."""
    return [margin > 0 for margin in margins(models, [Pair(kind, "", *row[1:]) for row in rows])]


def report(reference, models):
    lines = (reference / "corrections/user_turns.jsonl").read_text("utf-8").splitlines()
    turns = [
        (turn["is_correction"], turn["prev_system"], turn["text"])
        for turn in map(json.loads, lines)
        if zlib.crc32(turn["dialogue_id"].encode()) % 2 == REPORT and turn["prev_system"]
    ]
    chat = own("corrections")[REPORT::2]
    for name, rows in (("Schema-Guided Dialogue", turns), ("chat (model-labelled)", chat)):
        show(f"correction, {name}", rows, judged("correction", rows, models))
    rows = own("turns")[REPORT::2]
    show("question (model-labelled)", rows, [is_question(text) for _, text in rows])
    rows = own("conflicts")[REPORT::2]
    verdicts = ConflictJudge(models).any_conflict([row[1:] for row in rows])
    show("conflict (model-labelled)", rows, verdicts)
    cut = cosine_threshold(reference, models)
    for name, rows in question_sets(reference, REPORT).items():
        show(f"cosine alone at {cut:.2f}, {name}", rows, cosines(rows, models) >= cut)
        show(f"repeat, {name}", rows, judged("repeat", rows, models))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", nargs="?", choices=["fit", "report"], default="report")
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    {"fit": fit, "report": report}[arguments.task](
        reference(""),
        Models(cache=Cache(arguments.cache) if arguments.cache else None),
    )
