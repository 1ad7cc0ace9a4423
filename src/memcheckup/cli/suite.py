"""`memcheckup suite`."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import date
from enum import StrEnum
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Plain, Reported, Week, day_of
from memcheckup.errors import InputError

if TYPE_CHECKING:
    from memcheckup.assets.project import Project
    from memcheckup.assets.suite.check import SuiteReport
    from memcheckup.assets.suite.draft.dialogues import Draft
    from memcheckup.settings import Settings

app = typer.Typer(help="Check a suite, draft one from logs, or generate one.", no_args_is_help=True)


class Language(StrEnum):
    en = "en"
    zh = "zh"
    both = "both"


class Table(StrEnum):
    agent = "agent"
    judge = "judge"


_MOST_USERS = 1000


@app.command()
def check(
    path: Annotated[
        str | None, typer.Argument(help="A file or folder. By default, the settings' suite.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """List a suite's faults, and what would make its figures mislead. Exits 1 if there are any."""
    from memcheckup.assets.suite.check import check as check_suite
    from memcheckup.assets.suite.source import find_suite
    from memcheckup.cli.report import emit
    from memcheckup.display.wording import plain
    from memcheckup.expectations.lines import load_lines
    from memcheckup.settings import load_settings

    if path is None:
        settings = load_settings(config)
        source = find_suite(settings.suite, config.parent, settings.errata, settings.encoding)
    else:
        settings = _settings(config)
        source = find_suite(path, Path(), encoding=settings.encoding)
    report = check_suite(source, settings.k, load_lines(settings))
    if form is Plain.json:
        emit(json.dumps(_as_json(report), indent=1, ensure_ascii=False))
    else:
        emit("\n".join(map(plain, _as_lines(report))))
    raise typer.Exit(1 if report.findings else 0)


@app.command()
def draft(
    output: Annotated[Path, typer.Option(help="A new .xlsx, .csv or .yaml file.")],
    logs: Annotated[list[str] | None, typer.Argument(help="Files, folders or globs.")] = None,
    unhappy: Annotated[
        bool, typer.Option("--unhappy", help="Draft cases from corrected and repeated sessions.")
    ] = False,
    version: Annotated[
        str | None, typer.Option(help="Take this version's. With no files, from the store.")
    ] = None,
    week: Week = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add to the suite at --output, if it exists.")
    ] = False,
    local: Annotated[bool, typer.Option("--local", help="Send no text to an LLM.")] = False,
    users: Annotated[int, typer.Option(min=1, help="The most users to take.")] = 30,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """Draft a suite from production logs, for people to review."""
    from memcheckup.assets.online.sources.fetch import local_logs
    from memcheckup.assets.project import Project
    from memcheckup.assets.suite import append, write
    from memcheckup.assets.suite.draft import dialogues
    from memcheckup.cli.report import emit, say
    from memcheckup.resources.models.local import Models

    if not logs and version is None:
        raise InputError("Name log files, or --version for its unhappy sessions in the store.")
    settings, day, adding = _settings(config), day_of(week), add and output.exists()
    if adding:
        append.read_target(output, settings.encoding)
    else:
        write.check_target(output, "Give --add, or choose another name.")
    with local_logs(logs or (), Path.cwd(), settings) as files:
        if unhappy or version or day:
            made = _unhappy(Project(settings), files, version, day, users, local)
        else:
            models = Models(settings.models, base=settings.file.parent)
            made = dialogues.draft(files, settings, models, users)
    suite = made.suite
    if adding:
        suite = append.add_to_suite(suite, output, settings.encoding)
    elif suite.users:
        write.write_suite(suite, output)
    else:
        raise InputError(" ".join(["No corrected or repeated session gave a case.", *made.notes]))
    counts = {
        "users": len(suite.users),
        "facts": sum(len(user.facts) for user in suite.users),
        "changes": sum(bool(fact.replaces) for user in suite.users for fact in user.facts),
        "queries": sum(len(user.queries) for user in suite.users),
        "tasks": sum(len(user.tasks) for user in suite.users),
        **({"skipped": len(made.suite.users) - len(suite.users)} if adding else {}),
    }
    for note in made.notes:
        say(note)
    emit(_written(output, counts, form, notes=made.notes))
    if suite.users:
        say(
            "This is an unreviewed machine draft. It holds users' own words, with any names in "
            "them. Correct and complete it, clear `draft`, and run `memcheckup suite check`."
        )


def _unhappy(
    project: "Project",
    files: list[Path],
    version: str | None,
    day: date | None,
    most: int,
    local: bool,
) -> "Draft":
    from memcheckup.assets.online.incidents.trace import Tracer
    from memcheckup.assets.suite.draft import llm_tracer, unhappy, unhappy_users
    from memcheckup.cli.report import say

    notes, tracer = list[str](), Tracer(project.models)
    if version and not files:
        users = unhappy_users.from_store(project, version, day, notes)
    else:
        users = unhappy_users.from_files(project, files, version, day, notes)
    if not local and (table := llm_tracer.endpoint_table(project.settings)):
        say(f"The sessions' text goes to the LLM of [{table}]. --local keeps it here.")
        with closing(llm_tracer.LlmTracer(project.settings, table, tracer, project.cache)) as llm:
            made = unhappy.draft(users, llm.trace, most)
        if tally := ", ".join(f"{name} {count:,}" for name, count in llm.outcomes.items()):
            notes.append(f"The LLM's replies: {tally}. Local models stood in for any not accepted.")
    else:
        made = unhappy.draft(users, tracer.trace, most)
    return replace(made, notes=(*notes, *made.notes))


def _share(what: str) -> Any:
    return typer.Option(min=0, max=1, help=what)


# The defaults are those of timeline.Plan, which is too slow to import for every command.
@app.command()
def generate(
    output: Annotated[Path, typer.Argument(help="A new .yaml, .csv or .xlsx file.")],
    turns: Annotated[int, typer.Option(help="For each user, at ten a simulated day.")] = 1000,
    users: Annotated[int, typer.Option(min=1, max=_MOST_USERS, help="How many users.")] = 4,
    language: Annotated[Language, typer.Option(help="Of the dialogues.")] = Language.both,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives other users.")] = 0,
    queries: Annotated[int, typer.Option(min=1, help="The most for each user.")] = 40,
    density: Annotated[float, _share("User turns that bear on a fact.")] = 0.5,
    restatements: Annotated[float, _share("Of those, repeats.")] = 0.2,
    changes: Annotated[float, _share("Of those, new values.")] = 0.2,
    withdrawals: Annotated[float, _share("Of those, facts taken back.")] = 0.06,
    expiries: Annotated[float, _share("Of those, facts with a last day.")] = 0.08,
    interference: Annotated[float, _share("Facts that get look-alikes.")] = 0.3,
    reminders: Annotated[float, _share("Days that open with a recap.")] = 0.1,
    min_distance: Annotated[
        int, typer.Option(min=0, help="The fewest turns from a fact to its question.")
    ] = 0,
    max_distance: Annotated[
        int | None, typer.Option(min=0, help="The most turns from a fact to its question.")
    ] = None,
    reword: Annotated[
        Table | None, typer.Option(help="Vary the wording with the LLM of this settings table.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """Write a suite of long simulated dialogues. Shares are from 0 to 1."""
    from memcheckup.assets.suite.generator import timeline
    from memcheckup.assets.suite.generator.export import as_suite
    from memcheckup.assets.suite.generator.plan import TimelinePlan
    from memcheckup.assets.suite.write import check_target, write_suite
    from memcheckup.cli.report import emit, say

    check_target(output)
    plan = TimelinePlan(
        turns=turns,
        density=density,
        restatements=restatements,
        changes=changes,
        withdrawals=withdrawals,
        expiries=expiries,
        interference=interference,
        reminders=reminders,
        min_distance=min_distance,
        max_distance=max_distance,
        queries=queries,
    )
    languages = ("en", "zh") if language is Language.both else (language.value,)
    timelines = [
        timeline.generate(replace(plan, language=spoken, seed=seed * _MOST_USERS + number))
        for number, spoken in zip(range(users), cycle(languages))
    ]
    suite, outcomes = as_suite(timelines), {}
    if reword:
        from memcheckup.assets.suite.generator.reword import reword as vary

        settings = _settings(config)
        outcomes = vary(timelines, settings, "agent" if reword is Table.agent else "judge")
        suite = as_suite(timelines, getattr(settings, reword).model, outcomes["reworded"])
    write_suite(suite, output)
    counts = {"users": users, "turns": users * turns}
    for part in ("facts", "queries", "tasks"):
        counts[part] = sum(len(getattr(user, part)) for user in suite.users)
    counts |= {str(name): count for name, count in outcomes.items()}
    emit(_written(output, counts, form))
    if counts["queries"] < users * queries:
        say("There are fewer queries than were asked for. More turns or wider distances give more.")
    say("This suite is simulated. `memcheckup suite check` says whether it can decide each line.")


def _settings(config: Path) -> "Settings":
    """These commands work outside a project too."""
    from memcheckup.settings import Settings, load_settings

    return Settings() if config == DEFAULT_CONFIG and not config.exists() else load_settings(config)


def _written(output: Path, counts: dict[str, int], form: Plain, **for_json: object) -> str:
    if form is Plain.json:
        return json.dumps({"file": str(output), **counts, **for_json}, indent=1)
    return f"{output}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items())


def _as_json(report: "SuiteReport") -> dict[str, object]:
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


def _as_lines(report: "SuiteReport") -> list[str]:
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
