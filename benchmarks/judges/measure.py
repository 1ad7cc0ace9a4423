"""How often each judge agrees with the labels."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import sets
from common import arguments, report, ruled

from memcheckup.resources.judges.answers import AnswerJudge
from memcheckup.resources.judges.conflicts import ConflictJudge
from memcheckup.resources.judges.corrections import CorrectionJudge
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.questions import is_question
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.models.local import Models

Judged = Iterator[tuple[object, bool, float]]
"""Each case, its label and its margin."""


def facts(models: Models, rows: list[sets.Memory]) -> Judged:
    for memory, gold, names, labels in rows:
        found = FactMatcher(models).weigh([memory], gold, names)
        for fact in (fact for fact in gold if fact.id in labels):
            margin = found[0, fact.id].margin if (0, fact.id) in found else -math.inf
            yield (fact.statement, memory), labels[fact.id], margin


def retellings(models: Models, rows: list[sets.Observed]) -> Judged:
    """Each observation against the evidence turns that it cites or that the judge gives it."""
    for user, observed in rows:
        verdicts = GoldJudge(user, FactMatcher(models)).judge([text for text, _ in observed])
        for (text, cited), stated in zip(observed, verdicts, strict=True):
            for turn in sorted(stated.facts | (cited & user.facts.keys())):
                margin = ruled(turn in stated.facts, turn in stated.unsure)
                yield (user.facts[turn].statement, text), turn in cited, margin


def questions(_: Models, rows: sets.Labelled) -> Judged:
    return ((turn, label, ruled(is_question(*turn))) for turn, label in rows)


def conflicts(models: Models, rows: sets.Labelled) -> Judged:
    found = ConflictJudge(models).any_conflict([pair for pair, _ in rows])
    return ((pair, label, ruled(yes)) for (pair, label), yes in zip(rows, found, strict=True))


def _each(judge: Callable, models: Models, rows: list) -> Judged:
    margins = judge(models).margins([case for case, _ in rows])
    return ((case, label, margin) for (case, label), margin in zip(rows, margins, strict=True))


answers, repeats = partial(_each, AnswerJudge), partial(_each, RepeatJudge)
corrections = partial(_each, CorrectionJudge)
SETS = {
    "facts, real stores": (facts, sets.real_stores),
    "facts, qmemory": (facts, sets.qmemory),
    "facts, written, en": (facts, partial(sets.written_facts, language="en")),
    "facts, written, zh": (facts, partial(sets.written_facts, language="zh")),
    "facts, core rewordings": (facts, sets.core_rewordings),
    "retellings, LoCoMo": (retellings, sets.observations),
    "answers, MemEval": (answers, sets.memeval),
    "answers, chat, en": (answers, partial(sets.written_replies, name="replies_en")),
    "answers, chat, zh": (answers, partial(sets.written_replies, name="replies_zh")),
    "answers, hard": (answers, sets.hard_answers),
    "answers, Touchstone": (answers, sets.touchstone),
    "answers, EVOUNA": (answers, sets.evouna),
    "answers, wrong": (answers, sets.wrong_answers),
    "answers, vague": (answers, partial(sets.written_replies, name="vague")),
    "corrections, en": (corrections, partial(sets.complaints, language="en")),
    "corrections, zh": (corrections, partial(sets.complaints, language="zh")),
    "corrections, chat": (corrections, partial(sets.pairs, name="online_corrections")),
    "corrections, Schema-Guided": (corrections, sets.schema_guided),
    "repeats, cMedQQ": (repeats, sets.cmedqq),
    "repeats, OPPO": (repeats, sets.oppo),
    "repeats, SemEval": (repeats, sets.semeval),
    "repeats, near misses": (repeats, partial(sets.pairs, name="online_questions")),
    "questions": (questions, partial(sets.pairs, name="online_turns")),
    "conflicts": (conflicts, partial(sets.pairs, name="online_conflicts")),
}


def main() -> None:
    args = arguments(__doc__)
    for name, (judge, rows) in SETS.items():
        if name.startswith(args.names) and (found := list(judge(args.models, rows(args.part)))):
            for case, label, margin in found if args.errors else ():
                if label != (margin > 0):
                    print(f"  {label:d} {margin:5.1f} {case}")
            report(name, [row[1] for row in found], [row[2] for row in found])


if __name__ == "__main__":
    main()
