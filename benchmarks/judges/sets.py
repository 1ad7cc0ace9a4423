"""The labelled sets, each in up to three parts.

`train` is fitted on. `dev` is for choosing between methods, and its errors may be read. `frozen`
is only ever reported: nobody reads its errors.
"""

import csv
import json
import os
import random
import re
import zlib
from pathlib import Path

from memcheckup.assets.suite.read import read_suite
from memcheckup.assets.suite.source import find_suite
from memcheckup.resources.judges.answers import Answer
from memcheckup.schema.suite import Fact, User

OWN = Path(__file__).parents[1] / "data"

Labelled = list[tuple[tuple[str, str], bool]]
Graded = list[tuple[Answer, bool]]
Memory = tuple[str, list[Fact], list[str], dict[str, bool]]
"""A memory, the facts that it is held against, the user's names, and the label of each fact."""
Observed = tuple[User, list[tuple[str, set[str]]]]
"""A user, and memories of their dialogue with the turns that each cites."""


def reference(name: str) -> Path:
    if not (folder := os.environ.get("MEMCHECKUP_REFERENCE_DATA")):
        raise SystemExit("Set MEMCHECKUP_REFERENCE_DATA to the folder of public data sets.")
    return Path(folder, name)


def public(name: str):
    return json.loads(reference(name).read_bytes())


def table(name: str) -> list[dict[str, str]]:
    with (OWN / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def groups(part: str, pattern: str) -> list[dict]:
    paths = sorted((OWN / part).glob(f"{pattern}.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines() if line]


def _alone(memory: str, statement: str, label: str) -> Memory:
    return memory, [Fact("f", statement, "")], [], {"f": label == "1"}


def real_stores(part: str) -> list[Memory]:
    """What mem0, LangMem and an agent's own tool stored. Split by user."""
    stores = {
        (system, user["user_id"]): user
        for system in ("mem0", "langmem", "agent")
        for user in public(f"real_stores/{system}.json")
    }
    found = []
    for row in table(f"{part}/real_stores.tsv"):
        user = stores[row["system"], row["user_id"]]
        [test] = (test for test in user["test_results"] if test["test_id"] == row["test_id"])
        memory = user["all_memories_after"][int(row["memory"])]["content"]
        found.append(_alone(memory, test["required_memories"][int(row["required"])], row["label"]))
    return found


def qmemory(part: str) -> list[Memory]:
    """Real extracted memories in Chinese. Split by dialogue."""
    results = public("qmemory/results.json")
    recalled = {(name, q["question_id"]): q["memories"] for name in results for q in results[name]}
    return [
        _alone(recalled[r["set"], r["question_id"]][int(r["memory"])], r["statement"], r["label"])
        for r in table(f"{part}/qmemory.tsv")
    ]


def written_facts(part: str, language: str) -> list[Memory]:
    found = []
    for group in groups(part, f"facts_{language}"):
        newer = {old: new for new, old in group.get("replaces", {}).items()}
        facts = [Fact(k, own[0], "", replaced_by=newer.get(k)) for k, own in group["facts"].items()]
        for label, memory in group["memories"]:
            labels = {fact.id: fact.id in label.split() for fact in facts}
            found.append((memory, facts, [group["user"]], labels))
    return found


def core_rewordings(part: str) -> list[Memory]:
    """Rewordings and near misses of the facts of builtin:core, with their values and successors."""
    users = {user.id: user for user in read_suite(find_suite("builtin:core", Path())).users}
    return [
        (row["memory"], [fact, *new], list(user.names), {fact.id: row["label"] == "1"})
        for language in (("en", "zh") if part == "dev" else ())
        for row in table(f"dev/core_rewordings_{language}.tsv")
        for user in [users[row["user"]]]
        for fact in [user.facts[row["fact"]]]
        for new in [[user.facts[fact.replaced_by]] if fact.replaced_by else []]
    ]


def observations(part: str) -> list[Observed]:
    """The memories that an LLM wrote of LoCoMo. Split by conversation."""
    path = reference("locomo/locomo10.json")
    users, samples = read_suite(find_suite(str(path), Path())).users, json.loads(path.read_bytes())
    return [
        (
            users[number],
            [
                (text, set(re.findall(r"D\d+:\d+", str(cited))))
                for session in samples[number]["observation"].values()
                for items in session.values()
                for text, cited in items
            ],
        )
        for number in ((0,) if part == "dev" else (2, 3))
    ]


def hard_answers(part: str) -> Graded:
    return [
        (Answer(r["question"], tuple(r["expected"].split(" | ")), r["actual"]), r["label"] == "1")
        for r in (table("dev/answer_pairs.tsv") if part == "dev" else ())
    ]


def pairs(part: str, name: str) -> Labelled:
    """A label, and then one or two texts."""
    rows = table(f"{part}/{name}.tsv") if (OWN / part / f"{name}.tsv").exists() else ()
    return [(tuple(texts), label == "1") for label, *texts in (row.values() for row in rows)]


def written_replies(part: str, name: str) -> Graded:
    return [
        (Answer(g["question"], tuple(g["gold"]), reply, (), tuple(g["old"])), label == "right")
        for g in groups(part, name)
        for label, reply in g["replies"]
    ]


def evouna(part: str) -> Graded:
    """Five systems' answers with people's verdicts, in a seeded split by question."""
    rows = [row for row in public("evouna/NQ.json") if not row["improper"]]
    random.Random(0).shuffle(rows)
    return [
        (Answer(row["question"], tuple(row["golden_answer"].split("/")), str(said)), verdict)
        for row in {"dev": rows[:80], "frozen": rows[300:600], "train": rows[900:]}[part]
        for system in ("fid", "gpt35", "chatgpt", "gpt4", "newbing")
        if (said := row[f"answer_{system}"]) and (verdict := row[f"judge_{system}"]) is not None
    ]


def memeval(part: str) -> Graded:
    """mem0's answers with people's verdicts. Split by conversation."""
    return [
        (Answer(r["qa_question"], (str(r["qa_answer"]),), r["qa_response"]), not r["labels"])
        for r in public("memeval/answers.json")
        if r["qa_category"] != 5 and (r["conversation"] <= 2) == (part == "dev")
    ]


def wrong_answers(part: str) -> Graded:
    """LoCoMo answers that a model made wrong on purpose: one conversation, or a third of nine."""
    first, *rest = public("locomo/wrong_specific_v1.json")["detailed_results"].values()
    return [
        (Answer(r["question"], (str(r["golden_answer"]),), str(r["generated_answer"])), False)
        for r in (first if part == "dev" else [row for rows in rest for row in rows][::3])
    ]


def touchstone(part: str) -> Graded:
    """A real agent's replies in Chinese."""
    replies = {row["id"]: row for row in public("touchstone/replies.json")}
    return [
        (Answer(own["q"], tuple(own["expect"].split(" 或 ")), own["reply"]), r["label"] == "right")
        for r in (table("frozen/touchstone.tsv") if part == "frozen" else ())
        for own in [replies[r["id"]]]
    ]


def _columns(name: str) -> list[list[str]]:
    text = reference(f"question_pairs/{name}.tsv").read_text("utf-8")
    return [line.split("\t") for line in text.splitlines()]


def cmedqq(part: str) -> Labelled:
    rows = [((a, b), label == "1") for label, a, b in _columns("cmedqq_dev")]
    return {"train": rows[::2], "dev": [], "frozen": rows[1::2]}[part]


def oppo(part: str) -> Labelled:
    rows = [((a, b), label == "1") for a, b, label in _columns("oppo_xiaobu")]
    return rows[:1000:2] if part == "dev" else rows[1::4]


def semeval(part: str) -> Labelled:
    """A score of 4 or 5 out of 5 counts as the same question."""
    rows = [((r[1], r[2]), int(r[0]) >= 4) for r in _columns("sts2016_questions") if r[0].strip()]
    return rows[part == "frozen" :: 2]


def complaints(part: str, language: str) -> Labelled:
    rows = groups(part, f"corrections_{language}")
    return [((row["reply"], row["turn"]), bool(row["label"])) for row in rows]


def schema_guided(part: str) -> Labelled:
    """Booking dialogues, labelled by a rule over the simulator's acts. Split by dialogue."""
    lines = reference("corrections/user_turns.jsonl").read_bytes().splitlines()
    halves = (1, 3) if part == "frozen" else (0,)
    return [
        ((turn["prev_system"], turn["text"]), turn["is_correction"])
        for turn in map(json.loads, lines)
        if zlib.crc32(turn["dialogue_id"].encode()) % 4 in halves and turn["prev_system"]
    ]
