"""A version as it was before a change: the base commit's code, with that commit's options.

All else is today's, so both sides are measured on one suite, by one judge and one agent.
"""

import os
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from memcheckup.errors import InputError
from memcheckup.files import read_text
from memcheckup.lang import N_
from memcheckup.settings import Settings
from memcheckup.settings.model import VersionSettings

_NO_BASE = N_("There is no earlier commit to compare with, so the pass lines alone decide.")
_NEW = N_("The base has no version {version} to compare with, so the pass lines alone decide.")
_UNREADABLE = N_("The base's settings cannot be read, so the pass lines alone decide.")
_SAME = N_(
    "Only a python: system can be run at another commit, and this one's settings have not "
    "changed. So nothing was compared, and the pass lines alone decide."
)
_SETTINGS_ONLY = N_(
    "The base ran with its own options, but with this change's code, files and services."
)
_EDITED = N_(
    "This change edits the test itself: {files}. Both sides were measured with the edit, so "
    "review it."
)


@dataclass(frozen=True)
class Base:
    """`entry` is its table of settings, or None if there is nothing to compare with."""

    name: str
    entry: dict[str, Any] | None
    warnings: tuple[str, ...]


def find_base(settings: Settings, version: str, ref: str | None) -> Base:
    """The version at the last commit that `ref` and HEAD share."""
    if ref is None:
        return Base("", None, (_NO_BASE,))
    if not (commit := _git(settings, "merge-base", "--end-of-options", "HEAD", ref).strip()):
        raise InputError(
            f"--base: git finds no commit that HEAD shares with '{ref}'. Correct it, or fetch it: "
            "a shallow clone lacks old commits."
        )
    try:
        then = tomllib.loads(_git(settings, "show", f"{commit}:./{settings.file.name}"))
        entry = then.get("versions", {}).get(version)
        system = VersionSettings.model_validate(entry).system if entry else ""
    except (ValueError, AttributeError):
        return Base("", None, (_UNREADABLE,))
    now = tomllib.loads(read_text(settings.file))
    edited = _edited(settings, commit, then, now) if then else ()
    if not entry:
        return Base("", None, (_NEW.format(version=version), *edited))
    name = f"base-{commit[:7]}" if "base" in map(str.casefold, settings.versions) else "base"
    if system.startswith("python:"):
        # With a `revision`, a stored result of another base would pass for this one's.
        entry = {"ref": commit} | {key: it for key, it in entry.items() if key != "revision"}
        return Base(name, entry, edited)
    today = now["versions"][version]
    if all(entry.get(key) == today.get(key) for key in ("system", "options")):
        return Base("", None, (_SAME, *edited))
    return Base(name, entry, (_SETTINGS_ONLY, *edited))


@contextmanager
def settings_with(settings: Settings, base: Base) -> Iterator[Path]:
    """A settings file that also has the base. It lies beside the real one, so that paths hold."""
    if base.entry is None:
        yield settings.file
        return
    table = tomllib.loads(read_text(settings.file))
    table["versions"] = {base.name: base.entry} | table["versions"]
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", dir=settings.file.parent, prefix=".with-base-", delete=False
    ) as file:
        tomlkit.dump(table, file)
    try:
        yield Path(file.name)
    finally:
        os.unlink(file.name)


def _edited(
    settings: Settings, commit: str, then: dict[str, Any], now: dict[str, Any]
) -> tuple[str, ...]:
    """A change could pass by dropping its hard cases or loosening a line, so that is said."""
    named = filter(None, (settings.suite, settings.errata, settings.lines.folder))
    files = [
        name
        for name in named
        if _git(settings, "--literal-pathspecs", "diff", "--name-only", commit, "--", name)
    ]
    if then | {"versions": None} != now | {"versions": None}:
        files.append(settings.file.name)
    return (_EDITED.format(files=", ".join(files)),) if files else ()


def _git(settings: Settings, *arguments: str) -> str:
    """Its output, which is empty where the commit or the file is not there."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=settings.file.parent, capture_output=True, check=False
        )
    except OSError:
        raise InputError("--base needs git, which was not found. Install it.") from None
    return done.stdout.decode("utf-8-sig", "replace")
