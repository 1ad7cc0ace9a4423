"""Reading the native format, in YAML or JSON, and checking its cross-references."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from pydantic import ValidationError

from memcheckup.contract import Session, Turn
from memcheckup.errors import InputError, suggest
from memcheckup.suites.model import Fact, Query, Suite, Task, User
from memcheckup.suites.schema import QueryEntry, SuiteFile, TaskEntry, UserEntry
from memcheckup.suites.source import SuiteSource
from memcheckup.suites.yaml_file import YamlFile
from memcheckup.validation import Location, first_fault


def read(source: SuiteSource) -> Suite:
    users: dict[str, User] = {}
    entries = []
    for path, text in source.files.items():
        # JSON is YAML too, except that it may be indented with tabs.
        file = YamlFile(path, text.replace("\t", " ") if path.suffix.lower() == ".json" else text)
        try:
            entry = SuiteFile.model_validate(file.content or {})
        except ValidationError as error:
            raise file.fault(*first_fault(error, SuiteFile)) from None
        entries.append(entry)
        for at, user in enumerate(entry.users):
            if user.id in users:
                raise file.fault(("users", at), f"user id '{user.id}' is used twice. Rename one.")
            users[user.id] = _UserReader(file, ("users", at), user).read()
    return Suite(
        name=source.name,
        users=tuple(users.values()),
        complete_gold=any(entry.complete_gold for entry in entries),
        notes=tuple(entry.description for entry in entries if entry.description),
    )


class _UserReader:
    def __init__(self, file: YamlFile, where: Location, entry: UserEntry) -> None:
        self._file, self._where, self._entry = file, where, entry
        self._facts = {
            fact.id: Fact(fact.id, fact.statement, fact.value, fact.aliases, fact.type)
            for fact in entry.facts
        }

    def read(self) -> User:
        entry = self._entry
        for kind in ("facts", "sessions", "queries", "tasks"):
            self._distinct((item.id, (kind, at)) for at, item in enumerate(getattr(entry, kind)))
        sessions = self._sessions()
        self._link_changes(sessions)
        if entry.asked_at and entry.asked_at < sessions[-1].time:
            raise self._fault(("asked_at",), "asked_at is before the last session. Make it later.")
        text = "".join(turn.text for session in sessions for turn in session.turns)
        chinese = len(re.findall(r"[\u4e00-\u9fff]", text)) > len(text) / 5
        return User(
            id=entry.id,
            language=entry.language or ("zh" if chinese else "en"),
            sessions=sessions,
            asked_at=entry.asked_at or sessions[-1].time + timedelta(days=1),
            facts=self._facts,
            queries=tuple(self._query(q, ("queries", at)) for at, q in enumerate(entry.queries)),
            tasks=tuple(self._task(t, ("tasks", at)) for at, t in enumerate(entry.tasks)),
        )

    def _sessions(self) -> tuple[Session, ...]:
        sessions, places = [], []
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
                places.append((turn.id, where))
            sessions.append(Session(session.id, session.time, tuple(turns)))
        self._distinct(places)
        return tuple(sessions)

    def _link_changes(self, sessions: Sequence[Session]) -> None:
        order = [turn.id for session in sessions for turn in session.turns]
        for at, fact in enumerate(self._facts.values()):
            if not fact.turns:
                message = f"no turn states '{fact.id}'. Add `states: [{fact.id}]` to one."
                raise self._fault(("facts", at), message)
        for at, entry in enumerate(self._entry.facts):
            where = ("facts", at, "replaces")
            for old in self._known([entry.replaces] if entry.replaces else [], where):
                if old.replaced_by:
                    message = f"'{old.id}' is replaced twice. Let the later fact replace the other."
                    raise self._fault(where, message)
                if order.index(old.turns[0]) >= order.index(self._facts[entry.id].turns[0]):
                    message = (
                        f"'{entry.id}' must be first stated after '{old.id}'. Check the dates."
                    )
                    raise self._fault(where, message)
                self._facts[old.id] = replace(old, replaced_by=entry.id)

    def _query(self, entry: QueryEntry, where: Location) -> Query:
        self._still_valid(entry.needs, (*where, "needs"))
        for fact in self._known(entry.avoid, (*where, "avoid")):
            if fact.valid:
                message = f"'{fact.id}' is still valid. Withdraw it in a turn, or drop it here."
                raise self._fault((*where, "avoid"), message)
        changed = any(fact.replaced_by in entry.needs for fact in self._facts.values())
        if entry.worded_like_old and not changed:
            message = "worded_like_old is for a query that needs a changed fact. Remove it."
            raise self._fault((*where, "worded_like_old"), message)
        return Query(**dict(entry))

    def _task(self, entry: TaskEntry, where: Location) -> Task:
        self._still_valid(entry.needs, (*where, "needs"))
        if entry.unanswerable and (entry.answer or entry.needs or entry.options):
            message = "an unanswerable task has no answer, options or needs. Remove them."
            raise self._fault(where, message)
        if not entry.unanswerable and entry.answer is None:
            raise self._fault(where, "'answer' is missing. Add it, or `unanswerable: true`.")
        answers = (entry.answer, *entry.aliases) if entry.answer else ()
        if entry.options:
            if entry.answer not in entry.options:
                cure = suggest(entry.answer or "", entry.options)
                raise self._fault((*where, "answer"), f"the answer is not an option. {cure}")
            if set(entry.options) <= set(answers):
                message = "every option is accepted, so the task cannot fail. Add a wrong one."
                raise self._fault((*where, "options"), message)
        needs = tuple(dict.fromkeys(entry.needs))
        return Task(entry.id, entry.prompt, answers, needs, entry.options, entry.tags)

    def _still_valid(self, ids: Iterable[str], where: Location) -> None:
        for fact in self._known(ids, where):
            if not fact.valid:
                cure = f"Name '{fact.replaced_by}'." if fact.replaced_by else "Remove it."
                raise self._fault(where, f"'{fact.id}' is no longer true by the end. {cure}")

    def _known(self, ids: Iterable[str], where: Location) -> list[Fact]:
        wanted = list(dict.fromkeys(ids))
        for id_ in wanted:
            if id_ not in self._facts:
                raise self._fault(where, f"there is no fact '{id_}'. {suggest(id_, self._facts)}")
        return [self._facts[id_] for id_ in wanted]

    def _distinct(self, places: Iterable[tuple[str, Location]]) -> None:
        seen = set()
        for id_, where in places:
            if id_ in seen:
                raise self._fault(where, f"the id '{id_}' is used twice. Rename one.")
            seen.add(id_)

    def _fault(self, where: Location, message: str) -> InputError:
        return self._file.fault((*self._where, *where), message)
