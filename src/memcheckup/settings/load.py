"""Reading `checkup.toml`, with faults traced to their line."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from memcheckup.errors import InputError
from memcheckup.files import read_text, write_text
from memcheckup.settings.model import Settings
from memcheckup.settings.secrets import UnsetVariableError, expand
from memcheckup.validation import Location, first_fault

# These hold credentials. They are expanded where they are used, so that `card` works without
# them and the settings object never holds a secret from the environment.
_EXPANDED_ON_USE = ("options", "urls", "api_key", "headers", "postgres", "paths", "url")
_NO_SETTINGS = "no-settings"


def default_settings(path: Path) -> Settings:
    """What an empty file at `path` would give."""
    settings = Settings()
    settings._file = path.absolute()
    return settings


def allow_no_settings(settings: Settings) -> None:
    """Mark a store that was made with the defaults, so that every command can open it."""
    text = f"`memcheckup audit` made this store with no {settings.file.name}.\n"
    write_text(settings.path(settings.store) / _NO_SETTINGS, text)


def load_settings(path: Path) -> Settings:
    if not path.is_file():
        bare = default_settings(path)
        if path.name == Settings().file.name and (bare.path(bare.store) / _NO_SETTINGS).exists():
            return bare
        raise InputError.at(
            path, None, "no such settings file. Run `memcheckup init`, or pass --config."
        )
    text = read_text(path)
    try:
        table = _expanded(tomllib.loads(text))
        settings = Settings.model_validate(table)
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        found = re.search(r"line (\d+)", place)
        raise InputError.at(
            path,
            int(found[1]) if found else text.rstrip().count("\n") + 1,
            f"this is not valid TOML ({problem}). Each line is [table] or key = value, with text "
            "in straight quotes and / in paths.",
        ) from None
    except UnsetVariableError as error:
        before = text.partition(f"${{{error.args[0]}}}")[0]
        raise InputError.at(path, before.count("\n") + 1, str(error)) from None
    except ValidationError as error:
        where, message = first_fault(error, Settings)
        raise InputError.at(path, _line_of(text, where), _cure(table, where) or message) from None
    settings._file = path.absolute()
    return settings


def fault(settings: Settings, where: Location, message: str) -> InputError:
    """An error about a setting that proved wrong when it was used."""
    text = read_text(settings.file) if settings.file.is_file() else ""
    return InputError.at(settings.file, _line_of(text, where), message)


def _cure(table: dict[str, Any], where: Location) -> str | None:
    """For the two slips that TOML invites, which would otherwise read as unknown keys."""
    if len(where) == 3 and where[0] == "versions" and isinstance(table["versions"][where[1]], dict):
        value = table["versions"][where[1]].get(where[2])
        if where[2] != "options" and isinstance(value, dict) and "system" in value:
            return f'a name with a dot needs quotes: write [versions."{where[1]}.{where[2]}"].'
    if len(where) > 1 and where[-1] in ("suite", "errata", "store", "k", "token_budget"):
        return f"'{where[-1]}' is not a key of this table. Move it above the first [table]."
    return None


def _expanded(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        if key in _EXPANDED_ON_USE
        else (_expanded(value) if isinstance(value, dict) else expand(value))
        for key, value in table.items()
    }


def _line_of(text: str, where: Location) -> int | None:
    """The first line by which the file defines the key, or else the table that lacks it."""
    lines = text.split("\n")
    best, deepest = None, 0
    for count in range(1, len(lines) + 1):
        try:
            node: Any = tomllib.loads("\n".join(lines[:count]))
        except tomllib.TOMLDecodeError:
            continue
        depth = 0
        for part in where:
            if not isinstance(node, dict) or part not in node:
                break
            node, depth = node[part], depth + 1
        if depth > deepest:
            best, deepest = count, depth
    return best
