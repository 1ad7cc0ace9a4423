"""`memcheckup explain`."""

from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Plain, Reported, Spoken


def explain(
    version: Annotated[str, typer.Argument(help="A version that has been run.")],
    case: Annotated[str, typer.Argument(help="USER/CASE, or a case's id if only one user has it.")],
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
    lang: Spoken = None,
) -> None:
    """Tell one case's story, from the turns to the verdict. It runs nothing."""
    from memcheckup.assets.health_card.explain import find, terminal
    from memcheckup.assets.project import Project
    from memcheckup.cli import report

    project = Project.open(config)
    project.versions([version])
    explanation = find.explain(project, version, case)
    if form is Plain.json:
        report.emit(explanation.model_dump_json(indent=1))
    else:
        with report.terminal(report.language(project.settings, lang)) as console:
            terminal.render(explanation, console)
