"""The judges of links and summaries, on model-written and model-labelled cases about core users."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from judges_common import arguments, own_rows, report

from memcheckup import Edge
from memcheckup.resources.judges import links, summaries
from memcheckup.resources.judges.facts import FactMatcher
from memcheckup.resources.judges.gold import GoldJudge
from memcheckup.resources.judges.support import Support
from memcheckup.resources.judges.triples import Speller
from memcheckup.resources.models import Models
from memcheckup.stats.agreement import wilson
from memcheckup.suites import read_suite
from memcheckup.suites.model import User
from memcheckup.suites.source import find_suite

TRUE = ("right", "past", "small talk")
Row = dict[str, str]


def judged_links(models: Models, user: User, rows: Sequence[Row]) -> list[tuple[str | None, str]]:
    speller = Speller(user.names)
    triples = [speller.triple(Edge(row["source"], row["relation"], row["target"])) for row in rows]
    verdicts = links.judge(Support(user, models), triples)
    return [
        (verdict.problem, f"{triple.sentence()} | {verdict.passage and verdict.passage.shown}")
        for triple, verdict in zip(triples, verdicts, strict=True)
    ]


def judged_summaries(
    models: Models, user: User, rows: Sequence[Row]
) -> list[tuple[str | None, str]]:
    texts = [
        (
            row["summary"].replace("\\n", "\n"),
            {t for t, it in user.session_of.items() if it.id in row["sources"].split()},
        )
        for row in rows
    ]
    verdicts = summaries.judge(Support(user, models), GoldJudge(user, FactMatcher(models)), texts)
    return [
        (verdict.problem, f"{text} | {verdict.claims} | {verdict.evidence}")
        for (text, _), verdict in zip(texts, verdicts, strict=True)
    ]


def main() -> None:
    args = arguments(__doc__, ["links", "summaries"])
    judge = judged_links if args.set == "links" else judged_summaries
    rows = [row for row in own_rows(f"structure_{args.set}.tsv") if row["part"] == args.part]
    cases = []
    for user in read_suite(find_suite("builtin:core", Path())).users:
        own = [row for row in rows if row["user"] == user.id]
        for row, (problem, told) in zip(own, judge(args.models, user, own), strict=True):
            cases.append((user.language, row["kind"], row["kind"] in TRUE, problem is None))
            if args.errors and (problem is None) != (row["kind"] in TRUE):
                print(f"{user.id}, {row['kind']}, judged {problem or 'right'}: {told}")
    for language in ("en", "zh", None):
        own_cases = [case for case in cases if language in (None, case[0])]
        labels, verdicts = ([case[at] for case in own_cases] for at in (2, 3))
        report(f"{args.set}, {language or 'both'}", labels, verdicts)
    kinds = Counter(kind for _, kind, _, _ in cases)
    agreed = Counter(kind for _, kind, label, verdict in cases if label == verdict)
    low, high = wilson(agreed.total() / len(cases), len(cases))
    print(f"agreement, 95% Wilson interval: {low:.1%} to {high:.1%}")
    print("agreed, by kind:", ", ".join(f"{kind} {agreed[kind]}/{n}" for kind, n in kinds.items()))
    print(f"NLI pairs a case: {args.models.nli_pairs / len(cases):.1f}")


if __name__ == "__main__":
    main()
