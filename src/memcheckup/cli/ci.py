"""`memcheckup ci`."""

from typing import Annotated

import typer

from memcheckup.cli.options import (
    DEFAULT_CONFIG,
    Config,
    Format,
    Outputs,
    Shown,
    Spoken,
    Workers,
)
from memcheckup.errors import chosen
from memcheckup.steps import OFFLINE_STEPS


def ci(
    version: Annotated[str, typer.Argument(help="A version in the settings.")],
    base: Annotated[str | None, typer.Option(help="A git ref, such as origin/main.")] = None,
    steps: Annotated[str, typer.Option(help="The steps to run.")] = ",".join(OFFLINE_STEPS),
    gate: Annotated[
        str | None, typer.Option(help="What can fail: lines, regression, or both (the default).")
    ] = None,
    workers: Workers = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
) -> None:
    """Run a version against itself as it was at a base commit."""
    from memcheckup.assets.execution import RunOptions
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.cli.work import working
    from memcheckup.pipelines import flows
    from memcheckup.resources.systems.base import find_base, settings_with
    from memcheckup.schema.scope import GATES, Scope

    project = Project.open(config)
    project.check([version])
    found = find_base(project.settings, version, base)
    asked = chosen("--steps", steps, OFFLINE_STEPS)
    gates = GATES if gate is None else chosen("--gate", gate, GATES)
    # With nothing to compare, a gate of regressions alone would pass anything.
    scope = Scope(asked, against=found.name, gate=gates) if found.entry else Scope(asked)
    with settings_with(project.settings, found) as file:
        if scope.against:
            project = Project.open(file)
            project.check([scope.against])
        with working(project) as launcher:
            card = flows.run(launcher, version, RunOptions(workers=workers, scope=scope))
    card = card.model_copy(update={"warnings": (*found.warnings, *card.warnings)})
    report.show(card, form, output, language=report.language(project.settings, lang))
    raise typer.Exit(report.exit_code(card))
