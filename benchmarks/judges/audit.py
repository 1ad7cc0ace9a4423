"""The audit on model-written, model-labelled stores, and on real ones that nobody has labelled.

python benchmarks/judges/audit.py [written] [real_stores] [qmemory] [locomo] [--part dev]
"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

import sets
from common import arguments

from memcheckup import Memory, Session, Turn
from memcheckup.assets.audit.examine import KINDS, examine


def written(args, language: str) -> None:
    folder = sets.OWN / ("audit" if args.part == "dev" else "frozen/audit")
    seen, unsure = Counter(), 0
    for user in map(json.loads, (folder / f"{language}.jsonl").read_text("utf-8").splitlines()):
        memories = [
            Memory(row["id"], row["text"], created_at=datetime.fromisoformat(row["created_at"]))
            for row in user["memories"]
        ]
        found = examine(memories, list(_sessions(user["turns"])), args.models)
        for row, each in zip(user["memories"], found, strict=True):
            seen[row["label"], each.kind or "sound"] += 1
            unsure += any(suspicion.unsure for suspicion in each.suspicions.values())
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
        f"{totals['sound']} ({flagged / totals['sound']:.1%}), unsure {unsure / totals.total():.1%}"
    )
    for kind in KINDS:
        print(f"  {kind}: {seen[kind, kind]}/{totals[kind]}, and {seen['sound', kind]} sound ones")


def _sessions(turns: list[dict]) -> Iterator[Session]:
    for name, group in groupby(turns, lambda turn: turn["session_id"]):
        own = list(group)
        said = [Turn(f"{name}.{at}", it["role"], "", it["text"]) for at, it in enumerate(own)]
        yield Session(name, datetime.fromisoformat(own[0]["timestamp"]), said)


def main() -> None:
    args = arguments(__doc__)
    if "written".startswith(args.names):
        for language in ("en", "zh"):
            written(args, language)


if __name__ == "__main__":
    main()
