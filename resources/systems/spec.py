"""What a version's `system` setting names."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from memcheckup.errors import InputError, suggest
from memcheckup.settings import Settings
from memcheckup.settings.load import fault
from memcheckup.settings.secrets import UnsetVariableError, expand, identifying

BUILTINS = {
    "builtin:flat": ("memcheckup.resources.systems.flat", "FlatMemory"),
    "builtin:hybrid": ("memcheckup.resources.systems.hybrid", "HybridMemory"),
}
_PYTHON = re.compile(r"python:(\w+(?:\.\w+)*):(\w+(?:\.\w+)*)")


@dataclass(frozen=True)
class SystemSpec:
    settings: Settings
    version: str
    module: str
    factory: str
    builtin: bool

    @classmethod
    def of(cls, settings: Settings, version: str) -> "SystemSpec":
        entry = settings.version(version)
        where = ("versions", version, "system")
        if entry.system in BUILTINS:
            if entry.ref or entry.python:
                raise fault(
                    settings, where, "`ref` and `python` are for a python: system. Remove it."
                )
            return cls(settings, version, *BUILTINS[entry.system], builtin=True)
        if found := _PYTHON.fullmatch(entry.system):
            return cls(settings, version, found[1].removesuffix(".py"), found[2], builtin=False)
        cure = (
            "Write python:module:callable, as in python:my_memory:build."
            if entry.system.startswith("python")
            else suggest(entry.system, [*BUILTINS, "python:module:callable"])
        )
        raise fault(settings, where, f"'{entry.system}' is not a system. {cure}")

    @property
    def options(self) -> dict[str, Any]:
        return self._options(expand)

    @property
    def identifying_options(self) -> dict[str, Any]:
        return self._options(identifying)

    def _options(self, resolve: Callable[[Any], Any]) -> dict[str, Any]:
        try:
            return dict(resolve(self.settings.version(self.version).options))
        except UnsetVariableError as error:
            raise self.fault("options", str(error)) from None

    def fault(self, key: str, message: str) -> InputError:
        return fault(self.settings, ("versions", self.version, key), message)
