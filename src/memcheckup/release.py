"""Which code this is. The version number does not tell, since it stays the same between commits."""

import hashlib
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_MAPPED = ("expectations", "resources")


@cache
def source_hash() -> str:
    """Changes with any module that judges a case or works out a figure, and the bundled lines."""
    hashed, own = hashlib.sha256(), Path(__file__).parent
    roots = {"": own}
    for name in _MAPPED:
        spec = find_spec(f"memcheckup.{name}")
        assert spec and spec.origin
        roots[name] = Path(spec.origin).parent
    for name, root in roots.items():
        for folder, below, files in os.walk(root):
            apart = {"__pycache__", *(() if name else (*_MAPPED, "assets", "data", "pipelines"))}
            below[:] = sorted(set(below) - apart)
            for file in sorted(file for file in files if file.endswith((".py", ".json"))):
                hashed.update(Path(folder, file).read_bytes().replace(b"\r\n", b"\n"))
    return hashed.hexdigest()[:16]
