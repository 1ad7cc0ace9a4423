"""The `system` resource: where each version's memory system comes from."""

from typing import Protocol

from memcheckup.contract import MemorySystem
from memcheckup.files import digest
from memcheckup.resources.systems.driver import Driver
from memcheckup.resources.systems.fingerprint import fingerprint
from memcheckup.resources.systems.spec import SystemSpec
from memcheckup.settings import Settings


class OwnSystems(Protocol):
    """What a team gives in place of this resource, to build its systems itself."""

    def build(self, version: str) -> MemorySystem:
        """A system for one run of a version that the settings list."""

    def revision(self, version: str) -> str:
        """Any text that changes when that system does. Stored results are then stale."""


class Systems:
    """Those that the settings name, or with `own` a team's."""

    def __init__(self, settings: Settings, own: OwnSystems | None = None) -> None:
        self._settings, self.own = settings, own

    def connect(self, version: str) -> Driver:
        own = self.own
        return Driver(self._spec(version), (lambda: own.build(version)) if own else None)

    def fingerprint(self, version: str) -> str:
        spec = self._spec(version)
        return digest("resource", self.own.revision(version)) if self.own else fingerprint(spec)

    def check(self, version: str, live: bool = False) -> None:
        """Refuse bad settings. With `live`, a recorded run is refused too."""
        if live:
            self._spec(version).require_live()
        _ = self.fingerprint(version), self.own or self._spec(version).options

    def _spec(self, version: str) -> SystemSpec:
        return SystemSpec.of(self._settings, version)
