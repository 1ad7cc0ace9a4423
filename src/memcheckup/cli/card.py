"""`memcheckup card`."""

from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Format, Full, Outputs, Shown, Spoken


def card(
    versions: Annotated[
        list[str] | None, typer.Argument(help="By default, all that have results.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Outputs = None,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Show the stored results, against today's pass lines. It runs nothing."""
    from memcheckup.assets.health_card.cached import current_card
    from memcheckup.cli import report
    from memcheckup.settings import load_settings

    settings = load_settings(config)
    shown = current_card(settings, versions or ())
    report.show(shown, form, output, language=report.language(settings, lang), full=full)
