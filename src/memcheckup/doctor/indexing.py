"""Do writes become searchable, and how soon?

A lag is shown only by a query that first misses a fact and later finds it. One that never finds it
may have met a selective store, or a search of another kind.
"""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from memcheckup.doctor import probes
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import Examination, User, refusable
from memcheckup.resources.hosting.faults import UnsupportedError

_NUDGE_AFTER = 2.0
# Where earlier facts are found, the last ones may simply not have been kept.
_PATIENCE_WITH_SOME = 5.0
_SHARE_OF_TIME = 0.6


def observe(visit: Examination) -> None:
    """Search from the moment that the main user's last write returns."""
    main = visit.main
    visit.probed_at = main.written_at
    if visit.optional("wait_until_indexed", main):
        visit.waited = visit.clock.now() - main.written_at
    if not visit.can("search"):
        return
    limit = visit.left * _SHARE_OF_TIME
    started, nudged = visit.clock.now(), False
    with suppress(UnsupportedError):
        while not any(visit.find(main, probe) for probe in probes.LATER):
            some = any(visit.find(main, probe) for probe in probes.EARLIER)
            visit.probed_for = waited = visit.clock.now() - started
            if waited > (_PATIENCE_WITH_SOME if some else limit):
                break
            if some and waited > _NUDGE_AFTER and not nudged:
                nudged = True
                for user in (visit.neighbour, visit.chinese, main):
                    flush(visit, user)
            visit.rest(min(1, max(0.05, waited / 4)))
        recheck(visit)
        for probe in visit.some(main.probes, 0):
            visit.find(main, probe)


def recheck(visit: Examination) -> None:
    """Repeat the queries that missed, first those whose fact has been found since."""
    for user in (visit.main, visit.neighbour, visit.chinese):
        missed = sorted(user.missed, key=lambda miss: miss[0] not in user.found)
        for probe, query in visit.some(missed, 1):
            if not visit.main.late:
                visit.ask(user, probe, query)
    main = visit.main
    if main.late and not visit.lag:
        visit.lag = max(0.01, *(main.found[probe] - visit.probed_at for probe in main.late))


def settle(visit: Examination, user: User, is_there: Callable[[], bool]) -> bool:
    """Give a system that lags the time for another user's writes."""
    visit.optional("wait_until_indexed", user)
    until = user.written_at + 2 * visit.lag + _PATIENCE_WITH_SOME
    while visit.can("search") and not is_there():
        if not visit.lag or visit.clock.now() > until:
            return False
        visit.rest(min(1, max(0.05, visit.lag / 4)))
    return True


def wait_for(visit: Examination, user: User, is_there: Callable[[], bool]) -> bool:
    """As `settle`, for a check that would take a write that is only late for one that is lost."""
    with refusable():
        visit.optional("wait_until_indexed", user, retries=visit.settings.calls.retries)
    until, flushed = user.written_at + 2 * visit.lag + _PATIENCE_WITH_SOME, False
    while not is_there():
        waited = visit.clock.now() - user.written_at
        if visit.lag and not flushed:
            flush(visit, user)
            flushed = True
        elif visit.clock.now() > until:
            return False
        else:
            visit.rest(min(1, max(0.05, waited / 2)))
    return True


def flush(visit: Examination, user: User) -> None:
    """Some systems index a session only when the next one arrives."""
    visit.add(user, probes.session(user.sessions + 1, user.latest, [probes.SMALL_TALK]))


def judge(visit: Examination) -> Finding:
    main = visit.main
    if "search" in visit.lacks:
        return Finding("not_measured", "The system has no search.")
    waits = visit.waited is not None
    if any(user.late for user in visit.users):
        return Finding("fail", _late(visit, waits), _cure_for_lag(visit, waits))
    if not main.found:
        waited = f"in {visit.probed_for:.0f} s"
        if visit.seen(main, "listing"):
            return Finding(
                "fail",
                f"Writes are listed, but no search found them {waited}.",
                "Search the index, and the user, that add writes to. If indexing lags by longer "
                f"than that: {_cure_for_lag(visit, waits)}",
            )
        return Finding(
            "fail",
            f"Nothing that was written could be found {waited}.",
            "Check that add stores under the user that it is given, and that nothing expires by "
            f"today's date. If indexing lags by longer than that: {_cure_for_lag(visit, waits)}",
        )
    text = "A write can be searched as soon as add returns."
    if waits:
        text = f"A write can be searched once the wait for indexing ends, in {visit.waited:.1f} s."
    asked = [probe for probe in main.probes if probe in main.found]
    if not any(visit.ask(main, probe, probe.question) for probe in asked):
        return Finding(
            "pass",
            f"{text} But no question found its fact: only the fact's own words did.",
            "Suites ask questions, so expect low recall. Search by keyword or by meaning, or "
            "lower the threshold.",
        )
    return Finding("pass", text)


def _late(visit: Examination, waits: bool) -> str:
    when = f"only about {max(visit.lag, 0.1):.1f} s after add" if visit.lag else "late"
    early = ", and wait_until_indexed returned before that" if waits else ""
    return f"Indexing lags: a write became searchable {when}{early}."


def _cure_for_lag(visit: Examination, waits: bool) -> str:
    if visit.entry.system in ("http", "mcp"):
        seconds = ceil(2 * (visit.lag or visit.probed_for) + 1)
        return f"Have `wait` reply only when the index is current, or set settle = {seconds}."
    if waits:
        return "Have wait_until_indexed(user) return only when that user's writes are indexed."
    return "Add wait_until_indexed(user), which returns when that user's writes are indexed."
