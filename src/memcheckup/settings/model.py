"""Every key of `checkup.toml`, with its default."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PrivateAttr, StrictInt, field_validator

from memcheckup.errors import InputError, suggest
from memcheckup.lang import Language
from memcheckup.settings.agent import AgentSettings
from memcheckup.settings.compare import CompareSettings
from memcheckup.settings.deploy import DeploySettings
from memcheckup.settings.experiments import ExperimentSettings
from memcheckup.settings.gate import GateSettings
from memcheckup.settings.judge import JudgeSettings
from memcheckup.settings.logs import Encoding, LogSettings
from memcheckup.settings.online import OnlineSettings
from memcheckup.settings.soak import SoakSettings
from memcheckup.validation import Strict

_VERSION_NAME = re.compile(r"\w(?:[\w.+-]{0,62}\w)?")
VERSION_NAME_RULE = "up to 64 letters, digits and . _ + -, with a letter or digit at each end"


def is_version_name(name: str) -> bool:
    """Version names become folder names and partition keys, so `../x` and `a|b` are out."""
    return _VERSION_NAME.fullmatch(name) is not None


def _version_name(name: str) -> str:
    if not is_version_name(name):
        raise ValueError(f"a version name is {VERSION_NAME_RULE}")
    return name


class VersionSettings(Strict):
    system: str = Field(min_length=1)
    options: dict[str, Any] = {}
    revision: str | None = None
    """Stands for the system's source in its fingerprint."""
    ref: str | None = Field(default=None, min_length=1)
    """A git ref to take the system's source from. It runs in a process of its own."""
    python: str | None = Field(default=None, min_length=1)
    """Another environment, or its interpreter, to run the system in."""
    active: bool = True
    """The schedule and the sensors run only active versions."""


class LineSettings(Strict):
    folder: str | None = None
    """Edited pass lines. A step with no file there keeps the bundled ones."""
    strict: bool = False
    """A line passes only if the whole interval does."""
    waive: tuple[str, ...] = ()
    """Metrics that may go unmeasured where the system cannot show them."""


class CallSettings(Strict):
    """Every call to a system, an agent or an LLM judge."""

    timeout: float = Field(default=120, gt=0, le=86_400)
    """In seconds."""
    retries: StrictInt = Field(default=8, ge=0, le=100)
    workers: StrictInt = Field(default=1, ge=1, le=1024)
    """How many users are served at once."""


class TaskSettings(Strict):
    sample: StrictInt | None = Field(default=None, ge=1)
    seed: StrictInt = 0


class ModelSettings(Strict):
    """The instrument's own models: a Hugging Face name, `name@revision`, or a folder."""

    embedding: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    grader: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    nli: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    reader: str = "google/flan-t5-base"


class AlertSettings(Strict):
    urls: tuple[str, ...] = ()
    card_url: str | None = None
    """Where people can open the card. Alerts give the file's path otherwise."""


class ScheduleSettings(Strict):
    cron: str = "0 6 * * 1"
    """In `online.timezone`."""


class Settings(Strict):
    suite: str = Field(default="builtin:core", min_length=1)
    errata: str | None = Field(default=None, min_length=1)
    """A file of corrections to the suite's gold."""
    encoding: Encoding | None = None
    """Of suites, logs and review sheets that are not UTF-8. Without it, it is detected."""
    store: str = Field(default=".memcheckup", min_length=1)
    k: StrictInt = Field(default=5, ge=1)
    token_budget: StrictInt = Field(default=1000, ge=1)
    lang: Language = "en"
    """Of cards and alerts."""
    versions: dict[Annotated[str, AfterValidator(_version_name)], VersionSettings] = {}
    lines: LineSettings = LineSettings()
    gate: GateSettings = GateSettings()
    calls: CallSettings = CallSettings()
    tasks: TaskSettings = TaskSettings()
    agent: AgentSettings = AgentSettings()
    judge: JudgeSettings = JudgeSettings()
    models: ModelSettings = ModelSettings()
    logs: LogSettings = LogSettings()
    online: OnlineSettings = OnlineSettings()
    soak: SoakSettings = SoakSettings()
    experiments: ExperimentSettings = ExperimentSettings()
    compare: CompareSettings = CompareSettings()
    alerts: AlertSettings = AlertSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    deploy: DeploySettings = DeploySettings()

    _file: Path = PrivateAttr(default=Path("checkup.toml"))

    @field_validator("versions")
    @classmethod
    def _distinct_folders(cls, versions: dict[str, VersionSettings]) -> dict[str, VersionSettings]:
        if len({name.casefold() for name in versions}) < len(versions):
            raise ValueError("two names differ only in letter case. Rename one")
        return versions

    @property
    def file(self) -> Path:
        return self._file

    @property
    def active_versions(self) -> list[str]:
        return [name for name, entry in self.versions.items() if entry.active]

    def path(self, relative: str) -> Path:
        """Resolve a path that is written in the settings."""
        return self._file.parent / Path(relative).expanduser()

    def version(self, name: str) -> VersionSettings:
        if name not in self.versions:
            cure = suggest(name, self.versions) if self.versions else f"Add [versions.{name}]."
            raise InputError.at(self._file, None, f"there is no version '{name}'. {cure}")
        return self.versions[name]
