"""`memcheckup experiment`."""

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
from memcheckup.errors import CheckupError, InputError, chosen


def experiment(
    version: Annotated[str, typer.Argument(help="A version in the settings.")],
    k: Annotated[str | None, typer.Option("--k", help="Values of K, as in 1,3,10.")] = None,
    budget: Annotated[str | None, typer.Option(help="Token budgets, as in 8,32,128.")] = None,
    place: Annotated[
        str | None, typer.Option(help="The memories' places in the prompt: system, before, after.")
    ] = None,
    workers: Workers = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
) -> None:
    """Try other values of K, the token budget or the memories' place, on the same cases.

    With none of these three options it tries all of [experiments].
    """
    from memcheckup.assets.experiments.design import asked
    from memcheckup.assets.health_card.publish import page_path
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.settings.agent import PLACES

    places = None if place is None else chosen("--place", place, PLACES)
    numbers = _numbers("--k", k), _numbers("--budget", budget)
    project = Project.open(config)
    values = asked(project.settings, *numbers, places)
    project.check([version], live=True)

    from memcheckup.assets.execution import RunOptions
    from memcheckup.cli.work import working

    with working(project) as launcher:
        try:
            lists = {str(setting): list(each) for setting, each in values.items()}
            card = launcher.measure(version, ["experiments"], RunOptions(workers=workers), lists)
        except KeyboardInterrupt:
            raise CheckupError("Interrupted. Run the experiment again.") from None
    language = report.language(project.settings, lang)
    report.show(card, form, output, sections=["experiments"], language=language, alone=True)
    report.say(f"Card: {page_path(project)}")


def _numbers(flag: str, text: str | None) -> list[int] | None:
    if text is None:
        return None
    words = [word.strip() for word in text.split(",")]
    for word in words:
        if not (word.isascii() and word.isdecimal() and len(word) < 20):
            cure = "Write whole numbers with commas between them, as in 1,8,32."
            raise InputError(f"{flag}: '{word}' cannot be read. {cure}")
    return list(map(int, words))
