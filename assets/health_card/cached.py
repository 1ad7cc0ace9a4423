"""The card as the store stands. It is kept, so that showing it again waits for no judge or figure.

It is kept under all that it is made from, so whatever a card comes to read from outside the store
must be added to `_made_from`.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from memcheckup.errors import InputError
from memcheckup.files import digest
from memcheckup.resources.store import storage
from memcheckup.resources.store.cache import Cache
from memcheckup.resources.systems.fingerprint import fingerprint
from memcheckup.resources.systems.spec import BUILTINS, SystemSpec
from memcheckup.resources.systems.team_code import function_stamp
from memcheckup.schema.card import Card
from memcheckup.settings import Settings
from memcheckup.settings.judge import JudgeSettings
from memcheckup.settings.metrics import MetricSettings
from memcheckup.weeks import last_ended


class _Moved(Exception):
    """Something changed while the card was being made, so it is not to be kept."""

    def __init__(self, card: Card) -> None:
        self.card = card


def current_card(settings: Settings, named: Sequence[str] = ()) -> Card:
    """Of the versions that `Project.shown` gives."""
    if not ("://" in settings.store or storage.local_of(settings).is_dir()):
        return _build(settings, named)  # Looking makes no store.
    before = _made_from(settings)

    def build() -> Card:
        card = _build(settings, named)
        if _made_from(settings) != before:
            raise _Moved(card)
        return card

    try:
        card = Cache.of(settings).derived(Card, ("card", named), before, build)
    except _Moved as moved:
        return moved.card
    return card.model_copy(update={"generated_at": datetime.now(UTC)})


def _build(settings: Settings, named: Sequence[str]) -> Card:
    from memcheckup.assets.health_card.build import build_card
    from memcheckup.assets.project import Project

    # A new one, since a project that has been open for long has read its files long ago.
    project = Project(settings)
    project.check([])
    return build_card(project, project.shown(named))


def _made_from(settings: Settings) -> str:
    root, agent = storage.root_of(settings), None
    if settings.agent.use != "builtin":
        from memcheckup.resources.agents.build import agent_stamp

        agent = _if_known(partial(agent_stamp, settings))
    functions: list[MetricSettings | JudgeSettings] = [*settings.metrics.values(), settings.judge]
    named = (settings.suite, settings.errata, settings.lines.folder)
    return digest(
        settings.model_dump(),
        [storage.marks(root / name) for name in ("format.json", "results", *storage.PRIVATE)],
        [storage.marks(settings.path(name)) for name in named if name],
        [
            _if_known(partial(_fingerprint, settings, name))
            for name, entry in settings.versions.items()
            if entry.system not in BUILTINS or entry.options
        ],
        agent,
        [
            function_stamp(it.use, it.revision, settings.file.parent)
            for it in functions
            if it.use.startswith("python")
        ],
        last_ended(settings.online.timezone),
    )


def _fingerprint(settings: Settings, version: str) -> str:
    return fingerprint(SystemSpec.of(settings, version))


def _if_known(stamp: Callable[[], str]) -> str | None:
    with suppress(InputError):
        return stamp()
    return None
