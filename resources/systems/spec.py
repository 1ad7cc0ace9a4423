"""Resolves a version's `system` setting, and lists the adapters and the reference systems."""

import importlib
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from memcheckup.errors import InputError, suggest
from memcheckup.settings import Settings
from memcheckup.settings.deploy_check import install_command
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import UnsetVariableError, expand, identifying
from memcheckup.validation import Strict, first_fault


class Vendor(NamedTuple):
    """The library behind an adapter: the name that is imported, and the name that is installed."""

    module: str
    distribution: str


# Each name is a folder of `adapters` and a pip extra. A `Vendor` is the library under test.
ADAPTERS: dict[str, Vendor | None] = {
    "mem0": Vendor("mem0", "mem0ai"),
    "langgraph": Vendor("langgraph", "langgraph"),
    "graphiti": Vendor("graphiti_core", "graphiti-core"),
    "http": None,
    "mcp": None,
}
_EXTRA_OF_MODULE = {"graphiti_core": "graphiti", "kuzu": "graphiti"} | {
    name: name for name in ("mem0", "langgraph", "langmem", "mcp")
}
BUILTINS = {
    "builtin:flat": ("memcheckup.resources.systems.reference.flat", "FlatMemory"),
    "builtin:hybrid": ("memcheckup.resources.systems.reference.hybrid.memory", "HybridMemory"),
    "builtin:full": ("memcheckup.resources.systems.reference.window", "FullMemory"),
    "builtin:window": ("memcheckup.resources.systems.reference.window", "WindowMemory"),
    "builtin:summary": ("memcheckup.resources.systems.reference.summary", "SummaryMemory"),
    "builtin:graph": ("memcheckup.resources.systems.reference.graph.memory", "GraphMemory"),
}
REPLAY = "replay"
_PYTHON = re.compile(r"python:(\w+(?:\.\w+)*):(\w+(?:\.\w+)*)")


class _ReplayOptions(Strict):
    path: str = Field(min_length=1)


def is_replay(settings: Settings, version: str) -> bool:
    """Whether the version is a recorded run, and not a live system."""
    entry = settings.versions.get(version)
    return entry is not None and entry.system == REPLAY


@dataclass(frozen=True)
class SystemSpec:
    """How to build one version's system: the module, the factory in it, and its options."""

    settings: Settings
    version: str
    module: str
    factory: str
    builtin: bool = False
    adapter: str | None = None

    @classmethod
    def of(cls, settings: Settings, version: str) -> "SystemSpec":
        """Resolve a version's settings, without importing anything."""
        entry = settings.version(version)
        where = ("versions", version, "system")
        if entry.system in (*BUILTINS, *ADAPTERS, REPLAY) and (entry.ref or entry.python):
            raise fault(settings, where, "`ref` and `python` are for a python: system. Remove it.")
        if entry.system == REPLAY:
            return cls(settings, version, "", "")
        if entry.system in BUILTINS:
            return cls(settings, version, *BUILTINS[entry.system], builtin=True)
        if entry.system in ADAPTERS:
            module = f"memcheckup.resources.systems.adapters.{entry.system}.adapter"
            return cls(settings, version, module, "build", adapter=entry.system)
        if found := _PYTHON.fullmatch(entry.system):
            return cls(settings, version, found[1].removesuffix(".py"), found[2])
        cure = (
            "Write python:module:callable, as in python:my_memory:build."
            if entry.system.startswith("python")
            else suggest(entry.system, [*BUILTINS, *ADAPTERS, REPLAY, "python:module:callable"])
        )
        raise fault(settings, where, f"'{entry.system}' is not a system. {cure}")

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that the factory is called with."""
        options = self._options(expand)
        if self.builtin:
            self._refuse_unknown(options)
        if self.adapter is None:
            return options
        vendor = ADAPTERS[self.adapter]
        self.require(vendor.module if vendor else self.adapter)
        checked = self._checked(importlib.import_module(self.module).Options, options)
        settings = self.settings
        return {
            "options": checked,
            "folder": settings.file.parent,
            "timeout": settings.calls.timeout,
        }

    @property
    def recording(self) -> Path | None:
        """The file of a recorded run. None for a live system."""
        if not is_replay(self.settings, self.version):
            return None
        return self.settings.path(self._checked(_ReplayOptions, self._options(expand)).path)

    def require_live(self) -> None:
        """Refuse a recorded run, for a command that must call the system."""
        if is_replay(self.settings, self.version):
            message = "a recording cannot be asked anything new, and this command needs that."
            raise self.fault("system", f"{message} Use `memcheckup run`, or name a live system.")

    def _checked(self, model: type[BaseModel], options: dict[str, Any]) -> Any:
        try:
            return model.model_validate(options)
        except ValidationError as error:
            where, message = first_fault(error, model)
            place = ("versions", self.version, "options", *where)
            raise fault(self.settings, place, message) from None

    def _refuse_unknown(self, options: dict[str, Any]) -> None:
        factory = getattr(importlib.import_module(self.module), self.factory)
        known = list(inspect.signature(factory).parameters)
        for key in (key for key in options if key not in known):
            system = self.settings.version(self.version).system
            cure = suggest(key, known) if known else "It takes none, so remove it."
            place = ("versions", self.version, "options", key)
            raise fault(self.settings, place, f"'{key}' is not an option of {system}. {cure}")

    def require(self, module: str) -> None:
        """Raise an error with the install command, if `module` is from an extra that is missing."""
        top = module.partition(".")[0]
        if self.adapter and top in _EXTRA_OF_MODULE and find_spec(top) is None:
            command = install_command(_EXTRA_OF_MODULE[top])
            raise self.fault("system", f"this needs {top}, which is not installed. Run: {command}")

    @property
    def identifying_options(self) -> dict[str, Any]:
        return self._options(identifying)

    def _options(self, resolve: Callable[[Any], Any]) -> dict[str, Any]:
        try:
            return dict(resolve(self.settings.version(self.version).options))
        except UnsetVariableError as error:
            raise self.fault("options", str(error)) from None

    def fault(self, key: str, message: str) -> InputError:
        """An error that points to `key` of this version in the settings file."""
        return fault(self.settings, ("versions", self.version, key), message)
