"""`memcheckup soak`."""

from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Full, Outputs, Shown, Spoken
from memcheckup.errors import CheckupError


def soak(
    version: Annotated[str, typer.Argument(help="A version in the settings.")],
    turns: Annotated[
        int | None,
        typer.Option(help="How many, at ten a day. By default `soak.turns`, which is 1000."),
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with the last soak, and repeat no checkpoint."),
    ] = False,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Put a long simulated timeline to a version, and show how its memory ages."""
    from memcheckup.assets.health_card.publish import page_path
    from memcheckup.assets.project import Project
    from memcheckup.assets.soak import journal
    from memcheckup.cli import report
    from memcheckup.schema.scope import Scope

    project = Project.open(config)
    project.check([version], live=True)
    kept = journal.choose(project, version, turns, resume)
    if kept.resumed:
        report.say(f"Going on from the soak of {kept.record.head.time:%Y-%m-%d %H:%M} UTC.")
    elif resume:
        report.say(f"There is no soak of {version} to resume, so it starts afresh.")
    if turns not in (None, kept.plan.turns):
        report.say(f"A simulated day has ten turns, so the soak has {kept.plan.turns:,}.")

    from memcheckup.assets.execution import RunOptions
    from memcheckup.cli.work import working

    scope = Scope(steps=("soak",))
    with working(project) as launcher:
        try:
            options = RunOptions(resume=resume, scope=scope)
            card = launcher.measure(version, ["soak"], options, {"turns": kept.plan.turns})
        except KeyboardInterrupt:
            raise CheckupError(
                "Interrupted. What had finished is kept, and `soak --resume` goes on from it."
            ) from None
    report.show(
        card,
        form,
        output,
        sections=["soak"],
        language=report.language(project.settings, lang),
        full=full,
    )
    report.say(f"Card: {page_path(project)}")
    raise typer.Exit(report.exit_code(card))
