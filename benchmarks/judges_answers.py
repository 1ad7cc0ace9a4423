"""The answer judge against people's verdicts (EVOUNA) and LoCoMo's wrong and generated answers."""

import json
import random
from functools import partial

from judges_common import arguments, own_rows, reference, report

from memcheckup.resources.judges.answers import Answer, AnswerJudge

Case = tuple[Answer, bool]


def evouna(part: str) -> list[Case]:
    """A seeded split by question: 300 to fit on and 600 others to report on."""
    rows = json.loads(reference("evouna/NQ.json").read_text(encoding="utf-8"))
    rows = [row for row in rows if not row["improper"]]
    random.Random(0).shuffle(rows)
    return [
        (Answer(row["question"], tuple(row["golden_answer"].split("/")), str(said)), verdict)
        for row in (rows[:300] if part == "fit" else rows[300:900])
        for system in ("fid", "gpt35", "chatgpt", "gpt4", "newbing")
        if (said := row[f"answer_{system}"]) and (verdict := row[f"judge_{system}"]) is not None
    ]


def locomo(file: str, part: str) -> list[dict]:
    """The first conversation to fit on, and the other nine to report on."""
    results = json.loads(reference(f"locomo/{file}").read_text(encoding="utf-8"))
    first, *rest = results["detailed_results"].values()
    return first if part == "fit" else [row for rows in rest for row in rows]


def _answer(row: dict) -> Answer:
    return Answer(row["question"], (str(row["golden_answer"]),), str(row["generated_answer"]))


def wrong(part: str) -> list[Case]:
    return [(_answer(row), False) for row in locomo("wrong_specific_v1.json", part)]


def generated(part: str) -> list[Case]:
    """Every third answer of a model, labelled by the majority of an LLM judge's three votes."""
    rows = locomo("fullcontext_gpt-4.1-mini-memos.json", part)[:: 1 if part == "fit" else 3]
    return [(_answer(row), sum(row["llm_judgments"].values()) > 1) for row in rows]


def hard(part: str, language: str) -> list[Case]:
    """Questions about a user's life, model-written and model-labelled, split by question."""
    return [
        (Answer(r["question"], tuple(r["expected"].split(" | ")), r["actual"]), r["label"] == "1")
        for r in own_rows("answer_pairs.tsv")
        if (r["part"], r["language"]) == (part, language)
    ]


def main() -> None:
    sets = {"evouna": evouna, "wrong": wrong, "generated": generated}
    sets |= {f"hard-{language}": partial(hard, language=language) for language in ("en", "zh")}
    args = arguments(__doc__, list(sets))
    cases = sets[args.set](args.part)
    grades = AnswerJudge(args.models).grade([answer for answer, _ in cases])
    verdicts = [grade.kind in ("exact", "approximate") for grade in grades]
    for (answer, label), grade, verdict in zip(cases, grades, verdicts, strict=True):
        if args.errors and verdict != label:
            print(grade.kind, grade.judge, answer.question, answer.expected, repr(answer.actual))
    report(f"{args.set}, {args.part}", [label for _, label in cases], verdicts)
    print(f"NLI pairs: {args.models.nli_pairs}")


if __name__ == "__main__":
    main()
