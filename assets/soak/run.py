"""A soak, from the calls to the system to its rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version as installed
from typing import Any

from memcheckup.assets import provenance
from memcheckup.assets.offline import unsure
from memcheckup.assets.offline.recording.connection import RETRIED
from memcheckup.assets.offline.recording.record import LISTING, Call, UserRecord
from memcheckup.assets.offline.trial import unjudged
from memcheckup.assets.project import Project
from memcheckup.assets.soak import probe
from memcheckup.assets.soak.census import Census
from memcheckup.assets.soak.journal import Journal
from memcheckup.assets.soak.runner import SoakReplies, SoakRunner
from memcheckup.assets.soak.schedule import SoakPlan
from memcheckup.assets.soak.topics import TOPICS
from memcheckup.assets.soak.verdicts import ProbeJudge
from memcheckup.context import assemble, is_retired
from memcheckup.contract import Memory
from memcheckup.files import digest
from memcheckup.lang import N_
from memcheckup.metrics import ranking
from memcheckup.progress import track
from memcheckup.resources.calls.retries import Outage
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.store.attempts import End
from memcheckup.schema.card import Basis
from memcheckup.schema.rows import CaseRow, StepRows, frame
from memcheckup.schema.soak_rows import (
    CheckpointRow,
    ProbeHit,
    ProbeOutcome,
    ProbeRow,
    SampledRow,
    TopicRow,
)
from memcheckup.schema.suite import Query, User
from memcheckup.settings import Settings

REVISION = 1
"""Raised with any change that can alter a row, as one to the topics does."""
_TABLES: dict[str, type[CaseRow]] = {
    "checkpoints": CheckpointRow,
    "probes": ProbeRow,
    "memories": SampledRow,
    "topics": TopicRow,
}


def run(project: Project, version: str, journal: Journal) -> tuple[StepRows, End]:
    plan = journal.plan
    journal.begin()
    with closing(SoakRunner(project, version, journal)) as walk:
        try:
            walked = {language: walk.through(language) for language in plan.languages}
        except Outage as outage:
            outage.args = (
                N_("{error} What had finished is kept: go on with `soak --resume`.", error=outage),
            )
            raise
        walk.clean_up()
        notes = (RETRIED.format(n=walk.failures),) if walk.failures else ()
    rows = [row for pair in walked.items() for row in _judge(project, version, plan, *pair)]
    redact = provenance.secrets_blanked(project, version)
    tables = {
        name: frame(kind, [row for row in rows if isinstance(row, kind)], redact)
        for name, kind in _TABLES.items()
    }
    return StepRows(tables, notes), End(basis=_basis(project, plan))


def _basis(project: Project, plan: SoakPlan) -> Basis:
    settings, judges = project.settings, project.judges
    return Basis(
        id=digest(REVISION, plan.calls, settings.k, judges.stamp),
        suite="simulated timeline",
        suite_hash=plan.hash,
        k=settings.k,
        token_budget=settings.token_budget,
        judge=judges.stamp,
        agent="",
        models=dict(judges.models),
        package=installed("memcheckup"),
        chosen=judges.chosen,
        labels=judges.labels,
    )


def _judge(
    project: Project, version: str, plan: SoakPlan, language: str, walked: SoakReplies
) -> list[CaseRow]:
    judge = ProbeJudge(project.judges, plan.at(language, plan.turns).sessions)
    census, rows = Census(project.models, project.judges), list[CaseRow]()
    points = list(zip(plan.marks, walked.pages, strict=True))
    for turns, page in track(points, f"{version}: judging the checkpoints ({language})"):
        user, listing = plan.at(language, turns), _call(page, LISTING)
        about: dict[str, Any] = {"user": user.id, "language": language, "turns": turns, "asked": ""}
        own = CheckpointRow(**about, case="store", cluster=user.id, probing=walked.probing)
        own.error, own.hidden = listing.error, listing.hidden
        if not (listing.error or listing.hidden):
            active = [memory for memory in listing.memories if not is_retired(memory)]
            own.active, own.retired = len(active), len(listing.memories) - len(active)
            rows += _store(census, user, active, about)
        rows.append(own)
        for query in user.queries:
            search = _call(page, probe.name(query))
            rows.append(_probe(judge, user, query, search, project.settings, about))
    return rows


def _call(page: UserRecord, name: str) -> Call:
    return Call(error=page.error) if page.error else page.calls[name]


def _store(
    census: Census, user: User, active: Sequence[Memory], about: Mapping[str, Any]
) -> list[CaseRow]:
    dated = {session.time: session for session in user.sessions}

    def cluster(at: int, memory: Memory) -> str:
        cited = (user.session_of.get(turn) for turn in memory.sources)
        session = next(filter(None, cited), memory.created_at and dated.get(memory.created_at))
        return f"{user.id}/{session.id if session else f'memory {at + 1}'}"

    clusters = [cluster(*pair) for pair in enumerate(active)]
    rows: list[CaseRow] = [
        SampledRow(
            **about,
            case=f"memory {at + 1}",
            cluster=clusters[at],
            id=active[at].id,
            text=active[at].text,
            repeats=None if earlier is None else active[earlier].id,
        )
        for at, earlier in census.repeats(active).items()
    ]
    counts = Counter(zip(clusters, census.topics(active), strict=True))
    return rows + [
        TopicRow(**about, case=topic, cluster=group, topic=topic, topics=len(TOPICS), memories=n)
        for (group, topic), n in counts.items()
    ]


def _probe(
    judge: ProbeJudge,
    user: User,
    query: Query,
    search: Call,
    settings: Settings,
    about: Mapping[str, Any],
) -> ProbeRow:
    outdated = list(user.lures(query))
    told = [turn for fact in (*query.needs, *query.avoid) for turn in user.facts[fact].turns]
    row = ProbeRow(
        **{**about, "asked": query.text},
        case=query.id,
        cluster=f"{user.id}/{user.session_of[told[0]].id if told else query.text}",
        tags=list(query.tags),
        error=search.error,
        hidden=search.hidden,
        needs=list(query.needs),
        expected=[user.facts[fact].statement for fact in query.needs],
        outdated=outdated,
        about_change=bool(outdated),
    )
    if search.error or search.hidden:
        return row
    try:
        entries = assemble(search.memories, settings.k, settings.token_budget)
        row.results = judge.judge(user, [*query.needs, *outdated], entries)
    except JudgeFault as fault:
        row.error = unjudged(fault)
        return row
    row.latency_ms = search.milliseconds

    def score(scored: ProbeRow, results: Iterable[ProbeHit]) -> ProbeRow:
        covers = ranking.by_rank((found.states, found.parts) for found in results)
        scored.stale = any(fact in outdated for states in covers for fact in states)
        if query.needs:
            scored.recall = ranking.score(covers, query.needs, len(covers) or 1).recall
            scored.ndcg = ranking.score(covers, query.needs, settings.k).ndcg
        return scored

    variants = [
        score(replace(row), map(unsure.settled, row.results, choice))
        for choice in unsure.result_choices(row.results, query.needs, outdated)
    ]
    row.otherwise = unsure.otherwise(ProbeOutcome, score(row, row.results), variants)
    return row
