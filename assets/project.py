"""One `checkup.toml` and all that it points to. Opening one is quick and loads no model."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache, partial
from pathlib import Path

from memcheckup import weeks
from memcheckup.assets.offline.replay.recording import Recording, read_recording
from memcheckup.assets.online.events.store import LogStore
from memcheckup.assets.online.figures.cached import WeekFigures, of_week
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import SuiteSource, find_suite
from memcheckup.errors import InputError, suggest
from memcheckup.expectations import cases, gx, verdicts
from memcheckup.expectations.case_suites import CaseSuite, load_case_suites, require_runnable
from memcheckup.expectations.lines import PassLines, load_lines
from memcheckup.files import digest
from memcheckup.lang import join
from memcheckup.metrics import cost, offline, own
from memcheckup.metrics.catalog import METRICS, including
from memcheckup.metrics.declaration import Metric
from memcheckup.metrics.own_functions import OwnMeasure
from memcheckup.resources.agents.provider import AgentFunction, Agents
from memcheckup.resources.alerts.outbox import Channel, Outbox
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.judges.masks import Masks
from memcheckup.resources.labels import disputes, frames
from memcheckup.resources.labels import trust as judge_trust
from memcheckup.resources.labels.stored import Drawn, StoredLabels
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.attempts import Attempt, Store
from memcheckup.resources.store.cache import Cache
from memcheckup.resources.systems.provider import OwnSystems, Systems
from memcheckup.resources.systems.spec import SystemSpec, is_replay
from memcheckup.resources.systems.team_code import function_stamp
from memcheckup.schema.card import Comparison, MetricResult
from memcheckup.schema.expectations import Expectations
from memcheckup.schema.figure import Figure
from memcheckup.schema.suite import Suite
from memcheckup.schema.trust import OFFLINE_KINDS, ONLINE_KINDS, JudgeTrust, Kind, Trust
from memcheckup.settings import Settings, load_settings
from memcheckup.stats.records import Estimate
from memcheckup.steps import OFFLINE_STEPS, Step


@lru_cache(maxsize=64)
def _figures(step: Step, attempt: Attempt, prices: cost.Prices | None) -> dict[str, Figure]:
    """One command reads the same result for its checks, its metadata and several cards."""
    return offline.figures(step, cost.priced(attempt.tables, prices))


def default_models(settings: Settings) -> Models:
    return Models(settings.models, Cache.of(settings), settings.file.parent)


def default_judges(settings: Settings, store: Store, models: Models) -> Judges:
    return Judges(settings, models, Cache.of(settings), partial(StoredLabels.read, store.root))


class Project:
    """The settings, with the resources that work on them.

    An asset passes the resources that it asked Dagster for. Any other is made from the settings.
    """

    def __init__(
        self,
        settings: Settings,
        store: Store | None = None,
        models: Models | None = None,
        judges: Judges | None = None,
        system: Systems | OwnSystems | None = None,
        agent: Agents | AgentFunction | None = None,
        notifier: Outbox | Channel | None = None,
        overridden: bool = False,
    ) -> None:
        self.agent = agent if isinstance(agent, Agents) else Agents(settings, agent)
        self.settings = settings = self.agent.settings
        self.store, self.cache = store or Store.of(settings), Cache.of(settings)
        self.models = models or default_models(settings)
        self.judges = judges or default_judges(settings, self.store, self.models)
        self.judges.masks = lambda: self.masks
        self.system = system if isinstance(system, Systems) else Systems(settings, system)
        if not isinstance(notifier, Outbox):
            notifier = Outbox(self.store, settings.alerts.urls, notifier)
        self.notifier = notifier
        self.logs = LogStore(self.store.root, settings, self.cache)
        self.overridden = overridden
        """A team has put a resource of its own in place of one that the settings would give."""

    @classmethod
    def open(cls, config: Path) -> "Project":
        return cls(load_settings(config))

    @cached_property
    def own_metrics(self) -> tuple[Metric, ...]:
        metrics, folder = self.settings.metrics, self.settings.file.parent
        stamps = {n: function_stamp(m.use, m.revision, folder) for n, m in metrics.items() if m.use}
        return own.declared(metrics, stamps)

    def own_measures(self, *steps: Step) -> list[OwnMeasure]:
        """Those of the team's own offline metrics in these steps."""
        found = (getattr(m, "measure", None) for m in self.own_metrics if m.step in steps)
        return [measure for measure in found if isinstance(measure, OwnMeasure)]

    @property
    def columns(self) -> list[own.ColumnMetric]:
        """The team's own online metrics."""
        return [metric for metric in self.own_metrics if isinstance(metric, own.ColumnMetric)]

    @cached_property
    def lines(self) -> PassLines:
        return load_lines(self.settings)

    @cached_property
    def case_suites(self) -> list[CaseSuite]:
        return load_case_suites(self.settings)

    @cached_property
    def suite_source(self) -> SuiteSource:
        settings = self.settings
        return find_suite(settings.suite, settings.file.parent, settings.errata, settings.encoding)

    @cached_property
    def suite(self) -> Suite:
        return read_suite(self.suite_source)

    @cached_property
    def masks(self) -> Masks:
        """For the secrets that the suite tells. Labels and logs need no suite that can be read."""
        with suppress(InputError):
            return Masks(self.suite.users)
        return Masks()

    def check(self, versions: Sequence[str], suite: bool = False, live: bool = False) -> None:
        """Refuse bad input before any work is begun, so that it replaces no stored result.
        With `live`, a recorded run is bad input too."""
        for version in versions:
            self.system.check(version, live)
            self.recording(version)
        running = bool(versions or suite)
        _ = self.lines, running and self.suite
        require_runnable(self.case_suites, self.cache)
        self.judges.check(calling=running)
        for name, metric in self.settings.metrics.items():
            if running and metric.use:
                # Showing a card imports this module, and calls nothing.
                from memcheckup.resources.systems.team_function import case_function

                case_function(self.settings, metric.use, ("metrics", name, "use"))
        if suite or not all(is_replay(self.settings, version) for version in versions):
            self.agent.check()

    def recording(self, version: str) -> Recording | None:
        """Read anew each time. None for a live system."""
        path = SystemSpec.of(self.settings, version).recording
        return read_recording(path, self.suite, self.settings.encoding) if path else None

    def fingerprint(self, version: str) -> str:
        return self.system.fingerprint(version)

    def log_weeks(self) -> dict[str, set[date]]:
        """The weeks in which each canary version has log rows."""
        found: dict[str, set[date]] = {}
        for week, arms in self.logs.weeks().items():
            for version in arms - {self.settings.online.control}:
                found.setdefault(version, set()).add(week)
        return found

    def week_inputs(self, week: date) -> str:
        """A hash of all that a week's rows are made from, the judges apart."""
        rules = self.settings.online
        rows = self.logs.fingerprint(*weeks.window(week, rules.timezone))
        lost = self.logs.losses(*weeks.bounds(week, rules.timezone))
        sample = [rules.control_sample] if rules.control_sample < 1 else []
        return digest(rows, list(lost.items()), rules.control, rules.timezone, *sample)

    def versions(self, named: Sequence[str] = ()) -> list[str]:
        """The named versions, checked, or else all in the settings, the store and the logs."""
        known = self._known(self._measured())
        for name in named:
            if name not in known:
                message = f"there is no version '{name}'. {suggest(name, known)}"
                raise InputError.at(self.settings.file, None, message)
        return list(dict.fromkeys(named)) or known

    def shown(self, named: Sequence[str] = ()) -> list[str]:
        """The named versions, or else all with results, or else all that are declared."""
        if named:
            return self.versions(named)
        known = self._known(measured := self._measured())
        return [version for version in known if version in measured] or known

    def _measured(self) -> set[str]:
        return self.store.versions() | self.log_weeks().keys()

    def _known(self, measured: set[str]) -> list[str]:
        return list(dict.fromkeys([*self.settings.versions, *sorted(measured)]))

    def readings(self, step: Step, attempt: Attempt) -> dict[str, MetricResult]:
        """A finished attempt's figures, from its rows, against today's pass lines."""
        if step == "online":
            return self.judge(self.week(attempt).figures)
        entry = self.settings.versions.get(attempt.folder.parent.name)
        figures = _figures(step, attempt, entry.prices if entry else None)
        added = {it.name: it.figure(attempt.tables) for it in self.own_measures(step)}
        with including(self.own_metrics):
            found = self.judge_attempt(figures | added, attempt)
        return disputes.by_corrected_rates(found, self._corrected(step, attempt), self.judge)

    def expectations(self, step: Step, attempt: Attempt, stale: bool = False) -> Expectations:
        """The team's own expectations, on a finished attempt's cases."""
        suites = [suite for suite in self.case_suites if suite.step == step]
        if not suites:
            return ()
        doubted = any(self.doubts(m.id, attempt) for m in METRICS.values() if m.step == step)
        return cases.check_attempt(suites, attempt, self.cache, stale=stale, trusted=not doubted)

    def week(self, attempt: Attempt) -> WeekFigures:
        return of_week(self.cache, attempt, self.settings.online, self.tested, self.columns)

    def judge_attempt(
        self, measured: Mapping[str, Figure], attempt: Attempt
    ) -> dict[str, MetricResult]:
        """As `judge`, with the doubts about its judges."""
        figures = dict(measured)
        for name, figure in measured.items():
            if not figure.missing and (doubts := self.doubts(name, attempt)):
                figures[name] = figure.model_copy(update={"doubts": (*doubts, *figure.doubts)})
        found = self.judge(figures)
        for name, reading in found.items():
            if reading.status == "fail" and (why := self._disputes(name, attempt)):
                found[name] = disputes.reopened(reading, join(why))
        return found

    def doubted(self, comparison: Comparison, attempts: Mapping[Step, Attempt]) -> Comparison:
        """The comparison, undecided on each metric whose judge is not to be relied on."""
        changes, reasons = dict(comparison.metrics), list[str]()
        for name, change in comparison.metrics.items():
            doubts = self.doubts(name, attempt := attempts[METRICS[name].step])
            doubts += self._disputes(name, attempt) if change.status == "fail" else []
            if doubts and change.status in ("pass", "fail"):
                changes[name] = change.model_copy(update={"status": "inconclusive"})
                reasons += doubts
        update: dict[str, object] = {"metrics": changes}
        statuses = [it.status for it in changes.values()] + [it.status for it in comparison.faults]
        if reasons and "fail" not in statuses:
            update |= {"verdict": "inconclusive", "reason": join(dict.fromkeys(reasons))}
        return comparison.model_copy(update=update)

    def doubts(self, metric: str, attempt: Attempt) -> list[str]:
        required = self.settings.judge.require_calibration
        judges = (self.judges.trust(kind, attempt.end) for kind in METRICS[metric].rests_on)
        return [
            judge.sentence
            for judge in judges
            if judge.state == "failed" or (required and judge.state != "trusted")
        ]

    def _disputes(self, metric: str, attempt: Attempt) -> list[str]:
        judges = {kind: self.judges.trust(kind, attempt.end) for kind in METRICS[metric].rests_on}
        return [
            j.sentence for kind, j in judges.items() if judge_trust.could_explain(metric, kind, j)
        ]

    def _corrected(self, step: Step, attempt: Attempt) -> dict[str, Estimate]:
        labels = self.judges.stored.labels
        frame = frames.frame(step, attempt.tables) if labels else None
        sample = frame and Drawn.read(self.store.root).samples.get(frame.id)
        rate = frames.corrected(sample, labels) if sample else None
        return {frame.metric: rate} if frame and rate else {}

    def trust(self, version: str) -> Trust:
        """What people's labels say of the judges behind a version's results."""
        attempts = {step: self.store.current(step, version) for step in OFFLINE_STEPS}
        done = {step: attempt for step, attempt in attempts.items() if attempt and attempt.done}
        judges: dict[Kind, JudgeTrust] = {}
        for kind in OFFLINE_KINDS:
            used = [attempt for step, attempt in done.items() if kind == "fact" or step == "tasks"]
            found = [self.judges.trust(kind, attempt.end) for attempt in used]
            if found:
                judges[kind] = max(found, key=lambda judge: judge.state == "failed")
        if self.store.weeks(version):
            judges |= {kind: self.judges.trust(kind) for kind in ONLINE_KINDS}
        stored, corrected = self.judges.stored, dict[str, Estimate]()
        for step, attempt in done.items():
            corrected |= self._corrected(step, attempt)
        notes = judge_trust.notes(judges, any(kind in stored.measurements for kind in judges))
        return Trust(judges=judges, corrected=corrected, notes=notes)

    @property
    def tested(self) -> list[str]:
        """The metrics on which a canary is tested against control."""
        return [name for name, line in self.lines.items() if line.relative]

    def judge(self, figures: Mapping[str, Figure]) -> dict[str, MetricResult]:
        with including(self.own_metrics):
            return verdicts.read(figures, self.lines, self.settings.lines, gx.cached(self.cache))
