"""Plant each fault in a sound system or agent, and count the runs that the card diagnoses.

python benchmarks/planted_faults.py [--seeds 100..102] [--sound 20] [--noisy] [--cache DIR]
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/support"))

import planted_runs
from planted_core import FAULTS, Plant

from memcheckup.assets.health_card.build import version_card
from memcheckup.steps import Layer


@dataclass(frozen=True)
class Outcome:
    alarms: Sequence[str]
    failed: bool
    layer: Layer | None


def measure(fault: str, strength: float, seed: int, args: argparse.Namespace) -> Outcome:
    """Any six seeds in a row try three ways to plant a fault, each with both kinds of memory."""
    texts = "rewordings" if args.noisy else ("turns", "statements")[seed % 2]
    plant = Plant(fault, strength, seed, texts)
    with tempfile.TemporaryDirectory() as folder:
        project = planted_runs.run(plant, Path(folder), args.cache, embedded=args.noisy)
        card = version_card(project, planted_runs.VERSION)
    found = Outcome(planted_runs.alarms(card), card.verdict == "fail", card.diagnosis.layer)
    layer = FAULTS[fault][0] if fault else None
    if found.layer != layer or bool(found.alarms) != bool(layer):
        print(f"Missed: {plant} gave {found}", file=sys.stderr, flush=True)
    return found


def seeds(text: str) -> range:
    first, _, last = text.partition("..")
    return range(int(first), int(last or first) + 1)


def report(args: argparse.Namespace) -> None:
    print("| fault | strength | runs that fail | only flagged | right layer | shown most by |")
    print("|---|---|---|---|---|---|")
    right = caught = total = 0
    for fault, (layer, of, *strengths) in FAULTS.items():
        if args.noisy and layer == "agent":
            continue
        for strength in strengths:
            runs = [measure(fault, strength, seed, args) for seed in args.seeds]
            failed = sum(run.failed for run in runs)
            flagged = sum(bool(run.alarms) and not run.failed for run in runs)
            named = sum(run.layer == layer for run in runs)
            signs = Counter(name for run in runs for name in run.alarms).most_common(2)
            print(
                f"| {fault} | {strength:.0%} of {of} | {failed} | {flagged} | {layer}, {named} of "
                f"{len(runs)} | {', '.join(f'`{name}`' for name, _ in signs)} |",
                flush=True,
            )
            right, caught, total = right + named, caught + failed + flagged, total + len(runs)
    print(f"\nOf {total} runs, {caught} failed or were flagged, and {right} named the right layer.")
    sound = [measure("", 0, args.seeds[0] + at, args) for at in range(args.sound)]
    alarmed = sum(bool(run.alarms or run.layer) for run in sound)
    print(f"The sound system raised an alarm on {alarmed} of {len(sound)} seeds.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seeds, default="100..102", help="FIRST..LAST")
    parser.add_argument("--sound", type=int, default=20, help="seeds for the sound system")
    parser.add_argument("--noisy", action="store_true", help="reworded memories, embedded agent")
    parser.add_argument("--cache", type=Path, help="a folder that keeps model output between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        args.cache = (args.cache or Path(scratch)).resolve()
        args.cache.mkdir(parents=True, exist_ok=True)
        report(args)


if __name__ == "__main__":
    main()
