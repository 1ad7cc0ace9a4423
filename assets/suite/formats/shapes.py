"""Validates a file entry by entry, so that one error does not hide the others."""

from typing import Any, TypeVar

from pydantic import ValidationError

from memcheckup.assets.suite.formats.document import Document
from memcheckup.assets.suite.formats.schema import (
    BaseEntry,
    FactEntry,
    QueryEntry,
    SessionEntry,
    SuiteFile,
    TaskEntry,
    TurnEntry,
    UserEntry,
)
from memcheckup.validation import Location, first_fault

Model = TypeVar("Model", bound=BaseEntry)

_PARTS: dict[type[BaseEntry], dict[str, type[BaseEntry]]] = {
    SuiteFile: {"users": UserEntry},
    UserEntry: {
        "facts": FactEntry,
        "sessions": SessionEntry,
        "queries": QueryEntry,
        "tasks": TaskEntry,
    },
    SessionEntry: {"turns": TurnEntry},
}
_MOST_FAULTS = 20
_SESSION = {"id": "?", "time": "2000-01-01", "turns": [{"user": "?"}]}
# What stands in for a faulty value, so that the rest of the file can be checked. It is never run.
_STAND_INS: dict[type[BaseEntry], dict[str, Any]] = {
    SuiteFile: {},
    UserEntry: {"id": "?", "sessions": [_SESSION]},
    FactEntry: {"id": "?", "statement": "?", "value": "?"},
    SessionEntry: _SESSION,
    TurnEntry: {"user": "?"},
    QueryEntry: {"id": "?", "text": "?", "needs": {}},
    TaskEntry: {"id": "?", "prompt": "?", "needs": []},
}


def validate(file: Document) -> tuple[SuiteFile, set[Location]]:
    """The file's entries, and the locations of those with errors.

    Each error is reported to `file`, and a placeholder replaces the faulty value.
    """
    patched: set[Location] = set()
    return _entry(SuiteFile, file.content or {}, (), file, patched), patched


def _entry(
    model: type[Model], given: Any, where: Location, file: Document, patched: set[Location]
) -> Model:
    if isinstance(given, dict):
        given = given | {
            key: [
                _entry(part, item, (*where, key, at), file, patched)
                for at, item in enumerate(items)
            ]
            for key, part in _PARTS.get(model, {}).items()
            if isinstance(items := given.get(key), list)
        }
    stand_ins, misspelled, faults = _STAND_INS[model], False, 0
    while True:
        faults += 1
        try:
            return model.model_validate(given)
        except ValidationError as error:
            at, message = first_fault(error, model)
        # What is missing beside a misspelled key is most likely that key.
        if not (misspelled and (not at or message.endswith("is missing. Add it."))):
            file.report((*where, *at), message.removeprefix("the file: " if where else ""))
        misspelled |= message.startswith("unknown key")
        patched.add(where)
        # Each round checks the whole entry again.
        if at and faults < _MOST_FAULTS:
            given = {key: value for key, value in given.items() if key != at[0]}
            given |= {key: value for key, value in stand_ins.items() if key == at[0]}
        else:
            given = stand_ins
