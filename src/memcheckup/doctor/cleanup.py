"""Deleting the doctor's users, and seeing that a deletion takes that user and no other."""

from contextlib import suppress

from memcheckup.context import is_retired
from memcheckup.doctor import probes, structure
from memcheckup.doctor.findings import Finding
from memcheckup.doctor.visit import Examination, OutOfTime, User
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault

_SECONDS_TO_VANISH = 3


def judge(visit: Examination, leaking: bool) -> Finding:
    """Where users leak, what is left after a deletion says nothing about the deletion."""
    main, neighbour = visit.main, visit.neighbour
    waiting = [user for user in visit.users if user.sessions]
    named = f"Their ids begin with {visit.stem}."
    had_neighbour, mains, neighbours = False, set[structure.Entry](), set[structure.Entry]()
    with suppress(OutOfTime, Outage):
        if main.written_at:
            # What any user is given, such as "No summary yet", is nobody's.
            common = structure.held(visit, visit.stranger)
            mains = structure.held(visit, main) - common
            if visit.pace("search") < 1 and not leaking:
                neighbours = structure.held(visit, neighbour) - common
                had_neighbour = _holds(visit, neighbour)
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
            lost = _collateral(visit, waiting, neighbours) if had_neighbour else None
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
    return lost or _verify(visit, leaking, named, mains)


def _collateral(
    visit: Examination, waiting: list[User], had: set[structure.Entry]
) -> Finding | None:
    """Once the main user is deleted, and then the twin, the neighbour must still have it all."""

    def taken() -> str | None:
        if not _holds(visit, visit.neighbour, retries=None):
            return "memories"
        now = structure.held(visit, visit.neighbour) if had else set()
        kept = {it.kind for it in now if it in had or visit.is_theirs(visit.neighbour, it.text)}
        return _kinds({entry for entry in had if entry.kind not in kept})

    if what := taken():
        return Finding(
            "fail",
            f"Deleting one user also took the {what} of another, whose id begins the same.",
            "Delete by the whole user id. Until then, keep runs away from real users' data.",
        )
    if visit.twin in waiting and visit.seen(visit.twin):
        visit.optional("delete_user", visit.twin)
        waiting.remove(visit.twin)
        if what := taken():
            return Finding(
                "fail",
                f"Deleting one user also took the {what} of another, who had said the same.",
                "Give each user records of their own, or delete a shared one with its last user.",
            )
    return None


def _verify(visit: Examination, leaking: bool, named: str, had: set[structure.Entry]) -> Finding:
    if not visit.shows_memories:
        return Finding("not_measured", "The test users were deleted, but nothing shows them gone.")
    until = visit.clock.now() + _SECONDS_TO_VANISH + visit.lag
    remains = None
    with suppress(OutOfTime):
        while (remains := _remains(visit, had)) and not leaking and visit.clock.now() < until:
            visit.rest(0.25)
        if not remains:
            # Reading a user may have made one.
            for user in (visit.main, visit.hoarder, visit.stranger):
                with suppress(SystemFault, OutOfTime):
                    visit.optional("delete_user", user, retries=0)
            return Finding("pass", "The test users were deleted, and their memories are gone.")
    if not remains or leaking:
        text = f"The test users were deleted, but it could not be seen that they are gone. {named}"
        return Finding("inconclusive", text, "Mend any leak, or allow more time with --seconds.")
    return Finding(
        "fail",
        f"A deleted user's {remains} are still there. {named}",
        "Have delete_user remove all of a user from the store, the index, the graph, the "
        "summaries and any cache.",
    )


def _remains(visit: Examination, had: set[structure.Entry]) -> str | None:
    """What is left of the deleted users. To retire an entry counts as deleting it."""
    main, hoarder = visit.main, visit.hoarder
    if _holds(visit, main):
        return "memories"
    # A deletion that reads only its first page leaves something of a large user alone.
    with suppress(SystemFault):
        listed = visit.listing(hoarder, 3) if hoarder.sessions and visit.can("memories") else []
        if any(visit.is_theirs(hoarder, m.text) and not is_retired(m) for m in listed):
            return "memories"
    now = structure.held(visit, main)
    return _kinds(
        {it for it in now if it in had or (not it.retired and visit.is_theirs(main, it.text))}
    )


def _kinds(entries: set[structure.Entry]) -> str | None:
    return " and ".join(sorted({entry.kind for entry in entries})) or None


def _delete(visit: Examination, users: list[User]) -> list[SystemFault]:
    """Empties `users`. One who was never written, or of whom nothing was kept, may be refused."""
    failures = []
    while users:
        user = users.pop()
        # Most of the crowd is never read, and holds what the one who was read does.
        crowd = [it for it in visit.users if probes.CROWD in it.probes]
        exists = any(map(visit.seen, crowd if user in crowd else [user]))
        try:
            visit.optional("delete_user", user, retries=None if exists else 1)
        except SystemFault as fault:
            failures += [fault] if exists else []
    return failures


def _holds(visit: Examination, user: User, retries: int | None = 3) -> bool:
    probe = next(iter(user.found), user.probes[0])
    sought = (it for it in visit.sightings if it.user is user and it.via == "search")
    query = next(
        (it.query for it in sought if any(probe.is_in(m.text) for m in it.memories)), probe.text
    )
    given = visit.glance(user, query, retries)
    found = [memory for memory in visit.own(user, given) if not is_retired(memory)]
    return any(visit.opaque(user) or p.is_in(m.text) for m in found for p in user.probes)
