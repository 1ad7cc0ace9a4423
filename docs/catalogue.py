"""Brings the Chinese catalogue level with the wording in the code. New entries are left empty."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from memcheckup.lang import Message
from memcheckup.metrics import soak
from memcheckup.metrics.catalog import METRICS

TOP = Path(__file__).parent.parent
CATALOGUE = TOP / "data/locale/zh/memcheckup.po"
_FOLDERS = ("assets", "expectations", "pipelines", "resources", "src")

Id = str | tuple[str, str]
"""A message's English, or its singular and its plural."""


def used() -> set[Id]:
    found = set[Id](_declared())
    for folder in _FOLDERS:
        for path in (TOP / folder).rglob("*.py"):
            found.update(_in_python(path.read_text("utf-8")))
        for path in (TOP / folder).rglob("*.html"):
            calls = extract_from_ast(Environment().parse(path.read_text("utf-8")), ("_",), False)
            found.update(texts[0] for _line, _name, texts in calls)
    return found


def read() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update() -> None:
    """The entries are sorted and have no line numbers, so that branches merge cleanly."""
    catalogue, ids = read(), used()
    for entry in list(catalogue):
        if entry.id and entry.id not in ids:
            catalogue.delete(entry.id if isinstance(entry.id, str) else entry.id[0])
    for id_ in ids - {entry.id for entry in catalogue}:
        catalogue.add(id_)
    for entry in catalogue:
        entry.flags.clear()
    with CATALOGUE.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, sort_output=True)


def _in_python(source: str) -> Iterator[Id]:
    for node in ast.walk(ast.parse(source)) if "memcheckup.lang" in source else ():
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
                yield text
            case ast.Call(ast.Name("plural"), [ast.Constant(str(one)), ast.Constant(str(many))]):
                yield one, many


def _declared() -> Iterator[str]:
    """The sentences in a metric's declaration need no `N_`."""
    for metric in (*METRICS.values(), soak.STORE_SIZE, soak.TOPIC_ENTROPY):
        for part in (metric, getattr(metric, "measure", metric)):
            yield from (v.id for v in vars(part).values() if isinstance(v, Message) and v)


if __name__ == "__main__":
    update()
