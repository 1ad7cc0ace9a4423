"""`memcheckup ingest`."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.backfill import week_span
from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Full, Outputs, Shown, Spoken
from memcheckup.errors import InputError


def ingest(
    logs: Annotated[list[str] | None, typer.Argument(help="Files, folders, globs or URLs.")] = None,
    weeks: Annotated[
        str | None,
        typer.Option(metavar="FROM..TO", help="With no files, the weeks to read from [logs.sql]."),
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Read production logs, measure the weeks that they bear on, and show the card."""
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.health_card.publish import page_path
    from memcheckup.assets.online.results import canaries
    from memcheckup.assets.online.sources import due_weeks
    from memcheckup.assets.online.sources.fetch import local_logs
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.schema.scope import Scope
    from memcheckup.weeks import last_ended

    span = week_span(weeks) if weeks is not None else None
    project = Project.open(config)
    project.check([])
    if logs and span:
        raise InputError("--weeks is for [logs.sql], and files are read whole. Leave one out.")
    if not (logs or project.settings.logs.sql):
        raise InputError(f"Name some log files, or add [logs.sql] to {config}.")
    asked = []
    if span:
        asked = due_weeks.afresh(project, due_weeks.in_span(project, span))
        if not asked:
            raise InputError(f"--weeks {weeks}: no log can have rows of those days. Name others.")
    elif not logs:
        asked = due_weeks.by_default(project)
        span = last_ended(project.settings.online.timezone), date.max

    with local_logs(logs or (), Path.cwd(), project.settings) as files:
        from memcheckup.cli.work import working
        from memcheckup.pipelines import backfills, flows

        with working(project) as launcher:
            read = flows.ingest(launcher, files, asked)
            # A week that was read only for its look-back must not stand in for those asked for.
            judged = tuple(week for week in read.weeks if backfills.in_span(week, span))
            versions = canaries(project, judged)
            card = build_card(project, versions, Scope(("online",), judged))
    for file in read.files:
        report.say(
            f"{file.path}: {file.rows:,} rows = {file.new:,} new + {file.duplicates:,} seen before"
            f" + {file.skipped:,} not messages + {file.quarantined:,} quarantined"
        )
    if span and not judged:
        which = weeks or f"the week of {span[0]}, or since"
        cure = "Check logs.sql.query, or name other days with --weeks FROM..TO."
        raise InputError(f"The query gave no rows for {which}. {cure}")
    notes = list(read.notes)
    if any(file.quarantined for file in read.files):
        notes.append(f"The quarantined rows, and why, are in {read.quarantine}")
    if not versions:
        notes.append("These weeks have only control rows, so there is no canary to judge yet.")
    for note in notes:
        report.say(note)
    report.show(
        card,
        form,
        output,
        {"ingest": asdict(read)},
        language=report.language(project.settings, lang),
        full=full,
    )
    report.say(f"Card: {page_path(project)}")
    raise typer.Exit(report.exit_code(card))
