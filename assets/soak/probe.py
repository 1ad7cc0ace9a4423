"""One checkpoint's calls, and whether they left a trace."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from memcheckup.assets.offline.recording.calls import WARM_UP, listing, search
from memcheckup.assets.offline.recording.connection import Connection
from memcheckup.assets.offline.recording.record import LISTING, Call, UserRecord, key
from memcheckup.context import assemble, is_retired
from memcheckup.contract import Memory
from memcheckup.schema.suite import Query, User

CHANGED = "changed"
_ASKED_AGAIN = 10
# A hosted embedding model gives one text slightly different vectors.
_SAME_SCORE = 0.005


def name(query: Query) -> str:
    return key("soak", query.id)


class Prober:
    def __init__(self, connection: Connection, k: int, token_budget: int) -> None:
        self._connection, self._k, self._budget = connection, k, token_budget

    def probe(self, made: str, user: User) -> dict[str, Call]:
        """The listing and then the searches. `CHANGED` is there if they seem to have changed the
        system: its listing differs after them, or a search that is made again does."""
        ask = partial(self._search, made, user)
        calls = {LISTING: listing(self._connection, made).model_copy(update={"user": made})}
        for text in WARM_UP:
            ask(text)
        calls |= {name(query): ask(query.text) for query in user.queries}
        again = [(calls[name(q)], ask(q.text)) for q in user.queries[:_ASKED_AGAIN]]
        before, after = calls[LISTING], listing(self._connection, made, wait=True)
        kept = before.error or after.error or Counter(before.memories) == Counter(after.memories)
        if not kept or not all(
            a.error or b.error or _same(a.memories, b.memories) for a, b in again
        ):
            calls[CHANGED] = Call()
        return calls

    def _search(self, made: str, user: User, text: str) -> Call:
        call = search(self._connection, made, text, user.asked_at, self._k, self._budget)
        entries = assemble(call.memories, self._k, self._budget)
        # Only the context is kept, since one result may hold the whole history. With one token
        # more, a text that was cut is cut again when it is judged.
        kept = [replace(e.memory, text=e.text + " …" * e.cut, sources=()) for e in entries]
        return call.model_copy(update={"memories": kept})


def agree(one: UserRecord, other: UserRecord) -> bool:
    """Whether two users hold and return the same, wherever neither call ended in an error."""
    for what in (one.calls.keys() & other.calls.keys()) - {CHANGED}:
        ours, theirs = (_content(page, what) for page in (one, other))
        if ours != theirs and not (one.calls[what].error or other.calls[what].error):
            return False
    return True


def _content(page: UserRecord, what: str) -> list[tuple[str, bool]]:
    made = page.calls[LISTING].user
    found = [(m.text.replace(made, ""), is_retired(m)) for m in page.calls[what].memories]
    return sorted(found) if what == LISTING else found


def _same(first: Sequence[Memory], second: Sequence[Memory]) -> bool:
    return len(first) == len(second) and all(
        a.text == b.text and math.isclose(a.score or 0, b.score or 0, rel_tol=_SAME_SCORE)
        for a, b in zip(first, second, strict=True)
    )
