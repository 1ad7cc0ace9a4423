"""Retention and recall of a sound system on builtin:core, as its memories are reworded.

The system holds one memory for each valid fact, cites no turns, and finds just those that a query
needs. So every point under 100% is the judge's loss.
"""

from collections.abc import Callable
from pathlib import Path

from common import arguments
from sets import table
from wordings import other_numerals, third_person

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.schema.suite import Fact, User


def _turn(user: User, fact: Fact) -> str:
    return user.turns[fact.turns[0]].text


def main() -> None:
    free: dict[tuple[str, str], str] = {
        (row["user"], row["fact"]): row["memory"]
        for language in ("en", "zh")
        for row in table(f"dev/core_rewordings_{language}.tsv")
        if row["label"] == "1"
    }
    ways: dict[str, Callable[[User, Fact], str | None]] = {
        "turn": _turn,
        "turn, third person": lambda u, f: third_person(_turn(u, f)),
        "turn, other numerals": lambda u, f: other_numerals(_turn(u, f), u.language),
        "turn, both": lambda u, f: other_numerals(third_person(_turn(u, f)), u.language),
        "statement": lambda u, f: f.statement,
        "statement, other numerals": lambda u, f: other_numerals(f.statement, u.language),
        "free": lambda u, f: free.get((u.id, f.id)),
    }
    args = arguments(__doc__)
    users = read_suite(find_suite("builtin:core", Path())).users
    judges = {user.id: GoldJudge(user, FactMatcher(args.models)) for user in users}
    for name, reword in ways.items():
        for language in ("en", "zh") if name.startswith(args.names) else ():
            kept, recalls = [], []
            for user in (user for user in users if user.language == language):
                texts = {f.id: t for f in user.facts.values() if f.valid and (t := reword(user, f))}
                judged = judges[user.id].judge(list(texts.values()))
                states = {fact: stated.facts for fact, stated in zip(texts, judged, strict=True)}
                for fact, text in texts.items():
                    kept.append(any(fact in facts for facts in states.values()))
                    if args.errors and not kept[-1]:
                        print(repr(text), repr(user.facts[fact].statement))
                for query in user.queries:
                    if needs := query.needs.keys() & texts.keys():
                        covered = {fact for need in needs for fact in states[need]}
                        recalls.append(len(needs & covered) / len(needs))
            print(
                f"{name}, {language}: retention {sum(kept) / len(kept):.1%} of {len(kept)} facts, "
                f"recall {sum(recalls) / len(recalls):.1%} on {len(recalls)} queries",
                flush=True,
            )


if __name__ == "__main__":
    main()
