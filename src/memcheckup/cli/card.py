"""`memcheckup card`."""

from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Outputs, Shown, Spoken


def card(
    versions: Annotated[
        list[str] | None, typer.Argument(help="By default, all that have results.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
) -> None:
    """Show the stored results, against today's pass lines. It runs nothing."""
    from memcheckup.cli import report
    from memcheckup.resources.cards.build import build_card
    from memcheckup.resources.cards.publish import measured_versions
    from memcheckup.resources.project import Project

    project = Project.open(config)
    project.check([])
    shown = project.versions(versions) if versions else measured_versions(project)
    report.show(build_card(project, shown), form, output, language=report.language(project, lang))
