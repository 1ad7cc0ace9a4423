"""`memcheckup doctor`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Plain, Reported
from memcheckup.errors import EXIT_CODES, CheckupError

if TYPE_CHECKING:
    from memcheckup.doctor.findings import DoctorReport

_STYLES = {"pass": "green", "fail": "bold red", "inconclusive": "yellow", "not_measured": "dim"}


def doctor(
    version: Annotated[str, typer.Argument(help="A version in the settings.")],
    seconds: Annotated[
        int, typer.Option(min=1, max=86_400, help="The time to spend at most.")
    ] = 55,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """Check a system's adapter, before a run is spent on it."""
    from memcheckup.cli.streams import stdout_to_stderr
    from memcheckup.doctor.examination import Clock
    from memcheckup.doctor.examine import examine
    from memcheckup.resources.systems.spec import SystemSpec
    from memcheckup.settings import load_settings

    spec = SystemSpec.of(load_settings(config), version)
    try:
        with stdout_to_stderr():
            report = examine(spec, seconds, Clock())
    except KeyboardInterrupt:
        raise CheckupError("Interrupted.") from None
    if form is Plain.json:
        # UTF-8 whatever the locale. `report.emit` would load the whole card.
        typer.echo(_json(report).encode("utf-8", "replace"))
    else:
        _table(report)
    if report.error:
        raise CheckupError(report.error)
    raise typer.Exit(EXIT_CODES[report.verdict])


def _json(report: "DoctorReport") -> str:
    whole = {
        "format": 1,
        "version": report.version,
        "verdict": report.verdict,
        "seconds": round(report.seconds, 1),
        "error": report.error,
        "checks": {name: asdict(finding) for name, finding in report.checks.items()},
        "metrics": {
            "allowed": [name for name, reason in report.metrics.items() if not reason],
            "not_measured": {name: reason for name, reason in report.metrics.items() if reason},
        },
    }
    return json.dumps(whole, indent=1, ensure_ascii=False)


def _table(report: "DoctorReport") -> None:
    from rich.console import Console
    from rich.text import Text

    from memcheckup.display.wording import plain
    from memcheckup.doctor.findings import LABELS

    console = Console(highlight=False, soft_wrap=True)

    def say(*parts: str | tuple[str, str]) -> None:
        console.print(Text.assemble(*parts))

    def safe(text: str) -> str:
        return plain(text).encode(console.encoding, "backslashreplace").decode(console.encoding)

    verdict = (report.verdict, _STYLES[report.verdict])
    say(f"{safe(report.version)}: ", verdict, f", in {report.seconds:.0f} s\n")
    for name, check in report.checks.items():
        say((f"{check.status.replace('_', ' '):14}", _STYLES[check.status]), (LABELS[name], "bold"))
        label = "Advice" if check.status == "pass" else "Cure"
        for line in filter(None, (check.finding, check.cure and f"{label}: {check.cure}")):
            say(" " * 14, safe(line))
    allowed = [name for name, reason in report.metrics.items() if not reason]
    say(("\nMetrics that this system allows: ", "bold"), ", ".join(allowed) or "none")
    for reason in dict.fromkeys(filter(None, report.metrics.values())):
        names = ", ".join(name for name, why in report.metrics.items() if why == reason)
        say(("Not measured: ", "bold"), f"{names}. {reason}")
