"""Checks that writes become searchable, and how soon.

A lag is proven only by a query that first misses a fact and later finds it. A query that never
finds it proves nothing: the store may not have kept the fact, or may need another kind of query.
"""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from memcheckup.doctor import probes
from memcheckup.doctor.examination import Examination, ProbeUser, ignore_refusal
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.hosting.faults import UnsupportedError

_NUDGE_AFTER = 2.0
# Where earlier facts are found, the last ones may simply not have been kept.
_PATIENCE_WITH_SOME = 5.0
_SHARE_OF_TIME = 0.6


def observe(exam: Examination) -> None:
    """Search for the main user's facts from the moment that their last write returns."""
    main = exam.main
    exam.probed_at = main.written_at
    if exam.optional("wait_until_indexed", main):
        exam.waited = exam.clock.now() - main.written_at
    if not exam.can("search"):
        return
    limit = exam.seconds_left * _SHARE_OF_TIME
    started, nudged = exam.clock.now(), False
    with suppress(UnsupportedError):
        while not any(exam.find(main, probe) for probe in probes.LATER):
            some = any(exam.find(main, probe) for probe in probes.EARLIER)
            exam.probed_for = waited = exam.clock.now() - started
            if waited > (_PATIENCE_WITH_SOME if some else limit):
                break
            if some and waited > _NUDGE_AFTER and not nudged:
                nudged = True
                for user in (exam.neighbour, exam.chinese, main):
                    flush(exam, user)
            exam.rest(min(1, max(0.05, waited / 4)))
        recheck(exam)
        for probe in exam.some(main.probes, 0):
            exam.find(main, probe)


def recheck(exam: Examination) -> None:
    """Repeat the queries that missed, and work out the lag if one now succeeds.

    Queries whose fact has been found since then go first.
    """
    for user in (exam.main, exam.neighbour, exam.chinese):
        missed = sorted(user.missed, key=lambda miss: miss[0] not in user.found)
        for probe, query in exam.some(missed, 1):
            if not exam.main.late:
                exam.ask(user, probe, query)
    main = exam.main
    if main.late and not exam.lag:
        exam.lag = max(0.01, *(main.found[probe] - exam.probed_at for probe in main.late))


def settle(exam: Examination, user: ProbeUser, is_there: Callable[[], bool]) -> bool:
    """Wait until `is_there()`, if the system is known to lag. Return False on giving up."""
    exam.optional("wait_until_indexed", user)
    until = user.written_at + 2 * exam.lag + _PATIENCE_WITH_SOME
    while exam.can("search") and not is_there():
        if not exam.lag or exam.clock.now() > until:
            return False
        exam.rest(min(1, max(0.05, exam.lag / 4)))
    return True


def wait_for(exam: Examination, user: ProbeUser, is_there: Callable[[], bool]) -> bool:
    """Like `settle`, but waits even if no lag is known.

    It is for checks that would mistake a late write for a lost one.
    """
    with ignore_refusal():
        exam.optional("wait_until_indexed", user, retries=exam.settings.calls.retries)
    until, flushed = user.written_at + 2 * exam.lag + _PATIENCE_WITH_SOME, False
    while not is_there():
        waited = exam.clock.now() - user.written_at
        if exam.lag and not flushed:
            flush(exam, user)
            flushed = True
        elif exam.clock.now() > until:
            return False
        else:
            exam.rest(min(1, max(0.05, waited / 2)))
    return True


def flush(exam: Examination, user: ProbeUser) -> None:
    """Add a session of small talk. Some systems index a session only when the next arrives."""
    exam.add(user, probes.session(user.sessions + 1, user.latest, [probes.SMALL_TALK]))


def judge(exam: Examination) -> CheckResult:
    """Judge the searches that `observe` and `recheck` made."""
    main = exam.main
    if "search" in exam.lacks:
        return CheckResult("not_measured", "The system has no search.")
    waits = exam.waited is not None
    if any(user.late for user in exam.users):
        return CheckResult("fail", _late(exam, waits), _cure_for_lag(exam, waits))
    if not main.found:
        waited = f"in {exam.probed_for:.0f} s"
        if exam.seen(main, "listing"):
            return CheckResult(
                "fail",
                f"Writes are listed, but no search found them {waited}.",
                "Search the index, and the user, that add writes to. If indexing lags by longer "
                f"than that: {_cure_for_lag(exam, waits)}",
            )
        return CheckResult(
            "fail",
            f"Nothing that was written could be found {waited}.",
            "Check that add stores under the user that it is given, and that nothing expires by "
            f"today's date. If indexing lags by longer than that: {_cure_for_lag(exam, waits)}",
        )
    text = "A write can be searched as soon as add returns."
    if waits:
        text = f"A write can be searched once the wait for indexing ends, in {exam.waited:.1f} s."
    asked = [probe for probe in main.probes if probe in main.found]
    if not any(exam.ask(main, probe, probe.question) for probe in asked):
        return CheckResult(
            "pass",
            f"{text} But no question found its fact: only the fact's own words did.",
            "Suites ask questions, so expect low recall. Search by keyword or by meaning, or "
            "lower the threshold.",
        )
    return CheckResult("pass", text)


def _late(exam: Examination, waits: bool) -> str:
    when = f"only about {max(exam.lag, 0.1):.1f} s after add" if exam.lag else "late"
    early = ", and wait_until_indexed returned before that" if waits else ""
    return f"Indexing lags: a write became searchable {when}{early}."


def _cure_for_lag(exam: Examination, waits: bool) -> str:
    if exam.entry.system in ("http", "mcp"):
        seconds = ceil(2 * (exam.lag or exam.probed_for) + 1)
        return f"Have `wait` reply only when the index is current, or set settle = {seconds}."
    if waits:
        return "Have wait_until_indexed(user) return only when that user's writes are indexed."
    return "Add wait_until_indexed(user), which returns when that user's writes are indexed."
