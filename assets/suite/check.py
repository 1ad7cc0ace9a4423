"""`memcheckup suite check`: finds what stops a suite from running, or makes a figure mislead."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from memcheckup.assets.suite.check_user import doubts
from memcheckup.assets.suite.formats import native
from memcheckup.assets.suite.formats.document import Position, SuiteProblem
from memcheckup.assets.suite.read import read_suite
from memcheckup.metrics.catalog import OFFLINE
from memcheckup.metrics.declaration import Cases
from memcheckup.schema.suite import Suite, SuiteSource, User
from memcheckup.stats.records import FEWEST_CASES

_SAME_POSITION = 0.8
_FEWEST_CHOICES = 10


@dataclass(frozen=True)
class Size:
    """How many cases the suite has of one sort, and the metrics that count them."""

    what: str
    cases: int
    metrics: tuple[str, ...]


@dataclass(frozen=True)
class SuiteReport:
    """A suite with its numbers of cases, and its problems in the order of its files."""

    suite: Suite
    sizes: tuple[Size, ...]
    findings: tuple[SuiteProblem, ...]


def check(source: SuiteSource, k: int, lined: Collection[str]) -> SuiteReport:
    """Check a suite. `lined` are the metrics that have a pass line. An unreadable file raises."""
    whole = Position(source.path)
    if source.public:
        # Its gold is not the team's to mend, so only its size is judged.
        suite, findings = read_suite(source), []
    else:
        found = native.inspect(source)
        suite, findings = found.suite, list(found.findings)
        for user, origin in zip(suite.users, found.origins, strict=True):
            findings += doubts(user, origin, k)
        findings += _copies(found)
        findings += [SuiteProblem(whole, message, "warning") for message in _guessable(suite)]
    sizes = _sizes(suite)
    if not findings and not any(size.cases for size in sizes):
        read_suite(source)  # Refuses an empty suite, as a run would.
    for size in sizes:
        lines = [metric for metric in size.metrics if metric in lined]
        if lines and 0 < size.cases < FEWEST_CASES:
            message = (
                f"too few {size.what} to decide {', '.join(lines)}: {size.cases} of the "
                f"{FEWEST_CASES} that a line needs. Add {FEWEST_CASES - size.cases} more."
            )
            findings.append(SuiteProblem(whole, message, "warning"))
    return SuiteReport(suite, sizes, tuple(sorted(dict.fromkeys(findings), key=_in_reading_order)))


def _in_reading_order(finding: SuiteProblem) -> tuple[bool, str, str, int]:
    place = finding.place
    return place.line is None, str(place.path), place.sheet or "", place.line or 0


def _sizes(suite: Suite) -> tuple[Size, ...]:
    valid = [(user, fact) for user in suite.users for fact in user.facts.values() if fact.valid]
    queries = [(user, query) for user in suite.users for query in user.queries]
    changed = [any(map(user.outdated, query.needs)) for user, query in queries]
    stale = [about or bool(query.avoid) for about, (_, query) in zip(changed, queries, strict=True)]
    # To return something for a withdrawn fact may be right, so such a query is no abstention.
    unanswerable = [query for _, query in queries if not (query.needs or query.avoid)]
    tasks = [task for user in suite.users for task in user.tasks]
    counts: dict[Cases, int] = {
        "valid facts": len(valid),
        "changed facts": sum(len(user.outdated(fact.id)) for user, fact in valid),
        "queries": len(queries),
        "answerable queries": sum(bool(query.needs) for _, query in queries),
        "unanswerable queries": len(unanswerable),
        "queries about a changed fact": sum(changed),
        "queries about a changed or withdrawn fact": sum(stale),
        "queries worded like the old fact": sum(query.worded_like_old for _, query in queries),
        "tasks that need memory": sum(bool(task.needs and task.answers) for task in tasks),
        "tasks that need none": sum(bool(task.answers) and not task.needs for task in tasks),
        "unanswerable tasks": sum(not task.answers for task in tasks),
    }
    # A report names each sort of case by its first metric.
    metrics = sorted(
        OFFLINE, key=lambda it: (it.line_rule != "gain", "several users" in it.requires)
    )
    metrics = [it for it in metrics if len(suite.users) > 1 or "several users" not in it.requires]
    return tuple(
        Size(what, cases, tuple(metric.id for metric in metrics if metric.counts == what))
        for what, cases in counts.items()
    )


def _copies(found: native.Inspection) -> Iterator[SuiteProblem]:
    first: dict[tuple[str, ...], User] = {}
    for user, origin in zip(found.suite.users, found.origins, strict=True):
        other = first.setdefault(tuple(turn.text for turn in user.turns.values()), user)
        if other is not user and not origin.is_patched():
            message = (
                f"'{user.id}' has the same dialogue as '{other.id}', so a leak between them cannot "
                "show and intervals come out too narrow. Give each user a story of their own."
            )
            yield SuiteProblem(origin.place(), message, "warning")


def _guessable(suite: Suite) -> Iterator[str]:
    positions = Counter(
        task.options.index(task.answers[0]) + 1
        for user in suite.users
        for task in user.tasks
        if task.answers and task.answers[0] in task.options
    )
    for position, count in positions.most_common(1):
        if positions.total() >= _FEWEST_CHOICES and count > _SAME_POSITION * positions.total():
            yield (
                f"option {position} is right in {count} of {positions.total()} choices, so an "
                "agent's habit can pass for memory. Shuffle the options."
            )
