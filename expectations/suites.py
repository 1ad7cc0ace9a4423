"""Finding and reading suite files. This needs no Great Expectations, so it is quick."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from memcheckup.errors import InputError, suggest
from memcheckup.expectations.tables import CASE_TABLES
from memcheckup.files import read_text
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.steps import ASSET_NAMES, STEPS, Step

_SEVERITIES = ("critical", "warning", "info")
_KEYS = ("type", "kwargs", "meta", "severity", "notes", "description", "id", "rendered_content")


@dataclass(frozen=True, kw_only=True)
class Expectation:
    """One expectation as its file has it, and where it stands in that file."""

    type: str
    kwargs: Mapping[str, Any]
    severity: str = "critical"
    description: str = ""
    name: str = ""
    """From `meta.name`."""
    path: Path
    number: int
    """Its place in the suite, from 1."""
    line: int | None = None

    @property
    def warning(self) -> bool:
        """Missing it is shown, and fails nothing."""
        return self.severity != "critical"

    @property
    def columns(self) -> list[str]:
        """The columns that it is about. An expectation about a whole table has none."""
        single = (self.kwargs.get(key) for key in ("column", "column_A", "column_B"))
        several = self.kwargs.get("column_list")
        names = [*single, *(several if isinstance(several, list) else ())]
        return [str(name) for name in names if name is not None]

    def with_kwargs(self, **changes: Any) -> "Expectation":
        return replace(self, kwargs={**self.kwargs, **changes})

    def error(self, message: str) -> InputError:
        return InputError.at(self.path, self.line, f"expectation {self.number}: {message}")


def file_name(step: Step, table: str | None = None) -> str:
    """The name of a step's pass lines, or of the suite over one of its tables of cases."""
    return f"{ASSET_NAMES[step]}.{table}.json" if table else f"{ASSET_NAMES[step]}.json"


def bundled(step: Step) -> Path:
    """The step's default pass lines."""
    return Path(str(files("memcheckup.expectations") / file_name(step)))


def team_files(settings: Settings) -> dict[str, Path]:
    """The suites in `lines.folder`, by file name. A file that nothing would read is refused."""
    if settings.lines.folder is None:
        return {}
    folder = settings.path(settings.lines.folder)
    found = {path.name: path for path in folder.glob("*.json") if not path.name.startswith(".")}
    if not found:
        message = f"{folder} holds no pass lines. `memcheckup init` writes them."
        raise fault(settings, ("lines", "folder"), message)
    known = [file_name(s, table) for s in STEPS for table in (None, *CASE_TABLES.get(s, ()))]
    for name in sorted(found.keys() - known):
        problem = f"{found[name]} is named after no step or table, so it is not used."
        raise fault(settings, ("lines", "folder"), f"{problem} {suggest(name, known)}")
    return found


def read_suite(path: Path) -> list[Expectation]:
    """The file's expectations. There is at least one, and each has the right keys."""
    text = read_text(path)
    try:
        suite = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}). Check the commas and quotes."
        raise InputError.at(path, error.lineno, message) from None
    items = suite.get("expectations") if isinstance(suite, dict) else None
    if not isinstance(items, list) or not items:
        message = "it has no expectations, so anything would pass. Add one, or delete the file."
        raise InputError.at(path, None, message)
    # An expectation's line is the one where its arguments begin.
    rows = enumerate(text.split("\n"), 1)
    lines = iter([number for number, row in rows for _ in range(row.count('"kwargs"'))])
    return [_read(item, path, number, next(lines, None)) for number, item in enumerate(items, 1)]


def edition(path: Path) -> int:
    """Which edition of the default lines a suite was copied from. `read_suite` has checked it."""
    meta = json.loads(read_text(path)).get("meta")
    found = meta.get("edition") if isinstance(meta, dict) else None
    return found if isinstance(found, int) else 1


def _read(item: Any, path: Path, number: int, line: int | None) -> Expectation:
    item = item if isinstance(item, dict) else {}
    meta = item.get("meta")
    expectation = Expectation(
        type=str(item.get("type")),
        kwargs=item.get("kwargs", {}),
        severity=str(item.get("severity", "critical")).lower(),
        description=str(item.get("description") or ""),
        name=str(meta.get("name") or "") if isinstance(meta, dict) else "",
        path=path,
        number=number,
        line=line,
    )
    if "type" not in item or not isinstance(item.get("kwargs"), dict):
        raise expectation.error('an expectation needs a "type" and "kwargs". Add them.')
    for key in item.keys() - _KEYS:
        raise expectation.error(f"unknown key '{key}'. {suggest(key, _KEYS)}")
    if (severity := expectation.severity) not in _SEVERITIES:
        raise expectation.error(f"unknown severity '{severity}'. {suggest(severity, _SEVERITIES)}")
    return expectation
