"""People's labels, put in place of a judge's verdict on the very same case."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import polars as pl

from memcheckup.resources.judges.answers import Answer, Grade
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge, Stated, Text
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.review.ledger import OR, PERSON, Key, key_of, tidy
from memcheckup.suites.model import User
from memcheckup.text.replies import declines

Labels = Mapping[Key, bool]
Grader = Callable[[Sequence[Answer]], Sequence[Grade | JudgeFault]]


def is_right(answer: Answer, grade: Grade) -> bool:
    return grade.kind in (("exact", "approximate") if answer.expected else ("declined",))


def grade(labels: Labels, judge: Grader, answers: Sequence[Answer]) -> list[Grade | JudgeFault]:
    grades = list(judge(answers))
    for at, (answer, found) in enumerate(zip(answers, grades, strict=True)):
        label = labels.get(
            key_of("answer", answer.question, OR.join(answer.expected), answer.actual)
        )
        if label is None:
            continue
        # A label says right or not. Which sort of right or wrong is still the judge's to say.
        if isinstance(found, Grade) and is_right(answer, found) == label:
            grades[at] = Grade(found.kind, PERSON)
        elif label:
            grades[at] = Grade("approximate" if answer.expected else "declined", PERSON)
        else:
            declined = answer.expected and declines(answer.actual)
            grades[at] = Grade("declined" if declined else "wrong", PERSON)
    return grades


class LabelledGold(GoldJudge):
    def __init__(self, user: User, matcher: FactMatcher, labels: Labels) -> None:
        super().__init__(user, matcher)
        ids = defaultdict(list)
        for fact in user.facts.values():
            ids[key_of("fact", "", fact.statement, "")[2]].append(fact.id)
        self._by_people: dict[str, dict[str, bool]] = defaultdict(dict)
        for (kind, _, statement, memory), label in labels.items():
            if kind == "fact" and statement in ids:
                self._by_people[memory] |= dict.fromkeys(ids[statement], label)

    def judge(self, texts: Sequence[Text]) -> list[Stated]:
        found = super().judge(texts)
        for at, text in enumerate(texts if self._by_people else ()):
            if labels := self._by_people.get(tidy(text.text)):
                stated, yes = found[at], {fact for fact, label in labels.items() if label}
                others = stated.facts.difference(labels)
                judge = f"{stated.judge}, {PERSON}" if others else PERSON
                found[at] = replace(stated, facts=others | yes, judge=judge, past=stated.past - yes)
        return found


def repeats(
    labels: Labels,
    judge: RepeatJudge,
    questions: pl.DataFrame,
    look_back: timedelta,
) -> pl.DataFrame:
    """`judge.find`, with each labelled pair of questions decided by its label."""
    found = judge.find(questions, look_back)
    named = {text for key in labels if key[0] == "repeat" for text in (*key[2], key[3])}
    texts = [text for text in questions["text"].unique() if tidy(text) in named] if named else []
    if not texts:
        return found
    rows = questions.with_row_index("row").select("row", "user_id", "timestamp", "text", "judged")
    before = (
        rows.filter("judged", pl.col("text").is_in(texts))
        .join(rows, on="user_id", suffix="_then")
        .filter(
            pl.col("row_then") < pl.col("row"),
            pl.col("timestamp") - pl.col("timestamp_then") <= look_back,
        )
        .sort("row_then", descending=True)
        .group_by("row", "text")
        .agg("row_then", "text_then")
    )
    earlier, judges = found["earlier"].to_list(), found["judge"].to_list()
    for row, text, places, olds in before.iter_rows():
        given = [labels.get(key_of("repeat", "", old, text)) for old in olds]
        if True in given:
            earlier[row], judges[row] = places[given.index(True)], PERSON
        elif dict(zip(places, given, strict=True)).get(earlier[row]) is False:
            # It may still repeat some other question.
            rest = [at for at, label in enumerate(given) if label is None]
            same = judge.same([(olds[at], text) for at in rest])
            earlier[row] = places[rest[same.index(True)]] if True in same else None
            judges[row] = "model" if True in same else PERSON
        elif earlier[row] is None and False in given:
            judges[row] = PERSON
    return pl.DataFrame({"earlier": earlier, "judge": judges}, schema=found.schema)
