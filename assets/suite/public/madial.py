"""MADial-Bench (He et al., 2025): two children's memories, and dialogues that call for them.

Each memory's `event` is a turn, without its `scene` and `emotion` labels. A query is a dialogue up
to its first test turn, as in the authors' retrieval test. The dialogues are not stored.
"""

import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.formats.schema import parse_time
from memcheckup.assets.suite.public.common import (
    Remarks,
    clean,
    expecting,
    has_keys,
    head,
    only,
    records,
)
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError
from memcheckup.lang import N_
from memcheckup.schema.suite import Fact, Query, Suite, SuiteSource, User
from memcheckup.text.normalize import is_chinese

NAME = "MADial"
_LINE = re.compile(r"<([^<>]+)>\s*[:：]\s*(.*)", re.DOTALL)
_MARKS = ("<BOD>", "<EOD>", "")

_Memory = tuple[datetime, str, str]


def detect(head: str) -> bool:
    """Whether a file that begins with `head` is MADial's memories or its dialogues."""
    return _is_bank(head) or _is_dialogues(head)


def _is_bank(head: str) -> bool:
    return (
        has_keys(head, "event", "time")
        and any(has_keys(head, key) for key in ("user-id", "scene"))
        and not has_keys(head, "test-turn")
    )


def _is_dialogues(head: str) -> bool:
    return has_keys(head, "relevant-id", "test-turn", "user-id")


def files(found: list[Path]) -> list[Path]:
    """The memories and the dialogues. Either file leads to the other, which lies beside it."""
    folder = only(sorted({path.parent for path in found}), NAME)
    pair = []
    for what, test in (("memory", _is_bank), ("dialogue", _is_dialogues)):
        named = [path for path in found if test(head(path))]
        beside = named or [path for path in sorted(folder.glob("*.json*")) if test(head(path))]
        # The "setting" files hold the same dialogues, prepared for the authors' generation tests.
        beside = [path for path in beside if "-setting" not in path.name] or beside
        alike = [path for path in beside if _language(path) == _language(found[0])]
        if not beside:
            message = f"MADial's {what} file is not here. Put both of its files in this folder."
            raise InputError.at(folder, None, message)
        pair.append(only(alike if len(found) == 1 and alike else beside, NAME))
    return pair


def _language(path: Path) -> list[str]:
    return re.findall(r"-(zh|en)-", path.name)


def read(source: SuiteSource) -> Suite:
    """Read each child as a user, with their memories as turns and their dialogues as queries."""
    (bank_path, bank_text), (path, text) = source.files.items()
    remarks = Remarks(NAME)
    dialogues = records(path, text)
    banks = _banks(bank_path, bank_text, _Owners(path, dialogues), remarks)
    queries: dict[str, dict[str, Query]] = {owner: {} for owner in banks}
    speakers: dict[str, Counter[str]] = {owner: Counter() for owner in banks}
    for number, item in enumerate(dialogues, 1):
        with expecting(path, f"dialogue {number}", NAME):
            item.setdefault("id", number)
            owner = str(item["user-id"])
            if query := _query(item, {id_ for _, id_, _ in banks[owner]}, speakers[owner], remarks):
                if query.id in queries[owner]:
                    raise ValueError(f"id {item['id']} is used twice")
                queries[owner][query.id] = query
    users = []
    for owner, bank in banks.items():
        del speakers[owner]["Assistant"]
        name = next((name for name, _ in speakers[owner].most_common(1)), "user")
        users.append(_user(owner, name, bank, tuple(queries[owner].values()), remarks))
    remarks.say(
        N_(
            "MADial's memories are written as turns, and each query is a dialogue up to "
            "its first test turn. It has no tasks, and with {users} users its intervals "
            "are wide.",
            users=len(users),
        )
    )
    return Suite(source.name, tuple(users), notes=remarks.notes())


class _Owners:
    """Whose each memory is. The English memories do not say, but their dialogues show it."""

    def __init__(self, path: Path, dialogues: list[Any]) -> None:
        self._citing: dict[str, Counter[str]] = defaultdict(Counter)
        self._named: dict[str, Counter[str]] = defaultdict(Counter)
        for number, item in enumerate(dialogues, 1):
            with expecting(path, f"dialogue {number}", NAME):
                owner = str(item["user-id"])
                for memory in item["relevant-id"]:
                    self._citing[str(memory)][owner] += 1
                for spoken in filter(None, map(_LINE.match, item["dialogue"])):
                    self._named[spoken[1]][owner] += 1
        self._named.pop("Assistant", None)

    def of(self, id_: str, event: str) -> str | None:
        """The user whose dialogues call for it, or else the one whom it names first."""
        named = [
            (found.start(), name)
            for name in self._named
            if (found := re.search(rf"\b{re.escape(name)}\b", event, re.ASCII))
        ]
        votes = self._citing.get(id_) or (self._named[min(named)[1]] if named else None)
        return votes.most_common(1)[0][0] if votes else None


def _banks(path: Path, text: str, owners: _Owners, remarks: Remarks) -> dict[str, list[_Memory]]:
    banks: dict[str, list[_Memory]] = {}
    seen = set()
    for number, record in enumerate(records(path, text), 1):
        with expecting(path, f"memory {number}", NAME):
            for key, item in [(number, record)] if "event" in record else record.items():
                id_, event = str(item.get("id", key)), clean(item["event"])
                owner = str(item["user-id"]) if "user-id" in item else owners.of(id_, event)
                if owner is None:
                    remarks.add(N_("memories left out, as nothing shows whose they are"), id_)
                    continue
                if (owner, id_) in seen:
                    raise ValueError(f"id {id_} is used twice")
                seen.add((owner, id_))
                banks.setdefault(owner, []).append((parse_time(item["time"]), id_, event))
    return banks


def _query(
    item: dict[str, Any], known: set[str], speakers: Counter[str], remarks: Remarks
) -> Query | None:
    id_ = f"dialogue{item['id']}"
    lines = []
    # From the test turn on, the dialogue retells the memory that is to be found.
    for line in (clean(line).strip() for line in item["dialogue"][: min(item["test-turn"])]):
        if spoken := _LINE.fullmatch(line):
            speakers[spoken[1]] += 1
            lines.append(spoken[1] + ": " + spoken[2].strip('"“” '))
        elif line not in _MARKS:
            lines.append(line)
    relevant = list(map(str, item["relevant-id"]))
    for lost in (memory for memory in relevant if memory not in known):
        remarks.add(N_("evidence dropped, as it names no memory of that user"), f"{id_} '{lost}'")
    needs = {memory: 1 for memory in relevant if memory in known}
    if not needs or not lines:
        remarks.add(N_("dialogues left out, as they have no evidence or no opening"), id_)
        return None
    return Query(id_, "\n".join(lines), needs)


def _user(
    owner: str, name: str, bank: list[_Memory], queries: tuple[Query, ...], remarks: Remarks
) -> User:
    days = groupby(sorted(bank, key=lambda memory: memory[0]), key=lambda memory: memory[0])
    sessions = tuple(
        Session(f"s{at}", time, tuple(Turn(id_, "user", name, text) for _, id_, text in memories))
        for at, (time, memories) in enumerate(days, 1)
    )
    first: dict[str, str] = {}
    for _, id_, text in bank:
        if (earlier := first.setdefault(text, id_)) != id_:
            remarks.add(N_("memories with the same text as another"), f"{id_} and {earlier}")
    facts = {id_: Fact(id_, f"{name}: {text}", turns=(id_,)) for _, id_, text in bank}
    language = "zh" if is_chinese(" ".join(first)) else "en"
    return User(owner, language, sessions, sessions[-1].time + timedelta(days=1), facts, queries)
