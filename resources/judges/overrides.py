"""People's labels, put in place of a judge's verdict on the very same case."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby, islice

import polars as pl

from memcheckup.resources.judges.answers import Answer, Grade, is_right
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.gold import GoldJudge, Stated
from memcheckup.resources.judges.recent import MOST_BEHIND
from memcheckup.resources.judges.repeats import RepeatJudge
from memcheckup.resources.labels.stored import OR, PERSON, Key, key_of, tidy
from memcheckup.schema.suite import User

Labels = Mapping[Key, bool]
Grader = Callable[[Sequence[Answer]], Sequence[Grade | JudgeFault]]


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
            grades[at] = replace(found, judge=PERSON, unsure=False)
        elif label:
            grades[at] = Grade("approximate" if answer.expected else "declined", PERSON)
        else:
            grades[at] = Grade("wrong", PERSON)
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

    def judge(self, texts: Sequence[str]) -> list[Stated]:
        found = super().judge(texts)
        for at, text in enumerate(texts if self._by_people else ()):
            if labels := self._by_people.get(tidy(text)):
                stated, yes = found[at], {fact for fact, label in labels.items() if label}
                others = stated.facts.difference(labels)
                judge = f"{stated.judge}, {PERSON}" if others else PERSON
                found[at] = replace(
                    stated,
                    facts=others | yes,
                    judge=judge,
                    past=stated.past - yes,
                    unsure=stated.unsure.difference(labels),
                    margins={f: margin for f, margin in stated.margins.items() if f not in labels},
                    rejected={f: why for f, why in stated.rejected.items() if f not in labels},
                )
        return found


def repeats(
    labels: Labels,
    judge: RepeatJudge,
    threshold: float,
    questions: pl.DataFrame,
    look_back: timedelta,
) -> pl.DataFrame:
    """`judge.find`, with each labelled pair of questions decided by its label."""
    found = judge.find(questions, look_back)
    partners: dict[str, dict[str, bool]] = defaultdict(dict)
    for (kind, _, first, second), label in labels.items():
        if kind == "repeat":
            partners[first[0]][second] = partners[second][first[0]] = label
    plain = {text: tidy(text) for text in questions["text"].unique()} if partners else {}
    named = [text for text, tidied in plain.items() if tidied in partners]
    if not named:
        return found
    rows = questions.with_row_index("row").select("row", "user_id", "timestamp", "text", "judged")
    texts = rows["text"].to_list()
    earlier, judges, unsure = (found[name].to_list() for name in ("earlier", "judge", "unsure"))
    theirs = rows.filter(pl.col("text").is_in(named).any().over("user_id"))
    for _, own in groupby(theirs.iter_rows(), lambda row: row[1]):
        latest: dict[str, tuple[int, datetime]] = {}
        for row, _, time, text, judged in own:
            given = partners.get(plain[text], {}) if judged else {}
            seen = {
                o: latest[o][0] for o in given if o in latest and time - latest[o][1] <= look_back
            }
            if agreed := [at for old, at in seen.items() if given[old]]:
                earlier[row], judges[row], unsure[row] = max(agreed), PERSON, False
            elif earlier[row] is not None and plain[texts[earlier[row]]] in given:
                # It may still repeat some other question.
                rest = [
                    at
                    for old, (at, then) in islice(reversed(latest.items()), MOST_BEHIND)
                    if old not in given and time - then <= look_back
                ]
                margins = judge.margins([(texts[at], text) for at in rest])
                same = [at for at, m in zip(rest, margins, strict=True) if m > threshold]
                earlier[row], judges[row] = (same[0], "model") if same else (None, PERSON)
                unsure[row] = bool(same) and is_unsure(max(margins), threshold)
            elif earlier[row] is None and seen:
                judges[row], unsure[row] = PERSON, False
            latest.pop(plain[text], None)
            latest[plain[text]] = row, time
    columns = {"earlier": earlier, "judge": judges, "unsure": unsure}
    return pl.DataFrame(columns, schema=found.schema)
