"""A listing and a search, as they are recorded. A fault becomes part of the record."""

import time
from datetime import datetime
from functools import partial

from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.assets.offline.recording.record import Call
from memcheckup.context import assemble
from memcheckup.lang import N_
from memcheckup.resources.hosting.faults import SystemFault, UnsupportedError

# None of these is likely to be in a suite, so a system's own cache cannot flatter its latency.
WARM_UP = ("What did we talk about first?", "我们最早聊了什么？", "Anything that I should know?")
_NO_LISTING = N_("The system does not list what it stores. Give it a memories(user) method.")
_NO_SEARCH = N_("The system cannot be searched from outside. Give it a search() method.")


def listing(connection: Connection, user: str, wait: bool = False) -> Call:
    """With `wait`, it is taken once all is indexed."""
    try:
        if wait:
            connection.optional("wait_until_indexed", user)
        return Call(memories=connection.memories(user))
    except UnsupportedError:
        return Call(hidden=_NO_LISTING)
    except SystemFault as fault:
        return Call(error=N_("Listing the memories failed: {fault}", fault=fault))


def search(
    connection: Connection, user: str, text: str, now: datetime, k: int, budget: int
) -> Call:
    """Its time runs from the query to the assembled context."""
    try:
        found, seconds = connection.call(
            "search", partial(connection.driver.timed_search, user, text, k, now)
        )
    except UnsupportedError:
        return Call(hidden=_NO_SEARCH)
    except SystemFault as fault:
        return Call(error=N_("The search failed: {fault}", fault=fault))
    started = time.perf_counter()
    assemble(found, k, budget)
    seconds += time.perf_counter() - started
    return Call(memories=found[:k], milliseconds=seconds * 1000)
