"""Writes the next sheet of cases to label, without ever overwriting a person's work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from memcheckup.assets.project import Project
from memcheckup.errors import InputError
from memcheckup.resources.labels import trust
from memcheckup.resources.labels.stored import LOCK, Drawn, Item, Subject
from memcheckup.review import findings, pools, sampling, sheets
from memcheckup.schema.trust import KINDS


@dataclass(frozen=True)
class Offer:
    """The sheets that were written, with their cases, and notes for the user."""

    files: dict[Path, list[Item]]
    notes: list[str]


def offer(project: Project, version: str, kinds: Sequence[Subject], output: Path | None) -> Offer:
    """Draw a version's next cases and write them. Merges to approve get a file of their own."""
    if output and output.suffix.lower() not in sheets.ENDINGS:
        raise InputError(f"--output {output}: end the name with {' or '.join(sheets.ENDINGS)}.")
    if output and not _is_free(output):
        raise InputError.at(output, None, "this file may hold someone's work. Name another.")
    audited = project.store.weeks(version, "audit")
    if not (pools.stored(project, version) or project.store.weeks(version) or audited):
        raise InputError(f"{version} has no results to review. Run `memcheckup run {version}`.")
    with project.store.lock(LOCK):
        sheet = sampling.draw(project, version, [kind for kind in KINDS if kind in kinds])
        if "audit" in kinds:
            sheet = _with_findings(sheet, findings.draw(project, version), alone=len(kinds) == 1)
        if not sheet.cases and not sheet.merges:
            raise InputError(
                f"{version} has no {' or '.join(kinds)} case without a label. Answers come from "
                "tasks, facts from the other steps, `--kind repeat,correction` from logs, and "
                "`--kind audit` from an audit."
            )
        path = output or _next_free(project, Path(f"review-{version}.csv"))
        files = {path: sheet.cases} if sheet.cases else {}
        if sheet.merges:
            files[_next_free(project, path.with_stem(f"{path.stem}-merges"))] = sheet.merges
        # The record comes first, so that no sheet exists whose ids are unknown.
        sheet.drawn.write(project.store.root)
        for file, items in files.items():
            sheets.write(file, items)
    notes = [
        f"The {kind} judge's agreement is under {sampling.WIDEN_BELOW:.0%}, so its sample is wider."
        for kind in sheet.widened
    ]
    if sheet.unsure:
        notes.append(f"The judges are unsure of the first {sheet.unsure} of its cases.")
    if sheet.unsure_left:
        notes.append(f"Unsure cases that are left for later sheets: {sheet.unsure_left:,}.")
    if len(sheet.cases) < trust.FEWEST_LABELS:
        notes.append(f"There are only {len(sheet.cases)} distinct cases without a label.")
    return Offer(files, notes)


def _with_findings(
    sheet: sampling.DrawnCases, items: list[Item], alone: bool
) -> sampling.DrawnCases:
    drawn = Drawn(
        items=sheet.drawn.items | {item.id: item for item in items}, samples=sheet.drawn.samples
    )
    merges = [] if alone else sheet.merges
    return replace(sheet, cases=[*sheet.cases, *items], merges=merges, drawn=drawn)


def _is_free(path: Path) -> bool:
    return not path.exists() or sheets.is_untouched(path)


def _next_free(project: Project, first: Path) -> Path:
    """The first of `name`, `name-2`, … that holds nobody's work.

    It refuses to pass a sheet whose labels were never read in, since the same cases would only be
    drawn again.
    """
    numbers, path = count(2), first
    while not _is_free(path):
        try:
            rows = sheets.read(
                path, Drawn.read(project.store.root).items, project.settings.encoding
            )
        except InputError:
            rows = []
        labelled = [row.item.id for row in rows if row.label is not None]
        if labelled and not any(id_ in project.judges.stored.labels for id_ in labelled):
            cure = f"Run `memcheckup calibrate {path}` first, or name another file with --output."
            raise InputError.at(path, None, f"its labels have not been read in. {cure}")
        path = first.with_stem(f"{first.stem}-{next(numbers)}")
    return path
