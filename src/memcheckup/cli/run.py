"""`memcheckup run`."""

from typing import Annotated

import typer

from memcheckup.cli.options import (
    DEFAULT_CONFIG,
    Config,
    Format,
    Full,
    Outputs,
    Shown,
    Spoken,
    Workers,
)
from memcheckup.steps import OFFLINE_STEPS


def run(
    version: Annotated[str, typer.Argument(help="A version in the settings.")],
    steps: Annotated[str, typer.Option(help="The steps to run.")] = ",".join(OFFLINE_STEPS),
    against: Annotated[
        str | None, typer.Option(help="An older version to compare with. It is run if need be.")
    ] = None,
    gate: Annotated[
        str | None, typer.Option(help="What can fail: lines, regression, or both (the default).")
    ] = None,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop after the first step that fails.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last run, and repeat no finished user.")
    ] = False,
    workers: Workers = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Run the offline steps for a version, and show its card."""
    from memcheckup.assets.health_card.publish import page_path
    from memcheckup.assets.offline.plan import resumable
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.schema.scope import scope_of

    scope = scope_of(version, steps, against, gate)
    project = Project.open(config)
    project.check([version, *([against] if against else [])])
    if resume and (earlier := resumable(project, version, scope.steps or ())):
        report.say(f"Going on from the run of {earlier.head.time:%Y-%m-%d %H:%M} UTC.")
    elif resume:
        report.say(f"There is no run of {version} to resume, so it starts afresh.")

    from memcheckup.assets.execution import RunOptions
    from memcheckup.cli.work import working
    from memcheckup.pipelines import flows

    with working(project) as launcher:
        card = flows.run(launcher, version, RunOptions(fail_fast, resume, workers, scope))
    report.show(card, form, output, language=report.language(project.settings, lang), full=full)
    report.say(f"Card: {page_path(project)}")
    raise typer.Exit(report.exit_code(card))
