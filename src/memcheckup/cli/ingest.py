"""`memcheckup ingest`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Full, Outputs, Shown, Spoken


def ingest(
    logs: Annotated[list[str], typer.Argument(help="Files, folders or globs.")],
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Read production logs, measure the weeks that they bear on, and show the card."""
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.health_card.publish import page_path
    from memcheckup.assets.online.events.files import find_logs
    from memcheckup.assets.online.results import canaries
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.schema.scope import Scope

    project = Project.open(config)
    project.check([])
    files = find_logs(logs, Path.cwd())

    from memcheckup.cli.work import working
    from memcheckup.pipelines import flows

    with working(project) as launcher:
        read = flows.ingest(launcher, files)
        versions = canaries(project, read.weeks)
        card = build_card(project, versions, Scope(("online",), read.weeks))
    for file in read.files:
        report.say(
            f"{file.path}: {file.rows:,} rows = {file.new:,} new + {file.duplicates:,} seen before"
            f" + {file.skipped:,} not messages + {file.quarantined:,} quarantined"
        )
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
