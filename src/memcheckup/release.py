"""Which code this is. The version number does not tell, since it stays the same between commits."""

import hashlib
import os
import time
from functools import cache
from importlib.util import find_spec
from pathlib import Path

IMPORTED_AT = time.time()
"""When this process first imported memcheckup."""
_TOP_LEVEL = ("assets", "data", "expectations", "pipelines", "resources")


@cache
def source_folders() -> dict[str, Path]:
    """Where each top-level folder of the repository is installed. "" is the package itself."""
    folders = {"": Path(__file__).parent}
    for name in _TOP_LEVEL:
        spec = find_spec(f"memcheckup.{name}")
        assert spec and spec.origin
        folders[name] = Path(spec.origin).parent
    return folders


@cache
def source_hash() -> str:
    """Changes with any file of the package, code or data."""
    hashed = hashlib.sha256()
    for name, root in source_folders().items():
        for folder, below, files in os.walk(root):
            below[:] = sorted(set(below) - {"__pycache__", *(() if name else _TOP_LEVEL)})
            for file in sorted(files):
                hashed.update(Path(folder, file).read_bytes().replace(b"\r\n", b"\n"))
    return hashed.hexdigest()[:16]
