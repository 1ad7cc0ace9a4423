"""`memcheckup cases`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, SourceLogs, Spoken, Week, day_of
from memcheckup.errors import InputError, chosen
from memcheckup.steps import NUMBERED_STEPS


class Listed(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def cases(
    version: Annotated[str, typer.Argument(help="A version that has results.")],
    week: Week = None,
    steps: Annotated[
        str | None, typer.Option("--steps", "--step", help=f"Of {', '.join(NUMBERED_STEPS)}.")
    ] = None,
    metric: Annotated[
        str | None, typer.Option(help="Only the cases that count against these metrics.")
    ] = None,
    logs: SourceLogs = None,
    limit: Annotated[int | None, typer.Option(min=1, help="The most for each step.")] = None,
    config: Config = DEFAULT_CONFIG,
    form: Annotated[Listed, typer.Option("--format", help="What to print.")] = Listed.table,
    lang: Spoken = None,
) -> None:
    """List a version's failing cases and live sessions. It runs nothing."""
    from memcheckup.assets.health_card.explain import lines, listing, listing_text
    from memcheckup.assets.online.sources.fetch import local_logs
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.lang import speaking
    from memcheckup.metrics.catalog import METRICS

    project = Project.open(config)
    project.versions([version])
    every = (*METRICS.values(), *project.own_metrics)
    known = {it.id.lower(): it for it in every if it.step in NUMBERED_STEPS}
    names = chosen("--metric", metric, [*known]) if metric is not None else ()
    metrics = [known[name].id for name in names]
    wanted = chosen("--steps", steps, NUMBERED_STEPS) if steps is not None else ()
    needed = tuple(step for step in NUMBERED_STEPS if any(known[it].step == step for it in names))
    if wanted and not set(needed) <= set(wanted):
        raise InputError(f"--metric {metric} needs the steps {', '.join(needed)}. Drop --steps.")
    wanted = needed or wanted or (("online",) if week is not None else ())
    if week is not None and "online" not in wanted:
        raise InputError("--week is for live sessions. Drop it, or ask for the step 'online'.")
    with local_logs(logs or (), Path.cwd(), project.settings) as files:
        found = listing.list_cases(project, version, wanted, metrics, day_of(week), files, limit)
    language = report.language(project.settings, lang)
    if form is Listed.table:
        with report.terminal(language) as console:
            lines.show(listing_text.lines(found), console)
    elif form is Listed.json:
        report.emit(found.model_dump_json(indent=1))
    else:
        with speaking(language):
            report.emit(listing_text.as_csv(found))
        for note in found.notes:
            report.say(note)
