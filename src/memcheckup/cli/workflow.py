"""The GitHub Actions workflow that `init` writes for one settings file."""

import json
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit
from urllib.request import url2pathname

from memcheckup.cli.options import DEFAULT_CONFIG
from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.settings import load_settings

_STARTERS_VERSION = "v2"
_SSH = re.compile(r"(?:ssh://)?[\w.-]+@([\w.-]+)(?::\d+/|[:/])(.+)")


@dataclass(frozen=True)
class Workflow:
    path: Path
    text: str
    notes: tuple[str, ...]
    """What the user must still do before it can run."""


def workflow_for(config: Path) -> Workflow:
    """It goes at the top of the repository that holds the file, or else beside the file."""
    config = config.parent.resolve() / config.name
    repository = next((it for it in config.parents if (it / ".git").exists()), None)
    top = repository or config.parent
    inside = PurePosixPath(config.relative_to(top).as_posix())
    if "${{" in str(inside):
        raise InputError.at(config, None, "GitHub would read ${{ as code. Choose another name.")
    name, source = _name(inside), installed_from(top)
    default = _git(top, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    values = {
        "NAME": name,
        "BRANCHES": [default.removeprefix("origin/")] if default else ["main", "master"],
        "CONFIG": inside.name,
        "VERSION": _version(config),
        "FOLDER": str(inside.parent),
        "CACHE": str(inside.parent / ".memcheckup/cache"),
        "REPORT": str(inside.parent / "memcheckup-report"),
        "PYTHON": f"{sys.version_info.major}.{sys.version_info.minor}",
        "TORCH": f"torch=={version('torch').partition('+')[0]}+cpu",
        "SOURCE": source,
    }
    template = (files("memcheckup.data") / "starter/workflow.yml").read_text("utf-8")
    text = re.sub(r"@([A-Z]+)@", lambda it: json.dumps(values[it[1]], ensure_ascii=False), template)
    notes = (
        [] if repository else [f"GitHub finds the workflow only if {top} is a repository's top."]
    )
    if not source:
        notes.append(
            "GitHub cannot reach the place that memcheckup was installed from. For the workflow, "
            "set the repository variable MEMCHECKUP_SOURCE to its git URL or wheel."
        )
    return Workflow(top / ".github" / "workflows" / f"{name}.yml", text, tuple(notes))


def installed_from(top: Path) -> str:
    """What a runner that has the repository `top` can install this copy from. Empty if nothing."""
    origin = json.loads(distribution("memcheckup").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    part = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    if url.startswith("file:"):
        place = Path(url2pathname(urlsplit(url).path)).resolve()
        if not commit and place.is_relative_to(top) and _git(top, "ls-files", "--", str(place)):
            return f"./{place.relative_to(top).as_posix()}"
        if not (place / ".git").exists():
            return ""
        # A clone stands for its origin, if that has the commit.
        url, commit = _git(place, "remote", "get-url", "origin"), commit or "HEAD"
        commit = _git(place, "rev-parse", commit)
        if not _git(place, "branch", "--remotes", "--contains", commit, "--list", "origin/*"):
            return ""
    if not (url := _public(url)):
        return ""
    return f"git+{url}@{commit}{part}" if commit else url + part


def _public(url: str) -> str:
    """The address without any login. A runner has no SSH key, so it is one for HTTPS."""
    if ssh := _SSH.fullmatch(url):
        return f"https://{ssh[1]}/{ssh[2]}"
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or parts.query:
        return ""
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _name(config: PurePosixPath) -> str:
    """No two settings files of one repository get the same."""
    told = str(config.parent if config.name == DEFAULT_CONFIG.name else config)
    if told == ".":
        return "memcheckup"
    if not re.fullmatch(r"[a-z0-9_]{1,40}", told):
        words = re.findall(r"[a-z0-9]+", told.lower().removesuffix(".toml"))
        told = "-".join([*words[-3:], digest(told)[:6]])
    return f"memcheckup-{told}"


def _version(config: Path) -> str:
    """In settings that were there already, the last version, by preference one in Python."""
    with suppress(InputError):
        versions = load_settings(config).versions
        own = [name for name, entry in versions.items() if entry.system.startswith("python:")]
        return [_STARTERS_VERSION, *versions, *own][-1]
    return _STARTERS_VERSION


def _git(folder: Path, *arguments: str) -> str:
    """Its output, or nothing if it fails."""
    with suppress(OSError, subprocess.CalledProcessError):
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
        return done.stdout.decode(errors="replace").strip()
    return ""
