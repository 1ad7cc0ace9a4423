"""How much of builtin:core's gold `memcheckup suite draft` proposes from its dialogues alone.

Each user's queries are put at the end of the log as one more session.
"""

import argparse
import csv
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path

from memcheckup.assets.suite.draft.dialogues import draft
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.assets.suite.write import write_suite
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache
from memcheckup.schema.suite import Fact, User
from memcheckup.settings import Settings
from memcheckup.text.values import has_value


def write_log(users: tuple[User, ...], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["user_id", "session_id", "timestamp", "role", "text"])
        for at, user in enumerate(users):
            talks = [(s.id, s.time, [(t.role, t.text) for t in s.turns]) for s in user.sessions]
            talks.append(("last", user.asked_at, [("user", query.text) for query in user.queries]))
            for session, time, turns in talks:
                for second, (role, text) in enumerate(turns):
                    rows.writerow([at, session, time + timedelta(seconds=second), role, text])


def proposes(drafted: User, proposal: Fact, user: User, gold: Fact) -> bool:
    """The proposal comes from a turn that states the gold fact, and holds its value."""
    texts = {user.turns[turn].text for turn in gold.turns}
    placed = any(drafted.turns[turn].text in texts for turn in proposal.turns)
    return placed and has_value(proposal.statement, [gold.value or "", *gold.aliases])


def tally(drafted: User, user: User, counts: Counter[str]) -> None:
    stands_for = {
        proposal.id: {g.id for g in user.facts.values() if proposes(drafted, proposal, user, g)}
        for proposal in drafted.facts.values()
    }
    changes = {(g.id, g.replaced_by) for g in user.facts.values() if g.replaced_by}
    counts["gold facts"] += len(user.facts)
    counts["gold facts proposed"] += len(set().union(*stands_for.values()))
    counts["gold changes"] += len(changes)
    linked = set()
    for proposal in drafted.facts.values():
        golds = [user.facts[id_] for id_ in stands_for[proposal.id]]
        counts["proposals"] += 1
        counts["proposals that are gold"] += bool(golds)
        counts["of those, with the gold value"] += any(
            has_value(proposal.value or "", [spelling])
            and has_value(spelling, [proposal.value or ""])
            for gold in golds
            for spelling in (gold.value or "", *gold.aliases)
        )
        if proposal.replaced_by:
            counts["changes proposed"] += 1
            linked |= {(old.id, new) for old in golds for new in stands_for[proposal.replaced_by]}
    counts["gold changes proposed"] += len(changes & linked)
    needs = {query.text: set(query.needs) for query in user.queries}
    counts["gold queries"] += sum(map(bool, needs.values()))
    for query in drafted.queries:
        named = set().union(*(stands_for[id_] for id_ in query.needs))
        counts["queries proposed"] += 1
        counts["of those, gold queries with a right fact"] += bool(
            named & needs.get(query.text, set())
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    args = parser.parse_args()
    users = read_suite(find_suite("builtin:core", Path())).users
    models = Models(cache=Cache(args.cache) if args.cache else None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_log(users, folder / "log.csv")
        write_suite(
            draft([folder / "log.csv"], Settings(), models, len(users)).suite, folder / "d.csv"
        )
        drafts = read_suite(find_suite("d.csv", folder)).users
    counts: dict[str, Counter[str]] = {"en": Counter(), "zh": Counter()}
    for drafted in drafts:
        texts = {turn.text for turn in drafted.turns.values()}
        user = max(users, key=lambda u: len(texts & {turn.text for turn in u.turns.values()}))
        tally(drafted, user, counts[user.language])
    for name in counts["en"]:
        print(f"{name}: English {counts['en'][name]}, Chinese {counts['zh'][name]}")


if __name__ == "__main__":
    main()
