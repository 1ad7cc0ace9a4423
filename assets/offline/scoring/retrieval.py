"""Step 2: judge what came back for every query."""

import statistics
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from memcheckup.assets.offline import unsure
from memcheckup.assets.offline.recording.record import LISTING, Call, key
from memcheckup.assets.offline.scoring.cost import spending
from memcheckup.assets.offline.scoring.parts import Splitter
from memcheckup.assets.offline.scoring.write import memory_rows
from memcheckup.assets.offline.trial import Trial, unjudged
from memcheckup.context import is_retired
from memcheckup.lang import N_
from memcheckup.metrics import ranking
from memcheckup.resources.hosting.faults import SystemFault
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.systems.adapters.traits import separates_users
from memcheckup.schema.rows import Hit, MemoryRow, QueryOutcome, QueryRow, StepRows
from memcheckup.schema.suite import Query, User


def run(trial: Trial) -> StepRows:
    users = [user for user in trial.suite.users if user.queries]
    rows = [row for found in trial.each(_rows, users, "judging the results") for row in found]
    written = "write" in trial.record.head.asked
    stores = {}
    if written or not _by_evidence(users):
        found = trial.each(_stored, users, "finding the needed facts in the store")
        stores = {u.id: store for u, store in zip(users, found, strict=True) if store is not None}
    _mark_missing(stores, rows)
    tables = {"queries": trial.table(QueryRow, rows)}
    # Where step 1 is not run, the diagnosis must still tell a poor store from a poor search.
    if not written and (memories := [row for store in stores.values() for row in store]):
        tables["memories"] = trial.table(MemoryRow, memories)
    notes = _small_store_note(trial, users)
    if separates_users(trial.settings.version(trial.version)):
        notes += (
            N_("The adapter drops other users' results, so the leak rate is not the service's."),
        )
    if not all(row.timed for row in rows):
        timed = sum(row.latency_ms is not None for row in rows)
        notes += (N_("Latency is that of {n:,} searches that were made one at a time.", n=timed),)
    return StepRows(tables, notes)


def _rows(trial: Trial, user: User) -> list[QueryRow]:
    searches = [trial.recorded(user, key("retrieval", query.id)) for query in user.queries]
    trial.judge(user, [entry for search in searches for entry in trial.entries(search.memories)])
    splitter = Splitter(user, trial.recorded(user, LISTING).memories)
    return [_row(trial, user, splitter, *pair) for pair in zip(user.queries, searches, strict=True)]


def _stored(trial: Trial, user: User) -> list[MemoryRow] | None:
    with suppress(SystemFault, JudgeFault):
        return memory_rows(trial, user)
    return None


def _mark_missing(stores: dict[str, list[MemoryRow]], rows: list[QueryRow]) -> None:
    """Tell a fact that the search missed from one that the store does not hold."""
    held = {
        user: {fact for memory in store if memory.active for fact in memory.states}
        for user, store in stores.items()
    }
    for row in rows:
        if row.user in held:
            returned = {fact for hit in row.results for fact in hit.states}
            row.missing = sorted(set(row.needs) - held[row.user] - returned)


def _by_evidence(users: list[User]) -> bool:
    """Judging a whole store against evidence turns is slow, so it is left to step 1."""
    return any(fact.value is None for user in users for fact in user.facts.values())


def _row(trial: Trial, user: User, splitter: Splitter, query: Query, search: Call) -> QueryRow:
    changed = {new: old for new in query.needs if (old := user.outdated(new))}
    outdated = {*query.avoid, *(fact for old in changed.values() for fact in old)}
    row = QueryRow(
        **trial.case(user, query.id, query.text, [*query.needs, *query.avoid]),
        **trial.traits(user, query),
        **spending(search.usage),
        tags=list(query.tags),
        error=search.error,
        hidden=search.hidden,
        must_pass=query.must_pass,
        reason=query.reason,
        needs=list(query.needs),
        grades=list(query.needs.values()),
        expected=[user.facts[fact].statement for fact in query.needs],
        k=trial.settings.k,
        about_change=bool(changed),
        about_withdrawal=bool(query.avoid),
        worded_like_old=query.worded_like_old,
        others_present=len(trial.suite.users) > 1 and not search.alone,
        avoid=list(query.avoid),
        complete_gold=trial.suite.complete_gold,
    )
    if search.error or search.hidden:
        return row
    entries, row.timed = trial.entries(search.memories), search.milliseconds is not None
    # A recording that lacks a search's time has not drawn a sample: its latency is unknown.
    row.timed |= trial.replayed
    try:
        hits = trial.hits(user, entries, outdated)
        for hit in hits if query.needs else ():
            hit.parts = splitter.covers(trial.gold(user), hit, query.needs)
    except JudgeFault as fault:
        row.error = unjudged(fault)
        return row
    # A blank result holds its rank, but it is not something returned.
    row.results = hits if any(hit.text.strip() for hit in hits) else []
    row.latency_ms = search.milliseconds
    row.tokens = sum(entry.tokens for entry in entries)
    row.ranks = sum(len(hit.parts) or 1 for hit in row.results)
    row.leak = any(hit.leaked_from for hit in hits)
    _score(row, query, hits, changed)
    variants = (
        [unsure.settled_hit(hit, yes, outdated) for hit, yes in zip(hits, choice, strict=True)]
        for choice in unsure.result_choices(hits, query.needs, outdated)
    )
    scored = (_score(replace(row), query, variant, changed) for variant in variants)
    row.otherwise = unsure.otherwise(QueryOutcome, row, scored)
    return row


def _score(
    row: QueryRow, query: Query, hits: Sequence[Hit], changed: Mapping[str, Collection[str]]
) -> QueryRow:
    """Fill in the columns of `QueryOutcome`. `changed` has the facts that each need replaced."""
    row.stale = any(hit.stale for hit in hits)
    served = {fact for hit in hits for fact in hit.states}
    row.conflict = any(new in served and served & set(old) for new, old in changed.items())
    leading = next((h for h in hits if h.stale or changed.keys() & set(h.states)), None)
    row.fresh = leading is not None and not leading.stale
    if query.needs:
        covers = ranking.by_rank((hit.states, hit.parts) for hit in hits)
        # The agent reads the whole context, so what lies past rank K is still recalled.
        top, whole = (ranking.score(covers, query.needs, k) for k in (row.k, len(covers) or 1))
        row.useful, row.recall, row.precision = whole.useful, whole.recall, top.precision
        row.ndcg, row.reciprocal_rank = top.ndcg, top.reciprocal_rank
        highest = max(query.needs.values())
        row.essentials_found = all(n < highest or f in served for f, n in query.needs.items())
    return row


def _small_store_note(trial: Trial, users: list[User]) -> tuple[str, ...]:
    sizes = []
    for user in users:
        listing = trial.recorded(user, LISTING)
        active = sum(not is_retired(memory) for memory in listing.memories)
        sizes.append(len(user.turns) if listing.error or listing.hidden else active)
    k = trial.settings.k
    if not sizes or not 0 < (size := statistics.median(sizes)) <= 2 * k:
        return ()
    return (
        N_(
            "K = {k} is close to a user's whole store (median {size:g} memories), so the "
            "ranking figures say little. Lower k, or add sessions.",
            k=k,
            size=size,
        ),
    )
