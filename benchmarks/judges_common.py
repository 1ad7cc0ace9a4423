"""What the judges' benchmarks share: arguments, models that count their calls, and the report."""

import argparse
import csv
import os
from collections.abc import Sequence
from pathlib import Path

from memcheckup.resources.cache import Cache
from memcheckup.resources.models import Floats, Models, Pair


class CountingModels(Models):
    nli_pairs = 0

    def entail(self, pairs: Sequence[Pair]) -> Floats:
        CountingModels.nli_pairs += len(set(pairs))  # `rough` is a copy, and must count too.
        return super().entail(pairs)


def arguments(description: str | None, sets: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("set", choices=sets)
    parser.add_argument("--part", choices=("fit", "report"), default="report")
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    parser.add_argument("--errors", action="store_true", help="print each disagreement")
    args = parser.parse_args()
    args.models = CountingModels(cache=Cache(args.cache) if args.cache else None)
    return args


def reference(name: str) -> Path:
    if not (folder := os.environ.get("MEMCHECKUP_REFERENCE_DATA")):
        raise SystemExit("Set MEMCHECKUP_REFERENCE_DATA to the folder of public data sets.")
    return Path(folder, name)


def own_rows(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "data" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def report(name: str, labels: Sequence[bool], verdicts: Sequence[bool]) -> None:
    n, true, accepted = len(labels), sum(labels), sum(verdicts)
    false_accepts = sum(v and not label for label, v in zip(labels, verdicts, strict=True))
    false_rejects = true - (accepted - false_accepts)
    agreement = 1 - (false_accepts + false_rejects) / n
    line = f"{name}: n {n}, agreement {agreement:.1%}"
    if 0 < true < n:
        chance = (true * accepted + (n - true) * (n - accepted)) / n**2
        line += f", kappa {(agreement - chance) / (1 - chance):.3f}"
    if true < n:
        line += f", false accepts {false_accepts}/{n - true} = {false_accepts / (n - true):.1%}"
    if true:
        line += f", false rejects {false_rejects}/{true} = {false_rejects / true:.1%}"
    print(line)
