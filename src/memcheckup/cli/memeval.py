"""`memcheckup memeval`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Format, Shown, Spoken
from memcheckup.cli.run import run
from memcheckup.errors import InputError

_SETTINGS = """\
# The mem0 run that MemEval published, written by `memcheckup memeval`.
suite = "locomo.json"
k = 20                 # the agent was given ten memories from each speaker's store
token_budget = 4000    # enough for all of them

[versions.mem0]
system = "replay"
options = { path = "mem0.jsonl" }
"""


def memeval(
    locomo: Annotated[Path, typer.Argument(help="LoCoMo's locomo10.json.")],
    traces: Annotated[list[Path], typer.Argument(help="MemEval's files of one mem0 run.")],
    into: Annotated[Path, typer.Option(help="The folder for the project.")] = Path("memeval"),
    form: Shown = Format.table,
    lang: Spoken = None,
) -> None:
    """Replay the mem0 run that MemEval published, and write its card.

    It needs no API key. The folder gets settings, a suite, a recording and card.html.
    """
    from memcheckup.assets.offline.replay.memeval import convert
    from memcheckup.files import read_text, write_text

    config = into / DEFAULT_CONFIG
    ours = config.is_file() and read_text(config).startswith(_SETTINGS.partition("\n")[0])
    if not ours and into.exists() and (into.is_file() or any(into.iterdir())):
        raise InputError.at(into, None, "this holds other files. Name a new folder with --into.")
    conversations, lines = convert(locomo, traces)
    if not ours:
        write_text(config, _SETTINGS)
    write_text(into / "locomo.json", json.dumps(conversations))
    write_text(into / "mem0.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines))
    run("mem0", config=config, form=form, output=[into / "card.html"], lang=lang)
