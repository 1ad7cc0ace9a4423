"""How far the judges' rough margins are from the exact ones, beside the room left for it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from judges_common import own_rows, reference
from timing import Row

from memcheckup.resources.cache import Cache
from memcheckup.resources.judges import facts, same_question
from memcheckup.resources.models import Models
from memcheckup.suites import read_suite
from memcheckup.suites.source import find_suite

_QUESTIONS = 400


def run(scratch: Path) -> Iterator[Row]:
    models = Models(cache=Cache(scratch / "cache.sqlite"))
    matcher, errors = facts.FactMatcher(models), []
    reworded = [row for tongue in ("en", "zh") for row in own_rows(f"core_rewordings_{tongue}.tsv")]
    for user in read_suite(find_suite("builtin:core", Path())).users:
        texts = [row["memory"] for row in reworded if row["user"] == user.id]
        found = matcher.candidates(texts, list(user.facts.values()), user.names)
        exact, rough = (matcher._margins(found, r) for r in (False, True))
        errors += [abs(a - b) for a, b in zip(exact, rough, strict=True)]
    source = f"{len(errors):,} model-written rewordings"
    yield Row("a fact's margin, at most", max(errors), "", source, most=facts._ROUGH_MARGIN)

    lines = [
        line.split("\t")
        for name in ("cmedqq_dev.tsv", "sts2016_questions.tsv")
        for line in reference(f"question_pairs/{name}").read_text("utf-8").splitlines()[:_QUESTIONS]
    ]
    pairs, least = [(line[1], line[2]) for line in lines], same_question.LEAST_COSINE
    exact, rough = (same_question.features(pairs, models, least, r) for r in (False, True))
    error = max(np.abs((exact[pair] - rough[pair]) @ same_question._WEIGHTS) for pair in exact)
    source = f"{len(exact):,} pairs of cMedQQ and SemEval"
    yield Row("a repeat's margin, at most", error, "", source, most=same_question._ROUGH_MARGIN)
