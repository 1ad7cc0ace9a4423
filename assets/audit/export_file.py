"""Finds an export's columns, in any of the formats that a log may have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from memcheckup.assets.online.formats.file_format import LogFile
from memcheckup.errors import InputError, suggest
from memcheckup.readers.records import Batch, Fields, as_text, fold, lookup, whole_characters
from memcheckup.resources.judges.secrets import mask_secrets
from memcheckup.settings.audit import AuditColumns

_OTHER_NAMES = {
    "id": ("memory_id", "_id", "uuid"),
    "user_id": ("user",),
    "text": ("memory", "content", "fact"),
}
_ALSO_RETIRED = (
    "retired_at",
    "superseded_by",
    "replaced_by",
    "invalid_at",
    "deleted",
    "deleted_at",
    "is_deleted",
)
RETIRED = ("retired", *_ALSO_RETIRED)
CELLS = pl.Schema(
    {"line": pl.Int64()}
    | dict.fromkeys(("id", "user_id", "text", "created_at", *RETIRED), pl.String())
)
_SHAPE = "An export has one memory a row: id, user_id, text and optionally created_at."
_MOST_SHAPES = 1000


@dataclass(frozen=True)
class ExportFile(LogFile):
    columns: AuditColumns

    @cached_property
    def _paths(self) -> dict[str, tuple[str, ...]]:
        """Where each column may be. One that the settings name is looked for nowhere else."""
        named = self.columns.model_fields_set
        paths = {
            name: (path, *(() if name in named else _OTHER_NAMES.get(name, ())))
            for name, path in self.columns.model_dump().items()
        }
        return paths | {name: (name,) for name in _ALSO_RETIRED if "retired" not in named}

    @property
    def column_names(self) -> set[str]:
        return {name for paths in self._paths.values() for path in paths for name in _heads(path)}

    def pick(self, keys: Sequence[str]) -> dict[str, str] | None:
        found = self._found(keys)
        plain = all(path in keys for path in found.values())
        return found if plain and "text" in found else None

    def is_record(self, fields: Fields) -> bool:
        found = self._found([*fields])
        return "text" in found or {"id", "user_id"} <= found.keys()

    def cells(self, batch: Batch) -> pl.DataFrame:
        """A `CELLS` frame. Raises `InputError` at the first record that is no memory."""
        parts = [CELLS.to_frame(), pl.DataFrame([*self._rows(batch)], CELLS, orient="row")]
        if table := batch.table:
            self._require(table.keys, table.lines[0])
            parts.append(pl.DataFrame({"line": table.lines, **table.cells}))
        return pl.concat(parts, how="diagonal_relaxed").sort("line", maintain_order=True)

    def _rows(self, batch: Batch) -> Iterator[list[Any]]:
        shapes: dict[tuple[str, ...], list[str | None]] = {}
        for line, fields in batch.records:
            if isinstance(fields, str):
                raise InputError.at(self.path, line, fields)
            if (paths := shapes.get(keys := tuple(fields))) is None:
                paths = [*map(self._require(keys, line).get, CELLS.names()[1:])]
                shapes |= {keys: paths} if len(shapes) < _MOST_SHAPES else {}
            yield [line, *(path and _cell(fields, path) for path in paths)]

    def _found(self, keys: Sequence[str]) -> dict[str, str]:
        """For each of our columns that such a record has, its key or else its dotted path."""
        folded, found = {fold(key): key for key in keys}, {}
        for name, paths in self._paths.items():
            held = (
                path if path in keys else folded.get(fold(path), path)
                for path in paths
                if _heads(path) & folded.keys()
            )
            if path := next(held, None):
                found[name] = path
        return found

    def _require(self, keys: Sequence[str], line: int) -> dict[str, str]:
        """A missing user is found later, since the settings may name one."""
        found = self._found(keys)
        if not found.keys() & {"id", "user_id", "text"}:
            # Its first row may be a memory and no header, so its keys are not quoted.
            message = f"no memory is here. {_SHAPE} Name other columns under [audit.columns]."
            raise InputError.at(self.path, line, message)
        for name in (name for name in ("text", "id") if name not in found):
            wanted, spare = self._paths[name][0], {*keys} - {*found.values(), ""}
            hint = f" {suggest(wanted, map(mask_secrets, spare))}" if spare else ""
            cure = f"Add it, or name its column in audit.columns.{name}."
            raise InputError.at(self.path, line, f"there is no '{wanted}'. {cure}{hint}")
        return found


def _heads(path: str) -> set[str]:
    """The folded keys under which a dotted path may begin."""
    return {fold(path), fold(path.partition(".")[0])}


def _cell(fields: Fields, path: str) -> str | None:
    text = as_text(fields[path] if path in fields else lookup(fields, path))
    return text if text is None or text.isascii() else whole_characters(text)
