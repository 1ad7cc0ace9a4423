"""`memcheckup explain`."""

from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Plain, Reported, SourceLogs, Spoken
from memcheckup.errors import InputError
from memcheckup.steps import OFFLINE_STEPS

_CASE = "USER/CASE, or the id of a case or a live session if only one user has it."


def explain(
    version: Annotated[str, typer.Argument(help="A version that has results.")],
    case: Annotated[str, typer.Argument(help=_CASE)],
    logs: SourceLogs = None,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
    lang: Spoken = None,
) -> None:
    """Tell the story of one case or live session. It calls no system."""
    from memcheckup.assets.health_card.explain import find, lines, session, session_text, terminal
    from memcheckup.assets.online.sources.fetch import local_logs
    from memcheckup.assets.project import Project
    from memcheckup.cli import report

    project = Project.open(config)
    project.versions([version])
    try:
        explanation = find.explain(project, version, case)
        text, shown = explanation.model_dump_json(indent=1), terminal.lines(explanation)
    except find.UnknownCase as unknown:
        if version not in project.log_weeks():
            raise
        with local_logs(logs or (), Path.cwd(), project.settings) as files:
            story = session.session_story(project, version, case, files)
        if story is None:
            cure = f"`memcheckup cases {version}` lists those that failed."
            ran = any(project.store.current(step, version) for step in OFFLINE_STEPS)
            offline = f" {unknown}" if ran else ""
            raise InputError(f"The logs have no session '{case}'. {cure}{offline}") from None
        text, shown = story.model_dump_json(indent=1), session_text.lines(story)
    if form is Plain.json:
        report.emit(text)
    else:
        with report.terminal(report.language(project.settings, lang)) as console:
            lines.show(shown, console)
