"""All that a system and a team's agent replied in one run, kept user by user.

    records/<version>/<id>/head.json, <user's hash>.json

The steps are judged from it. So a run that was cut off goes on from it, and a changed judge scores
it again without the system. These files are part of the store's format: only add keys.
"""

import json
import logging
import os
import threading
import uuid
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from memcheckup.contract import Edge, Memory, Usage
from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.lang import Translatable
from memcheckup.resources.judges.masks import Masks
from memcheckup.resources.store import messages, storage
from memcheckup.resources.store.storage import StorePath
from memcheckup.steps import Step

Kept = TypeVar("Kept", bound=BaseModel)
LISTING = "memories"
PROBED = "write/probed"
EDGES = "write/edges"
SUMMARIES = "write/summaries"


def key(step: Step, *what: object) -> str:
    return f"{step}/{digest(*what)}"


class LookUp(BaseModel):
    query: str
    memories: list[Memory]


class Call(BaseModel):
    """How one call ended."""

    error: Translatable | None = None
    hidden: Translatable | None = None
    """Why the system cannot be asked this."""
    memories: list[Memory] = []
    edges: list[Edge] = []
    user: str = ""
    """The id under which links or summaries were asked for. They may call the user by it."""
    milliseconds: float | None = None
    """Only for a search that was made with no other call under way."""
    alone: bool = False
    """No other user's data was in the system during this search, so none could leak."""
    active_only: bool = False
    """A recorded listing that leaves out retired memories, whether or not the system keeps any."""
    part: Translatable | None = None
    """Why a recorded listing is not the whole store."""
    text: str = ""
    grounds: list[int] | None = None
    tokens_in: int | None = None
    tokens_out: int | None = None
    look_ups: list[LookUp] = []
    usage: Usage | None = None
    """What the system spent on a query's search."""


class Write(BaseModel):
    """What writing one session took. The times are only of calls with no other under way."""

    milliseconds: float | None = None
    indexing_milliseconds: float | None = None
    usage: Usage | None = None


class UserRecord(BaseModel):
    """One user of the suite."""

    made: list[str] = []
    """The ids that were made for the user and are not yet deleted. The last is the one in use."""
    witness: list[str] | None = None
    """Hashes of what the system held once all was written. None until then."""
    error: Translatable | None = None
    """Why the user could not be written."""
    unsure: bool = False
    """Calls were made after a fault, and the user's memories have not been seen since."""
    calls: dict[str, Call] = {}
    writes: dict[str, Write] = {}
    """By session, under the id that is in use."""
    unasked: Translatable | None = None
    """Of a recorded run, which cannot be asked more: why a search that it lacks is not measured."""


class RecordHeader(BaseModel):
    time: datetime
    fingerprint: str
    suite_hash: str
    k: int
    asked: dict[Step, str] = {}
    """The steps whose calls are all here, each with a hash of the settings that chose them."""
    notes: dict[Step, list[Translatable]] = {}


class Record:
    def __init__(
        self,
        folder: StorePath,
        head: RecordHeader,
        redact: Callable[[str], str],
        masks: Callable[[], Masks] = Masks,
    ) -> None:
        """`redact` blanks the team's own credentials, and `masks` the secrets that users tell."""
        self.id, self.head = folder.name, head
        self.folder, self._redact, self._get_masks = folder, redact, masks
        self._pages: dict[str, UserRecord] = {}
        self._lock = threading.Lock()

    @classmethod
    def apart(cls, head: RecordHeader, pages: dict[str, UserRecord]) -> "Record":
        """Some pages, away from the store. It must not be saved."""
        record = cls(Path(os.devnull), head, str)
        record._pages = pages
        return record

    def page(self, user: str) -> UserRecord:
        with self._lock:
            if user not in self._pages:
                page = _read(self._path(user), UserRecord, self._masks.restore_json)
                self._pages[user] = page or UserRecord()
            return self._pages[user]

    def save(self, user: str) -> None:
        """Secrets are blanked only on disk, so that no verdict of this run depends on them."""
        page = messages.dump(self.page(user), self._hidden, exclude_defaults=True)
        blanked = page | {name: self._blanked(page[name]) for name in page.keys() & _SYSTEMS}
        storage.write(self._path(user), json.dumps(blanked, ensure_ascii=False))

    def save_head(self) -> None:
        storage.write(self.folder / "head.json", json.dumps(messages.dump(self.head), indent=1))

    def _path(self, user: str) -> StorePath:
        return self.folder / f"{digest(user)}.json"

    def _blanked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k.endswith("_at") else self._blanked(v) for k, v in value.items()}
        if isinstance(value, list):
            return [self._blanked(item) for item in value]
        return self._hidden(value) if isinstance(value, str) else value

    def _hidden(self, text: str) -> str:
        return self._masks.hide(self._redact(text))

    @cached_property
    def _masks(self) -> Masks:
        return self._get_masks()


_SYSTEMS = {"error", "calls"}


class Records:
    """The records of one version."""

    def __init__(
        self,
        store: StorePath,
        version: str,
        redact: Callable[[str], str],
        masks: Callable[[], Masks] = Masks,
    ) -> None:
        self._folder, self._redact, self._masks = store / "records" / version, redact, masks

    def new(self, fingerprint: str, suite_hash: str, k: int) -> Record:
        head = RecordHeader(
            time=datetime.now(UTC), fingerprint=fingerprint, suite_hash=suite_hash, k=k
        )
        return Record(self._folder / uuid.uuid4().hex[:12], head, self._redact, self._masks)

    def open(self, name: str | None) -> Record | None:
        head = _read(self._folder / name / "head.json", RecordHeader) if name else None
        return (
            Record(self._folder / name, head, self._redact, self._masks) if name and head else None
        )

    def prune(self, keep: Collection[str | None]) -> dict[str, int]:
        """Drop the others. Returns, for each, how many test users it left in the system."""
        left = {}
        for folder in storage.folders(self._folder):
            if folder.name not in keep:
                pages = (name for name in storage.files(folder) if name.endswith(".json"))
                left[folder.name] = sum(_undeleted(folder / name) for name in pages)
                storage.remove(folder / "head.json")
                storage.remove_folder(folder)
        return {name: count for name, count in left.items() if count}

    def prune_earlier(self, keep: Collection[str | None], what: str = "run") -> None:
        """As `prune`, and warn of those users."""
        for name, count in self.prune(keep).items():
            message = "An earlier %s may have left %d test users in the system: checkup-%s-*."
            logging.getLogger(__name__).warning(message, what, count, name)


def _undeleted(path: StorePath) -> int:
    try:
        return len(json.loads(storage.read(path) or "{}").get("made", ()))
    except (ValueError, AttributeError):
        return 0


def _read(path: StorePath, kind: type[Kept], restore: Callable[[str], str] = str) -> Kept | None:
    try:
        text = storage.read(path)
        return None if text is None else messages.load(restore(text.decode()), kind)
    except (ValidationError, UnicodeDecodeError):
        raise CheckupError(
            f"{path}: this record of a run is damaged. Run the version again, without --resume."
        ) from None
