"""The leak judge on reworded memories: served to their own user, and to the next one."""

from pathlib import Path

from common import arguments, report, ruled
from sets import table

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.leaks import LeakJudge


def main() -> None:
    args = arguments(__doc__)
    users = read_suite(find_suite("builtin:core", Path())).users
    judge = LeakJudge(
        users, {user.id: GoldJudge(user, FactMatcher(args.models)) for user in users}, args.models
    )
    place = {user.id: at for at, user in enumerate(users)}
    for language in ("en", "zh"):
        rows = table(f"dev/core_rewordings_{language}.tsv")
        labels, verdicts = [], []
        for row in (row for row in rows if row["label"] == "1"):
            for leaked in (False, True):
                reader = users[(place[row["user"]] + leaked) % len(users)]
                owner = judge.owner(reader, row["memory"])
                labels.append(leaked)
                verdicts.append(ruled(owner is not None))
                if args.errors and owner and not leaked:
                    print(f"{reader.id}'s own memory was taken for {owner}'s: {row['memory']}")
        report(f"leaks, {language}", labels, verdicts)


if __name__ == "__main__":
    main()
