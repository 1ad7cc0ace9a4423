"""Assembles a spreadsheet's rows into the native format, which is then checked as usual."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from memcheckup.assets.suite.formats import sheet_values as values
from memcheckup.assets.suite.formats.document import Document, SuiteProblem
from memcheckup.assets.suite.formats.sheet_rows import FACT, PERSON, TIMES, SuiteRow, read_rows
from memcheckup.errors import suggest
from memcheckup.validation import Location

_TYPES = {"事实": "fact", "偏好": "preference", "约束": "constraint", "事件": "event"}
_PAUSE = timedelta(hours=1)
_DAY = timedelta(days=1)


class SheetFile(Document):
    """A suite file that is a CSV file or a workbook."""

    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path)
        rows = read_rows(self, text)
        times = values.times(rows, path)
        people: dict[str, list[SuiteRow]] = {}
        self.content = {"users": []}
        for row in rows:
            if row.kind != "suite":
                people.setdefault(row.cells["user"], []).append(row)
                continue
            for key in row.cells.keys() & {"complete_gold", "draft"}:
                self.content[key], self.places[(key,)] = values.flag(row.cells[key]), row.place
            parts = (self.content.get("description"), row.cells.get("text"))
            self.content["description"] = " ".join(filter(None, parts)) or None
        users, spellings = self.content["users"], dict[str, str]()
        for name, own in people.items():
            if (other := spellings.setdefault(values.folded(name), name)) != name:
                message = f"'{name}' and '{other}' are read as two users. Spell one user one way."
                self.findings.append(SuiteProblem(own[0].place, message, "warning"))
            if any(row.kind in ("user", "assistant") for row in own):
                users.append(_Person(self, ("users", len(users)), own, times).entry)
            else:
                message = f"user '{name}' has no messages. {suggest(name, people.keys() - {name})}"
                self.findings.append(SuiteProblem(own[0].place, message))


class _Person:
    """Builds one user's `entry` from their rows."""

    def __init__(
        self, file: Document, where: Location, rows: Sequence[SuiteRow], times: values.Times
    ) -> None:
        self._file, self._where, self._times = file, where, times
        self.entry: dict[str, Any] = {"id": rows[0].cells["user"]}
        self.entry |= {"facts": [], "sessions": [], "queries": [], "tasks": []}
        file.places[where] = rows[0].place
        self._given: set[str] = set()
        """The facts' ids that were written, and not made from their values."""
        self._replaced: set[str] = set()
        self._named: dict[str, int] = {}
        self._open: int | None = None
        self._clock: datetime | None = None
        self._turn: dict[str, Any] = {}
        heading: dict[str, str] = {}
        # Facts come first, since a row may name one that stands further down.
        for row, fact in [(row, self._fact(row)) for row in rows]:
            self._person(row)
            if row.kind == "heading":
                heading |= row.cells
            elif row.kind in ("user", "assistant"):
                self._message(row, heading | row.cells)
                heading = {}
            elif row.kind in ("query", "task"):
                self._case(row)
            if row.kind in ("user", "assistant", "more"):
                self._turn["states"] += [fact["id"]] if fact else []
                for key in ("states", "withdraws"):
                    self._turn[key] += self._facts_in(row, key)
            if fact and "replaces" in row.cells:
                fact["replaces"] = self._id(row, row.cells["replaces"], fact)
                self._replaced.add(fact["replaces"])

    def _person(self, row: SuiteRow) -> None:
        for key in (key for key in PERSON if key in row.cells):
            text = self._time(row.cells[key]) if key in TIMES else row.cells[key]
            self._file.places.setdefault((*self._where, key), row.place)
            if self.entry.setdefault(key, text) != text:
                self._fault(row, f"this user's '{key}' is already '{self.entry[key]}'. Keep one.")

    def _fact(self, row: SuiteRow) -> dict[str, Any] | None:
        cells = row.cells
        if row.kind == "fact":
            cells = {"fact": cells.get("text", ""), "fact_id": cells.get("id", "")} | cells
        elif row.kind not in ("user", "assistant", "more") or not cells.keys() & set(FACT):
            return None
        facts, statement, value = self.entry["facts"], cells.get("fact"), cells.get("value")
        id_ = cells.get("fact_id")
        for fact in facts if "replaces" not in cells else ():
            # The same fact typed again, beside the message that restates it.
            same = (fact["statement"], fact["value"]) == (statement, value)
            if same and id_ in (None, "", fact["id"]) and row.kind != "fact":
                return dict(fact)
        fact = {"statement": statement or None, "value": value}
        fact["id"] = id_ or _unused(value or statement or "fact", facts)
        self._given.update([id_] if id_ else [])
        kind = cells.get("type", "fact").casefold()
        fact |= {"aliases": self._list(row, "aliases"), "type": _TYPES.get(kind, kind)}
        fact["expires"] = self._time(cells["expires"]) if "expires" in cells else None
        self._add(("facts",), facts, fact, row)
        return fact

    def _message(self, row: SuiteRow, cells: dict[str, str]) -> None:
        at = self._session(row, cells.get("session"), cells.get("time"))
        if "text" not in cells:
            self._fault(row, "'text' is empty. Write the message, or remove the row.")
        self._turn = {row.kind: cells.get("text", "?"), "states": [], "withdraws": []}
        self._turn |= {key: cells.get(key) for key in ("id", "speaker")}
        self._add(("sessions", at, "turns"), self.entry["sessions"][at]["turns"], self._turn, row)

    def _session(self, row: SuiteRow, name: str | None, written: str | None) -> int:
        """The index of a message's session: the one it names, or else the last, until a pause."""
        sessions, time = self.entry["sessions"], self._times.get(written or "")
        paused = time and self._clock and abs(time - self._clock) > _PAUSE
        at = self._named.get(name) if name else None if paused else self._open
        if at is None:
            at, id_ = len(sessions), name or _unused(f"s{len(sessions) + 1}", sessions)
            began = self._time(written) if written else None
            self._add(("sessions",), sessions, {"id": id_, "time": began, "turns": []}, row)
            self._named[id_] = at
        elif written and time is None:
            self._fault(row, "time: should be a date, as in 2026-03-14 or 2026-03-14 09:30.")
        elif name and time and abs(time - self._times.get(sessions[at]["time"], time)) >= _DAY:
            message = f"session '{name}' began on {sessions[at]['time'][:10]}."
            self._fault(row, f"{message} Give this one another name, or correct its time.")
        self._open, self._clock = at, time or self._clock
        return at

    def _case(self, row: SuiteRow) -> None:
        cells, key = row.cells, "queries" if row.kind == "query" else "tasks"
        cases, needs = self.entry[key], self._facts_in(row, "needs")
        case: dict[str, Any] = {"tags": self._list(row, "tags"), "reason": cells.get("reason")}
        case["avoid"] = self._facts_in(row, "avoid")
        case["must_pass"] = values.flag(cells.get("must_pass", "no"))
        case["id"] = cells.get("id") or _unused(f"{key[0]}{len(cases) + 1}", cases)
        unanswerable = values.flag(cells.get("unanswerable", "no"))
        telling = {"needs", "helpful", "avoid"} if row.kind == "query" else {"needs"}
        if not cells.keys() & telling and unanswerable is not True:
            self._fault(row, "'needs' is empty. Name the facts by their values, or write none.")
        if "text" not in cells:
            self._fault(row, f"'text' is empty. Write the {row.kind}, or remove the row.")
        if row.kind == "query":
            graded = dict.fromkeys(needs, 2)
            graded |= {id_: 1 for id_ in self._facts_in(row, "helpful") if id_ not in graded}
            case |= {"text": cells.get("text", "?"), "needs": graded}
            case["worded_like_old"] = values.flag(cells.get("worded_like_old", "no"))
        else:
            case |= {"prompt": cells.get("text", "?"), "needs": needs, "unanswerable": unanswerable}
            case |= {name: self._list(row, name) for name in ("aliases", "options")}
            answer = cells.get("answer")
            # The answer's own cell may have become TRUE or 7 where the options stayed as typed.
            alike = [option for option in case["options"] if answer and values.same(option, answer)]
            case["answer"] = alike[0] if len(alike) == 1 else answer
        self._add((key,), cases, case, row)

    def _facts_in(self, row: SuiteRow, column: str) -> list[str]:
        text = row.cells.get(column, "")
        if text.casefold() in values.NOTHING and not self._called(text):
            return []
        names = [
            part.strip()
            for name in values.items(text)
            for part in ([name] if self._called(name) else values.COMMA.split(name))
        ]
        return [self._id(row, name) for name in names if name]

    def _called(self, name: str) -> list[dict[str, Any]]:
        facts = self.entry["facts"]
        if name in self._given:
            return [fact for fact in facts if fact["id"] == name][:1]
        keys = ("id", "value", "statement")
        return [f for f in facts if any(values.same(f[key] or "", name) for key in keys)]

    def _id(self, row: SuiteRow, name: str, other_than: dict[str, Any] | None = None) -> str:
        """The id of the fact that `name` means. It may be the fact's id, value or statement."""
        found = [fact for fact in self._called(name) if fact is not other_than]
        found = [fact for fact in found if fact["id"] not in self._replaced] or found
        if len(found) > 1:
            message = f"{len(found)} facts have the value '{name}'."
            self._fault(row, f"{message} Give them each a fact_id, and name that.")
        return found[0]["id"] if found else name

    def _list(self, row: SuiteRow, column: str) -> list[str]:
        text = row.cells.get(column, "")
        items = values.items(text)
        if (
            column != "tags"
            and items == [text]
            and values.COMMA.search(re.sub(r"\d,\d{3}", "", text))
        ):
            message = f"'{column}' is read as one item. If it is several, put | between them."
            self._file.findings.append(SuiteProblem(row.place, message, "warning"))
        if column == "tags" and items == [text]:
            return [part.strip() for part in values.COMMA.split(text) if part.strip()]
        return items

    def _time(self, text: str) -> str:
        """The time in ISO 8601. Unreadable text is kept, for validation to refuse."""
        if time := self._times.get(text):
            self._times[time.isoformat()] = time
        return time.isoformat() if time else text

    def _add(self, where: Location, entries: list[Any], entry: Any, row: SuiteRow) -> None:
        self._file.places[(*self._where, *where, len(entries))] = row.place
        entries.append(entry)

    def _fault(self, row: SuiteRow, message: str) -> None:
        self._file.findings.append(SuiteProblem(row.place, message))


def _unused(id_: str, entries: Sequence[dict[str, Any]]) -> str:
    taken = {entry["id"] for entry in entries}
    numbered = (f"{id_} ({number})" for number in range(2, len(taken) + 2))
    return next(name for name in (id_, *numbered) if name not in taken)
