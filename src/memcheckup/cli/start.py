"""`memcheckup init` and `memcheckup demo`: the commands that write a project."""

from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Format, Full, Shown, Spoken
from memcheckup.errors import InputError
from memcheckup.steps import OFFLINE_STEPS, STEPS

Folder = Annotated[Path | None, typer.Argument(metavar="[DIR]", show_default=False)]
NewConfig = Annotated[
    Path | None,
    typer.Option("--config", help="Where to write the settings. [default: DIR/checkup.toml]"),
]
_DEMO_SEED = 0
# Fixed, so that a second demo in the same folder reads the same logs.
_DEMO_LAST_WEEK = date(2026, 11, 23)


def init(folder: Folder = None, config: NewConfig = None) -> None:
    """Write settings, an adapter, a small suite and the pass lines into DIR, and a CI workflow."""
    from memcheckup.cli.report import say
    from memcheckup.cli.workflow import workflow_for
    from memcheckup.expectations.suites import bundled
    from memcheckup.files import write_text

    config = _settings_file(folder, config, Path())
    contents = {
        config.name: _bundled("starter/checkup.toml"),
        "my_memory.py": _bundled("starter/my_memory.py"),
        "suite.yaml": _bundled("starter/suite.yaml"),
        "suite.schema.json": _bundled("suite.schema.json"),
        **{f"pass_lines/{bundled(s).name}": bundled(s).read_text("utf-8") for s in STEPS},
    }
    workflow = workflow_for(config)
    paths = {config.parent / name: text for name, text in contents.items()}
    for path, text in (paths | {workflow.path: workflow.text}).items():
        if path.exists():
            say(f"Kept {path}, which was already there.")
        else:
            write_text(path, text)
            say(f"Wrote {path}")
    for note in workflow.notes:
        say(note)
    say(f"Next: put your system in my_memory.py, then: memcheckup doctor v2 --config {config}")
    say(f"When it is clear: memcheckup run v2 --config {config}")


def demo(
    folder: Folder = None,
    config: NewConfig = None,
    form: Shown = Format.table,
    lang: Spoken = None,
    full: Full = False,
) -> None:
    """Check two reference systems through all five steps, and write DIR/card.html.

    DIR is ./demo by default. The logs are simulated, and everything else is measured.
    """
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.online.simulate import simulate
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.cli.work import working
    from memcheckup.files import atomic, read_text, write_text
    from memcheckup.pipelines import flows

    config, settings = _settings_file(folder, config, Path("demo")), _bundled("starter/demo.toml")
    if not config.exists():
        write_text(config, settings)
    elif read_text(config).partition("\n")[0] != settings.partition("\n")[0]:
        # Simulated rows must never reach a real project's store.
        raise InputError.at(config, None, "this is another project. Give the demo its own folder.")
    project = Project.open(config)
    versions = list(project.settings.versions)
    project.check(versions)
    log, page = config.parent / "logs" / "simulated.jsonl", config.parent / "card.html"
    with working(project) as launcher:
        for version in versions:
            launcher.measure(version, OFFLINE_STEPS)
        with atomic(log) as scratch:
            simulate(_DEMO_SEED, _DEMO_LAST_WEEK).write_ndjson(scratch)
        flows.ingest(launcher, [log.absolute()])
        card = build_card(project, versions)
    report.show(card, form, [page], language=report.language(project.settings, lang), full=full)
    report.say(f"Card: {page.absolute()}")


def _settings_file(folder: Path | None, config: Path | None, default: Path) -> Path:
    path = (folder or Path()) / config if config else (folder or default) / DEFAULT_CONFIG
    if path.parent.exists() and not path.parent.is_dir():
        raise InputError.at(path.parent, None, "this is a file. Name a folder.")
    return path


def _bundled(name: str) -> str:
    return (files("memcheckup.data") / name).read_text("utf-8")
