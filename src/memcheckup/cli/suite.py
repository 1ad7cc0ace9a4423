"""`memcheckup suite`."""

import typer

app = typer.Typer(help="Check a suite, or draft one from logs.", no_args_is_help=True)
