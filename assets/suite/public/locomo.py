"""LoCoMo (Maharana et al., 2024), as one list of conversations, or as a file for each.

A conversation is one user. Turn ids such as `D1:3` are kept, and a photo's caption is added to its
turn as `[photo: …]`. Misspelled evidence is mended, and questions with none are left out. The set
marks no changed or restated facts, so those lines are only listed.
"""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.public import locomo_errata
from memcheckup.assets.suite.public.common import (
    TASK_SAMPLE,
    Remarks,
    expecting,
    has_keys,
    head,
    only,
    records,
)
from memcheckup.contract import Session, Turn
from memcheckup.lang import N_
from memcheckup.schema.suite import Fact, Query, Suite, SuiteSource, Task, User
from memcheckup.text.dates import MONTHS

NAME = "LoCoMo"
_CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop", 5: "adversarial"}
_ADVERSARIAL = 5
_TURN_ID = re.compile(r"D:?(\d+):(\d+)")
_MONTHS = [month[:3].lower() for month in MONTHS]
_TIME = re.compile(r"(\d+):(\d+) ([ap])m on (\d+) (\w{3})\w*,? (\d{4})", re.IGNORECASE)


def detect(head: str) -> bool:
    """Whether a file that begins with `head` is LoCoMo."""
    # The questions or the turns may fill the beginning.
    marks = (("speaker_a",), ("dia_id",), ("qa", "evidence"), ("qa", "conversation"))
    return any(has_keys(head, *keys) for keys in marks)


def files(found: list[Path]) -> list[Path]:
    """One list, or a folder's files of one conversation each, as in the authors' zip."""
    if lists := [path for path in found if head(path).startswith("[")]:
        return [only(lists, NAME)]
    only(sorted({path.parent for path in found}), NAME)
    return sorted(found, key=lambda path: (len(path.name), path.name))


def read(source: SuiteSource) -> Suite:
    """Read each conversation as a user, whose facts are its evidence turns."""
    remarks = Remarks(NAME)
    samples = [
        (path, number, sample)
        for path, text in source.files.items()
        for number, sample in enumerate(records(path, text), 1)
    ]
    if source.errata:
        with expecting(source.path, "a conversation", NAME):
            questions = [list(sample["qa"]) for _, _, sample in samples]
            locomo_errata.apply(*source.errata, questions, remarks)
    users: dict[str, User] = {}
    for path, number, sample in samples:
        with expecting(path, f"conversation {number}", NAME):
            unnamed = path.stem if len(source.files) > 1 else number
            user = _user(sample, str(sample.get("sample_id", unnamed)), remarks)
            if users.setdefault(user.id, user) is not user:
                raise ValueError(f"sample_id '{user.id}' is used twice")
    return Suite(
        source.name, tuple(users.values()), notes=remarks.notes(), default_task_sample=TASK_SAMPLE
    )


def case_id(number: int) -> str:
    """The id of a conversation's question, counted from 0."""
    return f"qa{number}"


def _user(sample: dict[str, Any], user_id: str, remarks: Remarks) -> User:
    sessions = _sessions(sample.get("conversation", sample))
    turns = {turn.id: turn for session in sessions for turn in session.turns}
    facts: dict[str, Fact] = {}
    queries, tasks = [], []
    for number, item in enumerate(sample["qa"]):
        id_, question, category = case_id(number), str(item["question"]), int(item["category"])
        tags = (_CATEGORIES[category],)
        if category == _ADVERSARIAL:
            queries.append(Query(id_, question, {}, tags=tags))
            # The two that have an answer are yes-or-no questions, where declining is not right.
            if "answer" not in item:
                tasks.append(Task(id_, question, (), tags=tags))
            continue
        evidence = _evidence(item.get("evidence") or [], turns, f"{user_id}/{id_}", remarks)
        if not evidence:
            remarks.add(N_("questions left out, as they have no evidence"), f"{user_id}/{id_}")
            continue
        for turn in (turns[turn_id] for turn_id in evidence):
            facts[turn.id] = Fact(turn.id, f"{turn.speaker}: {turn.text}", turns=(turn.id,))
        queries.append(Query(id_, question, dict.fromkeys(evidence, 1), tags=tags))
        if answers := item.get(locomo_errata.ANSWERS, (str(item["answer"]),)):
            tasks.append(Task(id_, question, answers, evidence, tags=tags))
    asked_at = sessions[-1].time + timedelta(days=1)
    return User(user_id, "en", sessions, asked_at, facts, tuple(queries), tuple(tasks))


def _sessions(conversation: dict[str, Any]) -> tuple[Session, ...]:
    sessions = [
        Session(key, read_time(conversation[f"{key}_date_time"]), tuple(map(_turn, turns)))
        for key, turns in conversation.items()
        if re.fullmatch(r"session_\d+", key) and turns
    ]
    return tuple(sorted(sessions, key=lambda s: (s.time, int(s.id.removeprefix("session_")))))


def _turn(item: dict[str, Any]) -> Turn:
    """Both speakers are people whose lives are asked about, so both have the role `user`."""
    photo = f" [photo: {item['blip_caption']}]" if item.get("blip_caption") else ""
    return Turn(str(item["dia_id"]), "user", str(item["speaker"]), item["text"] + photo)


def read_time(text: str) -> datetime:
    """Parse a time such as "1:56 pm on 8 May, 2023". Raises `ValueError`."""
    # strptime would read the month in the machine's locale.
    found = _TIME.fullmatch(text.strip())
    if found is None or found[5].lower() not in _MONTHS:
        raise ValueError(f"'{text}' is not like '1:56 pm on 8 May, 2023'")
    hour = int(found[1]) % 12 + (12 if found[3].lower() == "p" else 0)
    month = _MONTHS.index(found[5].lower()) + 1
    return datetime(int(found[6]), month, int(found[4]), hour, int(found[2]), tzinfo=UTC)


def _evidence(
    written: list[str], turns: dict[str, Turn], case: str, remarks: Remarks
) -> tuple[str, ...]:
    ids = []
    for entry in written:
        if entry in turns:
            ids.append(entry)
            continue
        named = [f"D{int(session)}:{int(turn)}" for session, turn in _TURN_ID.findall(entry)]
        if found := [turn_id for turn_id in named if turn_id in turns]:
            remarks.add(N_("evidence mended"), f"{case} '{entry}' as {', '.join(found)}")
        for lost in [turn_id for turn_id in named or [entry] if turn_id not in turns]:
            remarks.add(N_("evidence dropped, as it names no turn"), f"{case} '{lost}'")
        ids += found
    return tuple(dict.fromkeys(ids))
