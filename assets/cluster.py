"""Judging on a Dask cluster, a user or a bucket of log rows at a time.

A worker is sent all that it needs. It reads no store, holds no key and calls no system, so a task
that was on a killed worker is simply run again.
"""

import logging
import pickle
import threading
import time
import uuid
import warnings
from asyncio import CancelledError
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any, TypeVar

from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError
from memcheckup.release import source_hash
from memcheckup.resources.labels.stored import StoredLabels
from memcheckup.resources.models.local import Role
from memcheckup.schema.suite import Suite
from memcheckup.settings import Settings
from memcheckup.settings.deploy_check import check_cluster
from memcheckup.settings.model import VersionSettings

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_TO_CONNECT = 30
_WAITING_PER_THREAD = 2
_opened: dict[str, Project] = {}
_opening = threading.Lock()


@dataclass(frozen=True)
class _Kit:
    settings: Settings
    stored: StoredLabels
    suite: Suite | None
    models: dict[Role, str]


class Cluster:
    def __init__(self, project: Project, roles: Iterable[Role], suite: Suite | None = None) -> None:
        """The workers must have the project's models in these roles."""
        check_cluster(project.settings)
        from distributed import Client

        self._settings, self._token = project.settings, uuid.uuid4().hex
        models = {role: str(project.models.weights(role)) for role in roles}
        kit = _Kit(_for_judging(project.settings), project.judges.stored, suite, models)
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        with self._reaching():
            address = self._settings.deploy.dask
            self._client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            # A task's result, unlike scattered data, can be made again when its worker is lost.
            self._kit = self._client.submit(bytes, pickle.dumps(kit), key=f"kit-{self._token}")

    def workers(self) -> dict[str, int]:
        """Each one's number of threads. It waits until there is one."""
        deadline = time.monotonic() + self._settings.calls.timeout
        with self._reaching():
            while not (found := self._client.nthreads()):
                if time.monotonic() > deadline:
                    raise CheckupError(
                        f"The Dask scheduler at {self._settings.deploy.dask} has no workers. Start "
                        "some with `dask worker`, or raise calls.timeout if they are slow to come."
                    )
                time.sleep(0.25)
        return dict(sorted(found.items()))

    def map(
        self, work: Callable[[Project, Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        """In order. Only a few items are under way for each thread, so they may be large."""
        begun: deque[Any] = deque()
        workers = self.workers()
        for at, item in enumerate(items):
            task = pickle.dumps((work, item))
            with self._reaching():
                begun.append(
                    self._client.submit(
                        _run,
                        source_hash(),
                        self._token,
                        self._kit,
                        task,
                        key=f"memcheckup-{uuid.uuid4().hex}",
                        # The same user then meets the same worker, and its cache, in each step.
                        workers=[[*workers][at % len(workers)]],
                        allow_other_workers=True,
                    )
                )
            while len(begun) > _WAITING_PER_THREAD * sum(workers.values()):
                yield self._result(begun.popleft())
                workers = self.workers()
        while begun:
            yield self._result(begun.popleft())

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        with self._reaching():
            while not future.done():
                with suppress(TimeoutError):
                    future.exception(timeout=1)
                self.workers()
            return pickle.loads(future.result())

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            # Dask would warn of each large bucket, and of a worker's other libraries.
            with warnings.catch_warnings(action="ignore"):
                yield
        except CheckupError:
            raise
        except (Exception, CancelledError) as error:
            why = shorten(f"{type(error).__name__}: {error}", 200, placeholder="…")
            raise CheckupError(
                f"The Dask cluster at {self._settings.deploy.dask} could not do the work ({why}). "
                "Check deploy.dask, and that each worker has memcheckup and enough memory."
            ) from None


def _for_judging(settings: Settings) -> Settings:
    """Without all that may hold a key, or names code that a worker need not have."""
    blank = Settings()
    dropped = {name: getattr(blank, name) for name in ("alerts", "deploy", "judge")}
    return settings.model_copy(
        update=dropped
        | {"agent": settings.agent if settings.agent.use == "builtin" else blank.agent}
        | {"versions": dict.fromkeys(settings.versions, VersionSettings(system="elsewhere"))}
    )


def _run(source: str, token: str, kit: bytes, task: bytes) -> bytes:
    """On a worker. Nothing is unpacked until the code is known to be the sender's."""
    from distributed import get_worker

    worker = get_worker()
    try:
        if source != source_hash():
            raise CheckupError("it has another build of memcheckup. Install the same one on all.")
        with _opening:
            if token not in _opened:
                _opened.clear()
                _opened[token] = _project(pickle.loads(kit), Path(worker.local_directory))
            project = _opened[token]
        work, item = pickle.loads(task)
        return pickle.dumps(work(project, item))
    except CheckupError as error:
        raise CheckupError(f"The Dask worker at {worker.address}: {error}") from None


def _project(kit: _Kit, scratch: Path) -> Project:
    """Its store is an empty one, which only holds this worker's cache."""
    settings = kit.settings.model_copy(update={"store": str(scratch / "memcheckup")})
    project = Project(settings)
    project.judges.stored = kit.stored
    if kit.suite:
        project.suite = kit.suite
    for role, wanted in kit.models.items():
        if (found := str(project.models.weights(role))) != wanted:
            raise CheckupError(
                f"it has the model {found}, and not {wanted}. Name the revision in models.{role}."
            )
    return project
