"""What has been announced, and the messages that are still to be delivered.

Nothing here raises: trouble with an alert must never change a verdict.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from itertools import product
from typing import Protocol

from pydantic import BaseModel, ValidationError

from memcheckup.errors import CheckupError
from memcheckup.files import digest
from memcheckup.resources.store import storage
from memcheckup.resources.store.attempts import Store
from memcheckup.settings.secrets import UnsetVariableError, expand

_log = logging.getLogger(__name__)


class Message(BaseModel):
    title: str
    body: str
    good: bool
    time: datetime
    owed: list[str]
    """Hashes of the URLs that have yet to take it. The URLs themselves hold secrets."""
    taken: list[str] = []


class AlertState(BaseModel):
    announced: dict[str, list[str]] = {}
    """By subject, the failures that were announced and have not recovered."""
    pending: list[Message] = []


class Channel(Protocol):
    """What a team gives in place of the `notifier` resource."""

    def send(self, title: str, body: str) -> None:
        """Deliver one alert. If it raises, the alert is kept and tried again."""


class Outbox:
    """The `notifier` resource. A team's `own` channel takes the place of the URLs."""

    def __init__(self, store: Store, urls: Sequence[str], own: Channel | None = None) -> None:
        self._store, self._path = store, store.root / "alerts.json"
        self._urls: dict[str, str | Channel] = {"own": own} if own else {digest(u): u for u in urls}

    @contextmanager
    def open(self) -> Iterator[AlertState]:
        """The ledger to add to. On leaving it is saved, and all that is pending is tried."""
        if not self._urls:
            yield AlertState()
            return
        with ExitStack() as stack:
            try:
                stack.enter_context(self._store.lock("alerts"))
                state = self._load()
            except CheckupError as error:
                # A store that cannot be reached is just what people must hear of.
                _log.warning("Alerts could not be recorded. %s", error)
                yield (state := AlertState())
                for url, message in product(self._urls.values(), state.pending):
                    _send(url, message)
                return
            yield state
            try:
                self._save(state)
                self._deliver(state)
            except CheckupError as error:
                _log.warning("Alerts could not be recorded. %s", error)

    def message(self, title: str, body: str, good: bool) -> Message:
        owed = list(self._urls)
        return Message(title=title, body=body, good=good, time=datetime.now(UTC), owed=owed)

    def retry(self) -> int:
        """Try all that is pending again, and return how many messages still are."""
        with self.open() as state:
            pass
        return len(state.pending)

    def _deliver(self, state: AlertState) -> None:
        for message in state.pending:
            # A URL that is gone from the settings was most likely corrected, so its successors
            # take over what it was owed.
            if not set(message.owed) <= self._urls.keys():
                message.owed = [key for key in self._urls if key not in message.taken]
        for place, (key, url) in enumerate(self._urls.items(), 1):
            for message in (message for message in state.pending if key in message.owed):
                # Stopping at the first failure keeps a recovery from overtaking its alert.
                if problem := _send(url, message):
                    _log.warning(
                        "Alert URL %d %s. The alert is kept, to try again.", place, problem
                    )
                    break
                message.owed.remove(key)
                message.taken.append(key)
                self._save(state)
        state.pending = [message for message in state.pending if message.owed]
        self._save(state)

    def _load(self) -> AlertState:
        try:
            return storage.read_model(self._path, AlertState) or AlertState()
        except ValidationError:
            _log.warning("%s is damaged, so open failures may be announced again.", self._path)
            return AlertState()

    def _save(self, state: AlertState) -> None:
        storage.write(self._path, state.model_dump_json(indent=1))


def _send(url: str | Channel, message: Message) -> str | None:
    """None on success, and otherwise what went wrong, without the URL."""
    if not isinstance(url, str):
        try:
            url.send(message.title, message.body)
        except Exception as error:
            return f"failed with {type(error).__name__}"
        return None
    import apprise

    from memcheckup.resources.alerts.refusals import refusals

    # Its warnings can quote the URL.
    logging.getLogger("apprise").setLevel(logging.CRITICAL + 1)
    client = apprise.Apprise()
    try:
        if not client.add(expand(url)):
            return "is not a URL that Apprise knows"
        kind = apprise.NotifyType.SUCCESS if message.good else apprise.NotifyType.FAILURE
        with refusals() as codes:
            sent = client.notify(
                title=message.title,
                body=message.body,
                body_format=apprise.NotifyFormat.TEXT,
                notify_type=kind,
            )
    except UnsetVariableError as error:
        return f"needs the environment variable {error.args[0]}"
    except Exception as error:
        return f"failed with {type(error).__name__}"
    if codes:
        # The service's own words could quote the URL.
        return f"refused the alert with errcode {codes[0]}. Check the bot's key and security rules"
    return None if sent else "did not take the alert"
