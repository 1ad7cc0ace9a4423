"""Reads a sheet of labels into the store, and measures the judges on all the stored labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memcheckup.assets.project import Project
from memcheckup.errors import CheckupError, InputError
from memcheckup.resources.judges.certainty import is_unsure
from memcheckup.resources.judges.fault import JudgeFault
from memcheckup.resources.judges.judges import Judges
from memcheckup.resources.labels import counting
from memcheckup.resources.labels import trust as judge_trust
from memcheckup.resources.labels.stored import (
    LOCK,
    Drawn,
    Fit,
    Label,
    Measurement,
    StoredLabels,
    Subject,
)
from memcheckup.review import sheets
from memcheckup.review.margins import Judgement, Margin, margins
from memcheckup.review.sheets import LabelRow
from memcheckup.schema.trust import KINDS, OFFLINE_KINDS, JudgeTrust, Kind
from memcheckup.stats.agreement import agreement, fit_threshold, held_out
from memcheckup.stats.records import Agreement


@dataclass
class CalibrationReport:
    """What one `calibrate` command found."""

    kinds: dict[Subject, Agreement] = field(default_factory=dict)
    """Agreement on the file's labelled rows, with the judge as it was before any new fit."""
    unsure: dict[Subject, float] = field(default_factory=dict)
    """The share of those rows on which the judge's verdict is only its best guess."""
    trust: dict[Kind, JudgeTrust] = field(default_factory=dict)
    thresholds: dict[Kind, float] = field(default_factory=dict)
    disagreeing: list[int] = field(default_factory=list)
    """The lines on which the judge and the label differ."""
    conflicting: list[list[int]] = field(default_factory=list)
    """The lines of each case that the file labels both ways."""
    notes: list[str] = field(default_factory=list)


def calibrate(project: Project, path: Path | None, fit: bool) -> CalibrationReport:
    """Store the labels in `path`, and measure the judges. With `fit`, also fit their thresholds.

    With no file, the stored labels are measured again. Nothing is stored if any part fails.
    """
    rows = _labelled(project, path) if path else []
    judges, root = project.judges, project.store.root
    judges.check(calling=not path or any(row.item.kind in OFFLINE_KINDS for row in rows))
    report = CalibrationReport()
    with project.store.lock(LOCK):
        judges.stored = old = StoredLabels.read(root)
        labels = _merged(old.labels, rows, report)
        if not path and not labels:
            raise InputError(
                "No labels are kept yet. Name a file of them: see `memcheckup review`."
            )
        kept = StoredLabels(labels=labels)
        named = {row.item.kind for row in rows} or {each.item.kind for each in labels.values()}
        judged = {k: _judge(project, k, kept.of(k), rows, report) for k in KINDS if k in named}

        fits = {k: v for k, v in old.fits.items() if judges.votes_on(k) or judges.fit(k)}
        for kind, found in judged.items() if fit else ():
            _refit(judges, kind, kept.of(kind), found, fits, report)
        judges.stored = StoredLabels(labels=labels, fits=fits)
        measured = {k: _measure(judges, k, kept.of(k), found) for k, found in judged.items()}
        judges.stored = StoredLabels(
            labels=labels, fits=fits, measurements=old.measurements | measured
        )
        judges.stored.write(root)
    report.trust = {kind: judges.trust(kind) for kind in judged}
    report.thresholds = {kind: judges.threshold(kind) for kind in judged if judges.fit(kind)}
    if passages := sum(row.item.kind == "support" for row in rows):
        report.notes.append(f"Memories whose support is now decided by a label: {passages:,}.")
    if decided := [row.label for row in rows if row.item.kind == "merge"]:
        report.notes.append(
            f"Merges: {decided.count(True)} approved, {decided.count(False)} rejected."
        )
    _audit_findings([row for row in rows if row.item.kind == "audit"], report)
    return report


def _audit_findings(rows: Sequence[LabelRow], report: CalibrationReport) -> None:
    """A sheet of findings has no memory that is plainly sound, so it decides no judge's trust."""
    if judged := [(row, row.item.margin) for row in rows if row.item.margin is not None]:
        labels = [bool(row.label) for row, _ in judged]
        report.kinds["audit"] = agreement([margin > 0 for _, margin in judged], labels)
        report.unsure["audit"] = sum(is_unsure(margin) for _, margin in judged) / len(judged)
        report.disagreeing += [row.line for row, margin in judged if (margin > 0) != row.label]
    if rows:
        report.notes.append(
            f"Labels that will override the judge at the next audit: {len(rows):,}."
        )


def _labelled(project: Project, path: Path) -> list[LabelRow]:
    rows = sheets.read(path, Drawn.read(project.store.root).items, project.settings.encoding)
    if not (labelled := [row for row in rows if row.label is not None]):
        raise InputError.at(path, None, "no row has a label. Put 1 or 0 in the `label` column.")
    return labelled


def _merged(
    old: Mapping[str, Label], rows: Sequence[LabelRow], report: CalibrationReport
) -> dict[str, Label]:
    """The stored labels with the file's added.

    A later label replaces an earlier one, and a case that the file labels both ways gets none.
    """
    labels, cases = dict(old), defaultdict[str, list[LabelRow]](list)
    for row in rows:
        cases[row.item.id].append(row)
    for id_, same in cases.items():
        if len({row.label for row in same}) > 1:
            report.conflicting.append([row.line for row in same])
            labels.pop(id_, None)
        else:
            labels[id_] = Label(item=same[-1].item, label=bool(same[-1].label))
    if changed := sum(id_ in old and old[id_].label != new.label for id_, new in labels.items()):
        report.notes.append(f"Earlier labels that this file reverses: {changed:,}.")
    return labels


def _judge(
    project: Project,
    kind: Kind,
    kept: Mapping[str, Label],
    rows: Sequence[LabelRow],
    report: CalibrationReport,
) -> list[Margin]:
    """The judge's margin on each stored label. The figures for the file's rows go into `report`."""
    own = [row for row in rows if row.item.kind == kind]
    found = margins(project, kind, [*(k.item for k in kept.values()), *(row.item for row in own)])
    shown = found[len(kept) :] if rows else found
    labels = [bool(row.label) for row in own] if rows else [k.label for k in kept.values()]
    verdicts = _verdicts(shown, project.judges.threshold(kind))
    report.kinds[kind] = agreement(verdicts, labels)
    report.disagreeing += [
        row.line for row, said in zip(own, verdicts, strict=False) if said not in (None, row.label)
    ]
    if faults := [margin for margin in shown if isinstance(margin, JudgeFault)]:
        message = f"The {kind} judge gave no verdict on {len(faults):,} of {len(shown):,} rows."
        if len(faults) == len(shown):
            raise CheckupError(f"{message} {faults[0]}")
        report.notes.append(f"{message} They are left out of the figures. {faults[0]}")
    unsure = [each.unsure for each in shown if not isinstance(each, JudgeFault)]
    report.unsure[kind] = sum(unsure) / max(1, len(unsure))
    return found[: len(kept)]


def _verdicts(found: Sequence[Margin], threshold: float) -> list[bool | None]:
    return [None if isinstance(each, JudgeFault) else each.margin > threshold for each in found]


def _refit(
    judges: Judges,
    kind: Kind,
    kept: Mapping[str, Label],
    found: Sequence[Margin],
    fits: dict[Kind, Fit],
    report: CalibrationReport,
) -> None:
    """Fit the judge's threshold, and keep it only if it does better on held-out labels."""
    if judges.votes_on(kind):
        report.notes.append(f"The {kind} judge has no threshold to fit.")
        return
    labels = [each.label for each in kept.values()]
    unfitted = agreement(_verdicts(found, 0.0), labels)
    if not judge_trust.enough(unfitted):
        needs = (
            f"{judge_trust.FEWEST_LABELS} labels with {judge_trust.FEWEST_OF_A_CLASS} of each class"
        )
        report.notes.append(f"The {kind} judge was not fitted: that needs {needs}.")
        return
    scores = [each.margin for each in found if not isinstance(each, JudgeFault)]
    unseen, threshold = held_out(scores, labels), fit_threshold(scores, labels)
    if threshold and (agreement(unseen, labels).agreement or 0) > (unfitted.agreement or 0):
        by_case = dict(zip(kept, unseen, strict=True))
        fits[kind] = Fit(judge=judges.identity(kind, 0.0), threshold=threshold, held_out=by_case)
        report.notes.append(f"The {kind} judge's threshold is now {threshold:+.2f}.")
    else:
        fits.pop(kind, None)
        report.notes.append(
            f"The {kind} judge has its default threshold: no other does better on held-out labels."
        )


def _measure(
    judges: Judges, kind: Kind, kept: Mapping[str, Label], found: Sequence[Margin]
) -> Measurement:
    fit = judges.fit(kind)
    verdicts = dict(zip(kept, _verdicts(found, judges.threshold(kind)), strict=True))
    # However often they are measured, the labels that a threshold was fitted to would flatter it.
    fair = [fit.held_out.get(id_, said) if fit else said for id_, said in verdicts.items()]
    judged = (Judgement(0) if isinstance(each, JudgeFault) else each for each in found)
    figures, repeats = counting.counted(
        [
            counting.Checked(each.item, each.label, verdict, how.unsure, how.declined)
            for each, verdict, how in zip(kept.values(), fair, judged, strict=True)
        ]
    )
    return Measurement(
        figures=figures,
        repeats=repeats,
        cross_validated=fit is not None,
        judge=judges.identity(kind),
        models=judges.models,
        stamp=judges.stamp if kind in OFFLINE_KINDS else "",
    )
