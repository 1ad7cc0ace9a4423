"""Deletes the test users, and checks that a deletion removes that user's data and no other's."""

from contextlib import suppress

from memcheckup.context import is_retired
from memcheckup.doctor import probes, structure
from memcheckup.doctor.examination import Examination, OutOfTime, ProbeUser
from memcheckup.doctor.findings import CheckResult
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.hosting.faults import SystemFault

_SECONDS_TO_VANISH = 3


def judge(exam: Examination, leaking: bool) -> CheckResult:
    """Delete every test user and judge the result.

    `leaking` says that users see each other's memories. What remains after a deletion then says
    nothing about the deletion.
    """
    main, neighbour = exam.main, exam.neighbour
    waiting = [user for user in exam.users if user.sessions]
    named = f"Their ids begin with {exam.stem}."
    had_neighbour, mains, neighbours = (
        False,
        set[structure.StructureItem](),
        set[structure.StructureItem](),
    )
    with suppress(OutOfTime, Outage):
        if main.written_at:
            # What any user is given, such as "No summary yet", is nobody's.
            common = structure.held(exam, exam.empty_user)
            mains = structure.held(exam, main) - common
            if exam.median_seconds("search") < 1 and not leaking:
                neighbours = structure.held(exam, neighbour) - common
                had_neighbour = _holds(exam, neighbour)
    try:
        # An unknown user may be refused, so the first to go is one whose write is sure.
        first = main if main.written_at else waiting[0]
        if not exam.optional("delete_user", first):
            return CheckResult(
                "not_measured",
                f"The system cannot delete a user, so the test users stay in its store. {named}",
                "Add delete_user(user), or use a store that you can throw away.",
            )
        waiting.remove(first)
        try:
            lost = _collateral(exam, waiting, neighbours) if had_neighbour else None
        finally:
            failures = _delete(exam, waiting)
        if failures:
            raise failures[0]
    except OutOfTime:
        text = f"Time ran out before every test user was deleted. {named}"
        return CheckResult("inconclusive", text, "Delete them, and allow more time with --seconds.")
    except SystemFault as fault:
        with suppress(OutOfTime):
            _delete(exam, [user for user in waiting if user is not first])
        return CheckResult("fail", f"Deleting a user failed: {fault} {named}", "Mend delete_user.")
    return lost or _verify(exam, leaking, named, mains)


def _collateral(
    exam: Examination, waiting: list[ProbeUser], had: set[structure.StructureItem]
) -> CheckResult | None:
    """Check that deleting the main user, and then the twin, takes nothing from the neighbour."""

    def taken() -> str | None:
        if not _holds(exam, exam.neighbour, retries=None):
            return "memories"
        now = structure.held(exam, exam.neighbour) if had else set()
        kept = {it.kind for it in now if it in had or exam.is_theirs(exam.neighbour, it.text)}
        return _kinds({entry for entry in had if entry.kind not in kept})

    if what := taken():
        return CheckResult(
            "fail",
            f"Deleting one user also took the {what} of another, whose id begins the same.",
            "Delete by the whole user id. Until then, keep runs away from real users' data.",
        )
    if exam.twin in waiting and exam.seen(exam.twin):
        exam.optional("delete_user", exam.twin)
        waiting.remove(exam.twin)
        if what := taken():
            return CheckResult(
                "fail",
                f"Deleting one user also took the {what} of another, who had said the same.",
                "Give each user records of their own, or delete a shared one with its last user.",
            )
    return None


def _verify(
    exam: Examination, leaking: bool, named: str, had: set[structure.StructureItem]
) -> CheckResult:
    """Check that the deleted users' data is gone, allowing some time for that."""
    if not exam.shows_memories:
        return CheckResult(
            "not_measured", "The test users were deleted, but nothing shows them gone."
        )
    until = exam.clock.now() + _SECONDS_TO_VANISH + exam.lag
    remains = None
    with suppress(OutOfTime):
        while (remains := _remains(exam, had)) and not leaking and exam.clock.now() < until:
            exam.rest(0.25)
        if not remains:
            # Reading a user may have made one.
            for user in (exam.main, exam.large_user, exam.empty_user):
                with suppress(SystemFault, OutOfTime):
                    exam.optional("delete_user", user, retries=0)
            return CheckResult("pass", "The test users were deleted, and their memories are gone.")
    if not remains or leaking:
        text = f"The test users were deleted, but it could not be seen that they are gone. {named}"
        return CheckResult(
            "inconclusive", text, "Mend any leak, or allow more time with --seconds."
        )
    return CheckResult(
        "fail",
        f"A deleted user's {remains} are still there. {named}",
        "Have delete_user remove all of a user from the store, the index, the graph, the "
        "summaries and any cache.",
    )


def _remains(exam: Examination, had: set[structure.StructureItem]) -> str | None:
    """Name what is left of the deleted users, or None. A retired memory counts as deleted."""
    main, large_user = exam.main, exam.large_user
    if _holds(exam, main):
        return "memories"
    # A deletion that reads only its first page leaves something of a large user alone.
    with suppress(SystemFault):
        listed = exam.listing(large_user, 3) if large_user.sessions and exam.can("memories") else []
        if any(exam.is_theirs(large_user, m.text) and not is_retired(m) for m in listed):
            return "memories"
    now = structure.held(exam, main)
    return _kinds(
        {it for it in now if it in had or (not it.retired and exam.is_theirs(main, it.text))}
    )


def _kinds(entries: set[structure.StructureItem]) -> str | None:
    return " and ".join(sorted({entry.kind for entry in entries})) or None


def _delete(exam: Examination, users: list[ProbeUser]) -> list[SystemFault]:
    """Delete the users, emptying the list, and return the failures.

    The system may refuse to delete a user for whom it stored nothing. That is not a failure.
    """
    failures = []
    while users:
        user = users.pop()
        # Most of the crowd is never read, and holds what the one who was read does.
        crowd = [it for it in exam.users if probes.CROWD in it.probes]
        exists = any(map(exam.seen, crowd if user in crowd else [user]))
        try:
            exam.optional("delete_user", user, retries=None if exists else 1)
        except SystemFault as fault:
            failures += [fault] if exists else []
    return failures


def _holds(exam: Examination, user: ProbeUser, retries: int | None = 3) -> bool:
    """Whether the system still returns any of this user's facts."""
    probe = next(iter(user.found), user.probes[0])
    sought = (it for it in exam.observations if it.user is user and it.via == "search")
    query = next(
        (it.query for it in sought if any(probe.is_in(m.text) for m in it.memories)), probe.text
    )
    given = exam.try_read(user, query, retries)
    found = [memory for memory in exam.own(user, given) if not is_retired(memory)]
    return any(exam.opaque(user) or p.is_in(m.text) for m in found for p in user.probes)
