"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import gc
import logging
import os
import sys

import typer

from memcheckup.cli import (
    audit,
    backfill,
    card,
    cases,
    ci,
    compare,
    doctor,
    experiment,
    explain,
    ingest,
    memeval,
    review,
    run,
    soak,
    start,
    suite,
    ui,
)
from memcheckup.errors import CheckupError

app = typer.Typer(
    help="A health checkup for the memory of LLM agents.",
    epilog="Exit codes: 0 pass, 1 fail, 2 bad input, 3 inconclusive, 4 could not finish.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(cls=audit.SeveralLogs)(audit.audit)
for command in (
    start.demo,
    memeval.memeval,
    start.init,
    doctor.doctor,
    run.run,
    ci.ci,
    ingest.ingest,
    card.card,
    compare.compare,
    soak.soak,
    experiment.experiment,
    cases.cases,
    explain.explain,
    review.review,
    review.calibrate,
    backfill.backfill,
    ui.ui,
):
    app.command()(command)
app.add_typer(suite.app, name="suite")


def main() -> None:
    # The libraries make millions of objects that never die. At the default rate, walking them takes
    # much of a short run, and a pause can fall inside a timed search.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)  # Or they would all be walked once more on the way out.
    os.environ.setdefault("DAGSTER_DISABLE_TELEMETRY", "true")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # This hides the libraries' bars, also in a team's own system. A download keeps its own.
    os.environ.setdefault("TQDM_DISABLE", "1")
    logging.getLogger("memcheckup").addHandler(logging.StreamHandler())
    logging.getLogger("memcheckup").propagate = False
    try:
        app()
    except CheckupError as error:
        _stop(str(error), error.exit_code)
    except Exception as error:
        if os.environ.get("MEMCHECKUP_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        from memcheckup.settings.secrets import error_redactor

        said = error_redactor({})(f"{type(error).__name__}: {error}")
        advice = "This is a fault in memcheckup. Set MEMCHECKUP_DEBUG=1 to see where."
        # Python's own code for this is 1, which would read as a failed line.
        _stop(f"{said}. {advice}", CheckupError.exit_code)


def _stop(message: str, code: int) -> None:
    from memcheckup.display.wording import plain

    print(f"Error: {plain(message)}", file=sys.stderr)
    sys.exit(code)
