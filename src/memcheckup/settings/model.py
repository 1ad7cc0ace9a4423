"""Every key of `checkup.toml`, with its default."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, PrivateAttr, StrictInt, field_validator, model_validator

from memcheckup.errors import InputError, suggest
from memcheckup.lang import Language
from memcheckup.settings.agent import AgentSettings
from memcheckup.settings.audit import AuditSettings
from memcheckup.settings.compare import CompareSettings
from memcheckup.settings.deploy import DeploySettings
from memcheckup.settings.experiments import ExperimentSettings
from memcheckup.settings.gate import GateSettings
from memcheckup.settings.judge import JudgeSettings
from memcheckup.settings.logs import Encoding, LogSettings
from memcheckup.settings.metrics import MetricSettings, metric_name
from memcheckup.settings.online import OnlineSettings
from memcheckup.settings.soak import SoakSettings
from memcheckup.settings.version_names import version_name
from memcheckup.validation import Strict


class VersionSettings(Strict):
    """One memory system. Its name has up to 64 letters, digits and `. _ + -`."""

    system: str = Field(min_length=1)
    """`python:module:callable`, `builtin:NAME`, `replay` or an adapter's name."""
    options: dict[str, Any] = {}
    """What the system or its adapter is built with."""
    revision: str | None = None
    """Your name for the system's build. It replaces the source in the fingerprint."""
    ref: str | None = Field(default=None, min_length=1)
    """A git ref to take the system's source from, without submodules or untracked files."""
    python: str | None = Field(default=None, min_length=1)
    """Another environment to run the system in. It does not need memcheckup. With this or `ref`,
    the system has a process of its own and one worker, and latency includes the pipe."""
    active: bool = True
    """The schedule and the sensors run only active versions."""
    input_price: float | None = Field(default=None, ge=0, le=1e9, strict=True)
    """What a million input tokens of the system's own LLM cost. An edit needs no new run."""
    output_price: float | None = Field(default=None, ge=0, le=1e9, strict=True)
    """The same for output tokens."""

    @model_validator(mode="after")
    def _both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both input_price and output_price, or neither")
        return self

    @property
    def prices(self) -> tuple[float, float] | None:
        if self.input_price is None or self.output_price is None:
            return None
        return self.input_price, self.output_price


class LineSettings(Strict):
    folder: str | None = None
    """The folder of your pass lines. A step with no file there keeps the bundled ones."""
    strict: bool = False
    """A line passes only if its whole interval does."""
    waive: tuple[str, ...] = ()
    """Metrics that may go unmeasured where the system cannot show them."""


class CallSettings(Strict):
    """These apply to every call to a system, an agent or an LLM judge."""

    timeout: float = Field(default=120, gt=0, le=86_400)
    """The seconds that one call may take."""
    retries: StrictInt = Field(default=8, ge=0, le=100)
    """Further tries after a fault that may pass."""
    workers: StrictInt = Field(default=1, ge=1, le=1024)
    """How many users are served at once. With several, latency comes from 60 searches that are made
    one at a time."""


class TaskSettings(Strict):
    sample: StrictInt | None = Field(default=None, ge=1)
    """How many of the tasks that need memory are run. By default all are, or 150 of a public
    set."""
    seed: StrictInt = 0
    """Another seed draws another sample."""


class ModelSettings(Strict):
    """Each is a Hugging Face name, `name@revision` or a folder. The defaults are pinned to a
    revision. A model that cannot be loaded ends the run, and no other stands in for it."""

    embedding: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    """Finds similar texts."""
    grader: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    """Decides meaning for the judges. They are fitted to this model, so name only a copy of it."""
    nli: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    """Finds contradictions."""
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    """Picks the embedded agent's passages."""
    reader: str = "google/flan-t5-base"
    """Writes the embedded agent's open answers."""


class AlertSettings(Strict):
    urls: tuple[str, ...] = ()
    """Apprise URLs. They are never stored."""
    card_url: str | None = None
    """Where people can open the card. Alerts give the file's path otherwise."""


class ScheduleSettings(Strict):
    cron: str = "0 6 * * 1"
    """When the weekly run starts, in `online.timezone`."""


class Settings(Strict):
    suite: str = Field(default="builtin:core", min_length=1)
    """A bundled suite, a public set, or your own file or folder."""
    errata: str | None = Field(default=None, min_length=1)
    """A file of corrections to LoCoMo's gold."""
    encoding: Encoding | None = None
    """The encoding of suites, logs and review sheets that are not UTF-8. UTF-16, UTF-32, GB18030,
    Big5 and Windows-1252 are detected. Name any other, or it may be misread."""
    store: str = Field(default=".memcheckup", min_length=1)
    """The folder of results and logs, or an `s3://` URL."""
    k: StrictInt = Field(default=5, ge=1)
    """How many results each search is asked for."""
    token_budget: StrictInt = Field(default=1000, ge=1)
    """The most tokens of memory text in a context. Tokens are estimated, alike for every system."""
    lang: Language = "en"
    """The language of cards and alerts. JSON, Parquet, progress and errors stay in English."""
    versions: dict[Annotated[str, AfterValidator(version_name)], VersionSettings] = {}
    metrics: dict[Annotated[str, AfterValidator(metric_name)], MetricSettings] = {}
    lines: LineSettings = LineSettings()
    gate: GateSettings = GateSettings()
    calls: CallSettings = CallSettings()
    tasks: TaskSettings = TaskSettings()
    agent: AgentSettings = AgentSettings()
    judge: JudgeSettings = JudgeSettings()
    models: ModelSettings = ModelSettings()
    logs: LogSettings = LogSettings()
    online: OnlineSettings = OnlineSettings()
    audit: AuditSettings = AuditSettings()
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

    @property
    def audited_versions(self) -> list[str]:
        """Those whose stores the schedule audits."""
        sources = self.audit.sources
        return [n for n in sources if n not in self.versions or self.versions[n].active]

    def path(self, relative: str) -> Path:
        """Resolve a path that is written in the settings."""
        return self._file.parent / Path(relative).expanduser()

    def version(self, name: str) -> VersionSettings:
        if name not in self.versions:
            cure = suggest(name, self.versions) if self.versions else f"Add [versions.{name}]."
            raise InputError.at(self._file, None, f"there is no version '{name}'. {cure}")
        return self.versions[name]
