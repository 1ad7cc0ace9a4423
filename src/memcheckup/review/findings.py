"""Draws an audit's findings for a sheet of labels."""

from itertools import chain, islice, zip_longest

import polars as pl

from memcheckup.assets.audit import findings, labels, results
from memcheckup.assets.project import Project
from memcheckup.resources.labels.stored import Item
from memcheckup.review.sampling import SIZE


def draw(project: Project, version: str) -> list[Item]:
    """The next that have no label. The kinds take turns, and so do sure and unsure cases.

    The unsure ones include memories that the judge only just let pass. Those of the lines that
    wait for labels come before all others.
    """
    audit = results.result(project, version)
    if audit is None or not audit.attempt.done:
        return []
    waiting = [name for name, reading in audit.readings.items() if reading.status == "inconclusive"]
    rows = findings.read(project.store, version, audit.attempt).sort("case")
    urgent = pl.col("unsure") & pl.format("audit_{}_rate", "kind").is_in(waiting)
    ordered = (_in_turns(project, rows.filter(part)) for part in (urgent, ~urgent))
    return [*islice(chain.from_iterable(ordered), SIZE)]


def _in_turns(project: Project, rows: pl.DataFrame) -> list[Item]:
    labelled, groups = project.judges.stored.labels, []
    for group in rows.sort("kind", "unsure", maintain_order=True).partition_by("kind", "unsure"):
        items = map(labels.item, group.iter_rows(named=True))
        groups.append([*islice((item for item in items if item.id not in labelled), SIZE)])
    return [item for turn in zip_longest(*groups) for item in turn if item]
