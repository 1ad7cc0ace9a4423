"""`memcheckup compare`."""

from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Outputs, Shown, Spoken
from memcheckup.errors import InputError


def compare(
    versions: Annotated[
        list[str] | None, typer.Argument(help="By default, all that have results.")
    ] = None,
    preset: Annotated[
        str | None, typer.Option(help="Weights: equal, support, knowledge or companion.")
    ] = None,
    weights: Annotated[
        str | None,
        typer.Option(
            help="As in tasks=2,speed=1. They change the preset's. With no preset, only these "
            "count. The axes: tasks, retention, recall, ranking, up_to_date, speed, economy."
        ),
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
) -> None:
    """Rank versions by a weighted score, from their stored results. It runs nothing."""
    from pydantic import ValidationError

    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.settings import load_settings
    from memcheckup.settings.compare import CompareSettings
    from memcheckup.validation import first_fault

    settings = load_settings(config)
    if preset is not None or weights is not None:
        try:
            own = CompareSettings(preset=preset, weights={} if weights is None else _read(weights))
        except ValidationError as error:
            where, message = first_fault(error, CompareSettings)
            flag = "--preset" if where == ("preset",) else "--weights"
            axis = "".join(f" {part}" for part in where[1:])
            raise InputError(f"{flag}{axis}: {message.partition(': ')[2]}") from None
        settings = settings.model_copy(update={"compare": own})
    project = Project(settings)
    project.check([])
    shown = project.shown(versions or ())
    if versions and len(shown) < 2:
        raise InputError("Name two or more versions to compare, or none for all.")
    card, language = build_card(project, shown), report.language(project.settings, lang)
    report.show(card, form, output, sections=["comparison"], language=language, alone=True)


def _read(text: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for pair in text.split(","):
        axis, _, number = (part.strip().lower() for part in pair.partition("="))
        if axis in weights:
            raise InputError(f"--weights: '{axis}' is given twice. Remove one.")
        try:
            weights[axis] = float(number)
        except ValueError:
            cure = "Write axis=number with commas between, as in tasks=2,speed=1."
            raise InputError(f"--weights: '{pair.strip()}' cannot be read. {cure}") from None
    return weights
