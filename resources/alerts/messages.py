"""What is worth an alert. A failure is announced once, and again only after it has recovered.

No message holds text from a log, a suite or a system's error.
"""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta

from memcheckup import weeks
from memcheckup.card import wording
from memcheckup.card.model import Reading, VersionCard
from memcheckup.metrics.catalog import METRICS
from memcheckup.metrics.offline import Tally
from memcheckup.resources.alerts.outbox import Outbox
from memcheckup.resources.cards.publish import page_path
from memcheckup.resources.project import Project
from memcheckup.resources.watched import unread_files
from memcheckup.steps import STEPS, TITLES, Step

_CRASH = "a run that could not finish"
_NO_LOGS = "a week with no logs"


class Notifier:
    def __init__(self, project: Project) -> None:
        self._project, self._outbox = project, Outbox(project)

    def card(self, version: str, card: VersionCard) -> None:
        """Announce the lines that have newly failed or recovered, in one message."""
        live = [step for step in STEPS if self._is_news(version, card, step)]
        failing: dict[str, str] = {}
        passing = set()
        for name, reading in card.metrics.items():
            if METRICS[name].step in live and reading.status == "fail":
                failing[name] = _failed_line(name, reading, card)
            elif METRICS[name].step in live and reading.status == "pass":
                passing.add(name)
        for step, report in card.steps.items():
            key = f"errors in {TITLES[step].lower()}"
            if step in live and (doubts := Tally(report.cases, report.errors).doubts):
                failing[key] = f"{TITLES[step]}: {doubts[0]}"
            elif step in live:
                passing.add(key)
        for name, change in (card.against.metrics if card.against and live else {}).items():
            if card.against and change.status == "fail":
                was, now = (wording.figure(METRICS[name], v) for v in (change.before, change.after))
                text = f"{name} = {now}, a regression from {was} in {card.against.version}"
                failing[f"a regression in {name}"] = text
            elif change.status == "pass":
                passing.add(f"a regression in {name}")
        if live and all(report.state != "unfinished" for report in card.steps.values()):
            passing.add(_CRASH)
        online = any(METRICS[name].step == "online" for name in failing if name in METRICS)
        week = card.week if online or live == ["online"] else self._this_week()
        self._report(version, f"{version}, week of {week}", failing, passing.__contains__)

    def crash(self, version: str | None, run_id: str | None = None) -> None:
        """A run for this version, or else one that reads logs, did not finish."""
        where = f"Dagster run {run_id}" if run_id else "the failed run in Dagster"
        subject = f"{version or 'log intake'}, week of {self._this_week()}"
        self._report(
            version, subject, {_CRASH: f"A run could not finish. See {where}."}, lambda key: False
        )

    def logs(self, weekly: bool) -> None:
        """Report on the week just ended. Only by the weekly run must its rows have come."""
        project, week = self._project, weeks.last_ended(self._project.settings.online.timezone)
        by_week = project.logs.weeks()
        arms, before = (by_week.get(w, frozenset()) for w in (week, week - timedelta(days=7)))
        failing = {}
        if weekly and not arms and (by_week or project.settings.logs.paths):
            failing[_NO_LOGS] = "No log rows arrived for this week."
        for name in project.settings.active_versions if weekly and arms else ():
            if name in before - arms:
                failing[f"{_NO_LOGS} for {name}"] = (
                    f"{name} had rows the week before, and has none."
                )
        logged = {_NO_LOGS, *(f"{_NO_LOGS} for {name}" for name in arms)} if arms else ()

        def passing(key: str) -> bool:
            return not unread_files(project) if key == _CRASH else key in logged

        self._report(None, f"log intake, week of {week}", failing, passing)

    def retry(self) -> int:
        return self._outbox.retry()

    def _is_news(self, version: str, card: VersionCard, step: Step) -> bool:
        """What a backfill measured is the past, unless it is the week just ended."""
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
        subject: str,
        failing: Mapping[str, str],
        passing: Callable[[str], bool],
    ) -> None:
        topic = f"version {version}" if version else "logs"
        with self._outbox.open() as ledger:
            known = ledger.announced.get(topic, [])
            recovered = [key for key in known if passing(key)]
            new = [key for key in failing if key not in known]
            still = [key for key in known if key not in recovered]
            ledger.announced[topic] = still + new
            if not new and not recovered:
                return
            lines = [f"- {text}" for text in failing.values()]
            lines = [*(["Failing:" if new else "Still failing:"] if lines else []), *lines]
            lines += [f"Recovered: {', '.join(recovered)}."] if recovered else []
            place = self._project.settings.alerts.card_url or page_path(self._project)
            state = "failed" if new else "partly recovered" if still else "recovered"
            body = "\n".join(map(wording.plain, [f"{subject}.", *lines, f"Card: {place}"]))
            title = wording.plain(f"memcheckup {state}: {subject}")
            ledger.pending.append(self._outbox.message(title, body, good=not new))


def _failed_line(name: str, reading: Reading, card: VersionCard) -> str:
    metric = METRICS[name]
    text = f"{name} = {wording.value(metric, reading)}"
    if reading.control is not None:
        text += f", control {wording.figure(metric, reading.control)}"
    if reading.line:
        text += f" (line: {wording.line(metric, reading.line)})"
    simulated = metric.step == "online" and card.week and card.weeks[card.week].simulated
    return f"{text}, on simulated logs" if simulated else text
