"""One checkpoint's calls, and whether they left a trace."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from memcheckup.context import assemble, is_retired
from memcheckup.contract import Memory
from memcheckup.lang import N_
from memcheckup.resources.offline.link import Link
from memcheckup.resources.offline.record import LISTING, Call, Page, key
from memcheckup.resources.systems.faults import SystemFault, UnsupportedError
from memcheckup.suites.model import Query, User

CHANGED = "changed"
_NO_LISTING = N_("The system does not list what it stores. Give it a memories(user) method.")
_NO_SEARCH = N_("The system cannot be searched from outside. Give it a search() method.")
_WARM_UP = ("What did we talk about first?", "我们最早聊了什么？", "Anything that I should know?")
_ASKED_AGAIN = 10
# A hosted embedding model gives one text slightly different vectors.
_SAME_SCORE = 0.005


def name(query: Query) -> str:
    return key("soak", query.id)


class Prober:
    def __init__(self, link: Link, k: int, token_budget: int) -> None:
        self._link, self._k, self._budget = link, k, token_budget

    def probe(self, made: str, user: User) -> dict[str, Call]:
        """The listing and then the searches. `CHANGED` is there if they seem to have changed the
        system: its listing differs after them, or a search that is made again does."""
        search = partial(self._search, made, user)
        calls = {LISTING: self._list(made).model_copy(update={"user": made})}
        for text in _WARM_UP:
            search(text)
        calls |= {name(query): search(query.text) for query in user.queries}
        again = [(calls[name(q)], search(q.text)) for q in user.queries[:_ASKED_AGAIN]]
        before, after = calls[LISTING], self._list(made, wait=True)
        kept = before.error or after.error or Counter(before.memories) == Counter(after.memories)
        if not kept or not all(
            a.error or b.error or _same(a.memories, b.memories) for a, b in again
        ):
            calls[CHANGED] = Call()
        return calls

    def _list(self, made: str, wait: bool = False) -> Call:
        link = self._link
        try:
            if wait:
                method = "wait_until_indexed"
                link.call(method, partial(link.driver.optional, method, made))
            return Call(memories=link.call("memories", partial(link.driver.memories, made)))
        except UnsupportedError:
            return Call(hidden=_NO_LISTING)
        except SystemFault as fault:
            return Call(error=f"Listing the memories failed: {fault}")

    def _search(self, made: str, user: User, text: str) -> Call:
        search = partial(self._link.driver.timed_search, made, text, self._k, user.asked_at)
        try:
            found, seconds = self._link.call("search", search)
        except UnsupportedError:
            return Call(hidden=_NO_SEARCH)
        except SystemFault as fault:
            return Call(error=f"The search failed: {fault}")
        started = time.perf_counter()
        entries = assemble(found, self._k, self._budget)
        seconds += time.perf_counter() - started
        # Only the context is kept, since one result may hold the whole history. With one token
        # more, a text that was cut is cut again when it is judged.
        kept = [replace(e.memory, text=e.text + " …" * e.cut, sources=()) for e in entries]
        return Call(memories=kept, milliseconds=seconds * 1000)


def agree(one: Page, other: Page) -> bool:
    """Whether two users hold and return the same, wherever neither call ended in an error."""
    for what in (one.calls.keys() & other.calls.keys()) - {CHANGED}:
        ours, theirs = (_content(page, what) for page in (one, other))
        if ours != theirs and not (one.calls[what].error or other.calls[what].error):
            return False
    return True


def _content(page: Page, what: str) -> list[tuple[str, bool]]:
    made = page.calls[LISTING].user
    found = [(m.text.replace(made, ""), is_retired(m)) for m in page.calls[what].memories]
    return sorted(found) if what == LISTING else found


def _same(first: Sequence[Memory], second: Sequence[Memory]) -> bool:
    return len(first) == len(second) and all(
        a.text == b.text and math.isclose(a.score or 0, b.score or 0, rel_tol=_SAME_SCORE)
        for a, b in zip(first, second, strict=True)
    )
