"""Judging a conversation of LoCoMo's observations with no cache, beside the release's judge."""

import json
import subprocess
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from timing import HERE, Row, python

RELEASE = "fced8bd"


def run(scratch: Path) -> Iterator[Row]:
    archive = ["git", "archive", "-o", scratch / "old.tar", RELEASE]
    subprocess.run(archive, cwd=HERE.parent.parent, check=True)
    with tarfile.open(scratch / "old.tar") as files:
        files.extractall(scratch / "old", filter="data")
    old, new = (
        json.loads(python(scratch, __file__, first=source))
        for source in (scratch / "old/src", None)
    )
    source = f"{new:.1f} s, and {old:.1f} s, of processor time"
    yield Row("LoCoMo's observations, cold", new / old, "× the release", source, most=0.5)


def judge() -> float:
    from judges.sets import observations

    from memcheckup.resources.judges import gold
    from memcheckup.resources.judges.facts import FactMatcher
    from memcheckup.resources.models.local import Models

    text = getattr(gold, "Text", str)  # The release wraps each text.
    for user, observed in observations("frozen"):
        gold.GoldJudge(user, FactMatcher(Models())).judge([text(it) for it, _ in observed])
    return time.process_time()


if __name__ == "__main__":
    print(judge())
