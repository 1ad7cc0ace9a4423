"""What is worth an alert. A failure is announced once, and again only after it has recovered.

No message holds text from a log, a store, a suite or an error. A failure's key is in English
whatever the messages' language, so that a change of language announces nothing again.
"""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, date, datetime, timedelta
from functools import wraps
from itertools import product
from typing import Concatenate, ParamSpec

from memcheckup import weeks
from memcheckup.assets.audit import results as audit
from memcheckup.assets.health_card.publish import page_path
from memcheckup.assets.health_card.render import expectations
from memcheckup.assets.online.watched import all_read
from memcheckup.assets.project import Project
from memcheckup.display import layout, wording
from memcheckup.lang import N_, _, commas, current, series, speaking
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.offline import Tally
from memcheckup.metrics.own import of_cards
from memcheckup.schema.card import MetricResult, VersionCard
from memcheckup.schema.expectations import ExpectationResult
from memcheckup.steps import ASSET_NAMES, STEPS, TITLES, Step

_CRASH = N_("a run that could not finish")
_NO_LOGS = N_("a week with no logs")
_NO_LOGS_FOR = N_("a week with no logs for {name}")
_ERRORS_IN, _REGRESSION_IN = N_("errors in {step}"), N_("a regression in {name}")
_FAULTS = {
    "must_pass": N_("a failed must_pass case in {step}"),
    "error": N_("new errors that repeat in {step}"),
    "leak": N_("a new leak in {step}"),
    "secret": N_("a newly stored secret in {step}"),
}


Given = ParamSpec("Given")


def _spoken(
    method: Callable[Concatenate["Notifier", Given], None],
) -> Callable[Concatenate["Notifier", Given], None]:
    @wraps(method)
    def spoken(notifier: "Notifier", /, *values: Given.args, **named: Given.kwargs) -> None:
        with speaking(notifier._project.settings.lang):
            method(notifier, *values, **named)

    return spoken


class Notifier:
    def __init__(self, project: Project) -> None:
        self._project, self._outbox = project, project.notifier

    @_spoken
    def card(self, version: str, card: VersionCard) -> None:
        """Announce the lines that have newly failed or recovered, in one message."""
        with of_cards([card]):
            self._card(version, card)

    def _card(self, version: str, card: VersionCard) -> None:
        live = [step for step in STEPS if self._is_news(version, card, step)]
        failing: dict[str, str] = {}
        passing = set()
        for name, reading in card.metrics.items():
            if METRICS[name].step in live and reading.status == "fail":
                failing[name] = _failed_line(name, reading, card)
            elif METRICS[name].step in live and reading.status == "pass":
                passing.add(name)
        for result in (each for each in card.expectations if each.step in live):
            key = f"{ASSET_NAMES[result.step]}.{result.name}"
            if result.status == "pass" or result.warning:
                passing.add(key)
            elif result.status == "fail":
                failing[key] = _failed_expectation(result, card)
        for step, report in card.steps.items():
            key = _errors_in(step)
            if step in live and (doubts := Tally(report.cases, report.errors).doubts):
                failing[key] = wording.headed(wording.title(step), doubts[0])
            elif step in live:
                passing.add(key)
        for name, change in (card.against.metrics if card.against and live else {}).items():
            if card.against and change.status == "fail":
                was, now = (wording.figure(METRICS[name], v) for v in (change.before, change.after))
                text = _(
                    "{metric} = {now}, a regression from {was} in {other}",
                    metric=_named(name, card),
                    now=now,
                    was=was,
                    other=card.against.version,
                )
                failing[_REGRESSION_IN.format(name=name)] = text
            elif change.status == "pass":
                passing.add(_REGRESSION_IN.format(name=name))
        faults = (*card.must_pass, *(card.against.faults if card.against else ()))
        statuses: dict[tuple[str, str], str] = {(f.kind, f.step): f.status for f in faults}
        for (kind, text), step in product(_FAULTS.items(), live):
            key = text.format(step=TITLES[step].lower())
            checked = kind == "must_pass" or (card.against and step in card.against.runs)
            if statuses.get((kind, step)) == "fail":
                failing[key] = _(text, step=wording.title(step))
            elif checked and (kind, step) not in statuses:
                passing.add(key)
        if live and all(report.state != "unfinished" for report in card.steps.values()):
            passing.add(_CRASH)
        online = any(METRICS[name].step == "online" for name in failing if name in METRICS)
        online |= any(key.startswith(f"{ASSET_NAMES['online']}.") for key in failing)
        week = card.week if online or live == ["online"] else self._this_week()
        self._report(version, week, failing, passing.__contains__, card)

    @_spoken
    def crash(self, version: str | None, run_id: str | None = None) -> None:
        """A run for this version, or else one that reads logs, did not finish."""
        if run_id:
            text = _("A run could not finish. See Dagster run {id}.", id=run_id)
        else:
            text = _("A run could not finish. See the failed run in Dagster.")
        self._report(version, self._this_week(), {_CRASH: text}, lambda key: False)

    @_spoken
    def logs(self, weekly: bool) -> None:
        """Report on the week just ended. Only by the weekly run must its rows have come."""
        project, week = self._project, weeks.last_ended(self._project.settings.online.timezone)
        by_week, logs = project.logs.weeks(), project.settings.logs
        arms, before = (by_week.get(w, frozenset()) for w in (week, week - timedelta(days=7)))
        failing: dict[str, str] = {}
        if weekly and not arms and (by_week or logs.paths or logs.sql):
            failing[_NO_LOGS] = _("No log rows arrived for this week.")
        for name in project.settings.active_versions if weekly and arms else ():
            if name in before - arms:
                text = _("{name} had rows the week before, and has none.", name=name)
                failing[_NO_LOGS_FOR.format(name=name)] = text
        logged = {_NO_LOGS, *(_NO_LOGS_FOR.format(name=name) for name in arms)} if arms else ()

        def passing(key: str) -> bool:
            return all_read(project) if key == _CRASH else key in logged

        self._report(None, week, failing, passing, arms=arms)

    def _is_news(self, version: str, card: VersionCard, step: Step) -> bool:
        """What a backfill measured is the past, unless it is the week just ended."""
        if step == "audit":
            audited = audit.latest(self._project, version)
            return audited is not None and audited.done and not audited.start.backfill
        if step == "online" and card.week is None:
            return False
        week = date.fromisoformat(card.week) if step == "online" and card.week else None
        attempt = self._project.store.current(step, version, week)
        recent = week is not None and week >= weeks.last_ended(
            self._project.settings.online.timezone
        )
        return attempt is not None and attempt.done and (recent or not attempt.start.backfill)

    def _this_week(self) -> date:
        return weeks.week_of(datetime.now(UTC), self._project.settings.online.timezone)

    def _report(
        self,
        version: str | None,
        week: object,
        failing: Mapping[str, str],
        passing: Callable[[str], bool],
        card: VersionCard | None = None,
        arms: Collection[str] = (),
    ) -> None:
        topic = f"version {version}" if version else "logs"
        subject = commas((version or _("log intake"), layout.week_of(week)))
        with self._outbox.open() as state:
            known = state.announced.get(topic, [])
            recovered = [key for key in known if passing(key)]
            new = [key for key in failing if key not in known]
            still = [key for key in known if key not in recovered]
            state.announced[topic] = still + new
            if not new and not recovered:
                return
            lines = [f"- {text}" for text in failing.values()]
            lines = [*([_("Failing:") if new else _("Still failing:")] if lines else []), *lines]
            mended = series(_named(key, card, arms) for key in recovered)
            lines += [_("Recovered: {what}.", what=mended)] if recovered else []
            place = self._project.settings.alerts.card_url or page_path(self._project)
            heading = (
                _("memcheckup failed")
                if new
                else _("memcheckup partly recovered")
                if still
                else _("memcheckup recovered")
            )
            lines = [wording.sentence(subject), *lines, _("Card: {place}", place=place)]
            body = "\n".join(map(wording.plain, lines))
            title = wording.plain(wording.headed(heading, subject))
            state.pending.append(self._outbox.message(title, body, good=not new))


def _errors_in(step: Step) -> str:
    return _ERRORS_IN.format(step=TITLES[step].lower())


def _named(key: str, card: VersionCard | None, arms: Collection[str] = ()) -> str:
    """A failure's key for a reader. An English id reads as a name, and Chinese needs the label."""
    if current() == "en":
        return key
    k = card.basis.k if card and card.basis else None
    names = {id_: wording.noted(wording.label(metric, k), id_) for id_, metric in METRICS.items()}
    names |= {_REGRESSION_IN.format(name=m): _(_REGRESSION_IN, name=names[m]) for m in METRICS}
    known = (_CRASH, _NO_LOGS, *(_NO_LOGS_FOR.format(name=name) for name in arms))
    names |= {message: _(message) for message in known}
    names |= {_errors_in(step): _(_ERRORS_IN, step=wording.title(step)) for step in STEPS}
    for text, step in product(_FAULTS.values(), STEPS):
        names[text.format(step=TITLES[step].lower())] = _(text, step=wording.title(step))
    return names.get(key, key)


def _failed_line(name: str, reading: MetricResult, card: VersionCard) -> str:
    metric = METRICS[name]
    text = f"{_named(name, card)} = {wording.with_control(metric, reading)}"
    if reading.line:
        text = wording.noted(text, _("line: {line}", line=wording.line(metric, reading.line)))
    return _with_simulated(text, metric.step, card)


def _failed_expectation(result: ExpectationResult, card: VersionCard) -> str:
    text = wording.headed(expectations.label(result), expectations.figure(result))
    return _with_simulated(text, result.step, card)


def _with_simulated(text: str, step: Step, card: VersionCard) -> str:
    if not layout.is_simulated(step, card):
        return text
    logged = step == "online"
    return commas((text, _("on simulated logs") if logged else _("on simulated dialogues")))
