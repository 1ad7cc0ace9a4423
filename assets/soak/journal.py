"""What a soak keeps as it goes, so that one that was cut off can go on.

    soak/records/<version>/<id>/head.json, progress.json, and a page for each checkpoint

A page holds what the system replied there. The rows are judged from the pages at the end.
"""

from pydantic import BaseModel, ValidationError

from memcheckup.assets import provenance
from memcheckup.assets.offline.recording.record import Record, Records
from memcheckup.assets.project import Project
from memcheckup.assets.soak.schedule import SoakPlan
from memcheckup.assets.staleness import Change, record_stale
from memcheckup.errors import CheckupError, InputError
from memcheckup.resources.store import storage

_CHANGED = {
    Change.SYSTEM: "the system",
    Change.CONTEXT: "K",
    Change.SUITE: "the timeline or the token budget",
}


class Progress(BaseModel):
    """The one user that is being written."""

    made: list[str] = []
    """The ids that are not yet deleted. The last is the one in use."""
    role: str = ""
    """What it is written for. Empty once it can serve no more."""
    written: int = 0
    """The sessions that the system has acknowledged."""
    sending: bool = False
    """The next one may have been applied too."""
    seen: str | None = None
    """A hash of the listing after exactly `written` sessions, if one was taken."""
    shown: int | None = None
    """The last session that a listing was seen to show at once."""


class Journal:
    def __init__(
        self, project: Project, version: str, plan: SoakPlan, record: Record, resumed: bool
    ) -> None:
        self.plan, self.record, self.resumed = plan, record, resumed
        self._project, self._version = project, version
        self._path = record.folder / "progress.json"
        try:
            self.progress = storage.read_model(self._path, Progress) or Progress()
        except ValidationError:
            raise CheckupError(
                f"{self._path}: this record of a soak is damaged. Soak again, without --resume."
            ) from None

    @property
    def asked(self) -> dict[str, object]:
        """What the result is stamped with."""
        timeline = self._project.settings.soak.timeline
        return {"turns": self.plan.turns, "timeline": timeline, "record": self.record.id}

    def save(self) -> None:
        storage.write(self._path, self.progress.model_dump_json())

    def begin(self) -> None:
        """Make this the version's only record."""
        self.record.save_head()
        _records(self._project, self._version).prune_earlier([self.record.id], "soak")


def choose(project: Project, version: str, turns: int | None, resume: bool) -> Journal:
    """A new one, or the last soak's. That is refused unless the same calls would be made today."""
    settings, records = project.settings, _records(project, version)
    attempt = project.store.current("soak", version) if resume else None
    asked = attempt.start.settings["soak"] if attempt else {}
    record = records.open(asked.get("record"))
    if turns is None:
        turns = asked["turns"] if record else settings.soak.turns
    plan, fingerprint = SoakPlan(settings, turns), project.fingerprint(version)
    if record is None:
        record = records.new(fingerprint, plan.calls, settings.k)
        return Journal(project, version, plan, record, resumed=False)
    change = record_stale(record.head, fingerprint, plan.calls, settings.k)
    what = _CHANGED[change] if change else None
    if asked["turns"] != plan.turns and change in (None, Change.SUITE):
        what = f"the length, which was {asked['turns']:,} turns,"
    if what:
        raise InputError(
            f"The soak of {version} cannot be resumed: {what} has changed since it began. "
            "Soak again without --resume."
        )
    return Journal(project, version, plan, record, resumed=True)


def _records(project: Project, version: str) -> Records:
    return Records(
        project.store.root / "soak", version, provenance.secrets_blanked(project, version)
    )
