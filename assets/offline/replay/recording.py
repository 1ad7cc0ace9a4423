"""Matches each line of a recording to a user, a query or a task of the suite."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from memcheckup.assets.offline.replay.entries import RecordedEntry, read_entries
from memcheckup.errors import InputError, suggest
from memcheckup.schema.suite import Query, Suite, Task, User

Kind = Literal["store", "query", "task", "search"]
"""What an entry records.

A `search` is identified only by its text, and may show whether an outdated memory is still
returned.
"""


@dataclass
class Recording:
    """A recording's entries, matched to the suite."""

    entries: dict[tuple[Kind, str, str], RecordedEntry] = field(default_factory=dict)
    """By kind, user, and the case's id or the search's text."""
    unmatched: list[int] = field(default_factory=list)
    """The lines whose questions are not in the suite."""

    def get(self, kind: Kind, user: User, case: str = "") -> RecordedEntry | None:
        """The entry for a case, if there is one. A store has no `case`."""
        return self.entries.get((kind, user.id, case))


def read_recording(path: Path, suite: Suite, encoding: str | None = None) -> Recording:
    """Read and match a recording. An unknown user, or a case given twice, is refused."""
    users = {user.id: _Cases(user) for user in suite.users}
    recording, lines = Recording(), dict[tuple[Kind, str, str], int]()
    for line, entry in read_entries(path, encoding):
        if entry.user not in users:
            message = f"the suite has no user '{entry.user}'. {suggest(entry.user, users)}"
            raise InputError.at(path, line, message)
        try:
            found = users[entry.user].of(entry)
        except _Unclear as fault:
            raise InputError.at(path, line, str(fault)) from None
        for kind, case in found or ():
            earlier = recording.entries.get(place := (kind, entry.user, case))
            # A query with a line of its own does not borrow the search of the task that it shares.
            if earlier and kind == "query" and (earlier.answer is None) != (entry.answer is None):
                if entry.answer is not None:
                    continue
            elif first := lines.get(place):
                what = "this user's store" if kind == "store" else f"the {kind} '{case}'"
                cure = "Keep one, and give each run a file and a version of its own."
                raise InputError.at(path, line, f"line {first} has {what} already. {cure}")
            recording.entries[place], lines[place] = entry, line
        if found is None:
            recording.unmatched.append(line)
        if entry.question is not None and entry.retrieved is not None:
            recording.entries.setdefault(("search", entry.user, entry.question), entry)
    if not lines:
        cure = "Check `path` and `suite`, and give each question as the suite words it."
        raise InputError.at(path, None, f"there is no store or question of the suite here. {cure}")
    return recording


class _Unclear(Exception):
    """A line could mean several cases, or its id and its question disagree."""


class _Cases:
    """One user's queries and tasks, by id and by text."""

    def __init__(self, user: User) -> None:
        self._by_id = defaultdict[str, list[Query | Task]](list)
        self._by_text = defaultdict[str, list[Query | Task]](list)
        cases: list[Query | Task] = [*user.queries, *user.tasks]
        for case in cases:
            self._by_id[case.id].append(case)
            self._by_text[_asked(case)].append(case)

    def of(self, entry: RecordedEntry) -> list[tuple[Kind, str]] | None:
        """The cases that an entry is for, or None if the suite has no such question.

        An entry with both results and an answer serves the query and the task that ask its
        question.
        """
        if entry.stored is not None:
            return [("store", "")]
        if not (cases := self._named(entry)):
            return None
        served: dict[Kind, list[Query | Task]] = {}
        if entry.retrieved is not None or entry.error:
            served["query"] = [case for case in cases if isinstance(case, Query)]
        if entry.answer is not None or entry.error:
            served["task"] = [case for case in cases if isinstance(case, Task)]
        if len({_asked(case) for same in served.values() for case in same}) > 1:
            raise _Unclear(f"a query and a task both have the id '{entry.id}'. Add `question`.")
        for same in (same for same in served.values() if len(same) > 1):
            ids = " and ".join(f"'{case.id}'" for case in same)
            raise _Unclear(f"the suite asks this as {ids}. Add `id` to say which it is.")
        return [(kind, case.id) for kind, same in served.items() for case in same]

    def _named(self, entry: RecordedEntry) -> Sequence[Query | Task]:
        asked = None if entry.question is None else _plain(entry.question)
        if entry.id is None:
            return self._by_text.get(asked or "", ())
        named = self._by_id.get(entry.id, [])
        cases = [case for case in named if asked in (None, _asked(case))]
        if not cases and (other := named or self._by_text.get(asked or "")):
            theirs = f"'{other[0].id}' asks '{_asked(other[0])}'"
            raise _Unclear(f"`id` and `question` disagree: in the suite {theirs}. Remove one.")
        return cases


def _asked(case: Query | Task) -> str:
    return _plain(case.text if isinstance(case, Query) else case.prompt)


def _plain(text: str) -> str:
    return " ".join(text.split())
