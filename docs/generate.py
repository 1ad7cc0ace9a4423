"""Writes the files that follow from the code: the reference and the suite's JSON Schema."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from typer.main import get_command

from memcheckup.assets.health_card.explain.story import Explanation
from memcheckup.assets.suite.formats.schema import json_schema
from memcheckup.cli import app
from memcheckup.display import wording
from memcheckup.expectations.lines import load_lines
from memcheckup.metrics.catalog import METRICS
from memcheckup.schema.card import Card
from memcheckup.settings import Settings
from memcheckup.settings.endpoint import Endpoint
from memcheckup.stats.records import Estimate
from memcheckup.steps import STEPS, TITLES

TOP = Path(__file__).parent.parent
SHARED_OPTIONS = ("--config", "--format", "--lang")

PAGE = """\
# Reference

`make docs` writes this page from the code, through `docs/generate.py`. Do not edit it by hand.

## Commands

Most commands take these options:

- `--config` names the settings, by default `checkup.toml`.
- `--format` is `table` or `json`, and for a card also `markdown`, `html` or `junit`.
  Progress goes to standard error.
- `--output` also writes the card to a `.json`, `.md`, `.html` or `.xml` file, and can be repeated.
- `--lang` is `en` or `zh`, by default as in the settings.

{commands}

## Exit codes

| code | meaning |
|---|---|
| 0 | Pass. Commands that only report, such as `card`, `compare` and `demo`, exit 0 too |
| 1 | A failed line, check or `must_pass` case, or a regression |
| 2 | Bad input or usage |
| 3 | Inconclusive |
| 4 | The work could not finish |

The code covers only the steps of that call, so last week's canary cannot fail a pull request.

## Settings

Paths are relative to the settings file, and an unknown key is an error. In brackets stand the
default and then any other choices.

{settings}

## Metrics

The bundled pass lines are in bold.

{metrics}

## The card's JSON

`--format json` prints this. Rates are fractions, and what was not measured is `null`. Keys may be
added, but none is renamed or removed. Two figures are comparable only if their `basis.id` is equal.
[The schema](../src/memcheckup/schema/card.py) explains the keys. Scripts mostly need a version's
`verdict`, `diagnosis.layer`, and each of its `metrics` with `value` and `status`. `covers` lists
the steps behind the verdict, and `metrics` includes the online figures of `week`.

An *estimate* has `value`, `n`, and the 95% interval `low` and `high`. Below, `*` stands for a name
or an item of a list, and a version's paths leave out `versions.*`. Each kind of object is listed
once, so `failing_cases.*` has the keys of `diagnosis.cases.*`.

{card}

## Other JSON

`audit` adds `findings`, each as in `audit.worst_findings`.
`ingest` adds its row counts as `ingest`. `backfill` adds `backfill`, with its `plan`, its `errors`
and the weeks to `fetch` from the database.

`doctor` gives `verdict`, `seconds`, `error`, `checks` (each with `status`, `finding` and `cure`)
and `metrics` (`allowed` and `not_measured`).

`suite check` gives `suite`, `users`, `cases`, `notes` and `findings` (each with `severity`, `file`,
`sheet`, `line` and `message`).

`calibrate` gives `trust`, `thresholds`, `errors`, the lines that are `disagreeing` or
`conflicting`, and `kinds` (each with `n`, `agreement`, `kappa`, `false_accept`, `false_reject` and
`unsure`).

`explain` gives these:

{explanation}
"""


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def names(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def commands(group: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """A paragraph for each command, with the options that `PAGE` does not give for all of them."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
            continue
        usage, options = [*path, name], []
        for param in command.params:
            flag, text = param.opts[0], one_line(param.help)
            if param.param_type_name == "argument":
                word = param.metavar or flag.upper() + ("..." if param.nargs < 0 else "")
                usage.append(word if param.required or param.metavar else f"[{word}]")
            elif flag not in SHARED_OPTIONS and not text.startswith("Also write the card"):
                default = "" if param.default is None or param.is_flag else f" ({param.default})"
                options.append(f"- `{flag}`{default}{f': {text}' if text else ''}")
        yield f"**`{' '.join(usage)}`**: {one_line(command.help)}"
        if options:
            yield "\n".join(options)


def model_in(annotation: Any) -> type[BaseModel] | None:
    """The model that a field holds, directly or inside a list, a dict or a union."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(model_in, get_args(annotation))), None)


def depth(annotation: Any) -> int:
    """How many lists and dicts lie between a field and the model that it holds."""
    inner = next(filter(model_in, get_args(annotation)), None)
    return 0 if inner is None else (get_origin(annotation) in (dict, tuple)) + depth(inner)


def setting(name: str, field: FieldInfo) -> str:
    """A key with its default, its other choices and its description."""
    unset = field.is_required() or field.default_factory or field.default in (None, "", (), {})
    values = [] if unset else [field.default]
    kinds = get_args(field.annotation) if field.default is None else [field.annotation]
    for kind in kinds:
        if get_origin(kind) is Literal:
            values += [choice for choice in get_args(kind) if choice != field.default]
    shown = [f"`{json.dumps(value, separators=(',', ':'))}`" for value in values]
    note = f" ({', '.join(['unset', *shown] if unset else shown)})" if shown else ""
    return f"- `{name}`{note}: {one_line(field.description)}"


def settings(model: type[BaseModel], title: str = "", path: str = "") -> Iterator[str]:
    """A table of the settings, and then the tables inside it."""
    inherited = Endpoint.model_fields if Endpoint in model.__bases__ else {}
    fields = {name: field for name, field in model.model_fields.items() if name not in inherited}
    keys = {name: field for name, field in fields.items() if not model_in(field.annotation)}
    if heading := f"{title} {one_line(model.__doc__)}".strip():
        yield heading
    if any(field.description for field in keys.values()):
        yield "\n".join(setting(name, field) for name, field in keys.items())
    else:
        yield f"The keys are {names(keys)}."
    for name, field in fields.items():
        if inner := model_in(field.annotation):
            table = path + name + ".NAME" * depth(field.annotation)
            yield from settings(inner, f"**`[{table}]`**", f"{table}.")


def metrics() -> Iterator[str]:
    lines = load_lines(Settings())
    for step in STEPS:
        yield f"### {TITLES[step]}"
        yield "\n".join(
            f"- `{metric.id}`: {metric.definition}"
            + (f" **{wording.line(metric, lines[metric.id])}**" if metric.id in lines else "")
            for metric in METRICS.values()
            if metric.step == step
        )


def json_keys(
    model: type[BaseModel], path: str = "", seen: set[type] | None = None
) -> Iterator[str]:
    """The keys of each kind of object, under the first path that leads to one."""
    seen = {Estimate} if seen is None else seen
    seen.add(model)
    shared = Estimate.model_fields if issubclass(model, Estimate) else {}
    fields = {name: field for name, field in model.model_fields.items() if not field.exclude}
    keys = [name for name in fields if name not in shared]
    start = "an estimate, with " if shared else ""
    yield f"- {f'`{path}`' if path else 'The top'}: {start}{names(keys)}"
    for name, field in fields.items():
        if (inner := model_in(field.annotation)) and inner not in seen:
            many = ".*" * depth(field.annotation)
            above = "" if path in ("", "versions.*") else f"{path}."
            yield from json_keys(inner, f"{above}{name}{many}", seen)


def generated() -> dict[Path, str]:
    reference = PAGE.format(
        commands="\n\n".join(commands(get_command(app))),
        settings="\n\n".join([*settings(Settings), *settings(Endpoint, "**Endpoints.**")]),
        metrics="\n\n".join(metrics()),
        card="\n".join(json_keys(Card)),
        explanation="\n".join(json_keys(Explanation)),
    )
    return {TOP / "docs/reference.md": reference, TOP / "data/suite.schema.json": json_schema()}


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
