"""Gets an older version's source from git, without touching the working tree."""

import io
import subprocess
import tarfile
from pathlib import Path

from memcheckup.resources.systems.spec import SystemSpec


def commit_of(spec: SystemSpec, ref: str) -> str:
    """The hash of the commit that `ref` names."""
    revision = _git(spec, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    return revision.decode().strip()


def working_tree(spec: SystemSpec) -> Path:
    """The top folder of the repository that holds the settings file."""
    return Path(_git(spec, "rev-parse", "--show-toplevel").decode().strip())


def check_out(spec: SystemSpec, ref: str, target: Path) -> list[Path]:
    """Unpack the repository at `ref`, and return the folders to import from, nearest first."""
    top = working_tree(spec)
    prefix = _git(spec, "rev-parse", "--show-prefix").decode().strip()
    archive = _git(spec, "-C", str(top), "archive", "--format=tar", commit_of(spec, ref))
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in files:
            try:
                files.extract(member, target, filter="data")
            except tarfile.FilterError:
                continue  # A link that leads out of the repository is no part of that version.
    roots = (target / prefix, target / prefix / "src", target, target / "src")
    return [root for root in dict.fromkeys(roots) if root.is_dir()]


def _git(spec: SystemSpec, *arguments: str) -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=spec.settings.file.parent, capture_output=True, check=False
        )
    except OSError:
        raise spec.fault("ref", "git is needed for `ref`, and was not found. Install it.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise spec.fault(
            "ref",
            f"git cannot find this ref from the settings' folder ({said}). Correct it, or fetch "
            "it: a shallow clone lacks old commits.",
        )
    return done.stdout
