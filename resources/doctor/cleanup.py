"""Deleting the doctor's users, and seeing that a deletion takes that user and no other."""

from contextlib import suppress

from memcheckup.context import is_retired
from memcheckup.resources.doctor.findings import Finding
from memcheckup.resources.doctor.visit import OutOfTime, User, Visit
from memcheckup.resources.systems.faults import SystemFault
from memcheckup.resources.systems.retries import Outage

_SECONDS_TO_VANISH = 3


def judge(visit: Visit, leaking: bool) -> Finding:
    """Where users leak, what is left after a deletion says nothing about the deletion."""
    main, neighbour = visit.main, visit.neighbour
    waiting = [user for user in visit.users if user.sessions]
    named = f"Their ids begin with {visit.stem}."
    had_neighbour = False
    with suppress(OutOfTime, Outage):
        had_neighbour = (
            bool(main.written_at) and visit.pace("search") < 1 and _holds(visit, neighbour)
        )
    try:
        # An unknown user may be refused, so the first to go is one whose write is sure.
        first = main if main.written_at else waiting[0]
        if not visit.optional("delete_user", first):
            return Finding(
                "not_measured",
                f"The system cannot delete a user, so the test users stay in its store. {named}",
                "Add delete_user(user), or use a store that you can throw away.",
            )
        waiting.remove(first)
        try:
            lost = had_neighbour and not leaking and not _holds(visit, neighbour, retries=None)
        finally:
            failures = _delete(visit, waiting)
        if failures:
            raise failures[0]
    except OutOfTime:
        text = f"Time ran out before every test user was deleted. {named}"
        return Finding("inconclusive", text, "Delete them, and allow more time with --seconds.")
    except SystemFault as fault:
        with suppress(OutOfTime):
            _delete(visit, [user for user in waiting if user is not first])
        return Finding("fail", f"Deleting a user failed: {fault} {named}", "Mend delete_user.")
    if lost:
        return Finding(
            "fail",
            "Deleting one user also took the memories of another, whose id begins the same.",
            "Delete by the whole user id. Until then, keep runs away from real users' data.",
        )
    return _verify(visit, leaking, named)


def _verify(visit: Visit, leaking: bool, named: str) -> Finding:
    if not visit.can("search") and not visit.can("memories"):
        return Finding("not_measured", "The test users were deleted, but nothing shows them gone.")
    until = visit.clock.now() + _SECONDS_TO_VANISH + visit.lag
    remains = False
    with suppress(OutOfTime):
        while (remains := _holds(visit, visit.main)) and not leaking and visit.clock.now() < until:
            visit.rest(0.25)
        if not remains:
            # Reading a user may have made one.
            for user in (visit.main, visit.stranger):
                with suppress(SystemFault, OutOfTime):
                    visit.optional("delete_user", user, retries=0)
            return Finding("pass", "The test users were deleted, and their memories are gone.")
    if not remains or leaking:
        text = f"The test users were deleted, but it could not be seen that they are gone. {named}"
        return Finding("inconclusive", text, "Mend any leak, or allow more time with --seconds.")
    return Finding(
        "fail",
        f"A deleted user's memories are still there. {named}",
        "Have delete_user remove the user from the store, the index and any cache.",
    )


def _delete(visit: Visit, users: list[User]) -> list[SystemFault]:
    """Empties `users`. One who was never written, or of whom nothing was kept, may be refused."""
    failures = []
    while users:
        user = users.pop()
        try:
            visit.optional("delete_user", user, retries=None if visit.seen(user) else 1)
        except SystemFault as fault:
            failures += [fault] if visit.seen(user) else []
    return failures


def _holds(visit: Visit, user: User, retries: int | None = 3) -> bool:
    probe = next(iter(user.found), user.probes[0])
    sought = (it for it in visit.sightings if it.user is user and it.via == "search")
    query = next(
        (it.query for it in sought if any(probe.is_in(m.text) for m in it.memories)), probe.text
    )
    given = visit.glance(user, query, retries)
    found = [memory for memory in visit.own(user, given) if not is_retired(memory)]
    return any(visit.opaque(user) or p.is_in(m.text) for m in found for p in user.probes)
