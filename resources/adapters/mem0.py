"""`system = "mem0"`: the open-source class, or with `api_key` the hosted service."""

import importlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

from pydantic import Field, StrictBool, model_validator

from memcheckup.contract import MemorySystem
from memcheckup.resources.adapters.libraries import silence
from memcheckup.validation import Strict

_SET_BY_THE_RUN = ("query", "top_k", "limit", "filters", "user_id", "reference_date", "fields")


class Options(Strict):
    config: dict[str, Any] = Field(default={}, repr=False)
    """As `Memory.from_config` takes it."""
    infer: StrictBool | None = None
    """On where there is an LLM: the service's, or one in `config`."""
    search: dict[str, Any] = {}
    """Further arguments for each search."""
    api_key: str | None = Field(default=None, min_length=1, repr=False)
    host: str | None = Field(default=None, pattern=r"^https?://\S+$")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.api_key and self.config:
            raise ValueError("`config` is for the class and `api_key` for the service. Remove one")
        if self.host and not self.api_key:
            raise ValueError("`host` is the hosted service's, which needs `api_key`. Add it")
        if self.infer and not (self.api_key or "llm" in self.config):
            raise ValueError("`infer` needs an LLM. Add `llm` to `config`")
        if key := next((key for key in _SET_BY_THE_RUN if key in self.search), None):
            raise ValueError(f"the run sets a search's '{key}'. Remove it from `search`")
        return self

    @property
    def infers(self) -> bool:
        return bool(self.api_key or "llm" in self.config) if self.infer is None else self.infer


def build(options: Options, folder: Path, timeout: float) -> MemorySystem:
    _import_privately()
    if options.api_key:
        from memcheckup.resources.adapters.mem0_hosted import Hosted

        return Hosted(options, timeout)
    from memcheckup.resources.adapters.mem0_local import Local

    return Local(options, folder)


def _import_privately() -> None:
    """As it is imported, mem0 starts its telemetry and writes to the home folder."""
    os.environ["MEM0_TELEMETRY"] = "False"
    if "mem0" not in sys.modules:
        theirs = os.environ.get("MEM0_DIR")
        with tempfile.TemporaryDirectory() as os.environ["MEM0_DIR"]:
            try:
                importlib.import_module("mem0")
            finally:
                del os.environ["MEM0_DIR"]
                os.environ.update({"MEM0_DIR": theirs} if theirs else {})
    # Another version of the same run may have imported it first.
    for module in ("mem0.memory.telemetry", "mem0.memory.main"):
        vars(sys.modules[module])["MEM0_TELEMETRY"] = False
    silence("mem0")
