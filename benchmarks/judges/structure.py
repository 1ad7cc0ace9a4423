"""The judges of links and summaries, on model-written and model-labelled cases about core users."""

from collections.abc import Sequence
from pathlib import Path

from common import arguments, report, ruled
from sets import table

from memcheckup import Edge
from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.judges import links, summaries
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.support import Support
from memcheckup.resources.judges.triples import Speller
from memcheckup.resources.models.local import Models
from memcheckup.schema.suite import User

TRUE = ("right", "past", "small talk")
Row = dict[str, str]
Verdict = links.Verdict | summaries.Verdict


def judged_links(models: Models, user: User, rows: Sequence[Row]) -> list[tuple[Verdict, str]]:
    speller = Speller(user.names)
    triples = [speller.triple(Edge(row["source"], row["relation"], row["target"])) for row in rows]
    verdicts = links.judge(Support(user, models), triples)
    return [
        (verdict, f"{triple.sentence()} | {verdict.passage and verdict.passage.shown}")
        for triple, verdict in zip(triples, verdicts, strict=True)
    ]


def judged_summaries(models: Models, user: User, rows: Sequence[Row]) -> list[tuple[Verdict, str]]:
    texts = [
        (
            row["summary"].replace("\\n", "\n"),
            {t for t, it in user.session_of.items() if it.id in row["sources"].split()},
        )
        for row in rows
    ]
    verdicts = summaries.judge(Support(user, models), GoldJudge(user, FactMatcher(models)), texts)
    return [
        (verdict, f"{text} | {verdict.claims} | {verdict.evidence}")
        for (text, _), verdict in zip(texts, verdicts, strict=True)
    ]


def main() -> None:
    args, users = arguments(__doc__), read_suite(find_suite("builtin:core", Path())).users
    for name, judge in (("links", judged_links), ("summaries", judged_summaries)):
        rows = table(f"{args.part}/structure_{name}.tsv") if name.startswith(args.names) else []
        labels, margins = [], []
        for user in users:
            own = [row for row in rows if row["user"] == user.id]
            for row, (verdict, told) in zip(own, judge(args.models, user, own), strict=True):
                labels.append(row["kind"] in TRUE)
                margins.append(ruled(verdict.problem is None, verdict.unsure))
                if args.errors and labels[-1] != (verdict.problem is None):
                    print(f"{user.id}, {row['kind']}, judged {verdict.problem or 'right'}: {told}")
        if rows:
            report(name, labels, margins)


if __name__ == "__main__":
    main()
