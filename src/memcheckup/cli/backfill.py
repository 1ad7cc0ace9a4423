"""`memcheckup backfill`."""

import json
from datetime import date
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Full, Outputs, Shown, Spoken
from memcheckup.errors import CheckupError, InputError
from memcheckup.steps import OFFLINE_STEPS, Step
from memcheckup.weeks import monday_of

_RESCORED = "; rescored without calling the system"


def backfill(
    versions: Annotated[list[str] | None, typer.Argument(help="By default, all of them.")] = None,
    weeks: Annotated[
        str | None, typer.Option(metavar="FROM..TO", help="Only the log weeks of these days.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be done, and do nothing.")
    ] = False,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Measure what is missing or stale, for versions and weeks. It sends no alerts."""
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.online.results import canaries
    from memcheckup.assets.online.sources import due_weeks
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.cli.work import working
    from memcheckup.pipelines import backfills
    from memcheckup.schema.scope import Scope

    span = week_span(weeks) if weeks is not None else None
    project = Project.open(config)
    fetch = due_weeks.lacking(project, due_weeks.in_span(project, span)) if span else []
    if fetch and not dry_run:
        project.check([])
        # First, since the rows say which versions and weeks there are.
        with working(project, alerts=False) as launcher:
            for file in launcher.logs((), fetch, backfill=True).files:
                report.say(f"{file.path}: {file.rows:,} rows, {file.quarantined:,} quarantined")
    names = project.versions(versions or ())
    project.check([], suite=any(name in project.settings.versions for name in names))
    if not (names or (fetch and dry_run)):
        raise InputError.at(config, None, "there are no versions. Add one, or ingest some logs.")
    plan = backfills.plan_backfill(project, names, span)
    due = [
        {
            "version": work.version,
            kind: str(part),
            "reason": why + _RESCORED * (part in work.rescored),
        }
        for work in plan
        for kind, parts in (("step", work.steps), ("week", work.weeks))
        for part, why in parts.items()
    ]
    lines = [
        f"{d['version']}: {d.get('step') or 'week of ' + d['week']} ({d['reason']})" for d in due
    ]
    fetched = [*map(str, fetch)]
    if dry_run:
        errors = {work.version: work.error for work in plan if work.error}
        lines += [f"{version} cannot be run: {error}" for version, error in errors.items()]
        lines += [f"logs.sql: week of {week} (to be read first)" for week in fetch]
        whole = {"format": 1, "backfill": {"plan": due, "errors": errors, "fetch": fetched}}
        text = "\n".join(map(report.plain, lines)) or "Nothing is missing or stale."
        report.emit(json.dumps(whole, indent=1) if form is Format.json else text)
        return
    for line in lines or ["Nothing is missing or stale."]:
        report.say(line)
    with working(project, alerts=False) as launcher:
        backfills.backfill(launcher, plan)
        scopes, asked = {}, [week for week in project.logs.weeks() if backfills.in_span(week, span)]
        live = canaries(project, asked)
        for name in names:
            among = asked if name in live else []
            steps: tuple[Step, ...] = OFFLINE_STEPS if name in project.settings.versions else ()
            if steps or among:
                scopes[name] = Scope((*steps, "online") if among else steps, among)
        card = build_card(project, list(scopes), scopes)
    errors = {work.version: work.error for work in plan if work.error}
    extra = {"backfill": {"plan": due, "errors": errors, "fetch": fetched}}
    report.show(
        card, form, output, extra, language=report.language(project.settings, lang), full=full
    )
    for version, error in errors.items():
        report.say(f"Error: {version} could not finish. {error}")
    raise typer.Exit(CheckupError.exit_code if errors else report.exit_code(card))


def week_span(text: str) -> tuple[date, date]:
    """The Mondays of the first and last weeks. Either end may be left open."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    try:
        days = (
            date.fromisoformat(first) if first or not dots else date.min,
            date.fromisoformat(last if dots else first) if last or not dots else date.max,
        )
    except ValueError:
        raise InputError(f"--weeks {text}: write FROM..TO, as in 2026-11-02..2026-11-30.") from None
    if days[0] > days[1]:
        raise InputError(f"--weeks {text}: FROM is after TO. Swap them.")
    start, end = map(monday_of, days)
    return start, end
