"""What the judges' benchmarks share: their arguments and their report."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score, f1_score

from memcheckup.resources.judges.certainty import ROOM
from memcheckup.resources.models.local import Models
from memcheckup.resources.store.cache import Cache


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", default=[""], help="each may be given by its start")
    parser.add_argument("--part", choices=("dev", "frozen"), default="frozen")
    parser.add_argument("--errors", action="store_true", help="print each disagreement")
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' work")
    args = parser.parse_args()
    if args.errors and args.part != "dev":
        parser.error("a set whose errors have been read is no longer held out")
    args.names = tuple(args.names)
    args.models = Models(cache=Cache(args.cache) if args.cache else None)
    return args


def report(name: str, truths: Sequence[bool], margins: Sequence[float]) -> None:
    labels, yes, sure = np.array(truths), np.array(margins) > 0, np.abs(margins) >= ROOM
    figures = [f"n {len(labels)}", f"agreement {(yes == labels).mean():.1%}"]
    if not labels.all():
        figures.append(f"false accepts {yes[~labels].mean():.1%}")
    if labels.any():
        figures.append(f"false rejects {1 - yes[labels].mean():.1%}")
        figures.append(f"kappa {cohen_kappa_score(labels, yes):.3f}")
        figures.append(f"F1 {f1_score(labels, yes):.3f}")
        figures.append(f"yes {yes.mean():.1%} for {labels.mean():.1%}")
    figures.append(f"unsure {1 - sure.mean():.1%}, the rest {(yes == labels)[sure].mean():.1%}")
    print(f"{name}: {', '.join(figures)}", flush=True)


def ruled(yes: bool, unsure: bool = False) -> float:
    """A margin for a verdict that has none."""
    return (1 if yes else -1) * (ROOM / 2 if unsure else np.inf)
