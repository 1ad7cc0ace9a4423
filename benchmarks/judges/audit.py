"""The audit on model-written, model-labelled stores, and on real ones that nobody has labelled.

python benchmarks/judges/audit.py [written] [real_stores] [qmemory] [locomo] [--part dev]
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

import numpy as np
import sets
from common import arguments

from memcheckup import Memory, Session, Turn
from memcheckup.assets.audit.examine import KINDS, examine
from memcheckup.resources.judges.certainty import ROOM

Store = tuple[list[str], list[Session]]


def written(args, language: str) -> None:
    folder = sets.OWN / ("audit" if args.part == "dev" else "frozen/audit")
    seen, bands = Counter(), Counter()
    for user in map(json.loads, (folder / f"{language}.jsonl").read_text("utf-8").splitlines()):
        memories = [
            Memory(row["id"], row["text"], created_at=datetime.fromisoformat(row["created_at"]))
            for row in user["memories"]
        ]
        found = examine(memories, list(_sessions(user["turns"])), args.models)
        for row, each in zip(user["memories"], found, strict=True):
            seen[row["label"], each.kind or "sound"] += 1
            for kind, suspicion in each.suspicions.items():
                band = int(np.digitize(suspicion.margin, (-ROOM, 0, ROOM), right=True))
                bands[band, kind == row["label"]] += not band or each.kind in (None, kind)
            if args.errors and row["label"] != (each.kind or "sound"):
                odds = {kind: round(it.margin, 1) for kind, it in each.suspicions.items()}
                shown = each.suspicions.get(each.kind) or each.suspicions.get(row["label"])
                print(
                    row["label"], "as", each.kind, "|", row["text"], "|", shown and shown.evidence
                )
                print("   ", {kind: margin for kind, margin in odds.items() if margin > -3})
    totals = Counter(label for label, _ in seen.elements())
    right, bad = sum(seen[kind, kind] for kind in KINDS), totals.total() - totals["sound"]
    flagged = sum(seen["sound", kind] for kind in KINDS if kind != "junk")
    print(
        f"{language}: right kind {right}/{bad} ({right / bad:.1%}), sound flagged {flagged}/"
        f"{totals['sound']} ({flagged / totals['sound']:.1%})"
    )
    for band, name in enumerate(("weak suspicions", "unsure findings", "sure findings"), 1):
        print(f"  {name}: {bands[band, True]} right of {bands[band, True] + bands[band, False]}")
    for kind in KINDS:
        print(f"  {kind}: {seen[kind, kind]}/{totals[kind]}, and {seen['sound', kind]} sound ones")


def _sessions(turns: list[dict]) -> Iterator[Session]:
    for name, group in groupby(turns, lambda turn: turn["session_id"]):
        own = list(group)
        said = [Turn(f"{name}.{at}", it["role"], "", it["text"]) for at, it in enumerate(own)]
        yield Session(name, datetime.fromisoformat(own[0]["timestamp"]), said)


def real_stores(part: str) -> Iterator[Store]:
    """What mem0, LangMem and an agent's own tool stored. Their dialogues were not published."""
    for system in ("mem0", "langmem", "agent"):
        users = sets.public(f"real_stores/{system}.json")
        for user in users[:2] if part == "dev" else users[2:]:
            yield [row["content"] for row in user["all_memories_after"]], []


def qmemory(part: str) -> Iterator[Store]:
    """The memories that its searches returned, against the dialogues."""
    for name in ["locomo"] if part == "dev" else ["qmemory-chinese"]:
        questions = sets.public("qmemory/results.json")[name]
        texts = sorted({text for question in questions for text in question["memories"]})
        turns = [
            {"session_id": it["id"], "timestamp": it["metadata"]["timestamp"]}
            | {"role": message["role"], "text": message["content"]}
            for it in sets.public(f"qmemory/{name}_standard.json")["sessions"]
            for message in it["messages"]
        ]
        yield _some(texts, part), sorted(_sessions(turns), key=lambda session: session.time)


def locomo(part: str) -> Iterator[Store]:
    """The observations that an LLM wrote of one conversation."""
    user, observed = sets.observations(part)[0]
    yield _some([text for text, _ in observed], part), list(user.sessions)


def _some(texts: list[str], part: str) -> list[str]:
    kept = random.Random(0).sample(range(len(texts)), min(len(texts), 50 if part == "dev" else 120))
    return [texts[at] for at in sorted(kept)]


def unlabelled(args, name: str, stores: Iterator[Store]) -> None:
    """It prints every finding, for someone to read."""
    seen = Counter()
    for texts, sessions in stores:
        memories = [Memory(str(at), text) for at, text in enumerate(texts)]
        for each in examine(memories, sessions, args.models):
            seen[each.kind or "sound"] += 1
            if each.kind:
                found = each.suspicions[each.kind]
                print(f"  {each.kind} {found.margin:.1f}: {each.memory.text} | {found.evidence}")
    print(f"{name}: {seen.total()} memories, {dict(seen.most_common())}", flush=True)


def main() -> None:
    args = arguments(__doc__)
    for language in ("en", "zh") if "written".startswith(args.names) else ():
        written(args, language)
    for source in (real_stores, qmemory, locomo):
        if source.__name__.startswith(args.names):
            unlabelled(args, source.__name__, source(args.part))


if __name__ == "__main__":
    main()
