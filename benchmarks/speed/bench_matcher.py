"""The fact matcher on builtin:core, with an empty cache, beside the first release's.

Each user's turns and facts are put in the third person, and all are matched against the facts.
"""

import json
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from timing import HERE, Row, python

FIRST_RELEASE = "c8a744a"


def run(scratch: Path) -> Iterator[Row]:
    subprocess.run(
        ["git", "archive", "-o", scratch / "old.tar", FIRST_RELEASE],
        cwd=HERE.parent.parent,
        check=True,
    )
    with tarfile.open(scratch / "old.tar") as archive:
        archive.extractall(scratch / "old", filter="data")
    old, new = (
        json.loads(python(scratch, __file__, name, first=source))
        for name, source in (("old.sqlite", scratch / "old/src"), ("new.sqlite", None))
    )
    for work, clock, least in (("", "matching", 2), (", with loading the models", "whole", None)):
        source = f"{new[clock]:.1f} s, and {old[clock]:.1f} s"
        ratio = old[clock] / new[clock]
        yield Row(f"against the first release{work}", ratio, "× as fast", source, least)
    changed = len({*old["matches"]} ^ {*new["matches"]})
    yield Row("verdicts that differ", changed, "", f"{len(old['matches']):,} matches", most=0)


def match(cache: Path) -> dict[str, object]:
    began = time.perf_counter()
    from judges_reworded import third_person

    from memcheckup.resources.cache import Cache
    from memcheckup.resources.judges.facts import FactMatcher
    from memcheckup.resources.models import Models
    from memcheckup.suites import read_suite
    from memcheckup.suites.source import find_suite

    models, users = (
        Models(cache=Cache(cache)),
        read_suite(find_suite("builtin:core", Path(), None)).users,
    )
    models.embed(["Hello"]), models.entail([("A", "B")]), models.rerank([("A", "B")])
    loaded, matches = time.perf_counter(), []
    for user in users:
        facts = list(user.facts.values())
        said = [turn.text for turn in user.turns.values() if turn.role == "user"]
        texts = [third_person(text) for text in (*said, *(fact.statement for fact in facts))]
        found = FactMatcher(models).match(texts, facts, user.names)
        matches += [f"{user.id} {at} {fact}" for at, fact in found]
    ended = time.perf_counter()
    return {"matching": ended - loaded, "whole": ended - began, "matches": matches}


if __name__ == "__main__":
    print(json.dumps(match(Path(sys.argv[1]))))
