"""`memcheckup suite`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config

if TYPE_CHECKING:
    from memcheckup.settings import Settings
    from memcheckup.suites.check import Report

app = typer.Typer(help="Check a suite, or draft one from logs.", no_args_is_help=True)


class Format(StrEnum):
    table = "table"
    json = "json"


Shown = Annotated[Format, typer.Option("--format", help="What to print.")]


@app.command()
def check(
    path: Annotated[
        str | None, typer.Argument(help="A file or folder. By default, the settings' suite.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
) -> None:
    """List a suite's faults, and what would make its figures mislead. Exits 1 if there are any."""
    from memcheckup.card.wording import plain
    from memcheckup.cli.report import emit
    from memcheckup.expectations.lines import load_lines
    from memcheckup.settings import load_settings
    from memcheckup.suites.check import check as check_suite
    from memcheckup.suites.source import find_suite

    if path is None:
        settings = load_settings(config)
        source = find_suite(settings.suite, config.parent, settings.errata)
    else:
        settings, source = _settings(config), find_suite(path, Path())
    report = check_suite(source, settings.k, load_lines(settings))
    if form is Format.json:
        emit(json.dumps(_as_json(report), indent=1, ensure_ascii=False))
    else:
        emit("\n".join(map(plain, _as_lines(report))))
    raise typer.Exit(1 if report.findings else 0)


@app.command()
def draft(
    logs: Annotated[list[str], typer.Argument(help="Files, folders or globs.")],
    output: Annotated[Path, typer.Option(help="A new .xlsx, .csv or .yaml file.")],
    users: Annotated[int, typer.Option(min=1, help="The most users to take.")] = 30,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
) -> None:
    """Draft a suite from production logs, for people to review."""
    from memcheckup.cli.report import emit, say
    from memcheckup.resources import suite_draft
    from memcheckup.resources.log_files import find_logs
    from memcheckup.resources.models import Models
    from memcheckup.suites.write import check_target, write_suite

    check_target(output)
    settings, files = _settings(config), find_logs(logs, Path.cwd())
    models = Models(settings.models, base=settings.file.parent)
    made = suite_draft.draft(files, settings, models, users)
    write_suite(made.suite, output)
    people = made.suite.users
    counts = {
        "users": len(people),
        "facts": sum(len(user.facts) for user in people),
        "changes": sum(bool(fact.replaces) for user in people for fact in user.facts),
        "queries": sum(len(user.queries) for user in people),
    }
    for note in made.notes:
        say(note)
    if form is Format.json:
        emit(json.dumps({"file": str(output), **counts, "notes": made.notes}, indent=1))
    else:
        emit(f"{output}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items()))
    say(
        "This is an unreviewed machine draft. It holds users' own words, with any names in them. "
        "Correct its labels, add tasks, clear `draft`, and run `memcheckup suite check`."
    )


def _settings(config: Path) -> "Settings":
    """Both commands work outside a project too."""
    from memcheckup.settings import Settings, load_settings

    return Settings() if config == DEFAULT_CONFIG and not config.exists() else load_settings(config)


def _as_json(report: "Report") -> dict[str, object]:
    return {
        "suite": report.suite.name,
        "users": len(report.suite.users),
        "cases": {metric: size.cases for size in report.sizes for metric in size.metrics},
        "notes": report.suite.notes,
        "findings": [
            {
                "severity": finding.severity,
                "file": str(finding.place.path),
                "sheet": finding.place.sheet,
                "line": finding.place.line,
                "message": finding.message,
            }
            for finding in report.findings
        ],
    }


def _as_lines(report: "Report") -> list[str]:
    errors = sum(finding.severity == "error" for finding in report.findings)
    sizes = "".join(f", {size.what} {size.cases:,}" for size in report.sizes if size.cases)
    lacking = ", ".join(size.metrics[0] for size in report.sizes if not size.cases)
    found = f"Errors: {errors}. Warnings: {len(report.findings) - errors}."
    return [
        *(f"{one.place}: {one.severity}: {one.message}" for one in report.findings),
        f"{report.suite.name}: users {len(report.suite.users):,}{sizes}.",
        *([f"It has no cases for: {lacking}."] if lacking else []),
        *report.suite.notes,
        found if report.findings else "No errors and no warnings.",
    ]
