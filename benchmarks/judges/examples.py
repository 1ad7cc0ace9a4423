"""What each adapter learns from, put just as the judge would put it.

All of it is model-written and model-labelled, or from EVOUNA, cMedQQ and qmemory (all Apache-2.0).
"""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import sets

from memcheckup.resources.judges import answers, corrections, evidence, facts, passages
from memcheckup.resources.judges.answers import Answer
from memcheckup.resources.judges.questions import gist
from memcheckup.resources.judges.same_question import cases
from memcheckup.resources.judges.scores import Case
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import Fact

YES, NO = (0,), (1, 2)
REAL = ""
_NOT_STATED, _PAST = (1,), (2,)
_REPLIES = {"right": YES, "declined": (1,), "wrong": (2,)}


class Example(NamedTuple):
    case: Case
    answers: tuple[int, ...]
    """Those of the model's three answers that are right."""
    group: str
    """Examples that share a text are held back together. Those of `REAL` always are."""
    weights: str = ""
    """For an adapter that answers several questions, the weights that this example is for."""

    @property
    def held_back(self) -> bool:
        """Whether it is kept from the adapter, to fit the weights on."""
        return self.group == REAL or zlib.crc32(self.group.encode()) % 10 == 0


def fact(_: Models, dice: random.Random) -> Iterator[Example]:
    groups = sets.groups("train", "facts_*")
    for group in groups:
        name, key = group["user"], str(group["facts"])
        for label, memory in group["memories"]:
            for letter, wordings in group["facts"].items():
                gold, answer = Fact("", dice.choice(wordings), ""), _marked(letter, label)
                names = [name] * (dice.random() < 0.4)
                yield Example(facts.case(memory, gold, names), answer, key)
                if answer == YES:
                    for text in _spoiled(memory, gold, name, dice.choice(groups)["user"], dice):
                        yield Example(facts.case(text, gold, [name]), _NOT_STATED, key)
        gold = Fact("", dice.choice(next(iter(group["facts"].values()))), "")
        yield Example(facts.case(_stray(gold, dice.sample(groups, 12)), gold, []), _NOT_STATED, key)
    for row in sets.table("train/fact_pairs.tsv"):
        answer = YES if row["label"] == "1" else _PAST if row["kind"] == "past" else NO
        gold = Fact("", row["statement"], "")
        yield Example(facts.case(row["memory"], gold, []), answer, row["statement"])


def everyday_fact(models: Models, dice: random.Random) -> Iterator[Example]:
    """What the judge would read of whole stores, with some hard cases so that they are not lost.

    In the hard cases shared words are a trap, and a judge that ends on them doubts plain ones.
    """
    yield from (it for it in fact(models, dice) if dice.random() < 0.2 and not it.held_back)
    for group in sets.groups("train", "stores_*"):
        names = [group["user"]] * (dice.random() < 0.4)
        labels, texts = zip(*group["memories"], strict=True)
        gold = [Fact(letter, own[0], "") for letter, own in group["facts"].items()]
        marks = [{own.id: _marked(own.id, label) for own in gold} for label in labels]
        yield from _read(models, texts, gold, names, marks, str(group["facts"]))
    for memory, gold, _, label in sets.qmemory("dev"):
        yield from _read(models, [memory], gold, [], [{"f": YES if label["f"] else NO}], REAL)


def _read(models: Models, texts, gold, names, marks: list[dict], group: str) -> Iterator[Example]:
    """Where a memory has several passages, its label does not say which one states the fact."""
    found = list(facts.FactMatcher(models).candidates(texts, gold, names))
    counts = Counter(key for key, *_ in found)
    for (at, name), passage, own in found:
        if marks[at][name] in (NO, _NOT_STATED) or counts[at, name] == 1:
            yield Example(facts.case(passage, own, names), marks[at][name], group)


def _marked(letter: str, label: str) -> tuple[int, ...]:
    marks = label.split()
    return YES if letter in marks else _PAST if f"~{letter}" in marks else _NOT_STATED


def _spoiled(memory: str, gold: Fact, name: str, other: str, dice: random.Random) -> Iterator[str]:
    """A true memory made false: it is said of someone else, or one digit differs."""
    first = name.split()[0]
    personal = gold.statement.startswith((first, "The user", "用户"))
    if personal and memory.startswith(first) and first not in other and dice.random() < 0.4:
        yield memory.replace(name, other).replace(first, other.split()[0])
    shared = [digits for digits in re.findall(r"\d{2,}", gold.statement) if digits in memory]
    if shared and dice.random() < 0.3:
        digits = max(shared, key=len)
        at = dice.randrange(len(digits))
        changed = str((int(digits[at]) + dice.randint(1, 8)) % 9 + 1)
        if changed != digits[at]:
            yield memory.replace(digits, digits[:at] + changed + digits[at + 1 :])


def _stray(gold: Fact, groups: list[dict]) -> str:
    """Another person's memory that has some of the fact's words, as most of a store's have."""
    wanted = passages.words(gold.statement)
    shares = {text: passages.share(wanted, text) for g in groups for _, text in g["memories"]}
    return max(shares, key=lambda text: shares[text] * (shares[text] < 0.5))


def answer(_: Models, dice: random.Random) -> Iterator[Example]:
    yield from _replies("replies_*", dice)
    quiz = [row for row in sets.evouna("train") if not answers.by_rule(row[0])]
    for given, label in dice.sample(quiz, 1000):
        yield _graded(given, label, given.question)


def close_answer(models: Models, dice: random.Random) -> Iterator[Example]:
    """Replies that sound right and are vague, partial or about something else."""
    yield from (example for example in answer(models, dice) if dice.random() < 0.3)
    yield from _replies("stories_*", dice)
    for given, label in sets.evouna("dev"):
        if not answers.by_rule(given):
            yield _graded(given, label, REAL)


def _graded(given: Answer, right: bool, group: str) -> Example:
    gold = answers.likeliest(given, given.expected)[0]
    return Example(answers.case(given, gold), YES if right else NO, group)


def _replies(pattern: str, dice: random.Random) -> Iterator[Example]:
    for group in sets.groups("train", pattern):
        question = group["question"]
        for label, reply in group["replies"]:
            given = Answer(question, tuple(group["gold"]), reply)
            if answers.by_rule(given):
                continue
            gold = answers.likeliest(given, given.expected)[0]
            yield Example(answers.case(given, gold), _REPLIES[label], question)
            if label == "right" and group["old"]:
                yield Example(answers.case(given, group["old"][0]), _REPLIES["wrong"], question)
            if dice.random() < (0.4 if label == "declined" else 0.05):
                answered = _REPLIES["declined" if label == "declined" else "wrong"]
                yield Example(answers.case(given, ""), answered, question)


def correction(*_: object) -> Iterator[Example]:
    return _turns("corrections*")


def rare_correction(_: Models, dice: random.Random) -> Iterator[Example]:
    """Ordinary traffic, in which most turns that bring a new value correct nothing."""
    yield from (example for example in correction() if dice.random() < 0.3)
    yield from _turns("turns")


def _turns(pattern: str) -> Iterator[Example]:
    for group in sets.groups("train", pattern):
        for side, label in (("yes", YES), ("no", NO)):
            for turn in group[side]:
                yield Example(corrections.case(group["reply"], turn), label, group["reply"])


def repeat(models: Models, _: random.Random) -> Iterator[Example]:
    """The weights come from people's pairs alone, since in ours shared words are a trap."""
    rows = [
        ((group["question"], other), side == "same")
        for group in sets.groups("train", "questions")
        for side in ("same", "different")
        for other in group[side]
    ]
    ours = {first for (first, _second), _ in rows}
    rows += sets.cmedqq("train")
    found = cases([(gist(first), gist(second)) for (first, second), _ in rows], models)
    for ((first, _second), label), case in zip(rows, found, strict=True):
        example = Example(case, YES if label else NO, first)
        if not (example.held_back and first in ours):
            yield example


def retelling(*_: object) -> Iterator[Example]:
    for group in sets.groups("train", "retellings"):
        for side, label in (("yes", YES), ("no", NO)):
            for memory in group[side]:
                case = evidence.case(memory, group["speaker"], group["turn"])
                yield Example(case, label, group["turn"])
