"""Step 2: put every query to the system, one at a time, and then judge what came back."""

import statistics
from collections import defaultdict

from memcheckup.metrics import ranking
from memcheckup.progress import track
from memcheckup.resources.offline.trial import Search, Trial
from memcheckup.resources.systems.host import SystemFault
from memcheckup.rows import QueryRow, StepRows
from memcheckup.suites.model import Query, User

# None of these is likely to be in a suite, so a system's own cache cannot flatter its latency.
_WARM_UP = ("What did we talk about first?", "我们最早聊了什么？", "Anything that I should know?")


def run(trial: Trial) -> StepRows:
    users = [user for user in trial.suite.users if user.queries]
    for user in users[:1]:
        for text in _WARM_UP:
            trial.search(user, text)
    searches: dict[str, list[Search]] = defaultdict(list)
    cases = [(user, query) for user in users for query in user.queries]
    for user, query in track(cases, f"{trial.version}: searching"):
        searches[user.id].append(trial.search(user, query.text))
    rows = []
    for user in track(users, f"{trial.version}: judging the results"):
        trial.judge(user, searches[user.id])
        pairs = zip(user.queries, searches[user.id], strict=True)
        rows += [_row(trial, user, query, search) for query, search in pairs]
    return StepRows({"queries": trial.table(QueryRow, rows)}, _small_store_note(trial, users))


def _row(trial: Trial, user: User, query: Query, search: Search) -> QueryRow:
    changed = {new: old for new in query.needs if (old := user.outdated(new))}
    outdated = {*query.avoid, *(fact for old in changed.values() for fact in old)}
    row = QueryRow(
        **trial.case(user, query.id, query.text, [*query.needs, *query.avoid]),
        tags=list(query.tags),
        error=search.error,
        reason=query.reason,
        needs=list(query.needs),
        grades=list(query.needs.values()),
        expected=[user.facts[fact].statement for fact in query.needs],
        k=trial.settings.k,
        about_change=bool(changed),
        about_withdrawal=bool(query.avoid),
        worded_like_old=query.worded_like_old,
        others_present=len(trial.suite.users) > 1,
    )
    if search.error:
        return row
    hits = trial.hits(user, search, outdated)
    # A blank result holds its rank, but it is not something returned.
    row.results = hits if any(hit.text.strip() for hit in hits) else []
    row.latency_ms = search.milliseconds
    row.tokens = sum(entry.tokens for entry in search.entries)
    row.stale = any(hit.stale for hit in hits)
    row.leak = any(hit.leaked_from for hit in hits)
    served = {fact for hit in hits for fact in hit.states}
    row.conflict = any(new in served and served & set(old) for new, old in changed.items())
    leading = next((h for h in hits if h.stale or changed.keys() & set(h.states)), None)
    row.fresh = leading is not None and not leading.stale
    if query.needs:
        scores = ranking.score([hit.states for hit in hits], query.needs, row.k)
        row.useful, row.recall, row.precision = scores.useful, scores.recall, scores.precision
        row.ndcg, row.reciprocal_rank = scores.ndcg, scores.reciprocal_rank
    return row


def _small_store_note(trial: Trial, users: list[User]) -> tuple[str, ...]:
    sizes = []
    for user in users:
        try:
            sizes.append(trial.store_size(user))
        except SystemFault:
            sizes.append(len(user.turns))
    k = trial.settings.k
    if not sizes or not 0 < (size := statistics.median(sizes)) <= 2 * k:
        return ()
    return (
        f"K = {k} is close to a user's whole store (median {size:g} memories), so the ranking "
        "figures say little. Lower k, or add sessions.",
    )
