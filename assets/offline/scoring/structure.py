"""Step 1's checks of structure: a system's links and summaries, held against what was said."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar

import polars as pl

from memcheckup.assets.offline.recording.record import EDGES, LISTING, SUMMARIES, Call
from memcheckup.assets.offline.scoring.structure_trace import Tracer
from memcheckup.assets.offline.trial import Trial, unjudged
from memcheckup.context import is_retired
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.progress import track
from memcheckup.resources.judges import links, summaries
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.support import Support
from memcheckup.resources.judges.triples import Speller, Triple
from memcheckup.schema.structure_rows import (
    EdgeOutcome,
    EdgeRow,
    Standing,
    SummaryOutcome,
    SummaryRow,
)
from memcheckup.schema.suite import User
from memcheckup.text.normalize import squash

Row = TypeVar("Row", EdgeRow, SummaryRow)
MOST_LINKS, MOST_SUMMARIES, MOST_SENTENCES = 500, 200, 1500
_FEWEST = 30
_PARTLY = N_("The system lists these for other users, and says that it cannot for this one.")


@dataclass
class _Case(Generic[Row]):
    row: Row
    key: object
    """Equal for one user's duplicates. Its hash is the case's place in the sample."""
    judged: Any
    size: int = 1


def tables(trial: Trial) -> dict[str, pl.DataFrame]:
    """`edges` and `summaries`, each where the system has that method."""
    users, found = {user.id: user for user in trial.suite.users}, {}
    support = cache(lambda user: Support(users[user], trial.models, trial.judges.llm_judge))
    if calls := _calls(trial, EDGES):
        edges = {name: _edges(trial, users[name], call) for name, call in calls.items()}
        _sample(edges, MOST_LINKS, MOST_LINKS)
        rows = _judge(trial, EdgeRow, "edges", calls, edges, partial(_judge_links, support))
        found["edges"] = trial.table(EdgeRow, rows)
    if calls := _calls(trial, SUMMARIES):
        known = {turn for user in users.values() for turn in user.turns} | {
            memory.id
            for name, call in calls.items()
            for memory in (*call.memories, *trial.recorded(users[name], LISTING).memories)
        }
        cases = {name: _summaries(trial, users[name], call, known) for name, call in calls.items()}
        _sample(cases, MOST_SUMMARIES, MOST_SENTENCES)
        judge = partial(_judge_summaries, trial, support)
        found["summaries"] = trial.table(
            SummaryRow, _judge(trial, SummaryRow, "summaries", calls, cases, judge)
        )
    return found


def _calls(trial: Trial, name: str) -> dict[str, Call]:
    """Each user's, or none where no user's shows that the system has the method."""
    made = (trial.record.page(user.id).calls.get(name) for user in trial.suite.users)
    if all(call is None or call.hidden for call in made):
        return {}
    calls = {user.id: trial.recorded(user, name) for user in trial.suite.users}
    return {user: Call(error=_PARTLY) if call.hidden else call for user, call in calls.items()}


def _edges(trial: Trial, user: User, call: Call) -> list[_Case[EdgeRow]]:
    speller, cases = Speller(user.names, call.user), []
    for at, edge in enumerate(call.edges):
        row = EdgeRow(
            **_case(trial, user, f"link {at + 1}", edge.sources),
            text=f"{edge.source} → {edge.relation} → {edge.target}",
            sources=list(edge.sources),
            standing=_standing(edge.retired_at is not None),
        )
        cases.append(_Case(row, (triple := speller.triple(edge)).key, triple))
    return cases


def _summaries(
    trial: Trial, user: User, call: Call, known: Collection[str]
) -> list[_Case[SummaryRow]]:
    listing, speller, cases = trial.recorded(user, LISTING), Speller(user.names, call.user), []
    tracer = Tracer(user, [*listing.memories, *call.memories], known)
    for at, summary in enumerate(call.memories):
        row = SummaryRow(
            **_case(trial, user, f"summary {at + 1}", summary.sources),
            id=summary.id,
            text=summary.text,
            sources=list(summary.sources),
            merged_from=list(summary.merged_from),
            standing=_standing(is_retired(summary)),
        )
        text, among = speller.without_account(summary.text), None
        if row.standing == "judged":
            turns, row.broken = tracer.trace(summary)
            row.turns, row.traceable = len(turns), row.broken is None
            # To drop its sources must not spare a summary the check of what it says.
            among = turns if row.traceable else None
            if listing.error and summary.merged_from and row.broken in ("unknown id", "foreign id"):
                row.error, row.traceable, row.broken = listing.error, None, None
        key = squash(text), bool(row.traceable)
        cases.append(_Case(row, key, (text, among), summaries.size(text)))
    return cases


def _case(trial: Trial, user: User, name: str, sources: Sequence[str]) -> dict[str, Any]:
    case = trial.case(user, name, "", ())
    first = next((turn for turn in sources if turn in user.turns), None)
    by_session = first and len(trial.suite.users) == 1
    return case | {"cluster": user.session_of[first].id} if first and by_session else case


def _standing(retired: bool) -> Standing:
    return "retired" if retired else "judged"


def _sample(cases: dict[str, list[_Case[Row]]], most: int, largest: int) -> None:
    """Mark the duplicates, and all past `most` cases or a total size of `largest`.

    The order is that of a hash, so each has the same chance, whoever's it is and wherever listed.
    """
    distinct: dict[str, _Case[Row]] = {}
    for user, own in cases.items():
        for case in (case for case in own if case.row.standing == "judged"):
            if distinct.setdefault(digest(user, case.key), case) is not case:
                case.row.standing = "duplicate"
    size = 0
    for at, (_, case) in enumerate(sorted(distinct.items())):
        size += case.size
        if at >= most or (size > largest and at >= _FEWEST):
            case.row.standing = "not sampled"


def _judge(
    trial: Trial,
    kind: type[Row],
    name: str,
    calls: dict[str, Call],
    cases: dict[str, list[_Case[Row]]],
    judge: Callable[[User, list[_Case[Row]]], None],
) -> list[Row]:
    rows: list[Row] = []
    for user in track(trial.suite.users, f"{trial.version}: judging the {name}"):
        own, error = cases[user.id], calls[user.id].error
        try:
            if due := [c for c in own if c.row.standing == "judged" and not c.row.error]:
                judge(user, due)
        except JudgeFault as fault:
            error = unjudged(fault)
        failed = [kind(**trial.case(user, name, "", ()), error=error)] if error else []
        rows += failed or [case.row for case in own]
    return rows


def _judge_links(
    support: Callable[[str], Support], user: User, cases: list[_Case[EdgeRow]]
) -> None:
    triples: list[Triple] = [case.judged for case in cases]
    told = set[object]()
    for case, triple, verdict in zip(
        cases, triples, links.judge(support(user.id), triples), strict=True
    ):
        row, passage = case.row, verdict.passage
        row.right, row.problem = verdict.problem is None, verdict.problem
        row.evidence = passage.shown if passage else ""
        # An outdated or reversed link is wrong whether or not its passage supports it.
        if verdict.unsure and verdict.problem in (None, "unsupported"):
            row.otherwise = [EdgeOutcome(right=not row.right)]
        if row.right and passage:
            row.cited = links.cites(user, triple, passage, row.sources)
            # LIVES_IN, RESIDES_IN and HOME_CITY to one town are one right link, not three.
            if (same := (frozenset(triple.ends), passage.shown)) in told:
                row.standing = "duplicate"
            told.add(same)


def _judge_summaries(
    trial: Trial, support: Callable[[str], Support], user: User, cases: list[_Case[SummaryRow]]
) -> None:
    asked = [case.judged for case in cases]
    verdicts = summaries.judge(support(user.id), trial.judges.gold(user), asked)
    for case, verdict in zip(cases, verdicts, strict=True):
        row = case.row
        row.agrees, row.problem = verdict.problem is None, verdict.problem
        row.conflicting, row.evidence = list(verdict.claims), verdict.evidence
        row.otherwise = [SummaryOutcome(agrees=not row.agrees)] if verdict.unsure else []
