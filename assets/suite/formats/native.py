"""Reads a suite in our own format, and finds every error in its cross-references."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from difflib import get_close_matches
from pathlib import Path

from memcheckup.assets.suite.formats import shapes, sheet_cells
from memcheckup.assets.suite.formats.document import Document, Position, SuiteProblem
from memcheckup.assets.suite.formats.schema import QueryEntry, TaskEntry, UserEntry
from memcheckup.assets.suite.formats.sheet import SheetFile
from memcheckup.assets.suite.formats.yaml_file import YamlFile
from memcheckup.assets.suite.public.common import has_keys
from memcheckup.assets.suite.source import PUBLIC
from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError, suggest
from memcheckup.lang import N_
from memcheckup.resources.store.old_sentences import recognize
from memcheckup.schema.suite import Fact, Query, Suite, SuiteSource, Task, User
from memcheckup.validation import Location

DRAFT_NOTE = N_(
    "This suite is an unreviewed machine draft. Its labels may be wrong or "
    "missing, and so may every figure here."
)


@dataclass(frozen=True)
class UserOrigin:
    """Where one user was written, for the positions in messages."""

    file: Document
    where: Location
    entry: UserEntry
    patched: set[Location]

    def place(self, *where: str | int) -> Position:
        return self.file.place((*self.where, *where))

    def is_patched(self, *where: str | int) -> bool:
        """Whether this entry, or any inside it, has a placeholder in place of a faulty value."""
        start = (*self.where, *where)
        return any(entry[: len(start)] == start for entry in self.patched)


@dataclass(frozen=True)
class Inspection:
    """A suite with all its problems. `origins` has one item for each user."""

    suite: Suite
    """It may be run only if no finding is an error."""
    origins: tuple[UserOrigin, ...]
    findings: tuple[SuiteProblem, ...]


def read(source: SuiteSource) -> Suite:
    """Read a suite, raising its first error."""
    found = inspect(source)
    if errors := [finding for finding in found.findings if finding.severity == "error"]:
        more = f" `memcheckup suite check` lists all {len(errors)} faults." * (len(errors) > 1)
        raise errors[0].place.refusal(errors[0].message + more)
    return found.suite


def inspect(source: SuiteSource) -> Inspection:
    """Read a suite, collecting its problems. Only a file that cannot be parsed raises."""
    users: list[User] = []
    origins, findings, notes, entries = [], [], list[str](), []
    names = set()
    for path, text in source.files.items():
        file = _open(path, text)
        entry, patched = shapes.validate(file)
        for at, user in enumerate(entry.users):
            if user.id in names and ("users", at) not in patched:
                file.report(("users", at), f"user id '{user.id}' is used twice. Rename one.")
            names.add(user.id)
            origins.append(UserOrigin(file, ("users", at), user, patched))
            users.append(_UserReader(origins[-1]).read())
        if entry.draft:
            message = "this is an unreviewed machine draft. Review it, then clear `draft`."
            file.findings.append(SuiteProblem(file.place(("draft",)), message, "warning"))
        entries.append(entry)
        findings += file.findings
        # A suite that we wrote or generated has one of our sentences as its description.
        notes += [*[DRAFT_NOTE] * entry.draft, recognize(entry.description or ""), *file.notes]
    # Drafted users list only some of their facts.
    complete = any(it.complete_gold for it in entries) and not any(it.draft for it in entries)
    suite = Suite(source.name, tuple(users), complete, tuple(filter(None, dict.fromkeys(notes))))
    return Inspection(suite, tuple(origins), tuple(findings))


def _open(path: Path, text: str) -> Document:
    if sheet_cells.is_table(path, text):
        return SheetFile(path, text)
    # JSON is YAML too, except that it may be indented with tabs.
    is_json = path.suffix.lower() in (".json", ".jsonl")
    # Another benchmark's file may be large, or JSON Lines, which YAML would not read.
    unfit = len(text) > 2**20 or re.match(r"\{.*\} *\n\{", text)
    if is_json and unfit and not has_keys(text, "users"):
        raise _foreign(path)
    file = YamlFile(path, text.replace("\t", " ") if is_json else text)
    if _is_foreign(file.content):
        raise _foreign(path)
    return file


def _is_foreign(content: object) -> bool:
    """Whether it has nothing of a suite, not even a misspelled or a misplaced key."""
    if isinstance(content, list):
        content = content[0] if content and isinstance(content[0], dict) else None
    if not content or not isinstance(content, dict):
        return False
    own = ("users", "sessions", "facts", "complete_gold", "draft", "$schema")
    if content.keys() <= {"format", "description"}:
        return False
    return not any(get_close_matches(key[:50].lower(), own, cutoff=0.8) for key in content)


def _foreign(path: Path) -> InputError:
    message = (
        "this is neither a suite, which has a list of `users`, nor one of the public sets that "
        f"are read: {', '.join(PUBLIC)}. `memcheckup init` writes an example of a suite."
    )
    return InputError.at(path, None, message)


class _UserReader:
    def __init__(self, origin: UserOrigin) -> None:
        self._origin, self._entry = origin, origin.entry
        self._facts: dict[str, Fact] = {}
        self._numbers: dict[str, int] = {}
        for at, fact in enumerate(self._entry.facts):
            if self._numbers.setdefault(fact.id, at) == at:
                self._facts[fact.id] = Fact(
                    fact.id, fact.statement, fact.value, fact.aliases, fact.type
                )
        # With a stand-in among the turns or their times, what they state and when is unknown.
        self._turns_known = not origin.is_patched("sessions") and origin.where not in origin.patched

    def read(self) -> User:
        entry = self._entry
        for kind in ("facts", "sessions", "queries", "tasks"):
            self._distinct((item.id, (kind, at)) for at, item in enumerate(getattr(entry, kind)))
        sessions = self._sessions()
        self._link_changes(sessions)
        if entry.asked_at and entry.asked_at < sessions[-1].time:
            self._fault(("asked_at",), "asked_at is before the last session. Make it later.")
        asked_at = entry.asked_at or sessions[-1].time + timedelta(days=1)
        self._expire(sessions, asked_at)
        text = "".join(turn.text for session in sessions for turn in session.turns)
        chinese = len(re.findall(r"[\u4e00-\u9fff]", text)) > len(text) / 5
        return User(
            id=entry.id,
            language=entry.language or ("zh" if chinese else "en"),
            sessions=sessions,
            asked_at=asked_at,
            facts=self._facts,
            queries=tuple(self._query(q, ("queries", at)) for at, q in enumerate(entry.queries)),
            tasks=tuple(self._task(t, ("tasks", at)) for at, t in enumerate(entry.tasks)),
        )

    def _sessions(self) -> tuple[Session, ...]:
        sessions, places = [], []
        distinct = len({session.id for session in self._entry.sessions}) == len(
            self._entry.sessions
        )
        for at, session in sorted(enumerate(self._entry.sessions), key=lambda pair: pair[1].time):
            turns = []
            for number, entry in enumerate(session.turns):
                where = ("sessions", at, "turns", number)
                role = "user" if entry.user else "assistant"
                turn = Turn(
                    id=entry.id or f"{session.id}:{number + 1}",
                    role=role,
                    speaker=entry.speaker or (entry.user and self._entry.name) or role,
                    text=entry.user or entry.assistant or "",
                )
                for fact in self._known(entry.states, (*where, "states")):
                    self._facts[fact.id] = replace(fact, turns=(*fact.turns, turn.id))
                for fact in self._known(entry.withdraws, (*where, "withdraws")):
                    self._facts[fact.id] = replace(fact, withdrawn=True)
                turns.append(turn)
                # A session's id that is used twice is one fault, not one for each of its turns.
                if distinct or entry.id:
                    places.append((turn.id, where))
            sessions.append(Session(session.id, session.time, tuple(turns)))
        self._distinct(places)
        self._turns_known &= distinct
        return tuple(sessions)

    def _link_changes(self, sessions: Sequence[Session]) -> None:
        order = {turn.id: at for at, turn in enumerate(t for s in sessions for t in s.turns)}
        for id_, at in self._numbers.items():
            new, replaces = self._facts[id_], self._entry.facts[at].replaces
            if not new.turns and self._turns_known and not self._origin.is_patched("facts", at):
                message = f"no turn states '{id_}'. Name it under `states` in the turn that does."
                self._fault(("facts", at), message)
            where = ("facts", at, "replaces")
            for old in self._known([replaces] if replaces else [], where):
                timed = self._turns_known and old.turns and new.turns
                if old.replaced_by:
                    message = f"'{old.id}' is replaced twice. Let the later fact replace the other."
                    self._fault(where, message)
                elif self._leads_to(id_, old.id) or (
                    timed and order[old.turns[0]] >= order[new.turns[0]]
                ):
                    message = f"'{id_}' must be first stated after '{old.id}'. Check the dates."
                    self._fault(where, message)
                else:
                    self._facts[old.id] = replace(old, replaced_by=id_)

    def _expire(self, sessions: Sequence[Session], asked_at: datetime) -> None:
        times = {turn.id: session.time for session in sessions for turn in session.turns}
        for id_, at in self._numbers.items():
            fact, expires = self._facts[id_], self._entry.facts[at].expires
            if expires is None or self._origin.is_patched("facts", at):
                continue
            if self._turns_known and fact.turns and expires <= times[fact.turns[0]]:
                message = f"'{id_}' expires before it is stated. Check the dates."
                self._fault(("facts", at, "expires"), message)
            elif expires <= asked_at:
                self._facts[id_] = replace(fact, withdrawn=True)

    def _leads_to(self, id_: str | None, end: str) -> bool:
        while id_ not in (None, end):
            id_ = self._facts[str(id_)].replaced_by
        return id_ == end

    def _query(self, entry: QueryEntry, where: Location) -> Query:
        needs = {id_: entry.needs[id_] for id_ in self._still_valid(entry.needs, (*where, "needs"))}
        self._ended(entry.avoid, (*where, "avoid"))
        changed = any(fact.replaced_by in needs for fact in self._facts.values())
        sound = needs == entry.needs and not self._origin.is_patched(*where)
        if entry.worded_like_old and not changed and sound:
            message = "worded_like_old is for a query that needs a changed fact. Remove it."
            self._fault((*where, "worded_like_old"), message)
        return replace(Query(**dict(entry)), needs=needs)

    def _task(self, entry: TaskEntry, where: Location) -> Task:
        needs = self._still_valid(entry.needs, (*where, "needs"))
        answers = (entry.answer, *entry.aliases) if entry.answer else ()
        if entry.unanswerable:
            if entry.answer or entry.needs or entry.options:
                message = "an unanswerable task has no answer, options or needs. Remove them."
                self._fault(where, message)
        elif entry.answer is None:
            if not self._origin.is_patched(*where):
                self._fault(where, "'answer' is missing. Add it, or mark the task `unanswerable`.")
        elif entry.options and entry.answer not in entry.options:
            cure = suggest(entry.answer, entry.options)
            self._fault((*where, "answer"), f"the answer is not an option. {cure}")
        elif entry.options and set(entry.options) <= set(answers):
            message = "every option is accepted, so the task cannot fail. Add a wrong one."
            self._fault((*where, "options"), message)
        avoid = self._ended(entry.avoid, (*where, "avoid"))
        return Task(
            entry.id,
            entry.prompt,
            answers,
            needs,
            entry.options,
            entry.tags,
            avoid,
            entry.must_pass,
        )

    def _ended(self, ids: Iterable[str], where: Location) -> tuple[str, ...]:
        facts = self._known(ids, where)
        for fact in facts:
            at = self._numbers[fact.id]
            if fact.valid and self._turns_known and not self._origin.is_patched("facts", at):
                cure = "Withdraw it in a turn, or drop it here."
                if self._entry.facts[at].expires:
                    cure = "Let it expire before asked_at, or drop it here."
                self._fault(where, f"'{fact.id}' is still valid. {cure}")
        return tuple(fact.id for fact in facts)

    def _still_valid(self, ids: Iterable[str], where: Location) -> tuple[str, ...]:
        facts = self._known(ids, where)
        for fact in facts:
            if not fact.valid:
                cure = f"Name '{fact.replaced_by}'." if fact.replaced_by else "Remove it."
                self._fault(where, f"'{fact.id}' is no longer true by the end. {cure}")
        return tuple(fact.id for fact in facts if fact.valid)

    def _known(self, ids: Iterable[str], where: Location) -> list[Fact]:
        wanted = list(dict.fromkeys(ids))
        for id_ in wanted:
            if id_ not in self._facts:
                self._fault(where, f"there is no fact '{id_}'. {suggest(id_, self._facts)}")
        return [self._facts[id_] for id_ in wanted if id_ in self._facts]

    def _distinct(self, places: Iterable[tuple[str, Location]]) -> None:
        seen = set()
        for id_, where in places:
            if id_ in seen and not (id_ == "?" and self._origin.is_patched(*where)):
                self._fault(where, f"the id '{id_}' is used twice. Rename one.")
            seen.add(id_)

    def _fault(self, where: Location, message: str) -> None:
        self._origin.file.report((*self._origin.where, *where), message)
