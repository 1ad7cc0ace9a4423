"""`memcheckup audit`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from memcheckup.cli.options import DEFAULT_CONFIG, ENDINGS, Config, Format, Lang, Shown, Spoken
from memcheckup.errors import CheckupError, InputError

if TYPE_CHECKING:
    import polars as pl

    from memcheckup.assets.project import Project
    from memcheckup.settings import Settings
    from memcheckup.settings.audit import AuditSource

_UNNAMED = "export"
_TABLES = (".csv", ".parquet")


class SeveralLogs(TyperCommand):
    """Lets `--logs` take all the names after it, as a shell makes them of `logs/*.csv`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread, listing = list[str](), False
        for word in args:
            if word.startswith("-"):
                listing = word.partition("=")[0] == "--logs"
            elif listing and spread[-1] != "--logs":
                spread.append("--logs")
            spread.append(word)
        return super().parse_args(ctx, spread)


def audit(
    export: Annotated[
        Path | None, typer.Argument(help="One memory a row: id, user_id, text and created_at.")
    ] = None,
    logs: Annotated[
        list[str] | None,
        typer.Option(help="The log files, folders or globs that the store came from."),
    ] = None,
    version: Annotated[
        str | None,
        typer.Option(help="The store's name. With no export, this live version is read."),
    ] = None,
    users: Annotated[
        Path | None, typer.Option(help="A live version's user ids, one a line.")
    ] = None,
    stored: Annotated[
        bool, typer.Option("--stored", help="Show the latest audit, and run nothing.")
    ] = False,
    config: Config = DEFAULT_CONFIG,
    form: Shown = Format.table,
    output: Annotated[
        list[Path] | None,
        typer.Option(help="As for a card, or a .csv or .parquet table of the findings."),
    ] = None,
    lang: Spoken = None,
) -> None:
    """Find the bad memories in a real store. It needs no suite and no settings."""
    from memcheckup.assets.project import Project
    from memcheckup.settings.load import allow_no_settings, default_settings, load_settings
    from memcheckup.settings.version_names import VERSION_NAME_RULE, is_version_name

    if not (export or version or stored) and logs and len(logs) > 1:
        *logs, last = logs
        export = Path(last)
    if not (export or version or stored):
        raise InputError("Name an export of the store, or a live version with --version.")
    if stored and (export or logs or users):
        raise InputError("--stored shows the latest audit, so it takes no export, logs or users.")
    if not is_version_name(name := version or _UNNAMED):
        raise InputError(f"--version: a name is {VERSION_NAME_RULE}.")
    bare = config == DEFAULT_CONFIG and not config.exists()
    settings = default_settings(config) if bare else load_settings(config)
    with ExitStack() as copies:
        source = None if stored else _source(settings, name, export, users, logs or (), copies)
        _check_outputs(output or (), source)
        project = Project(settings)
        project.check([])
        if source:
            if bare:
                project.store.create()
                allow_no_settings(settings)
            _run(project, name, source)
    raise typer.Exit(_show(project, name, form, output or (), lang))


def _source(
    settings: "Settings",
    name: str,
    export: Path | None,
    users: Path | None,
    logs: Sequence[str],
    copies: ExitStack,
) -> "AuditSource":
    """What the command names, and else what the settings do. All its paths are absolute."""
    from memcheckup.assets.online.sources.fetch import local_logs
    from memcheckup.settings.audit import AuditSource

    if export and users:
        raise InputError("--users is for a live version. Leave it or the export out.")
    known = settings.audit.sources.get(name, AuditSource.model_construct())
    if not (export or users):
        export, users = (settings.path(it) if it else None for it in (known.export, known.users))
    if not export:
        settings.version(name)
    for path in filter(None, (export, users)):
        if not path.is_file():
            raise InputError.at(path, None, "there is no such file. Check the path.")
    named, base = (logs, Path.cwd()) if logs else (known.logs, settings.file.parent)
    files = copies.enter_context(local_logs(named, base, settings))
    if not (export or users or files):
        raise InputError(f"Name the users of {name} with --users or --logs, or name an export.")
    return AuditSource(
        export=str(export.absolute()) if export else None,
        users=str(users.absolute()) if users else None,
        logs=tuple(map(str, files)),
    )


def _check_outputs(outputs: Sequence[Path], source: "AuditSource | None") -> None:
    inputs = (source.export, source.users, *source.logs) if source else ()
    read = {Path(name).resolve() for name in inputs if name}
    for path in outputs:
        if path.suffix.lower() not in (endings := (*ENDINGS, *_TABLES)):
            raise InputError(f"--output {path}: end the name with one of {', '.join(endings)}.")
        if path.resolve() in read:
            raise InputError(f"--output {path}: the audit reads this file. Name another.")


def _run(project: "Project", name: str, source: "AuditSource") -> None:
    from memcheckup.cli.work import working

    with working(project) as launcher:
        try:
            launcher.audit(name, source)
        except KeyboardInterrupt:
            raise CheckupError("Interrupted. The verdicts so far are cached.") from None


def _show(
    project: "Project", name: str, form: Format, outputs: Sequence[Path], lang: Lang | None
) -> int:
    """Unlike the stored card, all that is shown here has the real ids and text."""
    from memcheckup.assets.audit import findings, results
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.health_card.render import audit_screen, html
    from memcheckup.cli import report
    from memcheckup.lang import speaking
    from memcheckup.resources.store import storage
    from memcheckup.schema.scope import Scope

    attempt, card = results.latest(project, name), build_card(project, [name], Scope(("audit",)))
    if not (attempt and (summary := card.versions[name].audit)):
        raise InputError(f"{name} has no finished audit. Run `memcheckup audit`, or set --version.")
    rows = findings.read(project.store, name, attempt)
    summary = results.revealed(summary, rows)
    shown = card.versions[name].model_copy(update={"audit": summary})
    card = card.model_copy(update={"versions": {name: shown}})
    language, page = report.language(project.settings, lang), findings.folder(project.store, name)
    with speaking(language):
        storage.write(page := page / "card.html", html.render(card))
    extra = {"findings": [each.model_dump(mode="json") for each in findings.every(rows)]}
    for path in outputs:
        if path.suffix.lower() in _TABLES:
            _write_table(path, findings.table(rows))
        else:
            report.write(card, [path], extra, language)
        storage.keep_private(path)
    if form is Format.table:
        with report.terminal(language) as console:
            audit_screen.render(name, shown, summary, console)
    else:
        report.show(card, form, None, extra, language=language)
    report.say(f"Card, with real text: {page}")
    if extra["findings"] and form is Format.table and not outputs:
        named = f" --version {name}" * (name != _UNNAMED)
        report.say(f"Every finding: memcheckup audit --stored{named} --output findings.csv")
    return report.exit_code(card)


def _write_table(path: Path, table: "pl.DataFrame") -> None:
    import polars as pl

    from memcheckup.files import atomic
    from memcheckup.review.sheets import guarded

    def safe(cell: str) -> str:
        # A negative id is a number and no formula, and a script needs it unchanged.
        return cell if cell.removeprefix("-").isdecimal() else guarded(cell.replace("\r", "\n"))

    with atomic(path) as scratch:
        if path.suffix.lower() == ".parquet":
            table.write_parquet(scratch)
        else:
            table.with_columns(pl.col(pl.String).map_elements(safe, pl.String)).write_csv(scratch)
