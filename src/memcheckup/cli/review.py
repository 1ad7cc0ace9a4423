"""`memcheckup review` and `memcheckup calibrate`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from memcheckup.cli.options import DEFAULT_CONFIG, Config, Plain, Reported
from memcheckup.errors import CheckupError, chosen

if TYPE_CHECKING:
    from memcheckup.assets.project import Project
    from memcheckup.review.calibration import CalibrationReport

_FIGURES = ("n", "agreement", "kappa", "false_accept", "false_reject")
_LINES_SHOWN = 20


def review(
    version: str,
    kind: Annotated[
        str,
        typer.Option(
            help="Of answer, fact, repeat, correction and audit. The last three copy users' text."
        ),
    ] = "answer,fact",
    output: Annotated[
        Path | None, typer.Option(help="A .csv or .xlsx file. By default, review-VERSION.csv.")
    ] = None,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """Write a sample of a version's cases to a spreadsheet, for people to label."""
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.resources.labels.stored import Subject
    from memcheckup.review import offer
    from memcheckup.schema.trust import KINDS

    subjects: tuple[Subject, ...] = (*KINDS, "audit")
    kinds = chosen("--kind", kind, subjects)
    project = Project.open(config)
    project.versions([version])
    made = offer.offer(project, version, kinds, output)
    counts = {path: Counter(item.kind for item in items) for path, items in made.files.items()}
    if form is Plain.json:
        files = [{"path": str(path), "cases": cases} for path, cases in counts.items()]
        report.emit(json.dumps({"format": 1, "files": files, "notes": made.notes}, indent=1))
        return
    lines = [
        f"Wrote {path}: {', '.join(f'{count} {name}' for name, count in cases.items())} cases."
        for path, cases in counts.items()
    ]
    then = [
        f"Put 1 or 0 in its `label` column, then run `memcheckup calibrate {p}`." for p in counts
    ]
    report.emit("\n".join(map(report.plain, [*lines, *made.notes, *then[:1]])))


def calibrate(
    labels: Annotated[
        Path | None,
        typer.Argument(help="A CSV or xlsx file. Without one, the kept labels are measured again."),
    ] = None,
    fit: Annotated[
        bool, typer.Option("--fit", help="Fit the local judges' thresholds to the kept labels.")
    ] = False,
    config: Config = DEFAULT_CONFIG,
    form: Reported = Plain.table,
) -> None:
    """Measure the judges against people's labels, and keep the labels."""
    from rich.console import Console

    from memcheckup import progress
    from memcheckup.assets.project import Project
    from memcheckup.cli import report
    from memcheckup.review import calibration

    project = Project.open(config)
    try:
        with progress.shown(Console(stderr=True)):
            found = calibration.calibrate(project, labels, fit)
    except KeyboardInterrupt:
        raise CheckupError("Interrupted. The verdicts so far are cached.") from None
    report.emit(_as_json(found) if form is Plain.json else _as_text(found))
    for error in _rescore(project) if project.store.versions() else ():
        report.say(f"The labels are kept, but `memcheckup backfill` has yet to apply them. {error}")


def _rescore(project: "Project") -> list[str]:
    """Bring the stored results and the stored card in line with the labels. Returns what failed."""
    from memcheckup.cli.work import working
    from memcheckup.pipelines import backfills

    try:
        with working(project, alerts=False) as launcher:
            plan = backfills.rescore(launcher)
    except CheckupError as error:
        return [str(error)]
    return [f"{work.version}: {work.error}" for work in plan if work.error]


def _as_json(found: "CalibrationReport") -> str:
    whole = {
        "format": 1,
        "kinds": {
            kind: f.model_dump(include={*_FIGURES}) | {"unsure": found.unsure[kind]}
            for kind, f in found.kinds.items()
        },
        "errors": {kind: f.errors for kind, f in found.kinds.items() if f.errors},
        "trust": {kind: judge.model_dump() for kind, judge in found.trust.items()},
        "thresholds": found.thresholds,
        "disagreeing": sorted(found.disagreeing),
        "conflicting": found.conflicting,
        "notes": found.notes,
    }
    return json.dumps(whole, indent=1, ensure_ascii=False)


def _as_text(found: "CalibrationReport") -> str:
    from memcheckup.display.wording import plain

    def cell(value: float | None, form: str) -> str:
        return "n/a" if value is None else format(value, form)

    rows = [["judge", "n", "agreement", "κ", "false accepts", "false rejects", "unsure"]]
    for kind, f in found.kinds.items():
        rates = [cell(x, ".1%") for x in (f.false_accept, f.false_reject, found.unsure[kind])]
        rows.append([kind, f"{f.n:,}", cell(f.agreement, ".1%"), cell(f.kappa, ".2f"), *rates])
    table = ["{:<10} {:>7} {:>10} {:>6} {:>14} {:>14} {:>7}".format(*row) for row in rows]
    said = []
    if found.disagreeing:
        said.append(f"The judge differs from the label on {_lines(found.disagreeing)}.")
    if found.conflicting:
        lines = _lines([line for case in found.conflicting for line in case])
        said.append(f"The same case is labelled both ways on {lines}. Those labels are not kept.")
    said += [*found.notes, *(judge.sentence for judge in found.trust.values())]
    return "\n".join([*([*table, ""] if found.kinds else []), *map(plain, said)])


def _lines(numbers: list[int]) -> str:
    shown, more = sorted(numbers)[:_LINES_SHOWN], len(numbers) - _LINES_SHOWN
    listed = f"line{'s' * (len(shown) > 1)} {', '.join(map(str, shown))}"
    return f"{listed} and {more:,} more" if more > 0 else listed
